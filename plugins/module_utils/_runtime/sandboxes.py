"""Pods as the runtime sees them: trying one, and removing them all."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._host import system
from . import cri

_PROOF = "ballast-proof-handler"
_HOST_NETWORK = 2
_GRACE_SECONDS = 15
_SHIMS = ("containerd-shim-runc-v2", "containerd-shim-runc-v1", "containerd-shim")


def _ask(endpoint: str, method: str, message: dict[int, object]) -> bytes:
    return cri.call(endpoint, f"RuntimeService/{method}", message)


def _listed(endpoint: str) -> dict[str, str]:
    """Map each sandbox's id to its pod's name."""
    items = cri.values(_ask(endpoint, "ListPodSandbox", {}), 1)
    return {cri.values(item, 1)[0].decode(): b"".join(cri.values(item, 2, 1)).decode() for item in items}


def _remove(endpoint: str, sandbox: str) -> None:
    """Stop a pod gracefully and remove it. What stays of one that resists is swept up by the kubelet."""
    with suppress(BallastError):
        for container in cri.values(_ask(endpoint, "ListContainers", {1: {3: sandbox}}), 1, 1):
            _ask(endpoint, "StopContainer", {1: container.decode(), 2: _GRACE_SECONDS})
    with suppress(BallastError):
        _ask(endpoint, "StopPodSandbox", {1: sandbox})
        _ask(endpoint, "RemovePodSandbox", {1: sandbox})


def try_handler(endpoint: str, handler: str, *, systemd: bool) -> None:
    """Start a pod with this handler, and remove it. It is in the host's network: a CNI may look a pod up in the API."""
    metadata = {1: _PROOF, 2: os.urandom(8).hex(), 3: "kube-system"}
    linux = {1: "/system.slice" if systemd else "", 2: {1: {1: _HOST_NETWORK}}}
    try:
        _ask(endpoint, "RunPodSandbox", {1: {1: metadata, 8: linux}, 2: handler})
    finally:
        with suppress(BallastError):
            for sandbox in (sandbox for sandbox, name in _listed(endpoint).items() if name == _PROOF):
                _remove(endpoint, sandbox)


def _is_in_host_network(endpoint: str, sandbox: str) -> bool:
    with suppress(BallastError):
        return cri.values(_ask(endpoint, "PodSandboxStatus", {1: sandbox}), 1, 6, 1, 2, 1) == [_HOST_NETWORK]
    return False


def remove_all(endpoint: str, before_host_network: Callable[[], None]) -> None:
    """Remove every pod. Those in the host's network go last, since a CNI needs its agent and the API to let go."""

    def remove(sandboxes: Sequence[str]) -> None:
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(lambda sandbox: _remove(endpoint, sandbox), sandboxes))

    listed: list[str] = []
    with suppress(BallastError):  # a runtime that does not answer leaves its pods to `end_shims`
        listed = list(_listed(endpoint))
    last = [sandbox for sandbox in listed if _is_in_host_network(endpoint, sandbox)]
    remove([sandbox for sandbox in listed if sandbox not in last])
    before_host_network()
    remove(last)


def shims() -> list[int]:
    """List the shims of the kubelet's pods. Those of Docker, for one, are in another namespace."""
    return [pid for pid, argv, _cgroups in system.processes(_SHIMS) if "k8s.io" in argv]


def _parent_of(pid: str) -> int:
    return int(("".join((system.read_text(f"/proc/{pid}/stat") or "").rpartition(")")[2].split()[1:2])) or 0)


def end_shims() -> None:
    """Kill the pods that are left once containerd has stopped. Another version could never take them over."""
    if wait_until(lambda: not shims(), 3):
        return
    left = shims()
    children = [int(pid) for pid in system.list_dir("/proc") if pid.isdigit() and _parent_of(pid) in left]
    for pid in (*children, *left):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    if not wait_until(lambda: not shims(), 30):
        raise BallastError("Some pods of the old containerd do not end. Reboot the host, then run again.")
