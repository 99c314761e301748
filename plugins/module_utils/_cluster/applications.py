"""The cluster's workloads, whoever owns them: which are healthy, and why one no longer is."""

from __future__ import annotations

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from .._addons import readiness
from .._api.client import Client, api_path
from .._base.layout import CONTROLLER_MANAGER, PROOF_LABEL
from .._base.trees import Tree, dig
from .._kubelet.heartbeat import seconds
from . import leaders
from .selectors import selects

_KINDS = ("Deployment", "StatefulSet", "DaemonSet")
_PODS = api_path("api", "v1", "pods")
# Twice the longest pause of a crash loop, in which a pod may look ready for a moment.
_STEADY_SECONDS = 600
# Longer than any election.
_LEASE_SECONDS = 90


def workloads(client: Client, namespaces: Collection[str] | None = None) -> Iterator[Tree]:
    scopes = [()] if namespaces is None else [("namespaces", name) for name in sorted(namespaces)]
    for scope in scopes:
        for kind in _KINDS:
            path = api_path("apis", "apps", "v1", *scope, f"{kind.lower()}s")
            for item in client.items(path, labelSelector=f"!{PROOF_LABEL}"):
                if "deletionTimestamp" not in item["metadata"]:
                    yield {**item, "kind": kind}


def key_of(item: Tree) -> str:
    """Name this state of an object. Once someone deploys, scales or replaces it, it is another thing."""
    metadata = item["metadata"]
    return hashlib.sha256(f"{metadata['uid']} {metadata.get('generation')}".encode()).hexdigest()[:10]


def label(item: Tree) -> str:
    return f"{item['kind']} {item['metadata']['namespace']}/{item['metadata']['name']}"


def containers(pod: Tree) -> list[Tree]:
    return [*(dig(pod, "status", "initContainerStatuses") or []), *(dig(pod, "status", "containerStatuses") or [])]


def is_shaky(pod: Tree) -> bool:
    """Say whether a pod keeps crashing. One restart may be from a reboot, or from an earlier step of this run."""
    ends = (dig(each, "lastState", "terminated", "finishedAt") for each in containers(pod) if each["restartCount"] > 1)
    return any(time.time() - seconds(end) < _STEADY_SECONDS for end in ends)


def _owns_any(workload: Tree, labels: dict[str, list[Tree]]) -> bool:
    return any(selects(workload["spec"]["selector"], each) for each in labels[workload["metadata"]["namespace"]])


def healthy(client: Client, on_node: str, dead_nodes: Collection[str]) -> list[Tree]:
    """List the workloads that have rolled out and do not crash: all, or those with a pod on one node.

    A pod on one of `dead_nodes` only looks ready.
    """
    renewed = dig(client.find(leaders.lease_path(CONTROLLER_MANAGER)), "spec", "renewTime")
    if renewed and time.time() - seconds(renewed) > _LEASE_SECONDS:
        return []  # with no controller manager, every status is as that left it
    shaky: dict[str, list[Tree]] = defaultdict(list)
    here: dict[str, list[Tree]] = defaultdict(list)
    for pod in client.items(_PODS, fieldSelector=f"spec.nodeName={on_node}" if on_node else "status.phase=Running"):
        for found in [*([shaky] if is_shaky(pod) else []), *([here] if on_node else [])]:
            found[pod["metadata"]["namespace"]].append(pod["metadata"].get("labels", {}))
    for node in dead_nodes:
        for pod in client.items(_PODS, fieldSelector=f"spec.nodeName={node}"):
            shaky[pod["metadata"]["namespace"]].append(pod["metadata"].get("labels", {}))
    return [
        each
        for each in workloads(client, list(here) if on_node else None)
        if readiness.has_available_pods(each) and readiness.is_ready(each) and not _owns_any(each, shaky)
        if not on_node or _owns_any(each, here)
    ]


def trouble(client: Client, workload: Tree, nodes_out: Callable[[], Collection[str]]) -> str:
    """Say why a workload is not healthy, unless it only waits for nodes that are out."""
    if readiness.is_ready(workload) and readiness.has_available_pods(workload):
        return ""
    pods = readiness.unready_pods(client, workload)
    out = nodes_out()
    if out and pods and all(readiness.is_homeless(pod) or pod["spec"].get("nodeName") in out for pod in pods):
        return ""
    why = "it selects no node" if readiness.is_ready(workload) else readiness.why_unready(workload, pods)
    return f"{label(workload)} is not healthy: {why}"
