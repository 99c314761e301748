"""What must hold before an etcd member goes to another minor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree, dig
from ....module_utils._base.versions import ETCD_DROPPED_FLAGS, ETCD_LAST_STOPS, Version
from ....module_utils._kubeadm.render import Recipe
from ..._model.world import Host
from ..draft import Draft


def version_in(pod: Tree | None) -> Version | None:
    try:
        return Version.parse(
            str(dig(pod, "spec", "containers", layout.ETCD, "image")).partition("@")[0].rpartition(":")[2]
        )
    except BallastError:
        return None


def versions(draft: Draft) -> dict[str, Version | None]:
    """Map every member's name to its version: its image's, or else the one that it reports."""
    found = {each.name: Version.parse(each.version) if each.version else None for each in draft.etcd}
    for host in draft.world.etcd_holders:
        if host.observed and host.name in found and layout.ETCD in host.facts.components:
            found[host.name] = version_in(host.facts.components[layout.ETCD].live) or found[host.name]
    return found


def check_step(draft: Draft, host: Host, new: Version | None, members: Mapping[str, Version | None]) -> None:
    old = members.get(host.name)
    if old is None or new is None or old.series == new.series:
        return
    stop = ETCD_LAST_STOPS.get(old.series, Version(old.major, old.minor, 0))
    behind = [f"{name} ({found or 'unknown'})" for name, found in members.items() if not found or found < stop]
    if new[:2] != (old.major, old.minor + 1) or old < stop:
        advice = (
            "etcd never goes back a minor" if new < old else f"it must go one minor at a time, and from {stop} or later"
        )
        draft.plan.refuse(
            f"{host.alias}: etcd cannot go from {old} to {new}: {advice}. Set etcd.local.imageTag accordingly."
        )
    elif behind:
        draft.plan.refuse(
            f"{host.alias}: etcd cannot go to {new.series} until every member runs {stop} or later, unlike "
            f"{listing(behind)}. Bring the whole control plane into the run."
        )


def check_flags(draft: Draft, host: Host, recipe: Recipe, new: Version | None) -> None:
    """Refuse the user's flags that the new etcd has dropped. kubeadm spells its own for each version."""
    names: Iterable[str] = {
        **(dig(recipe.cluster, "etcd", "local", "extraArgs") or {}),
        **(dig(recipe.edits, layout.ETCD, "flags") or {}),
    }
    for series, patterns in ETCD_DROPPED_FLAGS.items():
        dropped = [f"--{name}" for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]
        if dropped and new and new >= Version.parse(f"{series}.0"):
            draft.plan.refuse(
                f"{host.alias}: etcd {new.series} would not start with {listing(dropped)}. Delete that from the "
                "inventory, or from the stored configuration."
            )
