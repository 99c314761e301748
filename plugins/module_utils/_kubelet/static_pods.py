"""The static pods as they run on this host, judged from processes and logs and never from mirror pods."""

from __future__ import annotations

import os
import re
import signal
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from glob import glob
from typing import Any

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._base.waiting import attempts, wait_until
from .._config.comparison import tree_of
from .._config.meaning import nanoseconds
from .._host import probes, system
from .._host.jobs import Progress

_LOG_DIR = "/var/log/pods"
_TEARDOWN_SECONDS = 1.8
# Seconds until SIGKILL, of which the kubelet needs a part to send SIGTERM. By now the API server has no requests.
_API_GRACE = 1
_GRACE = 15
# With these the API server serves on after SIGTERM, so that a balancer outside can notice and leave.
_SHUTDOWN_FLAGS = ("--shutdown-delay-duration", "--shutdown-watch-termination-grace-period")
_UNAUTHORIZED_SECONDS = 5
# The kubelet gives a static pod a UID without dashes, which tells it from a tenant's etcd or API server.
_STATIC_POD_CGROUP = re.compile(r"^\d+:([^:]*):(.*pod[0-9a-f]{32}(?:\.slice)?)/", re.MULTILINE)


@dataclass(frozen=True)
class Process:
    pid: int
    argv: tuple[str, ...]
    pod_cgroups: tuple[str, ...]

    def is_alive(self) -> bool:
        return bool(system.read_bytes(f"/proc/{self.pid}/cmdline"))

    def send(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)


def running() -> dict[str, Process]:
    found = {}
    for pid, argv, cgroups in system.processes(layout.STATIC_PODS):
        if groups := _STATIC_POD_CGROUP.findall(cgroups):
            paths = tuple(f"/sys/fs/cgroup/{kind.removeprefix('name=')}{path}" for kind, path in groups)
            found[os.path.basename(argv[0])] = Process(pid, tuple(argv), paths)
    return found


def _shutdown_seconds(process: Process) -> float:
    """Return how long it serves on after SIGTERM. The kubelet cuts that short at the pod's grace period."""
    flags = dict(word.partition("=")[::2] for word in process.argv)
    return sum(nanoseconds(flags.get(name, "")) or 0 for name in _SHUTDOWN_FLAGS) / 1e9


def stop(components: list[str], grace: float) -> list[Process]:
    """Take the manifests away and end the processes. An API server would sit out 30 s on open watches."""
    processes = [process for component, process in running().items() if component in components]
    system.remove(*map(layout.manifest_path, components))
    grace += max(map(_shutdown_seconds, processes), default=0) if grace else 0

    def all_ended() -> bool:
        return not any(process.is_alive() for process in processes)

    # The kubelet sends SIGTERM. A second one would make the process skip its clean shutdown.
    if not wait_until(all_ended, grace, every=0.05):
        for process in processes:
            process.send(signal.SIGKILL)
        wait_until(all_ended, 30, every=0.05)
    return processes


def end_api_server() -> None:
    """End the API server while no kubelet runs. Its manifest stays, for the next kubelet."""
    process = running().get(layout.API_SERVER)
    if process:
        process.send(signal.SIGTERM)
        if not wait_until(lambda: not process.is_alive(), _API_GRACE + _shutdown_seconds(process), every=0.05):
            process.send(signal.SIGKILL)


def stop_in_order(components: Collection[str]) -> list[Process]:
    """Stop pods, the API server first: etcd would wait for its watches, and the kubelet hang on its answers."""
    first = stop([pod for pod in components if pod == layout.API_SERVER], _API_GRACE)
    return first + stop([pod for pod in components if pod != layout.API_SERVER], _GRACE)


def await_teardown(processes: list[Process]) -> None:
    """Wait until the pods are gone. One that arrives while its namesake is torn down is put off for 10 s or more.

    The cgroup goes last, unless housekeeping takes it while the kubelet still waits for its next look at the runtime.
    """
    paths = [path for process in processes for path in process.pod_cgroups]
    if paths:
        earliest = time.monotonic() + _TEARDOWN_SECONDS
        wait_until(lambda: not any(map(os.path.exists, paths)), 10, every=0.05)
        time.sleep(max(earliest - time.monotonic(), 0.2))


def logs(component: str) -> list[str]:
    """List the log files, one for each start of the container."""
    return glob(f"{_LOG_DIR}/kube-system_{component}-*/{component}/*.log")


def _modified(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except FileNotFoundError:
        return 0


def recent_log(component: str, since: float = 0) -> str:
    """Return the log of its last two starts."""
    recent = [path for path in sorted(logs(component), key=_modified) if _modified(path) >= since]
    text = "".join(system.read_text(path) or "" for path in recent[-2:])
    # Each line starts with a time, a stream and a tag.
    return "\n".join(line.split(" ", 3)[-1] for line in text.splitlines())


def last_words(component: str, since: float = 0) -> str:
    return system.complaints(recent_log(component, since), 6)


def _probe_url(container: Tree) -> str | None:
    probe = dig(container, "readinessProbe", "httpGet") or dig(container, "livenessProbe", "httpGet")
    if not probe:
        return None
    named = {port.get("name"): port.get("containerPort") for port in container.get("ports") or []}
    address = layout.host_port(probe.get("host", "127.0.0.1"), named.get(probe["port"], probe["port"]))
    return f"{probe.get('scheme', 'HTTP').lower()}://{address}{probe.get('path', '/')}"


def _probe(component: str) -> tuple[str | None, int]:
    """Return the URL of the pod's own probe, and its answer."""
    container = _container_in(component, system.read_text(layout.manifest_path(component)))
    url = _probe_url(container) if container else None
    return url, probes.http_status(url) if url else 200 if container else 0


@cache
def _container_in(component: str, manifest: str | None) -> Any:
    return dig(tree_of(component, manifest), "spec", "containers", component)


def ready(components: Collection[str]) -> list[str]:
    """List those that run, and pass their pod's own probe."""
    processes = running()
    return [component for component in components if component in processes and _probe(component)[1] == 200]


class Watch:
    """Follows one component from before its manifest is written."""

    def __init__(self, component: str) -> None:
        self.component = component
        self.since = time.time()
        self._old_logs = set(logs(component))
        self._starts: set[str] = set()

    def check_not_crashing(self) -> None:
        self._starts |= set(logs(self.component)) - self._old_logs
        if len(self._starts) >= 2 and self.component not in running():
            raise BallastError(f"{self.component} keeps exiting. {self.complaint()}")

    def await_ready(self, timeout: float, progress: Progress) -> None:
        """Wait until the pod's own probe passes. The old process is gone, so only the new one can answer."""
        progress(f"waiting for {self.component} to be ready")
        url, status, admitted_at = None, 0, 0.0
        for elapsed in attempts(timeout):
            url, status = _probe(self.component) if self.component in running() else (None, 0)
            if status == 200:
                return
            admitted_at = admitted_at if status == 401 else elapsed
            if elapsed - admitted_at > _UNAUTHORIZED_SECONDS:
                raise BallastError(
                    f"{self.component} runs, but answers its probe {url} with HTTP 401. The kubelet sends no "
                    "credentials, and would keep restarting it. Allow anonymous requests for that path, or patch the "
                    "pod's probes."
                )
            self.check_not_crashing()
        answer = f"Its probe {url} gets HTTP {status}. " if status else ""
        raise BallastError(f"{self.component} was not ready after {timeout:.0f} s. {answer}{self.complaint()}")

    def complaint(self) -> str:
        said = last_words(self.component, self.since)
        if said:
            return f"It says:\n{said}"
        return f"It never got to log. containerd says:\n{system.journal('containerd', 3, self.since)}"
