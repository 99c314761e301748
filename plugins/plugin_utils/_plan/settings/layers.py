"""A layer that has gone missing looks like a wish to delete its settings, so layers are remembered by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ....module_utils._base.text import listing
from .. import consent
from ..draft import Draft
from ..membership.roster import Membership

Recorded = Sequence[Sequence[str]]
_ACT = "drop-layer"


class Missing(NamedTuple):
    layer: str
    # Empty for settings of the whole cluster.
    alias: str = ""
    # The value that says "nothing" on purpose.
    empty: str = "{} or []"


def to_record(digests: Mapping[str, str]) -> list[list[str]]:
    return [[layer, digest] for layer, digest in sorted(digests.items()) if digest]


def are_outdated(recorded: Recorded | None, digests: Mapping[str, str]) -> bool:
    """Whether the recorded layers differ. A record that an earlier release never wrote waits for a change."""
    wanted = [layer for layer, _digest in to_record(digests)]
    return recorded is not None and [layer for layer, _digest in recorded] != wanted


def lost(recorded: Recorded | None, digests: Mapping[str, str]) -> list[str]:
    """List the layers that are gone and not just renamed. A variable with no layer left has its own check."""

    def kin(layer: str) -> list[str]:
        return [digest for other, digest in digests.items() if other.partition("__")[0] == layer.partition("__")[0]]

    return [
        layer for layer, digest in recorded or [] if layer not in digests and kin(layer) and digest not in kin(layer)
    ]


def names_of(draft: Draft, variable: str, recorded: Recorded | None) -> list[str]:
    """List a variable's recorded layers.

    An interrupted run may have forgotten a layer before all that it owned was gone, so then its consent still serves.
    """
    for layers in ([layer for layer, _digest in recorded or []], consent.given(draft, _ACT)):
        if own := [layer for layer in layers if layer.partition("__")[0] == variable]:
            return own
    return [variable]


def whole(draft: Draft, name: str, recorded: Recorded | None, alias: str = "", empty: str = "{}") -> list[Missing]:
    """List the layers of a variable that has none left. Its name is without the prefix."""
    return [Missing(layer, alias, empty) for layer in names_of(draft, f"kubeadm_{name}", recorded)]


def may_go(draft: Draft, layer: str) -> bool:
    return layer in consent.given(draft, _ACT)


def consents(draft: Draft, layers: Iterable[str]) -> str:
    return ",".join(consent.entry_for(draft, _ACT, layer) for layer in layers)


def require_consent(draft: Draft, missing: Iterable[Missing]) -> None:
    aliases: dict[tuple[str, str], list[str]] = {}
    for each in missing:
        aliases.setdefault((each.layer, each.empty), []).extend(filter(None, [each.alias]))
    for (layer, empty), hosts in aliases.items():
        where = f"on {listing(hosts)}" if hosts else "in the cluster"
        consent.require(
            draft,
            _ACT,
            layer,
            f"{layer} owns settings {where}, but is now undefined, so they are deleted.",
            otherwise="Check its spelling, and that your group_vars and host_vars are loaded. To clear it on purpose, "
            f"you may also set it to {empty}.",
        )


def check(draft: Draft) -> None:
    missing = [
        Missing(layer)
        for kind, recorded in draft.stored.state.layers.items()
        for layer in lost(recorded, draft.intent.layers.get(kind, {}))
    ]
    for host in draft.machines(Membership.MEMBER):
        missing += [Missing(layer, host.alias) for layer in lost(host.facts.record.layers, host.intent.layers)]
    require_consent(draft, missing)
