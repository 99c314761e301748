"""This node's control-plane processes as they run, and ways to its API server."""

from __future__ import annotations

from dataclasses import replace

from .._api import kubeconfig
from .._api.client import Client
from .._api.transports import Builtin
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, as_list, parse_flags
from .._host import access, installed, system
from .._kubelet import kubelet, static_pods


def own_server() -> Client:
    """Connect to this node's API server, anew for each attempt since the change may renew the credentials."""
    return access.admin(patience=0, timeout=5, server=installed.local_server())


def own_server_as(
    *, token: str | None = None, certificate: bytes | None = None, key: bytes | None = None, **headers: str
) -> Client:
    other = replace(kubeconfig.load(layout.ADMIN_CONF), token=token, certificate=certificate, key=key)
    return Client(Builtin(other, "a proof's login", 5, **headers), installed.local_server(), patience=0)


class Running:
    def __init__(self, component: str) -> None:
        process = static_pods.running().get(component)
        if process is None:
            raise BallastError(f"{component} does not run.")
        self._pid = process.pid
        self.flags: Tree = parse_flags(kubelet.argv(process.pid)[1:])

    def flag(self, name: str, default: str = "") -> str:
        return str([default, *as_list(self.flags.get(name))][-1])

    def file(self, flag: str) -> bytes:
        """Read the file that a flag names, as the process sees it."""
        return (self.flag(flag) and system.read_bytes(f"/proc/{self._pid}/root/{self.flag(flag)}")) or b""
