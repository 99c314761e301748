"""The table that the nodes of a routed pod network follow."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._schema.cluster import Node


def routing_table(nodes: Iterable[Node], pod_subnet: str) -> dict[str, Any]:
    routes = {
        subnet: address
        for node in nodes
        for subnet in node.pod_subnets
        for address in reversed(node.addresses)
        if (":" in subnet) == (":" in address)
    }
    return {"format": 1, "pod_subnets": pod_subnet.split(","), "routes": routes}
