"""A control-plane node's last act before it is taken out of etcd."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from .._balancer import balancer, traffic
from .._base import layout
from .._base.errors import BallastError
from .._etcd import quorum
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed
from .._host.jobs import Progress
from .._kubelet import static_pods

_GRACE = 3


def retire(also_leaving: Collection[str], progress: Progress) -> bool:
    """etcd keeps running, so that the quorum is whole until a peer has removed this member."""
    node = installed.identity()
    running = static_pods.running()
    etcd = Etcd.of_this_node()
    _require_dispensable(etcd, node.name)
    if layout.API_SERVER in running:
        traffic.leave(node.address, progress)
    with suppress(EtcdError):
        if layout.ETCD in running:
            etcd.move_leadership_off(node.name, also_leaving)
    try:
        _require_dispensable(etcd, node.name)  # another member may have failed meanwhile
    except BallastError:
        traffic.come_back()
        raise
    stopped = static_pods.stop([pod for pod in layout.STATIC_PODS if pod != layout.ETCD], _GRACE)
    # Last, so that a refusal leaves it. On stopping, keepalived tells its peers to take the address at once.
    with balancer.deferring_new_connections():
        return balancer.remove("keepalived") or bool(stopped)


def _require_dispensable(etcd: Etcd, name: str) -> None:
    try:
        members = etcd.members() if layout.ETCD in static_pods.running() else []
    except EtcdError:  # a member that cannot answer is judged by its peers
        return
    for member in members:
        blockers = quorum.removal_blockers(members, member["id"]) if member["name"] == name else []
        if blockers:
            raise BallastError(f"{name} stays in etcd, because {' and '.join(blockers)}. Repair that, then run again.")
