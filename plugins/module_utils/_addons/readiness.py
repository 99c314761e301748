"""Whether a workload has rolled out, and why not."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from .._api.client import Client, namespaced_path
from .._base.trees import Tree, condition, dig
from .._base.waiting import attempts
from .._cluster.selectors import selects

WORKLOADS = ("Deployment", "DaemonSet", "StatefulSet", "Job")
# A node that has just joined, or has just got its CNI, takes pods within this time.
_SCHEDULING_SECONDS = 15


def counts(live: Tree) -> tuple[int, int]:
    """Count its pods that are new and available, and those that it wants."""
    spec, status = live["spec"], live.get("status", {})
    if live["kind"] == "DaemonSet":
        names, wanted = ("updatedNumberScheduled", "numberAvailable"), status.get("desiredNumberScheduled", 0)
    else:
        names, wanted = ("updatedReplicas", "availableReplicas"), spec.get("replicas", 1)
    updated, available = (status.get(name, 0) for name in names)
    strategy = spec.get("updateStrategy") or {}
    if strategy.get("type") == "OnDelete" or dig(strategy, "rollingUpdate", "partition") or spec.get("paused"):
        updated = wanted  # a person rolls these
    old = max(status.get("replicas", 0) - updated, 0)
    return max(min(updated, available - old), 0), wanted


def is_ready(live: Tree) -> bool:
    if live["kind"] == "Job":
        return bool(condition(live, "Complete") or live["spec"].get("suspend"))
    done, wanted = counts(live)
    return dig(live, "status", "observedGeneration") == live["metadata"]["generation"] and done >= wanted


def has_available_pods(live: Tree) -> bool:
    return bool(dig(live, "status", "numberAvailable" if live["kind"] == "DaemonSet" else "availableReplicas"))


def _pods_of(client: Client, live: Tree) -> list[Tree]:
    selector = live["spec"]["selector"]
    labels = ",".join(f"{name}={value}" for name, value in selector.get("matchLabels", {}).items())
    listed = client.items(namespaced_path(live["metadata"]["namespace"], "pods"), labelSelector=labels)
    return [pod for pod in listed if selects(selector, pod["metadata"].get("labels", {}))]


def has_ending_pods(client: Client, live: Tree) -> bool:
    return any("deletionTimestamp" in pod["metadata"] for pod in _pods_of(client, live))


def trouble(pod: Tree) -> str:
    statuses = [*(dig(pod, "status", "initContainerStatuses") or []), *(dig(pod, "status", "containerStatuses") or [])]
    found = next(filter(None, (dig(each, "state", "waiting") for each in statuses)), None)
    found = found or condition(pod, "PodScheduled", "False") or {"reason": "not ready"}
    return f"pod {pod['metadata']['name']}: " + ": ".join(filter(None, (found.get("reason"), found.get("message"))))


class Wait:
    """A wait for several workloads at once. Afterwards, `failed` and `unfinished` say why not, by name."""

    def __init__(self, client: Client, paths: Mapping[str, str], serving: Collection[str] = ()) -> None:
        """Those in `serving` had available pods before the change, and fail if they end with none."""
        self._serving = serving
        self._client = client
        self._paths = dict(paths)
        self._best: dict[str, int] = {}
        self.failed: dict[str, str] = {}
        # No fault of their own: there is no node for their pods yet, or a Job is still at work.
        self.unfinished: dict[str, str] = {}

    def run(self, timeout: float, progress: Callable[[str], None]) -> Wait:
        """Wait for them. `timeout` starts again with each new ready pod, since a DaemonSet goes node by node."""
        advanced_at = busy_at = 0.0
        for elapsed in attempts(float("inf"), first=1):
            left = self._left()
            if self._has_advanced(left):
                advanced_at = elapsed
            pods = {name: unready_pods(self._client, live) for name, live in left.items()}
            down = [name for name, live in left.items() if self._is_down(name, live)]
            homeless = [name for name, own in pods.items() if own and all(map(is_homeless, own)) and name not in down]
            busy_at = elapsed if len(homeless) < len(left) else busy_at
            if not left or elapsed - advanced_at >= timeout or elapsed - busy_at >= _SCHEDULING_SECONDS:
                break
            progress(f"waiting for {', '.join(left)}")
        for name, live in left.items():
            at_work = live["kind"] == "Job" and dig(live, "status", "ready")
            why = _why_down(live, pods[name]) if name in down else why_unready(live, pods[name])
            (self.unfinished if name in homeless or at_work else self.failed)[name] = why
        return self

    def warnings(self) -> list[str]:
        return [f"{name} is not ready yet: {why}" for name, why in self.unfinished.items()]

    def failures(self) -> dict[str, str]:
        return {name: f"{name} is not ready: {why}" for name, why in self.failed.items()}

    def _is_down(self, name: str, live: Tree) -> bool:
        return name in self._serving and live["spec"].get("replicas") != 0 and not has_available_pods(live)

    def _left(self) -> dict[str, Tree]:
        """Return the workloads still to wait for. One that is gone is done: a Job may go as soon as it ends."""
        found = {name: self._client.find(path) for name, path in self._paths.items()}
        for name, live in found.items():
            if failure := live and condition(live, "Failed"):
                self.failed[name] = failure.get("message") or "it failed"
        left = {
            name: live
            for name, live in found.items()
            if live and name not in self.failed and (not is_ready(live) or self._is_down(name, live))
        }
        self._paths = {name: self._paths[name] for name in left}
        return left

    def _has_advanced(self, left: Mapping[str, Tree]) -> bool:
        now = {name: counts(live)[0] for name, live in left.items() if live["kind"] != "Job"}
        better = {name: done for name, done in now.items() if done > self._best.get(name, 0)}
        self._best.update(better)
        return bool(better)


def unready_pods(client: Client, live: Tree) -> list[Tree]:
    pods = _pods_of(client, live)
    return [pod for pod in pods if not condition(pod, "Ready") and "deletionTimestamp" not in pod["metadata"]]


def is_homeless(pod: Tree) -> bool:
    return bool(condition(pod, "PodScheduled", "False"))


def _why_down(live: Tree, pods: list[Tree]) -> str:
    if is_ready(live):  # a DaemonSet that wants no pod
        return "it had available pods, and now selects no node (if that is meant, delete it before the next run)"
    return f"it had available pods, and now has none ({why_unready(live, pods)})"


def why_unready(live: Tree, pods: list[Tree]) -> str:
    refusal: Any = condition(live, "ReplicaFailure")
    if refusal or pods:
        return str(refusal["message"]) if refusal else trouble(min(pods, key=is_homeless))
    return "it has not finished" if live["kind"] == "Job" else "{} of {} pods are ready".format(*counts(live))
