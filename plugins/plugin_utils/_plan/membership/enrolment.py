"""init and join."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.versions import rules_for
from ....module_utils._config.cluster import require_expressible
from ....module_utils._etcd import quorum
from ..._model.world import Host
from ..draft import Draft
from ..endpoint.balancers import Balancers
from ..endpoint.names import endpoint_host, split_endpoint
from ..hosts import preparation
from ..settings.delta import recipe, record_fields
from ..steps import LATE, Step, listing
from . import marks
from .roster import Standing, etcd_member_of

TOKEN = "token"


def newcomers(draft: Draft) -> list[Host]:
    """Every host of this run that is not yet a node, and may become one."""
    readmitted = [host for host in draft.hosts(Standing.ESTRANGED) if host.name in draft.intent.rejoin]
    return sorted([*draft.hosts(Standing.BLANK, Standing.PARTIAL), *readmitted], key=lambda host: host.alias)


def choose_founder(draft: Draft) -> Host | None:
    """The host to run init on, if there is no cluster or only an unfinished one."""
    world = draft.world
    holders = [
        host
        for host in world.control_planes
        if host.observed and (host.facts.ca or host.facts.has_etcd_data or host.facts.record.get("unfinished"))
    ]
    resumable = [host for host in holders if host.facts.record.get("unfinished") == "init"]
    if holders != resumable or len(resumable) > 1 or (world.view and not resumable):
        return None
    silent = [host.alias for host in world.control_planes if host.observed is None]
    if silent and not world.view:
        draft.plan.refuse(
            f"No cluster was found, but {listing(silent)} did not answer and may hold one, and a second init would "
            "split it. Bring that host back, or take it out of kube_control_plane."
        )
    candidates = resumable or [host for host in draft.hosts(Standing.BLANK) if host.control_plane]
    return next((host for host in candidates if host.in_play), None)


def node_args(draft: Draft, host: Host) -> dict[str, Any]:
    registration = {
        "kubeletExtraArgs": {"node-ip": draft.address_of(host), **host.intent.kubelet_flags},
        "taints": marks.founding_taints(draft, host),
        "ignorePreflightErrors": list(host.intent.ignore_preflight_errors),
    }
    if host.facts.other_manifests:
        registration["ignorePreflightErrors"] = [
            *registration["ignorePreflightErrors"],
            "DirAvailable--etc-kubernetes-manifests",
        ]
    return {
        "node": preparation.identity(draft, host),
        "recipe": recipe(host, draft.shared),
        "registration": registration,
        "record": record_fields(host, draft.goal),
        "timeout": draft.intent.join_timeout,
    }


def preparation_steps(draft: Draft, balancers: Balancers, hosts: Sequence[Host]) -> list[Step]:
    """A balancer may list an API server early, since it sends nothing there until it is ready."""
    for host in hosts:
        if not host.facts.resolves:
            draft.plan.refuse(
                f"{host.alias} cannot resolve the endpoint's name {endpoint_host(draft.endpoint)}. Add it to DNS first."
            )
    coming = {host.name: (draft.address_of(host), layout.API_PORT) for host in hosts if host.control_plane}
    _check_stable_endpoint(draft, {**draft.api_servers, **coming}, bool(coming))
    draft.api_servers.update(coming)
    return [
        *filter(None, (preparation.newcomer_step(draft, host) for host in hosts)),
        *balancers.steps(hosts, draft.api_servers),
        *(balancers.follow_membership(draft.api_servers) if coming else []),
    ]


def _check_stable_endpoint(draft: Draft, servers: dict[str, tuple[str, int]], growing: bool) -> None:
    host = endpoint_host(draft.endpoint)
    owner = next((name for name, (address, _port) in servers.items() if host in (name, address)), None)
    if growing and len(servers) > 1 and (owner or not draft.endpoint):
        found = (
            f"The endpoint {draft.endpoint} is {owner}'s own address"
            if owner
            else "The cluster has no controlPlaneEndpoint"
        )
        draft.plan.refuse(
            f"{found}, so every node would depend on that one machine. More than one control-plane node needs a "
            "stable endpoint: a load balancer's address, kubeadm_virtual_ip, or neither on a new cluster."
        )


def plan_init(draft: Draft, host: Host, meanwhile: Sequence[Step]) -> None:
    goal = draft.shared
    try:
        require_expressible(goal.config("cluster"), rules_for(goal.version).config_api)
    except BallastError as error:
        draft.plan.refuse(f"kubeadm_cluster_configuration: {error}")
    for path, manifest in host.facts.other_manifests.items():
        if (
            manifest["is_kube_vip"]
            and manifest["mounts_admin_conf"]
            and not rules_for(goal.version).admin_conf_is_master
        ):
            draft.plan.refuse(
                f"{host.alias} runs kube-vip from {path} with admin.conf, which has no rights until init has used the "
                "virtual IP, so each would wait for the other. Let it mount super-admin.conf until init is done."
            )
    resumed = draft.standing[host.alias] is Standing.PARTIAL
    args = {
        **node_args(draft, host),
        "token": LATE,
        "kube_proxy": goal.config("kube_proxy"),
        "skip_phases": [f"addon/{name}" for name in goal.disabled_addons()],
        "state": {"owned": draft.goal.all_owned(), "virtual_ip": draft.virtual_ip or None},
        "lock_holder": LATE,
        "start_over": resumed and draft.world.view is None,
    }
    reason = (
        "an earlier init did not finish" if resumed else "every control-plane host answered, and none holds a cluster"
    )
    draft.add_hooks("before_join", [host])
    title = f"create the cluster on {goal.version}, with endpoint {draft.endpoint}"
    draft.plan.add(Step(host.alias, title, "node_init", args, reason, disruptive=True, opens=TOKEN), *meanwhile)
    draft.add_hooks("after_join", [host])
    _enrolled(draft, host)
    draft.plan.cleanup[TOKEN] = [revocation(draft)]


def _enrolled(draft: Draft, host: Host) -> None:
    draft.joined.append(host)
    draft.unmarked.append(host)
    if not host.control_plane:
        return
    draft.serving.append(host)
    if draft.has_local_etcd and not any(member["name"] == host.name for member in draft.etcd):
        peer_url = layout.peer_url(draft.address_of(host))
        draft.etcd.append({"id": host.name, "name": host.name, "peer_url": peer_url, "learner": False, "healthy": True})


def revocation(draft: Draft) -> Step:
    return Step(draft.gateway(), "revoke the join credentials", "join_credentials", {"state": "absent"}, closes=TOKEN)


def _withdrawal(draft: Draft, address: str, reason: str, *, only_unfinished: bool = True) -> Step:
    args = {"address": address, "only_unfinished": only_unfinished}
    return Step(
        draft.gateway(), f"take the member at {address} out of etcd", "etcd_member", args, reason, disruptive=True
    )


def withdraw_abandoned_members(draft: Draft, joining: Sequence[Host]) -> None:
    """etcd allows one learner, so one that a failed join left blocks every later join."""
    ours = {draft.address_of(host): host for host in draft.hosts(Standing.BLANK, Standing.PARTIAL, anywhere=True)}
    readmitted = {host.name for host in joining if draft.standing[host.alias] is Standing.ESTRANGED}
    for member in list(draft.etcd):
        address = quorum.address_of(member)
        if member["name"] in readmitted:
            draft.plan.add(_withdrawal(draft, address, f"{member['name']} joins afresh", only_unfinished=False))
        elif address in ours and (member["learner"] or not member["name"]):
            state = "started, but has not caught up" if member["name"] else "never started"
            draft.plan.add(
                _withdrawal(draft, address, f"an earlier join of {ours[address].alias} left it, and it {state}")
            )
        else:
            continue
        for blocker in quorum.removal_blockers(draft.etcd, member["id"]):
            draft.plan.refuse(f"etcd member {quorum.label(member)} must go before a join, but {blocker}.")
        draft.etcd.remove(member)


def _check_etcd_can_grow(draft: Draft, host: Host) -> None:
    if draft.has_local_etcd and not draft.etcd:
        draft.plan.refuse(
            f"{host.alias} cannot join the control plane while etcd's members are unknown. Check etcd first."
        )
    for member in draft.etcd:
        if member["name"] != host.name and not quorum.is_sound_voter(member):
            draft.plan.refuse(
                f"{host.alias} cannot join the control plane: etcd member {quorum.label(member)} at "
                f"{quorum.address_of(member)} is {'a learner' if member['learner'] else 'unhealthy'}. Repair it, or "
                "add it to kubeadm_remove if it is gone for good."
            )


def _starts_over(draft: Draft, host: Host) -> bool:
    """A node that votes in etcd, or a worker that the API knows, is finished rather than redone."""
    standing = draft.standing[host.alias]
    if standing is not Standing.PARTIAL:
        return standing is Standing.ESTRANGED
    if host.control_plane and draft.has_local_etcd:
        member = etcd_member_of(draft.world, host.name, draft.address_of(host))
        return not (member and member["name"] and not member["learner"])
    return not (host.facts.kubelet_certificate and host.name in draft.nodes)


def _join_step(draft: Draft, host: Host) -> Step:
    standing, start_over = draft.standing[host.alias], _starts_over(draft, host)
    endpoint = layout.host_port(
        *(split_endpoint(draft.endpoint) if draft.endpoint else next(iter(draft.api_servers.values())))
    )
    args = {
        **node_args(draft, host),
        "token": LATE,
        "endpoint": endpoint,
        "ca_hashes": LATE,
        "start_over": start_over,
        "again": standing is not Standing.BLANK,
    }
    reason = f"it is {standing.value}" + ("; what is left on it is cleared first" if start_over else "")
    if not host.control_plane:
        return Step(host.alias, "join as a worker", "node_join", args, reason, disruptive=start_over)
    debt = f"learner-{host.alias}"
    if draft.has_local_etcd:
        _check_etcd_can_grow(draft, host)
        draft.plan.cleanup[debt] = [_withdrawal(draft, draft.address_of(host), "its join failed")]
    args["certificate_key"] = LATE
    return Step(
        host.alias, "join the control plane", "node_join", args, reason, disruptive=True, opens=debt, closes=debt
    )


def issue_credentials(draft: Draft, hosts: Sequence[Host]) -> None:
    stale = [host.name for host in hosts if host.name in draft.nodes and _starts_over(draft, host)]
    forgiven = {host.name for host in hosts} & draft.barred
    draft.barred -= forgiven
    gateway = draft.gateway()
    args: dict[str, Any] = {"token": LATE, "lifetime": 3600 + 10 * len(hosts)}
    if any(host.control_plane for host in hosts):
        peers = {host.alias: draft.address_of(host) for host in hosts if host.control_plane and draft.has_local_etcd}
        args.update(certificate_key=LATE, peers=peers)
    if stale:
        draft.plan.add(
            Step(gateway, f"delete the stale Node {listing(stale)}", "node_objects", {"delete": stale}, disruptive=True)
        )
    if forgiven:
        state = {"removed": sorted(draft.barred)}
        draft.plan.add(Step(gateway, f"let {listing(sorted(forgiven))} back in", "cluster_settings", {"state": state}))
    draft.plan.add(Step(gateway, "make join credentials", "join_credentials", args, opens=TOKEN))
    draft.plan.cleanup[TOKEN] = [revocation(draft)]


def plan_joins(draft: Draft, turns: Sequence[Sequence[Host]]) -> None:
    """Each turn has at most one control-plane host. The nodes that have joined get their routes meanwhile."""
    tails: list[Step] = []
    for hosts, following in zip(turns, [*turns[1:], []], strict=True):
        finishing = {tail.host for tail in tails}
        done = [host for host in draft.unmarked if host.alias not in finishing]
        draft.unmarked = [host for host in draft.unmarked if host.alias in finishing]
        parts = [_join_parts(draft, host, following) for host in hosts]
        draft.add_hooks("before_join", hosts)
        draft.plan.add(*(head for head, _tail in parts), *tails, marks.newcomers_step(draft, done) if done else None)
        draft.add_hooks("after_join", hosts)
        tails = [tail for _head, tail in parts if tail]
        for host in hosts:
            _enrolled(draft, host)


def _join_parts(draft: Draft, host: Host, following: Sequence[Host]) -> tuple[Step, Step | None]:
    """Once a member votes, the next may enter etcd, while the rest of this join goes on."""
    step = _join_step(draft, host)
    has_hooks = host.intent.hooks.get("after_join") or any(each.intent.hooks.get("before_join") for each in following)
    if not (following and host.control_plane and draft.has_local_etcd) or has_hooks:
        return step, None
    # Steps on one host wait for each other. After a failure, this keeps the token valid until the join has ended.
    draft.plan.cleanup[step.opens].insert(
        0, Step(host.alias, "wait for its join to end", "node_record", {"fields": {}})
    )
    job = f"join-{host.alias}"
    return (
        replace(step, job=job, until=layout.NOW_VOTING, closes=""),
        Step(host.alias, "finish its join", step.module, step.args, job=job, closes=step.closes),
    )


def conclude(draft: Draft) -> None:
    leftover = draft.world.view is not None and draft.world.view.leftover_tokens
    if draft.joined or leftover:
        draft.plan.add(revocation(draft))
    if draft.unmarked:
        draft.plan.add(marks.newcomers_step(draft, draft.unmarked, await_ready=draft.joined))
