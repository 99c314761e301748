"""Whether a restarted kubelet or runtime keeps this node's static pods.

A kubelet that starts admits every pod anew, and stops those that it rejects. It may judge by the Node as its
predecessor reported it. So a bad reservation can pass once and strike at the next start, even at its own undo.
"""

from __future__ import annotations

import os
import re
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._base.waiting import attempts, wait_until
from .._config.documents import load_yaml
from .._config.meaning import quantity
from .._host import installed, system
from .._host.jobs import Progress
from . import heartbeat, kubelet, static_pods

# A kubelet has been seen to stop a rejected pod twelve seconds after its start.
_WATCH_SECONDS = 20
# A controller that lost its lease exits, and is back within this time.
_RETURN_SECONDS = 30
_RECOVERY_SECONDS = 60
_BLIP_SECONDS = 2
DENIAL = re.compile("Pod admission denied|Failed to admit pod")


def shortages(pods: Collection[Tree], allocatable: dict[str, str]) -> list[str]:
    requests: Counter[str] = Counter(pods=1000 * len(pods))
    for container in (container for pod in pods for container in dig(pod, "spec", "containers") or []):
        asked = dig(container, "resources", "requests") or {}
        requests.update({name: round(1000 * quantity(amount)) for name, amount in asked.items()})
    return [
        f"{allocatable[name]} of {name} where they need {needed / 1000:.12g}"
        for name, needed in sorted(requests.items())
        if name in allocatable and needed > 1000 * quantity(allocatable[name])
    ]


def active(pods: Collection[Tree]) -> list[Tree]:
    return [pod for pod in pods if dig(pod, "status", "phase") not in ("Succeeded", "Failed")]


def shortages_for(pods: Collection[Tree], status: Tree) -> list[str]:
    """List what the Node lacks for these pods. Devices are left out: a kubelet that has just started reports none."""
    return shortages(
        active(pods), {name: room for name, room in status.get("allocatable", {}).items() if "/" not in name}
    )


def _shortages_in(status: Tree) -> list[str]:
    texts = (system.read_text(layout.manifest_path(pod)) for pod in layout.STATIC_PODS)
    return shortages([load_yaml(text) for text in texts if text], status.get("allocatable", {}))


def require_admitted() -> None:
    """Fail if the kubelet rejects a static pod. Its process may run on for minutes, so ask the Node and the log."""
    pid, status = kubelet.known_pid(), {}
    with suppress(BallastError):  # the API may be what is being repaired; if not, the heartbeat is missed
        status = heartbeat.node_status()
    started = system.started_at(pid)
    found = _shortages_in(status) if heartbeat.is_from_this_kubelet(status) else []
    if found:
        raise BallastError(
            f"The kubelet leaves the static pods {' and '.join(found)}, so it would reject them. Lower systemReserved, "
            "kubeReserved or evictionHard, or raise maxPods."
        )
    # Only what it has just said: after a restart of containerd, the kubelet may have been running for months.
    log = kubelet.log_of(pid, max(started - 1, time.time() - _RECOVERY_SECONDS))
    names = [f"{pod}-{installed.identity().name}" for pod in layout.STATIC_PODS]
    denials = [line for line in log.splitlines() if DENIAL.search(line) and any(name in line for name in names)]
    if denials:
        raise BallastError(f"The kubelet rejects a static pod. It says:\n{system.tail(denials[-1])}")


def forget_shortage() -> None:
    """Take back the old kubelet's report of too little room, before a new one starts and reports afresh."""
    with suppress(BallastError):
        status = heartbeat.node_status(patience=_BLIP_SECONDS)
        if _shortages_in(status) or shortages_for(heartbeat.own_pods(patience=_BLIP_SECONDS), status):
            system.attempt("systemctl", "stop", "kubelet")
            client, path = heartbeat.own_node(patience=_BLIP_SECONDS)
            client.merge_patch(f"{path}/status", {"status": {"allocatable": status["capacity"]}})


def require_kept(pods: Collection[str], *, since: float | None, progress: Progress, patience: float = 0) -> None:
    """Require that `pods` stay ready. `since` is when the kubelet or runtime started, if any pod ran through that."""
    patience = max(patience, _RETURN_SECONDS)
    progress("checking that the kubelet keeps the static pods")
    whole_at = time.monotonic()
    for _elapsed in attempts(_WATCH_SECONDS + 2 * patience, first=1):
        require_admitted()
        gone = sorted(set(pods).difference(static_pods.ready(pods)))
        if not gone:
            whole_at = time.monotonic()
            if since is None or whole_at - since >= _WATCH_SECONDS:
                return
        elif time.monotonic() - whole_at > patience:
            break
    raise BallastError(
        f"After the restart, the kubelet no longer keeps {', '.join(gone)} ready. It says:\n"
        + system.journal("kubelet", 4, time.time() - 2 * _RETURN_SECONDS)
    )


def await_recovery(progress: Progress) -> None:
    """Give what was down before the time to come back, since the next node's gate will ask for it."""
    needed = [pod for pod in (layout.ETCD, layout.API_SERVER) if os.path.exists(layout.manifest_path(pod))]
    if static_pods.ready(needed) != needed:
        progress("waiting for the static pods that were down")
        wait_until(lambda: static_pods.ready(needed) == needed, _RECOVERY_SECONDS, every=0.5)
