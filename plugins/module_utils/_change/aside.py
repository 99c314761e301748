"""Taking work off a control-plane node before something of it stops."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress

from .._balancer import traffic
from .._base import layout
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed
from .._host.jobs import Progress
from .._kubelet import static_pods


def step_aside(stopping: Collection[str], peers: Sequence[str], progress: Progress) -> None:
    """`peers` are the other API servers. `traffic.come_back` ends it."""
    node = installed.identity()
    if peers and layout.API_SERVER in stopping and layout.API_SERVER in static_pods.running():
        traffic.leave(node.address, progress)
    with suppress(EtcdError):  # a member that is already down leads nothing
        if layout.ETCD in stopping and (peers or installed.is_etcd_host()):
            Etcd.of_this_node().move_leadership_off(node.name)
