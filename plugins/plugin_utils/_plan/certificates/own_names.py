"""The names and addresses that are one host's own. Having an address on an interface is not enough."""

from __future__ import annotations

import ipaddress
from collections import defaultdict
from functools import lru_cache

from ..._model.world import Host
from ..draft import Draft
from ..endpoint import kept
from ..endpoint import wanted as endpoints
from ..endpoint.names import endpoint_host, is_address, plain_name
from ..settings.goals import Networking

# Every node has the Services' addresses on these.
_SERVICE_INTERFACES = ("kube-", "nodelocaldns")
_Nodes = dict[str, set[str]]


def _seen_on(host: Host) -> set[str]:
    found = host.facts.all_addresses.items()
    addresses = (cidr.partition("/")[0] for cidr, name in found if not name.startswith(_SERVICE_INTERFACES))
    return {host.name, host.facts.hostname, *addresses} - {""}


@lru_cache(maxsize=1)
def _nodes_by_name(draft: Draft) -> tuple[_Nodes, _Nodes]:
    """Map each name or address to the nodes that are known by it, and to the nodes that have it at all."""
    known_by: _Nodes = defaultdict(set)
    having: _Nodes = defaultdict(set)
    observed = {host.name for host in draft.world.hosts if host.observed}
    for host in draft.world.hosts:
        for each in (host.name, draft.address_of(host)):
            known_by[each].add(host.name)
        for each in _seen_on(host) if host.observed else ():
            having[each].add(host.name)
    for node in draft.nodes.values():
        # A kubelet writes its Node's addresses itself, and a dead Node's may have gone to another host.
        claims = having if node.name in observed or node.silent else known_by
        for each in map(plain_name, (node.name, *node.addresses)):
            claims[each].add(node.name)
    return known_by, having


def _is_a_services(draft: Draft, name: str) -> bool:
    networking = Networking.of(draft.shared.config("cluster"))
    if not is_address(name):
        return name in ("kubernetes", "kubernetes.default") or name.endswith((".svc", f".svc.{networking.dns_domain}"))
    subnets = networking.service_subnet.split(",")
    return any(ipaddress.ip_address(name) in ipaddress.ip_network(each.strip(), strict=False) for each in subnets)


def of(draft: Draft, host: Host) -> list[str]:
    """List the host's names and addresses, less those of a Service, another node or the endpoint."""
    known_by, having = _nodes_by_name(draft)
    main = {host.name, draft.address_of(host)}
    places = [endpoints.current(draft), endpoints.wanted(draft), *endpoints.in_transit(draft), *kept.recorded(draft)]
    # A single node's own address may be the endpoint.
    shared = {endpoint_host(each.address) for each in places} - main
    shared |= {draft.intent.virtual_ip, *(each.virtual_ip for each in places)}

    def is_own(name: str) -> bool:
        others = known_by[name] | (set() if name in main else having[name])
        return others <= {host.name} and (name == host.name or not _is_a_services(draft, name))

    return sorted(filter(is_own, _seen_on(host) - shared))
