"""Taking nodes out, whether they are healthy, dead or gone from the inventory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ....module_utils._actions.cluster import UpdateNodes, WriteSettings
from ....module_utils._actions.etcd import RemoveMember
from ....module_utils._actions.host import ChangeNode
from ....module_utils._actions.membership import ResetNode, RetireNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, dig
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

    @property
    def etcd_only(self) -> bool:
        return bool(self.member) and not self.control_plane


def leavers(draft: Draft) -> list[Leaver]:
    """The names in kubeadm_remove of which anything is left, dead ones first."""
    hosts = {host.name: host for host in draft.machines(Membership.LEAVING) if host.observed}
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
        if node or member or (host and (host.facts.ca or host.facts.is_etcd_host)):
            alive = member["healthy"] if member else bool(node and not node.silent)
            found.append(
                Leaver(
                    name, host, member, bool((member and draft.has_local_etcd) or (node and node.control_plane)), alive
                )
            )
        elif name not in draft.stored.state.get("removed", []):
            draft.plan.warn(f"kubeadm_remove names {name}, but the cluster has no such Node or etcd member.")
    return sorted(found, key=lambda leaver: leaver.alive)


def in_the_way(draft: Draft, leaving: Sequence[Leaver]) -> list[Leaver]:
    """A node that is dead or half removed goes before anything else, and a live one after its replacement has come."""
    return [leaver for leaver in leaving if not leaver.alive or leaver.name in draft.barred]


def _check(draft: Draft, balancers: Balancers, leaver: Leaver) -> None:
    def refuse(reason: str, advice: str) -> None:
        draft.plan.refuse(f"{leaver.name} cannot be removed: {reason}. {advice}")

    if leaver.name in draft.nodes and not draft.nodes[leaver.name].silent:
        hops.check_drain(draft, leaver.name)
    if leaver.member and leaver.etcd_only:
        for reason, advice in _etcd_objections(draft, leaver.member):
            refuse(reason, advice)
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


def _etcd_objections(draft: Draft, member: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if blockers := quorum.removal_blockers(draft.etcd, member["id"]):
        yield listing(blockers), "Repair or remove the unhealthy member first, or add another etcd host."
    staying = {layout.client_url(quorum.address_of(other)) for other in draft.etcd if other is not member}
    told = {
        step.host
        for step in draft.plan.steps
        if isinstance(step.action, ChangeNode) and layout.API_SERVER in step.action.replace
    }
    for host in draft.serving:
        server = host.facts.components.get(layout.API_SERVER)
        known = (
            str(dig(server.live, FLAGS, "etcd-servers")).split(",") if server and host.alias not in told else staying
        )
        if staying and staying.isdisjoint(known):
            yield f"the API server on {host.alias} knows no other member", "Run the cluster playbook on that host too."


def remove(draft: Draft, balancers: Balancers, leaving: Sequence[Leaver]) -> None:
    def turn(leaver: Leaver) -> Turn:
        body = partial(_body, draft, balancers, leaver)
        return Turn(
            leaver.name,
            leaver.control_plane or leaver.etcd_only,
            body,
            leaver.host,
            drains=leaver.name in draft.nodes,
            leaves=True,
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
    is_no_node = leaver.etcd_only or bool(host and host.etcd_only)
    # From here on, an interrupted removal must not be mistaken for a node in need of repair.
    note = WriteSettings(state={"lagging_balancers": list(map(list, balancers.lagging().items()))}, removed=[name])
    return [
        Step(draft.gateway(), note, title=f"record that {name} is removed", clears=cordons.leftover_name(name)),
        *(_leave_control_plane(draft, balancers, leaver) if leaver.control_plane else []),
        _leave_etcd(draft, name, leaver.member) if leaver.member else None,
        Step(host.alias, ResetNode()) if host else None,
        None if is_no_node else Step(draft.gateway(), UpdateNodes(delete=[name], pod_subnet=marks.pod_subnet(draft))),
    ]


def _leave_control_plane(draft: Draft, balancers: Balancers, leaver: Leaver) -> Body:
    retirement = Step(leaver.host.alias, RetireNode(draft.intent.remove)) if leaver.host else None
    draft.api_servers.pop(leaver.name, None)
    return [retirement, balancers.follow_membership(draft.api_servers)]


def _leave_etcd(draft: Draft, name: str, member: dict[str, Any]) -> Step:
    draft.etcd.remove(member)
    return Step(draft.etcd_gateway(), RemoveMember(quorum.address_of(member)), title=f"take {name} out of etcd")
