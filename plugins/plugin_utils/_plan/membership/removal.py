"""Taking nodes out, whether they are healthy, dead or gone from the inventory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ....module_utils._actions.change import ChangeNode
from ....module_utils._actions.etcd import RemoveMember
from ....module_utils._actions.membership import RetireNode
from ....module_utils._actions.settings import WriteSettings
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, dig
from ....module_utils._etcd import quorum
from ....module_utils._schema.cluster import Node
from ....module_utils._schema.etcd import Member
from ..._model.world import Host
from ..draft import Draft
from ..endpoint.balancers import Balancers
from ..plan import Step
from ..rollout import cordons, gates
from ..rollout.roll import Body, Turn, roll
from ..versions import hops
from . import enrolment, external_etcd, marks, wiping
from .roster import Membership


@dataclass(frozen=True)
class Leaver:
    name: str
    # None if it is not in this run, does not answer, or is another machine by now.
    host: Host | None
    member: Member | None
    control_plane: bool
    alive: bool

    @property
    def etcd_only(self) -> bool:
        return bool(self.member) and not self.control_plane


def _is_same_machine(draft: Draft, host: Host, node: Node | None) -> bool:
    """Whether a host with a leaving node's name is that node, and not a machine that only shares the name."""
    facts = host.facts
    if node and node.machine_id and facts.machine_id:
        if node.machine_id == facts.machine_id:
            return True
        # A kubelet reports a machine id that was made anew only after its next start.
        if not node.silent and not (facts.has_joined and set(node.addresses) & set(host.own_addresses())):
            return False
    cluster_id = draft.world.identity and draft.world.identity.id
    return bool(facts.ca or facts.is_etcd_host or (cluster_id and facts.record.id == cluster_id))


def _members_of(draft: Draft, name: str, node: Node | None, host: Host | None) -> list[Member]:
    """Find its etcd members by name, as addresses get reused. One that never started has only its address."""
    named = [member for member in draft.etcd if member.name == name]
    if named:
        return named
    own_name = dig(host.facts.live_config(layout.ETCD), FLAGS, "name") if host else None
    addresses = {*(node.addresses if node else []), *([draft.address_of(host)] if host else [])}
    addresses -= {draft.address_of(other) for other in draft.world.hosts if other.observed and other.name != name}
    return [
        member
        for member in draft.etcd
        if member.name not in draft.intent.remove
        and any(quorum.is_of(member, own_name or name, address) for address in addresses)
    ]


def leavers(draft: Draft) -> list[Leaver]:
    """List the nodes in kubeadm_remove of which anything is left, dead ones first."""
    hosts = {
        host.name: host
        for host in draft.machines(Membership.LEAVING)
        if host.observed and _is_same_machine(draft, host, draft.nodes.get(host.name))
    }
    found: list[Leaver] = []
    for name in draft.intent.remove:
        node, host = draft.nodes.get(name), hosts.get(name)
        members = [each for each in _members_of(draft, name, node, host) if all(each != it.member for it in found)]
        if len(members) > 1:
            draft.plan.refuse(
                f"{name} matches {len(members)} etcd members, so none is removed. Remove the stale one with etcdctl."
            )
        member = members[0] if members else None
        if node or member or (host and (host.facts.ca or host.facts.is_etcd_host)):
            alive = member.healthy if member else bool(node and not node.silent)
            has_api = (node and node.control_plane) or (host and host.facts.is_control_plane)
            found.append(Leaver(name, host, member, bool(has_api or (member and draft.has_local_etcd)), alive))
        elif name not in draft.stored.state.removed:
            draft.plan.warn(f"kubeadm_remove names {name}, but the cluster has no such Node or etcd member.")
    return sorted(found, key=lambda leaver: leaver.alive)


def in_the_way(draft: Draft, leaving: Sequence[Leaver]) -> list[Leaver]:
    """Pick the dead and half-removed nodes, which go first. A live one goes after its replacement has come."""
    return [leaver for leaver in leaving if not leaver.alive or leaver.name in draft.barred]


def _check(draft: Draft, balancers: Balancers, leaver: Leaver) -> None:
    def refuse(reason: str, advice: str) -> None:
        draft.plan.refuse(f"{leaver.name} cannot be removed: {reason}. {advice}")

    external_etcd.check(draft, leaver.name, leaver.host)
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
                f"Bring {host.alias} into the run.",
            )
    if draft.api_servers_at(draft.endpoint) == [leaver.name]:
        refuse(
            f"the endpoint {draft.endpoint} is its own address, and every kubelet, kube-proxy and kubeconfig points "
            "at it",
            f"Move the endpoint first, or take {leaver.name} out of kubeadm_remove.",
        )
    if draft.has_local_etcd and not draft.etcd:
        refuse("etcd's members are unknown", "Check etcd first.")
    blockers = quorum.removal_blockers(draft.etcd, leaver.member.id) if leaver.member else []
    if blockers:
        refuse(listing(blockers), _way_out(draft, leaver.name, "a control-plane host"))
    elif all(host.name == leaver.name for host in draft.serving):
        others = sorted(draft.api_servers.keys() - {leaver.name, *draft.intent.remove})
        advice = (
            f"Bring {listing(others)} back first." if others else _replace_first(leaver.name, "a control-plane host")
        )
        refuse("no other control-plane host has a ready API server", advice)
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


def _replace_first(name: str, kind: str) -> str:
    return f"Add {kind} and run the cluster playbook, or take {name} out of kubeadm_remove."


def _way_out(draft: Draft, name: str, kind: str) -> str:
    return gates.way_past_members(draft, name) or _replace_first(name, kind)


def _etcd_objections(draft: Draft, member: Member) -> Iterator[tuple[str, str]]:
    if blockers := quorum.removal_blockers(draft.etcd, member.id):
        yield listing(blockers), _way_out(draft, member.name, "an etcd host")
    staying = {layout.client_url(quorum.address_of(other)) for other in draft.etcd if other.id != member.id}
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


def make_way_in_full_etcd(draft: Draft, balancers: Balancers) -> bool:
    """Take dead, half-removed and abandoned members out of a full etcd. Returns whether there are any.

    They would hold back every cure. A change of membership needs no space, but the rest of a removal must wait.
    """
    before = draft.etcd
    enrolment.withdraw_abandoned_members(draft, [])
    first = in_the_way(draft, leavers(draft)) if "remove" in draft.parts else []
    for leaver in (leaver for leaver in first if leaver.member):
        _check(draft, balancers, leaver)
        draft.stop_relying_on(leaver.name)
        draft.plan.add(_retirement(draft, leaver) if leaver.control_plane else None)
        draft.plan.add(_leave_etcd(draft, leaver))
        draft.drop_api_servers([leaver.name])
    gone = [quorum.label(member) for member in before if member not in draft.etcd]
    if gone:
        draft.plan.warn(
            f"etcd takes no writes, so this run only takes {listing(gone)} out of it. Run the repair_etcd playbook "
            "next, and then this one again."
        )
    return bool(gone)


def _body(draft: Draft, balancers: Balancers, leaver: Leaver) -> Body:
    name, host = leaver.name, leaver.host
    if name in draft.nodes and not draft.nodes[name].silent:
        hops.check_drain(draft, name)
    _check(draft, balancers, leaver)
    draft.count_as_removed(name)
    if not host:
        draft.plan.warn(_why_not_wiped(draft, name))
    is_no_node = leaver.etcd_only or bool(host and host.etcd_only)
    # From here on, an interrupted removal must not be mistaken for a node in need of repair.
    note = WriteSettings(state=balancers.note_of_lagging(), removed=[name])
    return [
        Step(draft.gateway(), note, title=f"record that {name} is removed", clears=cordons.leftover_name(name)),
        *(_leave_control_plane(draft, balancers, leaver) if leaver.control_plane else []),
        _leave_etcd(draft, leaver),
        wiping.step(host, with_data=draft.manages_etcd and (leaver.control_plane or is_no_node)) if host else None,
        None if is_no_node else marks.deletion_step(draft, [name]),
    ]


def _why_not_wiped(draft: Draft, name: str) -> str:
    for host in draft.machines(Membership.LEAVING):
        if host.observed and host.name == name:
            return (
                f"Nothing shows {host.alias} to be the machine of {name}, so it is not wiped. That machine keeps its "
                "keys and data. Reset it before it runs again."
            )
    return (
        f"{name} is not in this run or does not answer, so it is not wiped, and keeps its keys and data. Reset it "
        "before it runs again."
    )


def _retirement(draft: Draft, leaver: Leaver) -> Step | None:
    has_member = draft.has_local_etcd and bool(leaver.member)
    return Step(leaver.host.alias, RetireNode(draft.intent.remove, has_member)) if leaver.host else None


def _leave_control_plane(draft: Draft, balancers: Balancers, leaver: Leaver) -> Body:
    draft.drop_api_servers([leaver.name, *([leaver.member.name] if leaver.member else [])])
    return [_retirement(draft, leaver), balancers.follow_membership(draft.api_servers)]


def _leave_etcd(draft: Draft, leaver: Leaver) -> Step | None:
    member = leaver.member
    if member is None:
        return None
    draft.remove_member(member)
    return Step(draft.etcd_gateway(), RemoveMember.of(member), reason=f"it is member {quorum.describe(member)}")
