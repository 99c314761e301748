"""A node's name, address and runtime socket."""

from __future__ import annotations

from dataclasses import dataclass

from .._base.layout import API_PORT, CONTAINERD_SOCKET


@dataclass(frozen=True)
class Identity:
    """What kubeadm would otherwise guess, and get wrong on a host with two interfaces."""

    name: str
    address: str
    port: int = API_PORT
    cri_socket: str = CONTAINERD_SOCKET

    @property
    def uses_containerd(self) -> bool:
        """Say whether the socket is containerd's. It keeps its spelling for kubeadm, whose default has /var/run."""
        return self.cri_socket.removeprefix("unix://").removeprefix("/var") == CONTAINERD_SOCKET.removeprefix("unix://")
