"""Whether another machine has a virtual IP. A certificate cannot tell: a restored copy has the same CA."""

from __future__ import annotations

import re
from collections.abc import Collection

from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._host import system
from .._schema.host import VirtualIpProbe
from .._schema.parsing import attempt
from . import neighbours, ownership


def all_in(config: str | None) -> list[str]:
    """List the virtual IPs in a keepalived configuration of ours."""
    return re.findall(r"virtual_ipaddress \{\s*(\S+)", config or "")


def _is_configured(address: str) -> bool:
    config = system.read_text(layout.KEEPALIVED_CONFIG)
    return ownership.is_ours(config) and address in all_in(config)


def other_holders(address: str, peers: Collection[str] = ()) -> list[str]:
    """Describe the machines that have it, but for our keepalived here and the hosts at the addresses `peers`."""
    links = neighbours.links()
    own = [link for link in links if link.address == address]
    if own and not _is_configured(address):
        return [f"this host's interface {own[0].name}"]
    link = next((link for link in links if link not in own and link.reaches(address)), None)
    if link is None:
        raise BallastError("this host has no interface on its network")
    near = [peer for peer in peers if peer != address and link.reaches(peer)]
    found = neighbours.ask(link, [address, *near])
    ours = {*(each.hardware for each in links), *(hardware for peer in near for hardware in found[peer])}
    return [f"the machine with hardware address {hardware}" for hardware in sorted(found[address] - ours)]


def observe(address: str) -> VirtualIpProbe | None:
    """Ask who has the address. That takes two seconds, so a host whose keepalived has it already does not."""
    return None if _is_configured(address) else VirtualIpProbe(address, attempt(lambda: other_holders(address)))


def taken(address: str, holders: Collection[str], *, restoring: bool) -> str:
    """Word the refusal, in the plan and on the node alike."""
    advice = (
        "If this is a drill, the running cluster holds it: restore onto hosts in a network that is cut off from that "
        "cluster. Otherwise switch that machine off, or take the address from it, and run again."
        if restoring
        else "Choose a free kubeadm_virtual_ip, or take the address from that machine first."
    )
    return (
        f"The virtual IP {address} is in use by {listing(holders)}, and not under this cluster's keepalived. Taking "
        f"it would cut off whoever calls it now. {advice}"
    )


def unknown(address: str, why: str) -> str:
    return f"Cannot tell whether the virtual IP {address} is free: {why.rstrip('.')}. Fix that, and run again."
