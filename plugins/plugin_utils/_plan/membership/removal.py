"""Taking nodes out, whether they are healthy, dead or gone from the inventory."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ....module_utils._etcd import quorum
from ..._model.world import Host
from ..draft import Draft
from ..endpoint.balancers import Balancers
from ..endpoint.names import endpoint_host
from ..rollout import draining
from ..steps import LATE, Step, listing
from ..versions import hops
from . import marks
from .roster import Standing


@dataclass(frozen=True)
class Leaver:
    name: str
    # None if it is not in this run, or does not answer.
    host: Host | None
    member: dict[str, Any] | None
    control_plane: bool
    alive: bool


def leavers(draft: Draft) -> list[Leaver]:
    """The names in kubeadm_remove of which anything is left, dead ones first."""
    hosts = {host.name: host for host in draft.hosts(Standing.LEAVING) if host.observed}
    found = []
    for name in draft.intent.remove:
        node, host = draft.nodes.get(name), hosts.get(name)
        addresses = [*(node.addresses if node else []), *([draft.address_of(host)] if host else [])]
        members = [member for member in draft.etcd if member["name"] == name or quorum.address_of(member) in addresses]
        if len(members) > 1:
            draft.plan.refuse(
                f"{name} matches {len(members)} etcd members, so none is removed. Remove the stale one with etcdctl."
            )
        member = members[0] if members else None
        if node or member or (host and host.facts.ca):
            alive = member["healthy"] if member else bool(node and not node.silent)
            found.append(Leaver(name, host, member, bool(member or (node and node.control_plane)), alive))
        elif name not in draft.stored.state.get("removed", []):
            draft.plan.warn(f"kubeadm_remove names {name}, but the cluster has no such Node or etcd member.")
    return sorted(found, key=lambda leaver: leaver.alive)


def _check(draft: Draft, balancers: Balancers, leaver: Leaver) -> None:
    def refuse(reason: str, advice: str) -> None:
        draft.plan.refuse(f"{leaver.name} cannot be removed: {reason}. {advice}")

    if leaver.name in draft.nodes and not draft.nodes[leaver.name].silent:
        hops.check_drain(draft, leaver.name)
    if not leaver.control_plane:
        return
    for host in draft.hosts(Standing.LEAVING, anywhere=True):
        runs = leaver.alive or (host.observed and host.facts.processes)
        if host.name == leaver.name and not host.in_play and runs:
            refuse(
                f"{host.alias} is outside --limit, so its control plane could not be stopped before it leaves etcd",
                "Add it to --limit.",
            )
    if endpoint_host(draft.endpoint) in (leaver.name, draft.api_servers.get(leaver.name, ("?", 0))[0]):
        refuse(
            f"the endpoint {draft.endpoint} is its own address, and every kubelet, kube-proxy and kubeconfig points "
            "at it",
            "Keep it.",
        )
    if draft.has_local_etcd and not draft.etcd:
        refuse("etcd's members are unknown", "Check etcd first.")
    blockers = quorum.removal_blockers(draft.etcd, leaver.member["id"]) if leaver.member else []
    if blockers:
        refuse(listing(blockers), "Repair or remove the unhealthy member first, or add another control-plane host.")
    elif all(host.name == leaver.name for host in draft.serving):
        refuse("no other control-plane host has a ready API server", "Add or repair one first.")
    stranded = [
        name
        for name, known in balancers.lagging().items()
        if not set(known) & (draft.api_servers.keys() - {leaver.name})
    ]
    if stranded:
        refuse(
            f"the balancer on {listing(stranded)} cannot be updated, and would have no live back end",
            "Bring it back, or remove it first.",
        )


def plan_removal(draft: Draft, balancers: Balancers, leaver: Leaver) -> None:
    plan, name = draft.plan, leaver.name
    _check(draft, balancers, leaver)
    draft.serving = [host for host in draft.serving if host.name != name] or draft.serving
    draft.removed.append(name)
    # Without the host, its hooks are those of a member, and run there.
    stand_in = leaver.host or next(host for host in draft.world.hosts if host.alias == draft.gateway())
    _add_hooks(draft, "before_remove", stand_in, name)
    if name in draft.nodes:
        plan.add(draining.drain_step(draft, [name]))
    # From here on, an interrupted removal must not be mistaken for a node in need of repair.
    draft.barred.add(name)
    state = {"removed": sorted(draft.barred), "lagging_balancers": list(map(list, balancers.lagging().items()))}
    plan.add(
        Step(
            draft.gateway(),
            f"record that {name} is removed",
            "cluster_settings",
            {"state": state, "lock_holder": LATE},
            closes=f"cordon-{name}",
        )
    )
    if leaver.control_plane:
        _leave_control_plane(draft, balancers, leaver)
    if leaver.host:
        plan.add(Step(leaver.host.alias, "wipe the node", "node_reset", disruptive=True))
    else:
        plan.warn(f"{name} is not in this run or does not answer, so it is not wiped. Reset it before it runs again.")
    args = {"delete": [name], "pod_subnet": marks.pod_subnet(draft)}
    plan.add(Step(draft.gateway(), f"delete Node {name}", "node_objects", args, disruptive=True))
    _add_hooks(draft, "after_remove", stand_in, name)


def _add_hooks(draft: Draft, hook: str, host: Host, subject: str) -> None:
    if host.intent.hooks.get(hook):
        draft.plan.add(
            Step(
                host.alias,
                f"run the {hook} hooks for {subject}",
                None,
                hooks=tuple(host.intent.hooks[hook]),
                subject=subject,
            )
        )


def _leave_control_plane(draft: Draft, balancers: Balancers, leaver: Leaver) -> None:
    if leaver.host:
        title = "hand over etcd leadership and the virtual IP, leave the balancers and stop the API server"
        others = {"also_leaving": list(draft.intent.remove)}
        draft.plan.add(Step(leaver.host.alias, title, "node_retire", others, disruptive=True))
    draft.api_servers.pop(leaver.name, None)
    draft.plan.add(*balancers.follow_membership(draft.api_servers))
    if leaver.member:
        args = {"address": quorum.address_of(leaver.member)}
        draft.plan.add(Step(draft.gateway(), f"take {leaver.name} out of etcd", "etcd_member", args, disruptive=True))
        draft.etcd.remove(leaver.member)
