"""Actions that open and check the ports between hosts."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._host import firewall, probes
from .._host.firewall import Opening
from .._host.jobs import Progress
from .action import Action, Result

_AT_ONCE, _MOST_NAMED = 64, 20


@dataclass(frozen=True)
class OpenFirewall(Action):
    openings: Sequence[Opening]

    title = "open the firewall"

    def run(self, progress: Progress) -> Result:
        return {"changed": firewall.admit(self.openings)}


@dataclass(frozen=True)
class Port:
    host: str
    address: str
    number: int
    protocol: str = "tcp"

    def obstacle(self) -> str:
        """Say why the port cannot be reached, if so. One lost packet is not a firewall, so it tries twice."""
        look = probes.udp_rejection if self.protocol == "udp" else probes.unreachable_reason
        reason = look(self.address, self.number) and look(self.address, self.number)
        place = layout.host_port(self.address, self.number) + ("/udp" if self.protocol == "udp" else "")
        return f"{self.host} at {place} ({reason})" if reason else ""


@dataclass(frozen=True)
class CheckPorts(Action):
    ports: Sequence[Port]

    title = "check the ports of other hosts"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            blocked = list(filter(None, pool.map(Port.obstacle, self.ports)))
        if blocked:
            raise BallastError(
                f"It cannot reach {listing(blocked, _MOST_NAMED)}, and the cluster needs that. Open those ports, or "
                "set kubeadm_firewall to open if firewalld or ufw blocks them. To go on without, set it to ignore."
            )
        return {"changed": False}
