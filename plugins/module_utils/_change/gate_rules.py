"""Decide whether a control-plane node may restart something. The planner asks, and the node again before it acts."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from .._base.layout import API_SERVER, CONTAINERD, ETCD, KUBELET
from .._etcd import quorum
from .._schema.etcd import Member

# Restarting one of these can take every static pod of the node with it.
AGENTS = frozenset({KUBELET, CONTAINERD})


def why_not_restart(
    name: str,
    restart: Collection[str],
    down: Collection[str],
    *,
    members: Callable[[], Sequence[Member]] | None,
    others_serve: Callable[[], bool],
) -> list[str]:
    """List why this node must not restart these components now. `members` is None for an external etcd.

    The others are asked only if the restart stops something that serves, so a node that is down can be repaired.
    """
    if takes_nothing_away(restart, down, has_etcd=members is not None):
        return []
    found = []
    if members is not None:
        listed = members()
        found += quorum.restart_blockers(listed, name) if listed else ["etcd's members are unknown"]
        # A restart of etcd may be what gives a full one more room.
        alarms = [alarm for alarm in quorum.alarms(listed) if not (ETCD in restart and quorum.NO_SPACE in alarm)]
        found += [f"etcd has raised {alarm}" for alarm in alarms]
    if API_SERVER not in down and not others_serve():
        found.append("no other API server is known to be ready")
    return found


def takes_nothing_away(restart: Collection[str], down: Collection[str], *, has_etcd: bool) -> bool:
    """Say whether the restart stops nothing that serves. `down` is only what the node's own host shows to be down."""
    working = set(restart).difference(down)
    if API_SERVER not in down:
        return not working
    return not has_etcd or ETCD in down or not working & {ETCD, *AGENTS}
