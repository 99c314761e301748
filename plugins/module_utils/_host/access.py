"""This node's way to the API as cluster admin."""

from __future__ import annotations

from .._api.client import Client, connect
from .._base.layout import ADMIN_CONF
from . import installed, probes


def admin(*, patience: float = 60, timeout: float = 10, server: str | None = None) -> Client:
    """Connect as admin, to this node's API server first: a node may be unable to reach itself through a balancer.

    The built-in back end suffices for kubeadm's kubeconfigs, and starts far sooner than the official client.
    """
    credentials = installed.credentials(ADMIN_CONF)
    routes = [installed.local_server(), *([credentials.server] if credentials else [])]
    if not server and not probes.api_answers(routes[0]):
        routes.reverse()
    fallback = None if server else routes[-1]
    return connect(server=server or routes[0], fallback=fallback, patience=patience, timeout=timeout, backend="builtin")
