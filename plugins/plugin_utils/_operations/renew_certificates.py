"""The renew_certificates playbook."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from .._model.world import Host
from .._plan import unreadable
from .._plan.certificates import expiry
from .._plan.draft import Draft
from .._plan.hosts import preparation
from .._plan.membership import enrolment
from .._plan.membership.roster import Standing
from .._plan.rollout import gates
from .._plan.steps import LATE, Step, batches, listing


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
    users.update(facts.pending_restarts or [] if facts.is_control_plane else [])
    return _Need(
        host,
        names,
        [pod for pod in layout.STATIC_PODS if pod in users],
        layout.KUBELET in due or facts.kubelet_certificate_embedded or draft.standing[host.alias] is Standing.PARTIAL,
        any(due[name].expires <= world.now for name in names),
    )


def _change(draft: Draft, need: _Need, title: str, *, renew: bool, restart: bool, repair: bool = False) -> Step:
    host, known = need.host, draft.world.stored is not None
    # Only the CAs' folder, the key type and the validity matter, so a cluster that we never saw can be renewed too.
    cluster = draft.goal.config("cluster") if known else dict(draft.intent.cluster_configuration)
    args: dict[str, Any] = {
        "recipe": {"cluster": {**cluster, "kubernetesVersion": f"v{host.facts.programs.get('kubeadm')}"}},
        "keep_record": True,
        "renew_certificates": need.names if renew else [],
        "restart": need.pods if restart else [],
        "peers": draft.peers_of(host),
        "repair": repair,
        "lock_holder": LATE,
        "timeout": draft.intent.ready_timeout,
    }
    reason = listing(need.names, 12) if renew and need.names else "it still uses older certificates"
    return Step(host.alias, title, "node_change", args, reason, disruptive=restart)


def _kubelet_step(draft: Draft, host: Host, *, wait: bool) -> Step:
    title = "renew the kubelet's certificate" if wait else "start the kubelet without its expired certificate"
    args = {"token": LATE, "wait": wait, "timeout": draft.intent.join_timeout}
    if host.facts.is_control_plane:
        gates.pass_gate(draft, host, [layout.KUBELET])
        args["peers"] = draft.peers_of(host)
    return Step(host.alias, title, "kubelet_renew", args, disruptive=True)


def _touched(need: _Need) -> list[str]:
    return [*need.pods, layout.API_SERVER] if layout.ETCD in need.pods else need.pods


def _in_order(draft: Draft, needs: list[_Need]) -> list[_Need]:
    return sorted(needs, key=lambda need: gates.turn_of(draft, need.host))


def _take_turn(draft: Draft, need: _Need, *, renew: bool) -> None:
    repair = gates.is_out(draft, need.host)
    if need.pods:
        gates.pass_gate(draft, need.host, _touched(need))
    title = listing(
        [
            *(["renew certificates"] if renew and need.names else []),
            *([f"restart {listing(need.pods)}"] if need.pods else []),
        ]
    )
    draft.add_hooks("before_change", [need.host] if need.pods else [])
    draft.plan.add(_change(draft, need, title, renew=renew, restart=True, repair=repair) if title else None)
    draft.add_hooks("after_change", [need.host] if need.pods else [])


def _after_expiry(draft: Draft, needs: list[_Need]) -> None:
    """No member could become healthy among peers with expired certificates, so all get their files first."""
    plan = draft.plan
    gates.learn_members_from_hosts(draft)
    plan.add(*(_change(draft, need, "renew certificates", renew=True, restart=False) for need in needs if need.names))
    dead = [need.host for need in needs if need.kubelet and not need.host.facts.kubelet_running]
    out = [host for host in dead if gates.is_out(draft, host)]
    for wave in [out, *([host] for host in dead if host not in out)]:
        plan.add(*[_kubelet_step(draft, host, wait=False) for host in wave])
    needs = [_as_it_now_stands(draft, need) for need in needs]
    together = [need for need in needs if need.host.facts.has_etcd and gates.is_out(draft, need.host)]
    if len(together) > 1:
        aliases = listing(need.host.alias for need in together)
        plan.warn(f"The control plane is down on {aliases}, so they restart together.")
    title = "restart the control plane"
    plan.add(*(_change(draft, need, title, renew=False, restart=True, repair=True) for need in together))
    for need in together:
        gates.count_as_restarted(draft, need.host, _touched(need))
    for need in _in_order(draft, [need for need in needs if need not in together]):
        if gates.is_put_off(draft, need.host, _touched(need)):
            need = replace(need, pods=[pod for pod in need.pods if pod in gates.down_on(draft, need.host)])
        _take_turn(draft, need, renew=False)


def _as_it_now_stands(draft: Draft, need: _Need) -> _Need:
    """A pod that was just started has the new certificates. One that keeps crashing would wait minutes for its turn."""
    stale = {*need.pods} & {*need.host.facts.processes, *(need.host.facts.pending_restarts or [])}
    return replace(need, pods=[pod for pod in layout.STATIC_PODS if pod in stale | gates.down_on(draft, need.host)])


def _could_be_the_cause(need: _Need) -> bool:
    """Whether expiry, or a renewal that was interrupted, may be why the cluster cannot be read."""
    facts = need.host.facts
    return bool(
        need.late or facts.outdated_certificate_users or facts.record.get("unfinished") or facts.pending_restarts
    )


def plan_renewal(draft: Draft) -> None:
    plan = draft.plan
    for host in draft.world.hosts:
        if host.in_play and host.problem:
            plan.warn(f"{host.alias} is skipped: {host.problem}")
    resumed = [
        host for host in draft.hosts(Standing.PARTIAL) if host.facts.record.get("unfinished") == "renew_certificates"
    ]
    needs = [
        _need(draft, host) for host in sorted([*draft.hosts(Standing.MEMBER), *resumed], key=lambda host: host.alias)
    ]
    if not needs:
        plan.refuse("No host of this run is a node of a cluster, so there is nothing to renew. Check the inventory.")
    for host in resumed:
        if host.facts.is_control_plane:
            draft.api_servers[host.name] = (host.facts.identity.address, host.facts.identity.port)
            draft.serving += [host] if host.facts.api_ready else []
    control_planes = [need for need in needs if need.host.facts.is_control_plane]
    blind = unreadable.why_unreadable(draft.world)
    if blind and not any(map(_could_be_the_cause, control_planes)):
        raise BallastError(blind)
    changing = [need for need in control_planes if need.names or need.pods]
    kubelets = [need.host for need in needs if need.kubelet]
    plan.add(*(preparation.member_step(draft, need.host) for need in changing))
    is_rescue = any(need.late for need in changing) or (draft.world.view is None and bool(changing or kubelets))
    if is_rescue:
        _after_expiry(draft, control_planes)
    for need in [] if is_rescue else _in_order(draft, changing):
        _take_turn(draft, need, renew=True)
    if not kubelets:
        enrolment.conclude(draft)  # a stopped run may have left its token
        return
    token = {"token": LATE, "lifetime": 3600 + 60 * len(kubelets)}
    plan.add(Step(draft.gateway(), "make a bootstrap token", "join_credentials", token, opens=enrolment.TOKEN))
    plan.cleanup[enrolment.TOKEN] = [enrolment.revocation(draft)]
    singly = sorted((host for host in kubelets if host.facts.is_control_plane), key=partial(gates.turn_of, draft))
    singly = [host for host in singly if not (is_rescue and gates.is_put_off(draft, host, [layout.KUBELET]))]
    workers = [host for host in kubelets if not host.facts.is_control_plane]
    size = draft.intent.batch_size(len(needs) - len(control_planes))
    for batch in [*([host] for host in singly), *batches(workers, size)]:
        plan.add(*(_kubelet_step(draft, host, wait=True) for host in batch))
    plan.add(enrolment.revocation(draft))
