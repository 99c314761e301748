"""The table that the nodes of a routed pod network follow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any


def routing_table(nodes: Iterable[Mapping[str, Any]], pod_subnet: str) -> dict[str, Any]:
    routes = {
        subnet: address
        for node in nodes
        for subnet in node["pod_subnets"]
        for address in reversed(node["addresses"])
        if (":" in subnet) == (":" in address)
    }
    return {"format": 1, "pod_subnets": pod_subnet.split(","), "routes": routes}
