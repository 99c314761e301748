"""Putting new files in place and restarting what reads them, in the order that costs the least downtime."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection

from .._common.errors import BallastError
from .._spec import layout
from . import installed, kubelet, prepare, static_pods, system, transaction
from .jobs import Progress
from .transaction import Files

# Each tier needs the one before it.
_TIERS = ((layout.ETCD,), (layout.API_SERVER,), (layout.CONTROLLER_MANAGER, layout.SCHEDULER))
_STEADY_SECONDS = 2


class Swap:
    """`files` must hold the manifest of every static pod in `restart`."""

    def __init__(
        self, files: Files, restart: Collection[str], timeout: float, progress: Progress, *, other_kubelet: bool = False
    ) -> None:
        """A kubelet of another minor gives static pods new identities, and would replace them all at once."""
        self._files = files
        self._restart = restart
        self._pods = [pod for pod in layout.STATIC_PODS if pod in restart]
        self._kubelet_waits = other_kubelet and bool(self._pods)
        self._timeout = timeout
        self._progress = progress

    def restart_agents(self, before_kubelet: Callable[[], None] | None = None) -> None:
        """These go first, while the node's API server still serves: without it, a kubelet is slow to start."""
        for path, content in self._files.items():
            if path not in map(layout.manifest_path, self._pods):
                transaction.put(path, content)
        if layout.CONTAINERD in self._restart:
            self._progress("restarting containerd")
            prepare.start_runtime(restart=True)
        if layout.KUBELET in self._restart:
            if before_kubelet:
                before_kubelet()
            if not self._kubelet_waits:
                kubelet.restart(self._timeout, self._progress)

    def restart_static_pods(self) -> None:
        if not self._pods:
            return
        self._progress(f"stopping {', '.join(self._pods)}")
        static_pods.await_teardown(static_pods.stop_in_order(self._pods))
        if self._kubelet_waits:
            kubelet.restart(self._timeout, self._progress, steady=0)  # the pods will show whether it stays up
        for tier in _TIERS:
            watches = [self._start(pod) for pod in tier if pod in self._pods and self._files[layout.manifest_path(pod)]]
            for watch in watches:
                watch.await_ready(self._timeout, self._progress)
        _require_steady(watches)

    def _start(self, pod: str) -> static_pods.Watch:
        watch, path = static_pods.Watch(pod), layout.manifest_path(pod)
        transaction.put(path, self._files[path])
        old, new = (installed.image_version(text) for text in (installed.settled_text(path), system.read_text(path)))
        if pod == layout.ETCD and old and new and old.series != new.series:
            transaction.make_final(path)  # a newer etcd may already have rewritten the data
        return watch


def _require_steady(watches: list[static_pods.Watch]) -> None:
    """The last tier opens its health ports before it has acted on all its flags."""
    if not watches:
        return
    before = static_pods.running()
    time.sleep(_STEADY_SECONDS)
    for watch in watches:
        if watch.component not in before or not before[watch.component].is_alive():
            raise BallastError(f"{watch.component} exited just after it started. {watch.complaint()}")
