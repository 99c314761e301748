"""Which containerd a host gets, and what stands in the way of that."""

from __future__ import annotations

from dataclasses import replace

from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.versions import (
    DEFAULT_CONTAINERD,
    OLDEST_CONTAINERD,
    Version,
    is_tested_containerd_hop,
    rules_for,
)
from ....module_utils._runtime.programs import Programs
from ....module_utils._schema.parsing import known, problem_with
from ..._intent.host import HostIntent
from ..._model.facts import Facts
from ..._model.world import Host
from ..draft import Draft
from .runtime import coming_version, found_version

_VARIABLE = "kubeadm_containerd_version"
# The archive, its programs, and the copies for the way back.
_NEEDED_BYTES = 600 << 20
# containerd 2 still has what these warn of.
_HARMLESS_DEPRECATIONS = ("cri-registry-", "tracing-")


def with_default(intent: HostIntent, facts: Facts, kubernetes: Version) -> HostIntent:
    """Pin a newcomer that has no containerd, if no package offers one. Debian's is too old for a late Kubernetes."""
    has_no_package = facts.mirror.lacks_containerd or rules_for(kubernetes).needs_containerd_2
    if intent.containerd_version or facts.containerd or not has_no_package:
        return intent
    return replace(intent, containerd_version=DEFAULT_CONTAINERD)


def is_in_mid_swap(facts: Facts) -> bool:
    return layout.SHIMS in (facts.pending_restarts or [])


def held_back(host: Host) -> Host:
    """Leave a host its version for now, and its file's, unless a change of them was interrupted."""
    if not programs(host.intent, host.facts) or is_in_mid_swap(host.facts):
        return host
    config = {key: value for key, value in host.intent.containerd.items() if key != "version"}
    return replace(host, intent=replace(host.intent, containerd_version=None, containerd=config))


def require_swaps_to_end_first(draft: Draft) -> None:
    """Refuse any other change of a node whose swap was interrupted: it would remove every pod, unplanned."""
    halfway = {host.alias for host in draft.world.hosts if host.observed and is_in_mid_swap(host.facts)}
    for step in draft.plan.steps if halfway and draft.world.view else ():
        if step.host in halfway and isinstance(step.action, ChangeNode):
            halfway.remove(step.host)
            if layout.SHIMS not in step.action.restart:
                draft.plan.refuse(
                    f"A change of containerd was interrupted on {step.host}, and must end before any other. Run the "
                    "reconfigure playbook first."
                )


def programs(intent: HostIntent, facts: Facts) -> Programs | None:
    """Return what to install, if anything. A package's containerd is replaced even by the same version."""
    wanted = intent.containerd_version
    if not wanted or not intent.prepare or (wanted == found_version(facts) and facts.runtime.is_pinned):
        return None
    return Programs(str(wanted), intent.containerd_url, intent.runc_url)


def needs_empty_node(intent: HostIntent, facts: Facts) -> bool:
    old, new = found_version(facts), coming_version(intent, facts)
    return bool(old and new and (old.series != new.series or new < old))


def check_fit(draft: Draft, host: Host, kubernetes: Version) -> None:
    """Refuse a containerd that this kubelet cannot use, and warn of one that is not recommended."""
    rules, version = rules_for(kubernetes), coming_version(host.intent, host.facts)
    if not version:
        return
    recommended = [Version.parse(text) for text in rules.containerd]
    floor = max((each for each in recommended if each[:2] <= version[:2]), default=next(iter(recommended), version))
    advice = f"Set {_VARIABLE}" + ("" if host.intent.prepare else " and turn kubeadm_prepare_nodes on")
    if (rules.needs_cri_v1 and version < OLDEST_CONTAINERD) or (rules.needs_containerd_2 and version.major < 2):
        draft.plan.refuse(
            f"{host.alias} would have containerd {version}, which kubelet {kubernetes.series} cannot talk to. {advice} "
            f"to {floor if recommended else OLDEST_CONTAINERD} or later."
        )
    elif version.major >= 2 and not rules.speaks_cri_v1:
        draft.plan.refuse(
            f"{host.alias} would have containerd {version}, which kubelet {kubernetes.series} cannot talk to. Upgrade "
            f"Kubernetes first, with {_VARIABLE} at 1.7 or unset."
        )
    elif version < floor:
        draft.plan.warn(
            f"Kubernetes {kubernetes.series} recommends containerd {floor} or later, and some hosts have {version}. "
            f"{_VARIABLE} upgrades it."
        )


def check_mirrors(draft: Draft, host: Host) -> None:
    for url in host.facts.runtime.verdict.missing if host.facts.runtime.verdict else ():
        draft.plan.refuse(f"{host.alias}: there is no {url}. Correct {_VARIABLE}, or add that file to the mirror.")


def check_move(draft: Draft, host: Host) -> None:
    """Check the way from a member's containerd to the inventory's."""
    facts = host.facts
    old, new = found_version(facts), host.intent.containerd_version
    check_mirrors(draft, host)
    if is_in_mid_swap(facts):  # it has taken its room, and the new daemon may be the one that answers
        return
    if facts.free_bytes < _NEEDED_BYTES:
        draft.plan.refuse(
            f"{host.alias} has {facts.free_bytes >> 20} MiB free in /var/lib, and another containerd needs "
            f"{_NEEDED_BYTES >> 20} MiB. Make room."
        )
    if not old or not new:
        return
    if new < old:
        draft.plan.warn(f"containerd goes back from {old} to {new}, which upstream does not promise to work.")
    elif not is_tested_containerd_hop(old, new):
        draft.plan.warn(f"Upstream does not test going from containerd {old.series} straight to {new.series}.")
    if facts.runtime.verdict and new[:2] > old[:2] and "deprecations" not in draft.intent.waive_proofs:
        _check_deprecations(draft, host, are_gone=old.major < new.major)


def _check_deprecations(draft: Draft, host: Host, *, are_gone: bool) -> None:
    listed = host.facts.runtime.verdict.deprecations if host.facts.runtime.verdict else None
    if problem := problem_with(listed):
        draft.plan.warn(f"{host.alias}: it is unknown whether containerd uses anything deprecated. {problem}")
    for name, message in sorted((known(listed) or {}).items()):
        if name.startswith(_HARMLESS_DEPRECATIONS):
            continue
        if are_gone:
            draft.plan.refuse(
                f"{host.alias} uses {name}, which containerd 2 lacks. containerd says: {message} Stop using that and "
                "restart containerd before you change its version, or add deprecations to kubeadm_waive_proofs."
            )
        else:
            draft.plan.warn(f"Some hosts use {name}, which is deprecated. containerd says: {message}")
