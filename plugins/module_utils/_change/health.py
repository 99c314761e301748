"""What this host itself shows of its components. One that gives no answer is unknown, and never down."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from .._base import layout
from .._base.waiting import attempts
from .._host import installed, probes, system
from .._kubelet import static_pods
from .._kubelet.static_pods import Process

# etcd takes seven seconds to admit that it has no quorum.
_PROBE_SECONDS = 10
# Longer than an election, or one slow check.
_BLIP_SECONDS = 3
# An API server that cannot reach etcd is mute for twenty seconds, and then exits.
_MUTE_SECONDS = 25


def _ask(process: Process | None, url: str, probe: Callable[..., int]) -> bool | None:
    verdict = None
    for elapsed in attempts(_MUTE_SECONDS, first=0.5):
        if process is None or not process.is_alive():
            return False
        status = probe(url, _PROBE_SECONDS, refused=503)
        if status in (200, 401):  # 401 is all that a node with expired credentials can learn
            return True
        verdict = False if status >= 500 else None
        if status and elapsed >= _BLIP_SECONDS:
            break
    return verdict


def serving(processes: Mapping[str, Process]) -> dict[str, bool | None]:
    """Say whether the API server, and etcd if it is local, do their job. None is unknown."""
    found: dict[str, bool | None] = {}
    if installed.flags(layout.ETCD):
        metrics = installed.flag(layout.ETCD, "listen-metrics-urls").partition(",")[0]
        process = processes.get(layout.ETCD)
        url = f"{metrics}/health?exclude=NOSPACE&exclude=CORRUPT"
        found[layout.ETCD] = None if process and not metrics else _ask(process, url, probes.http_status)
    is_cut_off = found.get(layout.ETCD) is False and "," not in installed.flag(layout.API_SERVER, "etcd-servers")
    api = None if is_cut_off else processes.get(layout.API_SERVER)
    return {**found, layout.API_SERVER: _ask(api, installed.local_server(), probes.api_status)}


def down() -> set[str]:
    processes = static_pods.running()
    units = system.unit_states([layout.KUBELET, layout.CONTAINERD])
    return {
        *(pod for pod in layout.STATIC_PODS if pod not in processes),
        *(pod for pod, serves in serving(processes).items() if serves is False),
        *(unit for unit, state in units.items() if state.get("MainPID") == "0"),
    }
