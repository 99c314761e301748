"""Proofs with a new pod on this node. It is a static one, since a worker has no right to create any other."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from functools import partial

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import dig
from .._base.waiting import attempts
from .._host import system
from .._kubeadm.kubeadm import private_dir
from .._kubelet import admission, heartbeat, kubelet
from . import limits, scratch
from .proof import Disproved, Proof, Unproved

_MANIFEST = layout.manifest_path(scratch.PREFIX)
_BEFORE_SECONDS = 15
_NAME_TO_RESOLVE = "kubernetes.default"
# The kubelet tries a sandbox again after ten seconds or more, so two failures are no accident.
_SANDBOX_FAILURE, _FAILURES_TO_GIVE_UP = "CreatePodSandbox for pod failed", 2


class ProbePod:
    def __init__(self, image: Callable[[], str], *, host_network: bool) -> None:
        """Without a CNI, only a pod in the host's network can start."""
        self._image = image
        self._host_network = host_network
        self._capacity = 0
        self.pid = 0

    def start(self, patience: float) -> None:
        self._require_room()
        name, since, earlier = scratch.new_name(), time.time(), set(system.list_dir("/proc"))
        spec = {**scratch.pod_spec(self._image(), name), "hostNetwork": self._host_network}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": scratch.metadata(name), "spec": spec}
        system.write(_MANIFEST, json.dumps(pod), 0o600)
        mark, said, next_look = f"BALLAST_PROOF={name}".encode(), [], 5.0
        for elapsed in attempts(patience, first=0.1):
            for pid in filter(str.isdigit, set(system.list_dir("/proc")) - earlier):
                if mark in _environment_of(pid):
                    self.pid = int(pid)
                    return
            if elapsed >= next_look:
                said = [line for line in kubelet.log_of(kubelet.main_pid(), since).splitlines() if name in line]
                next_look = elapsed + 2
                if sum(_SANDBOX_FAILURE in line for line in said) >= _FAILURES_TO_GIVE_UP:
                    break
        raise BallastError("No new pod starts. The kubelet says:\n" + system.complaints("\n".join(said), 1))

    def _require_room(self) -> None:
        """On a full node, the kubelet would evict someone's pod to make room for a static one."""
        before = self._capacity
        self._capacity = int(dig(heartbeat.node_status(), "allocatable", "pods") or 0)
        free = self._capacity - len(admission.active(heartbeat.own_pods()))
        if free < 1 and self._capacity < before:
            raise Disproved(f"No new pod starts, because the kubelet now takes only {self._capacity}.")
        if free < 2:
            raise Unproved("The node has no room for another pod.")

    def resolver(self) -> str:
        return system.read_text(f"/proc/{self.pid}/root/etc/resolv.conf") or ""

    def stop(self) -> None:
        self.pid = 0
        system.remove(_MANIFEST)


def _environment_of(pid: str) -> bytes:
    try:
        return system.read_bytes(f"/proc/{pid}/environ") or b""
    except PermissionError:  # a process that is just ending
        return b""


class NewPod(Proof):
    name = "new-pod"
    patience = 40

    def __init__(self, pod: ProbePod) -> None:
        self._pod = pod
        self._threads = float("inf")

    def record(self) -> None:
        self._pod.start(_BEFORE_SECONDS)
        self._threads = limits.threads_allowed(self._pod.pid)

    def require(self, patience: float) -> None:
        self._pod.start(patience)
        allowed = limits.threads_allowed(self._pod.pid)
        if allowed < self._threads and allowed < (used := limits.most_threads_in_use(self._pod.pid)):
            raise Disproved(f"A new pod may have {allowed} threads, but one that runs here has {used}.")

    def attempt(self) -> None:
        self.record()

    def tidy(self) -> None:
        self._pod.stop()


class Dns(Proof):
    name = "dns"
    patience = 20

    def __init__(self, pod: ProbePod) -> None:
        self._pod = pod
        self._resolver = ""

    def record(self) -> None:
        if not self._pod.pid:
            raise Unproved("No pod started in which to try.")
        super().record()
        self._resolver = self._pod.resolver()

    def require(self, patience: float) -> None:
        if not self._pod.pid:
            raise Unproved("No pod started in which to try.")
        try:
            super().require(patience)
        except BallastError:
            if self._pod.resolver() == self._resolver and not resolves(self._resolver):
                raise Unproved("The cluster's DNS answers the host no better than the pod.") from None
            raise

    def attempt(self) -> None:
        if not self._pod.pid:
            self._pod.start(_BEFORE_SECONDS)
        resolver = self._pod.resolver()
        if not resolves(resolver, self._pod.pid):
            raise BallastError(f"A new pod cannot resolve {_NAME_TO_RESOLVE} with: {'; '.join(resolver.splitlines())}.")

    def tidy(self) -> None:
        self._pod.stop()


def resolves(resolver: str, pid: int = 0) -> bool:
    """Ask the host's C library, with this resolv.conf and in the network of that process."""
    enter = ["nsenter", f"--net=/proc/{pid}/ns/net"] if pid else []
    with private_dir() as folder:
        system.write(f"{folder}/resolv.conf", resolver)
        answer = system.attempt(
            *enter,
            *("getent", "--service=dns", "ahosts", _NAME_TO_RESOLVE),
            timeout=4,
            env=system.environment({"RES_OPTIONS": "timeout:1 attempts:1"}),
            before_exec=partial(system.overlay, {"/etc/resolv.conf": f"{folder}/resolv.conf"}),
        )
    return not answer.returncode
