"""Take a control-plane node out of service, before its member is removed from etcd."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from .._balancer import balancer
from .._base import layout
from .._base.errors import BallastError
from .._change.aside import Absence
from .._etcd import quorum
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed
from .._host.jobs import Progress
from .._kubelet import static_pods

_GRACE = 3


def retire(also_leaving: Collection[str], progress: Progress) -> bool:
    """Stop all of the control plane but etcd, so that the quorum is whole until a peer has removed this member."""
    stopping = [layout.API_SERVER, *{layout.ETCD}.intersection(static_pods.running())]
    check = partial(_require_dispensable, Etcd.of_this_node(), installed.identity().name)
    check()
    with Absence(stopping, progress, has_peers=True, stays_away=True, also_leaving=also_leaving) as absence:
        absence.begin(check)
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
        blockers = quorum.removal_blockers(members, member.id) if member.name == name else []
        if blockers:
            raise BallastError(f"{name} stays in etcd, because {' and '.join(blockers)}. Repair that, then run again.")
