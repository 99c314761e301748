"""Making sure that nobody else has a virtual IP, before a host's keepalived gets it."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable

from ....module_utils._actions.endpoint import CheckVirtualIp
from ....module_utils._balancer import virtual_ip
from ....module_utils._schema.parsing import known, problem_with
from ..._model.world import Host
from ..draft import Draft
from ..plan import Step


def _keepalived_has(host: Host, address: str) -> bool:
    return address in virtual_ip.all_in(host.facts.balancer_config("keepalived"))


def _owners(draft: Draft, address: str) -> list[str]:
    """List the hosts and Nodes that are known to have an address."""
    hosts = [
        host
        for host in draft.world.hosts
        if address == host.intent.address
        or (host.observed and address in (host.facts.identity.address, *host.own_addresses()))
    ]
    named = {host.name for host in hosts}
    nodes = [name for name, node in draft.nodes.items() if address in node.addresses and name not in named]
    return [*(host.alias for host in hosts), *(f"Node {name}" for name in nodes)]


def _refuse_if_taken(draft: Draft, host: Host, address: str) -> None:
    """Refuse a taken address. If our own keepalived may be what answers, only the node's step can tell."""
    ours = draft.own_control_planes()
    if any(_keepalived_has(each, address) for each in ours):
        return
    probe = host.facts.virtual_ip
    found = probe.holders if probe and probe.address == address else None
    unseen = {name for name, node in draft.nodes.items() if node.control_plane} - {each.name for each in ours}
    answering = [] if unseen else known(found) or []
    if holders := _owners(draft, address) or answering:
        draft.plan.refuse(virtual_ip.taken(address, holders, restoring=bool(draft.world.backup)))
    elif problem := problem_with(found):
        draft.plan.refuse(f"{host.alias}: {virtual_ip.unknown(address, problem)}")


def check_step(draft: Draft, host: Host, address: str, servers: Iterable[str]) -> Step:
    """Refuse what is known to be taken, and have the host ask again. `servers` are the API servers' addresses."""
    _refuse_if_taken(draft, host, address)
    wanted = ipaddress.ip_address(address)
    near = {
        str(place.ip)
        for each in draft.own_control_planes()
        for place in map(ipaddress.ip_interface, each.facts.all_addresses)
        if wanted in place.network
    }
    peers = sorted({*servers, *near} - {address, "", *host.own_addresses()})
    return Step(host.alias, CheckVirtualIp(address, peers, restoring=bool(draft.world.backup)))
