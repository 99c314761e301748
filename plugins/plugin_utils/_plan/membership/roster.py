"""Where each host stands, judged by what it holds and never by its place in the inventory."""

from __future__ import annotations

from enum import Enum

from ....module_utils._etcd import quorum
from ....module_utils._schema.etcd import Member
from ....module_utils._schema.parsing import known
from ..._model.world import Host, World


class Membership(Enum):
    UNKNOWN = "not heard from"
    BLANK = "blank"
    PARTIAL = "partly joined"
    MEMBER = "a member"
    FOREIGN = "in another cluster"
    # Removed, reinstalled or dropped from etcd. Only kubeadm_rejoin lets it back.
    NEEDS_REJOIN = "no longer the node that the cluster knows"
    LEAVING = "to be removed"


# The hosts that have answered, and are nodes or may become one.
PRESENT = (Membership.BLANK, Membership.PARTIAL, Membership.MEMBER, Membership.NEEDS_REJOIN)


def etcd_member_of(world: World, name: str, address: str) -> Member | None:
    """Find a host's etcd member by name, or by address if it has never started."""
    members = world.etcd or []
    by_name = (member for member in members if member.name == name)
    return next(by_name, None) or next((m for m in members if not m.name and quorum.address_of(m) == address), None)


def membership_of(host: Host, world: World) -> Membership:
    facts, view = host.observed, world.view
    if facts and (facts.ca or facts.is_etcd_host) and not world.owns(facts):
        return Membership.FOREIGN
    if host.name in world.intent.remove:
        return Membership.LEAVING
    if facts is None:
        return Membership.UNKNOWN
    unfinished = facts.record.unfinished
    if host.etcd_only:
        return _among_etcd_hosts(host, world)
    if view is None:
        if facts.kubelet_certificate and not unfinished:
            return Membership.MEMBER
        return Membership.PARTIAL if facts.ca or unfinished else Membership.BLANK
    node = view.nodes.get(host.name)
    if host.name in view.stored.state.removed:
        return Membership.NEEDS_REJOIN
    if unfinished:
        return Membership.PARTIAL
    if not facts.kubelet_certificate:
        if node or any(member.name == host.name and not member.learner for member in known(view.etcd) or []):
            return Membership.NEEDS_REJOIN
        return Membership.PARTIAL if facts.ca else Membership.BLANK
    if node is None or (facts.is_control_plane and not node.control_plane):
        return Membership.PARTIAL
    dropped = (
        facts.is_control_plane
        and known(view.etcd) is not None
        and not etcd_member_of(world, host.name, facts.identity.address)
    )
    return Membership.NEEDS_REJOIN if dropped else Membership.MEMBER


def _among_etcd_hosts(host: Host, world: World) -> Membership:
    facts = host.facts
    member = etcd_member_of(world, host.name, facts.identity.address)
    if world.view and host.name in world.view.stored.state.removed:
        return Membership.NEEDS_REJOIN
    if facts.record.unfinished:
        return Membership.PARTIAL
    if not facts.has_joined:
        return Membership.NEEDS_REJOIN if member and member.name and not member.learner else Membership.BLANK
    return Membership.MEMBER if member or world.etcd is None else Membership.NEEDS_REJOIN
