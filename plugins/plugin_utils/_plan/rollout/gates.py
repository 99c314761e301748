"""In which order control-plane nodes may be disturbed, and whether the others can carry the cluster meanwhile."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._change import gate_rules
from ....module_utils._etcd import quorum
from ..._model.world import Host
from ..draft import Draft
from ..membership.roster import Membership


def is_out(draft: Draft, host: Host) -> bool:
    """Whether a host gives the control plane nothing, so that its restart takes nothing away."""
    return host.facts.has_static_pods and takes_nothing_away(draft, host, layout.RESTARTABLE)


def guarded(draft: Draft, host: Host, change: ChangeNode) -> ChangeNode:
    """Give a change what the node needs to check that it is safe, and that it has worked."""
    return replace(
        change,
        peers=draft.peers_of(host) if host.control_plane or host.etcd_only else None,
        repair=is_out(draft, host),
        timeout=draft.intent.ready_timeout,
        waived=draft.intent.waive_proofs,
    )


def takes_nothing_away(draft: Draft, host: Host, touched: Collection[str]) -> bool:
    return gate_rules.takes_nothing_away(touched, _not_serving(draft, host), has_etcd=host.facts.has_etcd)


def _not_serving(draft: Draft, host: Host) -> frozenset[str]:
    return draft.down_on(host) | ({layout.API_SERVER} if host.etcd_only else set())


def turn_of(draft: Draft, host: Host) -> tuple[bool, ...]:
    """Return a sort key: the less a node gives, the sooner it goes, so a repair makes room for the others."""
    facts, member = host.facts, draft.member_named(host.name)
    return (
        not is_out(draft, host),
        member is None or member.healthy,
        facts.api_ready or not facts.is_control_plane,
        not draft.down_on(host) and facts.pending_restarts is None,
    )


def learn_members_from_hosts(draft: Draft) -> None:
    """Infer etcd's members from the hosts, for when the API is down or certificates have expired."""
    hosts = draft.world.etcd_holders
    if not draft.etcd:
        for host in (host for host in hosts if not host.observed or host.facts.has_etcd):
            draft.add_member(host.name, healthy=False)
    for host in (host for host in hosts if host.observed and host.facts.etcd_ready):
        draft.count_member_as_healthy(host.name)


def _bring_back_or_remove(draft: Draft, names: list[str]) -> str:
    named = listing(names, len(names))
    if set(names) <= set(draft.intent.remove) and "remove" not in draft.parts:
        return f"Run the remove playbook first, which takes {named} out."
    return f"Bring {named} back. If it is gone for good, add it to kubeadm_remove, and run the remove playbook."


def way_past_members(draft: Draft, name: str = "") -> str:
    """Advise on the etcd members, other than the named one, that are down or do not vote. Empty if there are none."""
    others = [each for each in draft.etcd if not (name and each.name == name) and not quorum.is_sound_voter(each)]
    names = sorted(each.name for each in others if each.name)
    voters = [each for each in draft.etcd if not each.learner]
    if names and sum(map(quorum.is_sound_voter, voters)) < quorum.majority(len(voters)):
        return f"Bring {listing(names, len(names))} back. If etcd has lost its quorum for good, run restore."
    joining = {host.name for host in draft.machines(Membership.BLANK, Membership.PARTIAL, anywhere=True)}
    if names and all(each.learner and each.name in joining for each in others) and not draft.parts:
        return "Run the cluster playbook first."
    if names:
        return _bring_back_or_remove(draft, names)
    return " ".join(
        f"Run the cluster playbook on the host at {quorum.address_of(each)}. If it is gone for good, remove member "
        f"{quorum.describe(each)} with etcdctl."
        for each in others
    )


def _advice(draft: Draft, host: Host) -> str:
    """Say how to unblock a restart. A member that is down comes first: no alarm can be cured without it."""
    if host.facts.has_etcd:
        if not draft.etcd:
            return "Check etcd first."
        if advice := way_past_members(draft, host.name):
            return advice
    down = sorted(draft.api_servers.keys() - {host.name, *(other.name for other in draft.serving)})
    if down and all(other is host for other in draft.serving):
        if any(member.alarms for member in draft.world.etcd or []):  # a removal would need writes
            return f"Bring {listing(down, len(down))} back first."
        return _bring_back_or_remove(draft, down)
    return "Run the repair_etcd playbook first."


def _objection(draft: Draft, host: Host, touched: Collection[str]) -> str:
    blockers = gate_rules.why_not_restart(
        host.name,
        touched,
        _not_serving(draft, host),
        members=(lambda: draft.etcd) if host.facts.has_etcd else None,
        others_serve=lambda: not draft.peers_of(host) or any(other is not host for other in draft.serving),
    )
    return f"{host.alias} cannot be restarted: {listing(blockers)}. {_advice(draft, host)}" if blockers else ""


def is_put_off(draft: Draft, host: Host, touched: Collection[str]) -> bool:
    """Whether a restart must wait. If so, warn, so that the rest of a rescue can go ahead."""
    objection = _objection(draft, host, touched)
    if objection:
        draft.plan.warn(objection)
    return bool(objection)


def pass_gate(draft: Draft, host: Host, touched: Collection[str]) -> None:
    """Refuse unless the others can carry the cluster meanwhile, then count what the restart brings back."""
    objection = _objection(draft, host, touched)
    if objection:
        draft.plan.refuse(objection)
    if layout.API_SERVER in touched and not draft.peers_of(host):
        draft.plan.warn(f"{host.alias} is the only control-plane node, so the API has an outage while it restarts.")
    elif layout.ETCD in touched and len(draft.etcd) == 1:
        draft.plan.warn("etcd has one member, so the API has an outage while it restarts.")
    elif layout.ETCD in touched and len(draft.etcd) == 2:
        draft.plan.warn("etcd has two members, so the API has an outage while either restarts.")
    count_as_restarted(draft, host, touched)


def count_as_restarted(draft: Draft, host: Host, touched: Collection[str]) -> None:
    """Note what a restart brings back. A kubelet starts whatever is missing; the next node checks that."""
    missing = draft.down_on(host).intersection(layout.STATIC_PODS)
    back = {*touched, *(missing if gate_rules.AGENTS.intersection(touched) else ())}
    draft.count_as_up(host, back)
    holders = draft.world.etcd_holders
    seen = [] if draft.world.view else [other for other in holders if other.observed]
    if layout.ETCD in back & missing and not any(other.facts.etcd_ready for other in seen):
        # The quorum may be back, and with it every node that only lacked one.
        for other in (other for other in seen if layout.ETCD in other.facts.processes):
            draft.count_as_up(other, draft.down_on(other).intersection(other.facts.processes))
