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
from .._host import installed, system
from .._kubeadm.kubeadm import private_dir
from .._kubelet import admission, heartbeat, kubelet
from . import limits, scratch
from .proof import Disproved, Inapplicable, Proof, Unproved
from .reach import require_cluster_dns, require_service_proxy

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
        self.pid = 0
        self._require_room()
        name, since, earlier = scratch.new_name(), time.time(), set(system.list_dir("/proc"))
        spec = {**scratch.pod_spec(self._image(), name), "hostNetwork": self._host_network}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": scratch.metadata(name), "spec": spec}
        system.write(_MANIFEST, json.dumps(pod), 0o600)
        said, next_look = [], 5.0
        for elapsed in attempts(patience, first=0.1):
            for pid in scratch.processes_of(name, set(system.list_dir("/proc")) - earlier):
                self.pid = pid
                return
            if elapsed >= next_look:
                said = [line for line in kubelet.log_of(kubelet.known_pid(), since).splitlines() if name in line]
                next_look = elapsed + 2
                if sum(_SANDBOX_FAILURE in line for line in said) >= _FAILURES_TO_GIVE_UP:
                    break
        if any("ErrImageNeverPull" in line for line in said) and not installed.identity().uses_containerd:
            raise Inapplicable("The runtime has no pause image under the name that kubeadm expects.")
        raise BallastError("No new pod starts. The kubelet says:\n" + system.complaints("\n".join(said), 1))

    def _require_room(self) -> None:
        """Require room for a pod. On a full node, the kubelet would evict someone's pod for a static one."""
        status, pods = heartbeat.node_status(), heartbeat.own_pods()
        if dig(status, "allocatable", "pods") is None:
            raise Unproved("The Node does not say how many pods it takes.")
        before, self._capacity = self._capacity, int(status["allocatable"]["pods"])
        free = self._capacity - len(admission.active(pods))
        if free < 1 and self._capacity < before:
            raise Disproved(f"No new pod starts, because the kubelet now takes only {self._capacity}.")
        if free < 2:
            raise Inapplicable("The node has no room for another pod.")

    def resolver(self) -> str:
        return resolver_of(self.pid)

    def stop(self) -> None:
        self.pid = 0
        system.remove(_MANIFEST)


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
        self._from_host = False

    def record(self) -> None:
        self._require_pod()
        try:
            super().require(1)  # not our own, which compares with what is yet to be noted
        except BallastError:
            require_cluster_dns(self._pod.resolver())
            require_service_proxy()
            # An older Cilium gives a static pod no identity, and so no network. The pod's resolver can still be tried.
            has_cilium = any("cilium" in name for name in system.list_dir(layout.CNI_CONFIG_DIR))
            if not (has_cilium and resolves(self._pod.resolver())):
                raise
            self._from_host = True
        self._resolver = self._pod.resolver()

    def require(self, patience: float) -> None:
        self._require_pod()
        try:
            super().require(patience)
        except BallastError:
            if self._pod.resolver() == self._resolver and not resolves(self._resolver):
                require_cluster_dns(self._resolver)  # a drain elsewhere may have left its pods no node
                raise Unproved("The cluster's DNS answers neither a new pod nor the host.") from None
            raise

    def _require_pod(self) -> None:
        """Skip this proof without a pod. Proof new-pod has judged that, unless it is waived or does not apply."""
        if not self._pod.pid:
            raise Inapplicable("No pod started in which to try.")

    def attempt(self) -> None:
        if not self._pod.pid:
            self._pod.start(_BEFORE_SECONDS)
        resolver = self._pod.resolver()
        if not resolves(resolver, 0 if self._from_host else self._pod.pid):
            raise BallastError(f"A new pod cannot resolve {_NAME_TO_RESOLVE} with: {'; '.join(resolver.splitlines())}.")

    def tidy(self) -> None:
        self._pod.stop()


def resolver_of(pid: int) -> str:
    return system.read_text(f"/proc/{pid}/root/etc/resolv.conf") or ""


def resolves(resolver: str, pid: int = 0, name: str = _NAME_TO_RESOLVE) -> bool:
    """Ask the host's C library, with this resolv.conf and in the network of that process."""
    enter = ["nsenter", f"--net=/proc/{pid}/ns/net"] if pid else []
    with private_dir() as folder:
        system.write(f"{folder}/resolv.conf", resolver)
        answer = system.attempt(
            *enter,
            *("getent", "--service=dns", "ahosts", name),
            timeout=4,
            env=system.environment({"RES_OPTIONS": "timeout:1 attempts:1"}),
            before_exec=partial(system.overlay, {"/etc/resolv.conf": f"{folder}/resolv.conf"}),
        )
    return not answer.returncode
