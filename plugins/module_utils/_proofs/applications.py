"""The owner's applications stay healthy, with nothing listed."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cache

from .._addons import readiness
from .._api.client import Client, NotFound
from .._base.errors import BallastError
from .._base.trees import Tree, condition, dig
from .._cluster import applications, nodes
from .._kubelet import heartbeat
from . import liveness
from .survey import Survey

# A container that has started again counts as back once it has run for this long.
_BACK_SECONDS = 10
_WATCHED = "ballast.kubeadm/watched"


class Workloads(Survey):
    """Those of the whole cluster, or with a pod on one node. Only a control-plane node may read them."""

    name = "applications"
    patience = 120
    stores = False

    def __init__(self, client: Callable[[], Client], on_node: str = "", *, spared: Collection[str] = ()) -> None:
        """`spared` are namespaces that do not count."""
        super().__init__()
        self._client, self._on_node, self._spared = client, on_node, spared

    def look(self) -> Mapping[str, str]:
        client = self._client()
        if self.is_recording:
            healthy = applications.healthy(client, self._on_node, liveness.dead_unnoticed(client))
            return {
                applications.key_of(each): "" for each in healthy if each["metadata"]["namespace"] not in self._spared
            }

        @cache
        def others_out() -> set[str]:
            """Workers go side by side, and a pod may wait for one of the others."""
            every = client.items(nodes.PATH) if self._on_node else ()
            return {each["metadata"]["name"] for each in every if each["spec"].get("unschedulable")} - {self._on_node}

        found = {applications.key_of(each): each for each in applications.workloads(client)}
        return {key: applications.trouble(client, each, others_out) for key, each in found.items() if self.needs(key)}


def _noted(client: Client, node: str) -> list[str]:
    notes = dig(client.find(nodes.path_of(node)), "metadata", "annotations", _WATCHED)
    return str(notes).split(",") if notes else []


def _annotate(client: Client, node: str, notes: str | None) -> None:
    with suppress(NotFound):
        client.merge_patch(nodes.path_of(node), {"metadata": {"annotations": {_WATCHED: notes}}})


def note_before_drain(client: Client, node: str) -> None:
    """Have the Node keep the list of its healthy workloads, until it takes pods again."""
    proof = Workloads(lambda: client, node)
    proof.record()
    # A node whose maintenance failed is empty already.
    _annotate(client, node, ",".join(sorted({*_noted(client, node), *proof.notes()})))


def require_after_drain(client: Client, node: str, timeout: float) -> None:
    """Wait for those workloads. Without a timeout, only take the list off."""
    notes = _noted(client, node)
    if notes:
        _annotate(client, node, None)
    if not (notes and timeout):
        return
    proof = Workloads(lambda: client, node)
    proof.recall(notes)
    try:
        proof.require(timeout)
    except BallastError as error:
        raise BallastError(
            f"Proof applications held before {node} was drained, and fails {timeout:.0f} s after its return. {error}\n"
            f"{node} keeps its change. Mend that workload before you run again, since the next drain may meet the same."
        ) from None


class OwnPods(Survey):
    """The pods of this node, as its kubelet may read them. One that someone deletes, or that ends, is let go."""

    name = "applications"
    patience = 120
    stores = False

    def __init__(self) -> None:
        super().__init__()
        # By pod, as they were when it was first found well after the change.
        self._restarts: dict[str, int] = {}

    def look(self) -> Mapping[str, str]:
        pods = {pod["metadata"]["uid"]: pod for pod in heartbeat.own_pods() if _is_meant_to_stay(pod)}
        if self.is_recording:
            return {uid: "" for uid, pod in pods.items() if condition(pod, "Ready") and not applications.is_shaky(pod)}
        return {uid: self._trouble(uid, pod) for uid, pod in pods.items()}

    def _trouble(self, uid: str, pod: Tree) -> str:
        containers, namespace = applications.containers(pod), pod["metadata"]["namespace"]
        name, restarts = f"{namespace}/{pod['metadata']['name']}", sum(each["restartCount"] for each in containers)
        if not condition(pod, "Ready"):
            return f"In namespace {namespace}, {readiness.trouble(pod)}"
        starts = (dig(each, "state", "running", "startedAt") for each in containers if each["restartCount"])
        if any(time.time() - heartbeat.seconds(start) < _BACK_SECONDS for start in starts):
            return f"Pod {name} keeps restarting"
        more = restarts - self._restarts.setdefault(uid, restarts)
        return f"Pod {name} has restarted {more} times since the change" if more > 1 else ""


def _is_meant_to_stay(pod: Tree) -> bool:
    is_static = "kubernetes.io/config.mirror" in pod["metadata"].get("annotations", {})
    is_ending = "deletionTimestamp" in pod["metadata"] or dig(pod, "status", "phase") in ("Succeeded", "Failed")
    return pod["spec"].get("restartPolicy") == "Always" and not is_static and not is_ending
