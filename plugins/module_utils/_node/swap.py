"""Putting new files in place and restarting what reads them, in the order that costs the least downtime."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection

from .._common.errors import BallastError
from .._spec import layout
from . import kubelet, prepare, static_pods, transaction
from .jobs import Progress
from .transaction import Files

# Seconds until SIGKILL, of which the kubelet needs a part to send SIGTERM. By now the API server has no requests.
_API_GRACE = 1
_GRACE = 15
# Each tier needs the one before it.
_TIERS = ((layout.ETCD,), (layout.API_SERVER,), (layout.CONTROLLER_MANAGER, layout.SCHEDULER))
_STEADY_SECONDS = 2


def swap(
    files: Files,
    restart: Collection[str],
    *,
    timeout: float,
    progress: Progress,
    before_kubelet: Callable[[], None] | None = None,
    after_start: Callable[[str], None] | None = None,
) -> None:
    """`files` must hold the manifest of every static pod in `restart`."""
    pods = [pod for pod in layout.STATIC_PODS if pod in restart]
    manifests = {pod: files[layout.manifest_path(pod)] for pod in pods}
    if pods:
        progress(f"stopping {', '.join(pods)}")
    # The API server goes first: etcd would wait for its watches, and the kubelet would hang on its answers.
    stopped = static_pods.stop([pod for pod in pods if pod == layout.API_SERVER], _API_GRACE)
    stopped += static_pods.stop([pod for pod in pods if pod != layout.API_SERVER], _GRACE)
    for path, content in files.items():
        if path not in map(layout.manifest_path, pods):
            transaction.put(path, content)
    static_pods.await_teardown(stopped)
    if layout.CONTAINERD in restart:
        progress("restarting containerd")
        prepare.start_runtime(restart=True)
    if layout.KUBELET in restart:
        if before_kubelet:
            before_kubelet()
        kubelet.restart(timeout, progress)
    watches: list[static_pods.Watch] = []
    for tier in _TIERS:
        starting = [static_pods.Watch(pod) for pod in tier if manifests.get(pod)]
        for watch in starting:
            transaction.put(layout.manifest_path(watch.component), manifests[watch.component])
            if after_start:
                after_start(watch.component)
        for watch in starting:
            watch.await_ready(timeout, progress)
        watches += starting
    _require_steady([watch for watch in watches if watch.component in _TIERS[-1]])


def _require_steady(watches: list[static_pods.Watch]) -> None:
    """These two open their health port before they have acted on all their flags."""
    if not watches:
        return
    before = static_pods.running()
    time.sleep(_STEADY_SECONDS)
    for watch in watches:
        if watch.component not in before or not before[watch.component].is_alive():
            raise BallastError(f"{watch.component} exited just after it started. {watch.complaint()}")
