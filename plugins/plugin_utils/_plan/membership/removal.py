"""Taking nodes out, whether they are healthy, dead or gone from the inventory."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ....module_utils._actions.cluster import UpdateNodes, WriteSettings
from ....module_utils._actions.etcd import RemoveMember
from ....module_utils._actions.membership import ResetNode, RetireNode
from ....module_utils._base.text import listing
from ....module_utils._etcd import quorum
from ..._model.world import Host
from ..draft import Draft
from ..endpoint.balancers import Balancers
from ..endpoint.names import endpoint_host
from ..plan import Step
from ..rollout import cordons
from ..rollout.roll import Body, Turn, roll
from ..versions import hops
from . import marks
from .roster import Membership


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
    hosts = {host.name: host for host in draft.hosts(Membership.LEAVING) if host.observed}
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
    for host in draft.hosts(Membership.LEAVING, anywhere=True):
        runs = leaver.alive or (host.observed and host.facts.processes)
        if host.name == leaver.name and not host.in_play and runs:
            refuse(
                f"{host.alias} is outside {draft.world.scope}, so its control plane could not be stopped before "
                "it leaves etcd",
                "Bring it into the run.",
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


def remove(draft: Draft, balancers: Balancers, leaving: Sequence[Leaver]) -> None:
    def turn(leaver: Leaver) -> Turn:
        body = partial(_body, draft, balancers, leaver)
        return Turn(
            leaver.name, leaver.control_plane, body, leaver.host, drains=leaver.name in draft.nodes, leaves=True
        )

    roll(draft, map(turn, leaving))


def _body(draft: Draft, balancers: Balancers, leaver: Leaver) -> Body:
    name, host = leaver.name, leaver.host
    _check(draft, balancers, leaver)
    draft.serving = [each for each in draft.serving if each.name != name] or draft.serving
    draft.removed.append(name)
    draft.barred.add(name)
    if not host:
        draft.plan.warn(
            f"{name} is not in this run or does not answer, so it is not wiped. Reset it before it runs again."
        )
    # From here on, an interrupted removal must not be mistaken for a node in need of repair.
    note = WriteSettings(state={"lagging_balancers": list(map(list, balancers.lagging().items()))}, removed=[name])
    return [
        Step(draft.gateway(), note, title=f"record that {name} is removed", clears=cordons.leftover_name(name)),
        *(_leave_control_plane(draft, balancers, leaver) if leaver.control_plane else []),
        Step(host.alias, ResetNode()) if host else None,
        Step(draft.gateway(), UpdateNodes(delete=[name], pod_subnet=marks.pod_subnet(draft))),
    ]


def _leave_control_plane(draft: Draft, balancers: Balancers, leaver: Leaver) -> Body:
    retirement = Step(leaver.host.alias, RetireNode(draft.intent.remove)) if leaver.host else None
    draft.api_servers.pop(leaver.name, None)
    reloads = balancers.follow_membership(draft.api_servers)
    if not leaver.member:
        return [retirement, reloads]
    draft.etcd.remove(leaver.member)
    action = RemoveMember(quorum.address_of(leaver.member))
    return [retirement, reloads, Step(draft.gateway(), action, title=f"take {leaver.name} out of etcd")]
