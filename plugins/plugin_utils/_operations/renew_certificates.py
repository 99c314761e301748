"""Renew the certificates that are due, or that have expired already."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from ...module_utils._actions.action import TOKEN
from ...module_utils._actions.change import ChangeNode, RenewKubelet
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from ...module_utils._kubeadm.render import Recipe
from .._model.world import Host
from .._plan import unreadable
from .._plan.certificates import expiry, serving
from .._plan.draft import Draft
from .._plan.hosts import preparation
from .._plan.membership import enrolment
from .._plan.membership.roster import Membership
from .._plan.operation import Operation, Phase
from .._plan.plan import Step
from .._plan.rollout import gates
from .._plan.rollout.roll import Pauses, Turn, all_at_once, roll
from .._plan.versions import kubelet_access


@dataclass(frozen=True)
class _Need:
    host: Host
    names: list[str]
    pods: list[str]
    kubelet: bool
    # One of them has expired already.
    late: bool


def _need(draft: Draft, host: Host) -> _Need:
    world, facts = draft.world, host.facts
    near = expiry.expiring(world, host)
    due = expiry.certificates_of(host) if draft.intent.renew_all else near
    expiry.warn_of_unrenewable(draft, host, [name for name in sorted(due) if name in layout.RENEWABLE or name in near])
    names = [name for name in facts.renewable if name in due]
    users = {*(layout.RENEWABLE[name][1] for name in names), *facts.outdated_certificate_users}
    users.update(facts.pending_restarts or [] if facts.has_static_pods else [])
    return _Need(
        host,
        names,
        [pod for pod in layout.STATIC_PODS if pod in users],
        layout.KUBELET in due
        or facts.kubelet_certificate_embedded
        or draft.membership[host.alias] is Membership.PARTIAL,
        any(due[name].expires <= world.now for name in names),
    )


def _change(draft: Draft, need: _Need, *, renew: bool, restart: bool) -> ChangeNode:
    host, known = need.host, draft.world.stored is not None
    # Only the CAs' folder, the key type and the validity matter, so a cluster that we never saw can be renewed too.
    cluster = (
        draft.goal.of(host).config("cluster") if known or host.etcd_only else dict(draft.intent.cluster_configuration)
    )
    return ChangeNode(
        Recipe({**cluster, "kubernetesVersion": f"v{host.facts.programs.get('kubeadm')}"}, etcd_only=host.etcd_only),
        keep_record=True,
        renew_certificates=need.names if renew else [],
        restart=need.pods if restart else [],
        peers=draft.peers_of(host),
        repair=restart and gates.is_out(draft, host),
        timeout=draft.intent.ready_timeout,
        waived=draft.intent.waive_proofs,
    )


def _step(need: _Need, change: ChangeNode) -> Step:
    parts = [
        *(["renew certificates"] if change.renew_certificates else []),
        *([f"restart {listing(change.restart)}"] if change.restart else []),
    ]
    reason = listing(change.renew_certificates, 12) or "it still uses older certificates"
    return Step(need.host.alias, change, title=listing(parts), reason=reason)


def _turn(draft: Draft, need: _Need, *, renew: bool) -> Turn:
    change = _change(draft, need, renew=renew, restart=True)
    return Turn.of(need.host, _step(need, change), change.restarts)


def _kubelet_turn(draft: Draft, host: Host, *, wait: bool) -> Turn:
    peers = draft.peers_of(host) if host.facts.is_control_plane else None
    step = Step(host.alias, RenewKubelet(TOKEN, wait, peers, draft.intent.join_timeout))
    return Turn.of(host, step, [layout.KUBELET], has_hooks=False)


def _renew_after_expiry(draft: _Renewal) -> None:
    """Renew the files on all nodes, then restart. No member becomes healthy among peers with expired certificates."""
    gates.learn_members_from_hosts(draft)
    needs = draft.control_planes
    draft.plan.add(*(_step(need, _change(draft, need, renew=True, restart=False)) for need in needs if need.names))
    dead = [need.host for need in needs if need.kubelet and not need.host.facts.kubelet_running]
    out = [host for host in dead if gates.is_out(draft, host)]
    all_at_once(draft, [_kubelet_turn(draft, host, wait=False) for host in out])
    roll(draft, [_kubelet_turn(draft, host, wait=False) for host in dead if host not in out], pauses=Pauses.NOWHERE)
    needs = [_with_pods_still_due(draft, need) for need in needs]
    together = [need for need in needs if need.host.facts.has_etcd and gates.is_out(draft, need.host)]
    aliases = sorted({host.alias for host in (*out, *(need.host for need in together))})
    if len(aliases) > 1:
        draft.plan.warn(f"The control plane is down on {listing(aliases)}, so they restart together.")
    all_at_once(draft, [_turn(draft, need, renew=False) for need in together])
    for need in sorted(
        (need for need in needs if need not in together), key=lambda need: gates.turn_of(draft, need.host)
    ):
        if gates.is_put_off(draft, need.host, _turn(draft, need, renew=False).restarts):
            need = replace(need, pods=[pod for pod in need.pods if pod in draft.down_on(need.host)])
        roll(draft, [_turn(draft, need, renew=False)] if need.pods else [], pauses=Pauses.NOWHERE)


def _with_pods_still_due(draft: Draft, need: _Need) -> _Need:
    """Restart only pods that run with old certificates, or are down and would wait minutes in their back-off."""
    stale = {*need.pods} & {*need.host.facts.processes, *(need.host.facts.pending_restarts or [])}
    return replace(need, pods=[pod for pod in layout.STATIC_PODS if pod in stale | draft.down_on(need.host)])


def _could_be_the_cause(need: _Need) -> bool:
    """Whether expiry, or a renewal that was interrupted, may be why the cluster cannot be read."""
    facts = need.host.facts
    return bool(need.late or facts.outdated_certificate_users or facts.record.unfinished or facts.pending_restarts)


class _Renewal(Draft):
    @cached_property
    def resumed(self) -> list[Host]:
        partial = self.hosts(Membership.PARTIAL)
        return [host for host in partial if host.facts.record.unfinished == "renew_certificates"]

    @cached_property
    def needs(self) -> list[_Need]:
        hosts = sorted([*self.machines(Membership.MEMBER), *self.resumed], key=lambda host: host.alias)
        return [_need(self, host) for host in hosts]

    @property
    def control_planes(self) -> list[_Need]:
        return [need for need in self.needs if need.host.facts.has_static_pods]

    @property
    def changing(self) -> list[_Need]:
        return [need for need in self.control_planes if need.names or need.pods]

    @property
    def kubelets(self) -> list[Host]:
        return [need.host for need in self.needs if need.kubelet]

    @property
    def is_rescue(self) -> bool:
        is_down = self.world.view is None and bool(self.changing or self.kubelets)
        return is_down or any(need.late for need in self.changing)


def _check(draft: _Renewal) -> None:
    for host in draft.world.hosts:
        if host.in_play and host.problem:
            draft.plan.warn(f"{host.alias} is skipped: {host.problem}")
    if not draft.needs:
        draft.plan.refuse(
            "No host of this run is a node of a cluster, so there is nothing to renew. Check the inventory."
        )
    blind = unreadable.why_unreadable(draft.world)
    if blind and not any(map(_could_be_the_cause, draft.control_planes)):
        raise BallastError(blind)


def _prepare(draft: _Renewal) -> None:
    for host in (host for host in draft.resumed if host.facts.is_control_plane):
        draft.add_api_servers({host.name: (host.facts.identity.address, host.facts.identity.port)})
        if host.facts.api_ready:
            draft.count_as_serving(host)
    preparation.plan_members(draft, (need.host for need in draft.changing))


def _renew_one_by_one(draft: _Renewal) -> None:
    draft.plan.add(kubelet_access.step(draft, kubelet_access.installed_on(need.host for need in draft.changing)))
    roll(draft, [_turn(draft, need, renew=True) for need in draft.changing])


def _renew_kubelets(draft: _Renewal) -> None:
    waiting = [
        host
        for host in draft.kubelets
        if host.facts.is_control_plane and draft.is_rescue and gates.is_put_off(draft, host, [layout.KUBELET])
    ]
    turns = [_kubelet_turn(draft, host, wait=True) for host in draft.kubelets if host not in waiting]
    enrolment.roll_with_token(draft, turns, nodes=len(draft.kubelets))


PHASES: list[Phase[_Renewal]] = [
    Phase("Find what is due", _check),
    Phase("Prepare the control-plane nodes", _prepare),
    Phase("Renew after expiry, all files first", _renew_after_expiry, when=lambda draft: draft.is_rescue),
    Phase("Renew one node at a time", _renew_one_by_one, when=lambda draft: not draft.is_rescue),
    Phase("Approve serving certificates", serving.plan),
    Phase("Renew the kubelets' certificates", _renew_kubelets, when=lambda draft: draft.kubelets, is_last=True),
    Phase("Revoke the token of a stopped run", enrolment.conclude),
]
OPERATION = Operation(PHASES, _Renewal, thorough=True)
