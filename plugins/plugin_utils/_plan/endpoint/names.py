"""Host names and addresses in one spelling."""

from __future__ import annotations

import ipaddress

from ....module_utils._base.layout import API_PORT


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
