"""Take a control-plane node out of the balancers and off etcd's lead while something of it stops."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from .._balancer import traffic
from .._base import layout
from .._base.errors import BallastError
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed
from .._host.jobs import Progress
from .._kubelet import static_pods


@dataclass(frozen=True)
class Absence:
    """Leave at `begin`, and return to the balancers at the end of the `with` block.

    It returns even if it never got to `begin`, since an earlier step or a killed run may have left.
    """

    stopping: Collection[str]
    progress: Progress
    # There are other API servers to take the requests.
    has_peers: bool
    # It returns only if the block is refused or fails, as before a reboot or a removal.
    stays_away: bool = False
    also_leaving: Collection[str] = ()

    def __enter__(self) -> Absence:
        return self

    def begin(self, check_again: Callable[[], None] | None = None) -> None:
        """Leave the balancers and hand over etcd's lead. Then check again: another member may have failed meanwhile."""
        node = installed.identity()
        if self.has_peers and layout.API_SERVER in self.stopping and layout.API_SERVER in static_pods.running():
            traffic.leave(node.address, self.progress)
        with suppress(EtcdError):  # a member that is already down leads nothing
            if layout.ETCD in self.stopping and (self.has_peers or installed.is_etcd_host()):
                Etcd.of_this_node().move_leadership_off(node.name, self.also_leaving)
        if check_again:
            check_again()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if layout.API_SERVER in self.stopping and (not self.stays_away or isinstance(error, BallastError)):
            traffic.come_back()
