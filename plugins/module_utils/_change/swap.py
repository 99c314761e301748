"""Putting new files in place and restarting what reads them, in the order that costs the least downtime."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection
from contextlib import suppress

from .._base import layout
from .._base.errors import BallastError
from .._etcd.crossing import Crossing
from .._host import installed, system, transaction
from .._host.jobs import Progress
from .._host.transaction import Files
from .._kubelet import admission, kubelet, static_pods
from .._runtime import containerd, programs, sandboxes
from . import gate_rules

# Each tier needs the one before it.
_TIERS = ((layout.ETCD,), (layout.API_SERVER,), (layout.CONTROLLER_MANAGER, layout.SCHEDULER))
_STEADY_SECONDS = 2


class Swap:
    """Puts files in place and restarts components. `files` must hold the manifest of every static pod in `restart`."""

    def __init__(
        self, files: Files, restart: Collection[str], timeout: float, progress: Progress, *, other_kubelet: bool = False
    ) -> None:
        """A kubelet of another minor gives static pods new identities, and would replace them all at once."""
        self._files = files
        self._restart = restart
        self._pods = [pod for pod in layout.STATIC_PODS if pod in restart]
        self._kubelet_waits = other_kubelet and bool(self._pods)
        # Then the static pods stop first, so the agents wait for `restart_static_pods`.
        self._empties = layout.SHIMS in restart
        self._timeout = timeout
        self._progress = progress
        self._agents_started = time.monotonic()
        # By the wall clock, to compare with the kubelet's heartbeats.
        self.last_restart: float | None = None
        self.crossing: Crossing | None = None

    def restart_agents(self, before_kubelet: Callable[[], None] | None = None) -> None:
        """Restart containerd and the kubelet while the API server still serves: without it, a kubelet starts slowly."""
        if self._empties:
            return
        self._put_files()
        if layout.KUBELET in self._restart:
            if before_kubelet:
                before_kubelet()
            if not self._kubelet_waits:
                self._restart_kubelet()

    def _put_files(self) -> None:
        for path, content in self._files.items():
            if path not in map(layout.manifest_path, self._pods):
                transaction.put(path, content)
        if layout.CONTAINERD in self._restart:
            self._progress("restarting containerd")
            self._agents_started = time.monotonic()
            self.last_restart = time.time()
            programs.relabel()
            system.run("systemctl", "daemon-reload")
            containerd.start(restart=True)

    def _replace_runtime(self) -> None:
        """Swap containerd while no pod runs: a daemon cannot talk to the shims of every other version."""
        self._progress("removing every pod")
        system.run("systemctl", "stop", "kubelet")
        if sandboxes.shims():
            with suppress(BallastError):  # it may be the very one that does not start
                containerd.start(restart=False)
        sandboxes.remove_all(installed.cri_socket(), static_pods.end_api_server)
        static_pods.stop(self._pods, grace=0)
        system.run("systemctl", "stop", "containerd")
        sandboxes.end_shims()
        self._put_files()

    def _restart_kubelet(self) -> None:
        admission.forget_shortage()
        self._agents_started = time.monotonic()
        self.last_restart = time.time()
        kubelet.restart(self._timeout, self._progress)
        if installed.flags(layout.API_SERVER):
            admission.require_admitted()

    def restart_static_pods(self, once_etcd_is_ready: Callable[[], None] | None = None) -> None:
        if self._empties and not self._pods:
            self._replace_runtime()
            self._restart_kubelet()
        if not self._pods:
            return
        transaction.stage({path: self._files[path] for path in map(layout.manifest_path, self._pods)})
        if layout.ETCD in self._pods:
            self.crossing = Crossing(self._files[layout.manifest_path(layout.ETCD)])
        self._progress(f"stopping {', '.join(self._pods)}")
        if self._empties:
            self._replace_runtime()
        else:
            static_pods.await_teardown(static_pods.stop_in_order(self._pods))
        self.last_restart = time.time()
        if self._empties or self._kubelet_waits or kubelet.cannot_let_pods_go():
            kubelet.restart(self._timeout, self._progress, steady=0)  # the pods will show whether it stays up
        for tier in _TIERS:
            watches = [self._start(pod) for pod in tier if pod in self._pods and self._files[layout.manifest_path(pod)]]
            for watch in watches:
                watch.await_ready(self._timeout, self._progress)
                if watch.component == layout.ETCD and once_etcd_is_ready:
                    once_etcd_is_ready()
        _require_steady(watches)

    def require_pods_kept(self, were_ready: Collection[str], patience: float = 0) -> None:
        """Require that the static pods have outlived a restart of the kubelet or the runtime."""
        if gate_rules.AGENTS.intersection(self._restart):
            ran_on = set(were_ready).difference(self._pods)
            since = self._agents_started if ran_on else None
            admission.require_kept(were_ready, since=since, progress=self._progress, patience=patience)
            admission.await_recovery(self._progress)

    def _start(self, pod: str) -> static_pods.Watch:
        watch, path = static_pods.Watch(pod), layout.manifest_path(pod)
        if pod == layout.ETCD and self.crossing:
            self.crossing.before_start()
        transaction.put(path, self._files[path])
        return watch


def take_down(pods: Collection[str]) -> None:
    """Stop static pods so thoroughly that their successors can start."""
    static_pods.await_teardown(static_pods.stop_in_order(pods))
    if kubelet.cannot_let_pods_go():
        system.ensure_running("kubelet", refresh="restart")


def _require_steady(watches: list[static_pods.Watch]) -> None:
    """Require that the pods stay up. The last ones open their health ports before they act on all their flags."""
    if not watches:
        return
    before = static_pods.running()
    time.sleep(_STEADY_SECONDS)
    for watch in watches:
        if watch.component not in before or not before[watch.component].is_alive():
            raise BallastError(f"{watch.component} exited just after it started. {watch.complaint()}")
