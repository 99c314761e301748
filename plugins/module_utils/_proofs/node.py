"""Proofs that a kubelet or runtime has harmed neither its Node nor its pods. They need only the kubelet's rights."""

from __future__ import annotations

import time

from .._api.client import ApiError
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Tree, condition, dig
from .._host import probes, system
from .._kubelet import admission, heartbeat, kubelet
from .._kubelet.heartbeat import Readiness
from .proof import Disproved, Proof, Unproved
from .reach import LogsProof

_TROUBLE = ("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable")
# A kubelet reports its Node at its start, and then every ten seconds.
_SECOND_REPORT_SECONDS = 12


def _own_node() -> Tree:
    client, path = heartbeat.own_node()
    return client.get(path)


def _age_of_kubelet() -> float:
    return time.time() - system.started_at(kubelet.known_pid())


def _kubelet_said() -> list[str]:
    return kubelet.log_of(kubelet.known_pid(), time.time() - min(_age_of_kubelet() + 1, 120)).splitlines()


def troubles(node: Tree) -> set[str]:
    return {kind for kind in _TROUBLE if condition(node, kind)}


def _taints(node: Tree) -> set[str]:
    """List the taints that Kubernetes sets by itself. Any other may be an operator's, at just this moment."""
    keys = {taint["key"] for taint in node["spec"].get("taints") or []}
    return {key for key in keys if key.startswith("node.kubernetes.io/") and not key.endswith("/unschedulable")}


class NodeReady(Proof):
    """The Node is Ready, or lacks only a pod network."""

    name = "node"
    patience = 45

    def __init__(self) -> None:
        self.seen: Readiness | None = None

    def attempt(self) -> None:
        try:
            self.seen, said = heartbeat.readiness()
        except ApiError as error:
            if error.status >= 500 or error.status == 429:
                raise Unproved(f"The Node cannot be read. {error}") from None
            raise
        if self.seen is Readiness.NOT_READY:
            raise BallastError(f"The Node is not Ready. It says: {said}")


class NodeHealth(Proof):
    name = "node"
    patience = 45

    def __init__(self, *, thorough: bool) -> None:
        """A soft threshold shows only in the kubelet's second report, which `thorough` waits for."""
        self._thorough = thorough
        self._before: Tree = {"spec": {}}

    def record(self) -> None:
        self._before = _own_node()
        _kubelet_said()  # a log that cannot be read should stop the change, and not undo it

    def attempt(self) -> None:
        node = _own_node()
        if new := sorted(troubles(node) - troubles(self._before)):
            raise Disproved(f"The Node has {listing(new)}, so it takes no new pods and may evict its own.")
        reclaiming = [line for line in _kubelet_said() if "Eviction manager: attempting to reclaim" in line]
        if reclaiming and not troubles(self._before):
            raise Disproved(f"The kubelet is about to evict pods. It says:\n{system.tail(reclaiming[-1])}")
        if new := sorted(_taints(node) - _taints(self._before)):
            raise BallastError(f"The Node has the taint {listing(new)}.")
        if self._thorough and _age_of_kubelet() < _SECOND_REPORT_SECONDS:
            raise BallastError("The kubelet keeps restarting.")


class PodsStay(Proof):
    """The kubelet keeps its pods. One that someone deletes, or that ends by itself, is not the change's doing."""

    name = "pods"
    recovers = False

    def __init__(self) -> None:
        self._running: set[str] = set()
        self._had_room = False

    def record(self) -> None:
        pods = heartbeat.own_pods()
        self._running = {_label(pod) for pod in pods if dig(pod, "status", "phase") == "Running"}
        self._had_room = not admission.shortages_for(pods, heartbeat.node_status())

    def attempt(self) -> None:
        pods, status = heartbeat.own_pods(), heartbeat.node_status()
        for pod in (pod for pod in pods if _label(pod) in self._running):
            state = pod.get("status", {})
            if state.get("phase") == "Failed" and state.get("reason", "DeadlineExceeded") != "DeadlineExceeded":
                raise Disproved(f"The kubelet ended pod {_label(pod)}: {state.get('message') or state['reason']}")
        for line in filter(admission.DENIAL.search, _kubelet_said()):
            if any(f'"{label}"' in line for label in self._running):
                raise Disproved(f"The kubelet rejects a pod that was running. It says:\n{system.tail(line)}")
        short = admission.shortages_for([pod for pod in pods if _label(pod) in self._running], status)
        if short and self._had_room:
            raise Disproved(
                f"The kubelet leaves its pods {' and '.join(short)}, and would reject some at its next start."
            )


class DaemonsReturn(Proof):
    """The DaemonSets' pods are ready again after their removal. A new pod may need one of them for its network."""

    name = "pods"
    patience = 180

    def __init__(self) -> None:
        self._ready: set[str] = set()
        self._since = 0

    def record(self) -> None:
        self._since = int(time.time())
        self._ready = {_label(pod) for pod in heartbeat.own_pods() if _is_daemon(pod) and condition(pod, "Ready")}

    def attempt(self) -> None:
        def is_back(pod: Tree) -> bool:
            starts = (dig(each, "state", "running", "startedAt") for each in pod["status"].get("containerStatuses", []))
            return bool(condition(pod, "Ready")) and all(heartbeat.seconds(start) >= self._since for start in starts)

        if away := [_label(pod) for pod in heartbeat.own_pods() if _label(pod) in self._ready and not is_back(pod)]:
            raise BallastError(f"Pod {listing(away)} is not ready again.")


def _is_daemon(pod: Tree) -> bool:
    return any(owner["kind"] == "DaemonSet" for owner in pod["metadata"].get("ownerReferences") or [])


def _label(pod: Tree) -> str:
    return f"{pod['metadata']['namespace']}/{pod['metadata']['name']}"


class KubeletPort(LogsProof):
    """The kubelet's port serves. A worker has no right to fetch a log, and can check only this."""

    def attempt(self) -> None:
        status = _own_node().get("status", {})
        port = dig(status, "daemonEndpoints", "kubeletEndpoint", "Port") or 0
        addresses = [each["address"] for each in status.get("addresses", []) if each["type"] == "InternalIP"]
        if not any(probes.served_certificate(address, port) for address in addresses):
            raise BallastError(f"The kubelet serves no certificate at port {port} of its Node's address.")
