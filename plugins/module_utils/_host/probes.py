"""Small network questions, asked directly and never through a proxy."""

from __future__ import annotations

import socket
import ssl
from contextlib import suppress
from dataclasses import replace
from http.client import HTTPException
from urllib.error import HTTPError

from ansible.module_utils.urls import Request

from .._api.transports import tls_context
from .._base import layout
from . import installed


def _trusting() -> ssl.SSLContext:
    """Make a context that verifies nothing. Ansible's own would load every CA of the system at each poll."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def http_status(url: str, timeout: float = 2, *, refused: int = 0, context: ssl.SSLContext | None = None) -> int:
    """Return a URL's status: 0 if nothing answers, and `refused` if the port is closed.

    Like the kubelet's probes, by default it sends no credential and verifies no certificate.
    """
    try:
        return int(
            Request(context=context or _trusting(), use_proxy=False, use_netrc=False).get(url, timeout=timeout).status
        )
    except HTTPError as error:
        return error.code
    except (OSError, HTTPException) as error:
        return refused if isinstance(getattr(error, "reason", None), ConnectionRefusedError) else 0


def page(url: str) -> str:
    """Fetch a health page as `http_status` would. Empty unless it is healthy."""
    try:
        return str(Request(context=_trusting(), use_proxy=False, use_netrc=False).get(url, timeout=2).read().decode())
    except (OSError, HTTPException):
        return ""


def api_status(server: str, timeout: float = 2, *, refused: int = 0) -> int:
    """Return the status of /readyz. An anonymous caller's 401 says nothing of readiness, so ask again as this node."""
    status = http_status(f"{server}/readyz", timeout, refused=refused)
    for path in (layout.ADMIN_CONF, layout.KUBELET_CONF):
        credentials = installed.credentials(path) if status == 401 else None
        with suppress(ssl.SSLError):
            if credentials and credentials.certificate:
                context = tls_context(replace(credentials, insecure=True))
                status = http_status(f"{server}/readyz", timeout, refused=refused, context=context)
    return status


def api_answers(server: str) -> bool:
    """Say whether the API server is ready. 401 counts, as it is all that a node without credentials can learn."""
    return api_status(server) in (200, 401)


def unreachable_reason(address: str, port: int) -> str | None:
    """Say why a port cannot be reached. A refusal proves that the path is open, though nothing listens yet."""
    error = _dial(address, port, 4)
    return None if error is None or isinstance(error, ConnectionRefusedError) else str(error)


def udp_rejection(address: str, port: int) -> str | None:
    """Say why a firewall rejects a datagram. Silence proves nothing: a tunnel that listens there is silent too."""
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM) as client:
        client.settimeout(0.5)
        try:
            client.connect((address, port))
            client.send(b"")
            client.recv(1)
        except OSError as error:
            return None if isinstance(error, (ConnectionRefusedError, socket.timeout)) else str(error)
    return None


def connects(address: str, port: int) -> bool:
    return _dial(address, port) is None


def refuses(address: str, port: int) -> bool:
    return isinstance(_dial(address, port), ConnectionRefusedError)


def _dial(address: str, port: int, timeout: float = 1) -> OSError | None:
    try:
        socket.create_connection((address, port), timeout=timeout).close()
    except OSError as error:
        return error
    return None


def listens_at(path: str) -> bool:
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(1)
        return client.connect_ex(path) == 0


def resolves(name: str) -> bool:
    try:
        return bool(socket.getaddrinfo(name, None))
    except (OSError, UnicodeError):
        return False


def served_certificate(address: str, port: int, client: tuple[str, str] | None = None) -> bytes | None:
    """Fetch the certificate in DER, unverified since it may have expired. `client` names the files to answer with."""
    context = _trusting()
    try:
        if client:
            context.load_cert_chain(*client)
        with socket.create_connection((address, port), timeout=4) as plain, context.wrap_socket(plain) as secure:
            return secure.getpeercert(binary_form=True)
    except OSError:
        return None
