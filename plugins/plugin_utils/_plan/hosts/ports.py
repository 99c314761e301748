"""The ports that nodes need of each other: opening them on request, and trying them before init or a join."""

from __future__ import annotations

import ipaddress
from collections.abc import Sequence

from ....module_utils._actions.network import CheckPorts, OpenFirewall, Port
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._host import firewall
from ....module_utils._host.firewall import Opening
from ..._model.world import Host
from ..draft import Draft
from ..endpoint import kept
from ..membership.roster import Membership
from ..plan import Step
from ..settings.goals import LOCAL_ENDPOINT, Networking

_ETCD_PORTS = (layout.ETCD_CLIENT_PORT, layout.ETCD_PEER_PORT)


def _present(draft: Draft, newcomers: Sequence[Host]) -> list[Host]:
    """List the hosts that have answered, and are nodes or are about to be."""
    hosts = [*draft.machines(Membership.MEMBER, anywhere=True), *newcomers]
    return [host for host in hosts if host.observed and draft.address_of(host)]


def _has_virtual_ip(draft: Draft) -> bool:
    return bool(draft.virtual_ip) or any(each.virtual_ip for each in kept.recorded(draft))


def _balances_everywhere(draft: Draft) -> bool:
    return draft.endpoint == LOCAL_ENDPOINT or any(map(kept.local_port, kept.recorded(draft)))


def _endpoint_ports(draft: Draft) -> list[int]:
    if _has_virtual_ip(draft):
        return [layout.BALANCER_PORT, layout.SIGNAL_PORT]
    return [layout.SIGNAL_PORT] if _balances_everywhere(draft) or draft.intent.readiness_signal else []


def _api_port(draft: Draft, host: Host) -> int:
    return draft.api_servers.get(host.name, ("", layout.API_PORT))[1]


def _network_of(draft: Draft, host: Host) -> str:
    places = map(ipaddress.ip_interface, [*host.facts.all_addresses, draft.address_of(host)])
    network = next(place.network for place in places if place.ip == ipaddress.ip_address(draft.address_of(host)))
    return str(network if network.num_addresses > 1 else network.network_address)


def opening_steps(draft: Draft, newcomers: Sequence[Host]) -> list[Step]:
    """Open the firewalls, outside --limit too if a newcomer must be let in."""
    present = _present(draft, newcomers)
    wanting = [host for host in present if host.intent.firewall == "open" and (host.in_play or newcomers)]
    if not wanting or draft.plan.refusals:
        return []
    networks = sorted({_network_of(draft, host) for host in present})
    between_nodes = (str(layout.KUBELET_PORT), *draft.intent.firewall_ports)
    shared = [Opening(what, network) for what in between_nodes for network in networks]
    shared += [Opening(firewall.PODS, subnet) for subnet in Networking.of(draft.shared.config("cluster")).pod_subnets]
    among_peers = [
        *map(str, _ETCD_PORTS if draft.has_local_etcd else ()),
        *([firewall.VRRP] if _has_virtual_ip(draft) else []),
    ]
    servers = {address for address, _port in draft.api_servers.values()}
    servers |= {draft.address_of(host) for host in present if host.control_plane}

    def step(host: Host) -> Step | None:
        wanted = [] if host.etcd_only else list(shared)
        if host.etcd_only:
            members = sorted(draft.address_of(other) for other in present if other.etcd_only and other is not host)
            wanted += [Opening(str(port), peer) for peer in members for port in _ETCD_PORTS]
            wanted += [Opening(str(layout.ETCD_CLIENT_PORT), server) for server in sorted(servers)]
        if host.control_plane:
            wanted += [Opening(str(port)) for port in (_api_port(draft, host), *_endpoint_ports(draft))]
            peers = sorted(servers - {draft.address_of(host)})
            wanted += [Opening(what, peer) for peer in peers for what in among_peers]
        missing = [opening for opening in wanted if firewall.lacks(host.facts.firewalls, opening)]
        lines = tuple(f"+ {opening}" for opening in missing)
        reason = f"it runs {listing(host.facts.firewalls)}"
        return Step(host.alias, OpenFirewall(missing), reason=reason, diff=lines) if missing else None

    return list(filter(None, map(step, wanting)))


def _needed(draft: Draft, client: Host, server: Host) -> list[int]:
    if server.etcd_only or client.etcd_only:
        is_asked = server.etcd_only and (client.etcd_only or client.control_plane)
        return [port for port in _ETCD_PORTS if is_asked and (client.etcd_only or port != layout.ETCD_PEER_PORT)]
    ports = []
    if server.control_plane:
        balances = client.control_plane or _balances_everywhere(draft)
        ports += [_api_port(draft, server)]
        ports += [port for port in _endpoint_ports(draft) if balances or port != layout.SIGNAL_PORT]
        ports += _ETCD_PORTS if client.control_plane and draft.has_local_etcd else ()
    return sorted([*ports, layout.KUBELET_PORT] if client.control_plane else ports)


def _tried(draft: Draft, client: Host, server: Host) -> list[Port]:
    """List the ports to try. Of a range that is the first, and a tunnel with no ports cannot be tried."""
    listed = () if client.etcd_only or server.etcd_only else draft.intent.firewall_ports
    extra = [Opening(what) for what in listed if what != firewall.IPIP]
    wanted = [(number, "tcp") for number in _needed(draft, client, server)]
    wanted += [(int(each.port.partition("-")[0]), each.protocol) for each in extra]
    return [Port(server.alias, draft.address_of(server), *each) for each in dict.fromkeys(wanted)]


def open_and_check(draft: Draft, newcomers: Sequence[Host]) -> None:
    """Open the ports on every host first, and then try them."""
    draft.plan.add(*opening_steps(draft, newcomers))
    draft.plan.add(*_check_steps(draft, newcomers))


def _check_steps(draft: Draft, newcomers: Sequence[Host]) -> list[Step]:
    """Check the ports to and from each newcomer. What is closed between two other nodes must not keep it out."""
    hosts = [host for host in _present(draft, newcomers) if host.intent.firewall != "ignore"] if newcomers else []
    new = {host.alias for host in newcomers}
    control_planes = [host for host in hosts if host.control_plane]
    _warn_of_unchecked_traffic(draft, [host for host in hosts if host.alias in new and not host.etcd_only])

    def step(client: Host) -> Step | None:
        ports = [
            port
            for server in (hosts if client.control_plane or client.etcd_only else control_planes)
            if server is not client and (client.alias in new or server.alias in new)
            for port in _tried(draft, client, server)
        ]
        return Step(client.alias, CheckPorts(ports)) if ports else None

    return list(filter(None, map(step, hosts)))


def _warn_of_unchecked_traffic(draft: Draft, newcomers: Sequence[Host]) -> None:
    guarded = [host.alias for host in newcomers if host.facts.firewalls and host.intent.firewall == "check"]
    if guarded:
        draft.plan.warn(
            f"A firewall runs on {listing(guarded)}. Its TCP ports are checked, but not whether it forwards the pods' "
            f"traffic{' or admits VRRP' if draft.virtual_ip else ''}. Allow that, or set kubeadm_firewall to open."
        )
