"""Whether the running components use the certificates that are on disk."""

from __future__ import annotations

import os
from collections.abc import Mapping

from .._base import layout
from .._host import installed, probes, system
from .._kubelet.static_pods import Process

# Covers the rounding of a process's start time, and small steps of the clock.
_CLOCK_SLACK = 5


def outdated(processes: Mapping[str, Process]) -> list[str]:
    """List the static pods that serve another certificate, or that read their kubeconfig before it was last written."""
    node, found = installed.identity(), set()
    for name, (_authority, pod) in layout.RENEWABLE.items():
        path = f"{layout.KUBERNETES_DIR}/{name}"
        if (
            pod in processes
            and os.path.exists(path)
            and os.path.getmtime(path) > system.started_at(processes[pod].pid) + _CLOCK_SLACK
        ):
            found.add(pod)
    for pod, name, port in (
        (layout.API_SERVER, "apiserver", node.port),
        (layout.ETCD, "etcd-server", layout.ETCD_CLIENT_PORT),
    ):
        caller = "etcd-healthcheck-client" if installed.is_etcd_host() else "apiserver-etcd-client"
        client = installed.key_pair(caller) if pod == layout.ETCD else None
        served = probes.served_certificate(node.address, port, client) if pod in processes else None
        if served and served not in installed.pem_bodies(system.read_text(installed.key_pair(name)[0]) or ""):
            found.add(pod)
    return sorted(found)
