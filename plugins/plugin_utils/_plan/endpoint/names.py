"""Host names and addresses in one spelling."""

from __future__ import annotations

import ipaddress
from urllib.parse import urlsplit

from ....module_utils._base.layout import API_PORT, host_port
from ....module_utils._config.identity import Identity

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def plain_name(text: str) -> str:
    return str(ipaddress.ip_address(text)) if is_address(text) else text.lower()


def split_endpoint(endpoint: str) -> tuple[str, int]:
    host, colon, port = endpoint.rpartition(":")
    if is_address(endpoint) or not colon or not port.isdigit():
        return plain_name(endpoint.strip("[]")), API_PORT
    return plain_name(host.strip("[]")), int(port)


def endpoint_host(endpoint: str) -> str:
    return split_endpoint(endpoint)[0]


def server_url(place: tuple[str, int]) -> str:
    return f"https://{host_port(*place)}"


def is_own_server(url: str, node: Identity) -> bool:
    """Whether a URL names this control-plane node's own API server."""
    found = urlsplit(url)
    return plain_name(found.hostname or "") in (node.address, *_LOOPBACK) and (found.port or 443) == node.port
