"""Where each host stands, judged by what it holds and never by its place in the inventory."""

from __future__ import annotations

from enum import Enum
from typing import Any

from ....module_utils._etcd import quorum
from ..._model.world import Host, World


class Standing(Enum):
    UNKNOWN = "not heard from"
    BLANK = "blank"
    PARTIAL = "partly joined"
    MEMBER = "a member"
    FOREIGN = "in another cluster"
    # Removed, reinstalled or dropped from etcd. Only kubeadm_rejoin lets it back.
    ESTRANGED = "no longer the node that the cluster knows"
    LEAVING = "to be removed"


def etcd_member_of(world: World, name: str, address: str) -> dict[str, Any] | None:
    """A member that has never started has only its address to go by."""
    members = (world.view.etcd if world.view else None) or []
    by_name = (member for member in members if member["name"] == name)
    return next(by_name, None) or next((m for m in members if not m["name"] and quorum.address_of(m) == address), None)


def standing_of(host: Host, world: World) -> Standing:
    facts, view = host.observed, world.view
    if facts and facts.ca and (world.ca is None or facts.ca.digest != world.ca.digest):
        return Standing.FOREIGN
    if host.name in world.intent.remove:
        return Standing.LEAVING
    if facts is None:
        return Standing.UNKNOWN
    unfinished = facts.record.get("unfinished")
    if view is None:
        if facts.kubelet_certificate and not unfinished:
            return Standing.MEMBER
        return Standing.PARTIAL if facts.ca or unfinished else Standing.BLANK
    node = view.nodes.get(host.name)
    if host.name in view.stored.state.get("removed", []):
        return Standing.ESTRANGED
    if unfinished:
        return Standing.PARTIAL
    if not facts.kubelet_certificate:
        if node or any(member["name"] == host.name and not member["learner"] for member in view.etcd or []):
            return Standing.ESTRANGED
        return Standing.PARTIAL if facts.ca else Standing.BLANK
    if node is None or (facts.is_control_plane and not node.control_plane):
        return Standing.PARTIAL
    dropped = (
        facts.is_control_plane
        and view.etcd is not None
        and not etcd_member_of(world, host.name, facts.identity.address)
    )
    return Standing.ESTRANGED if dropped else Standing.MEMBER
