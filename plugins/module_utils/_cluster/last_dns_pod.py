"""Keep the last ready DNS pod through a drain. kubeadm gives CoreDNS no PodDisruptionBudget.

Drains side by side need no lock. Each writes to the pod that it counts on, and then evicts its own, both on condition
that the pod is still as it was listed. Of two drains that count on each other's pod, at least one meets a conflict.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .._api.client import Client, Conflict, NotFound, api_path, namespaced_path
from .._base.layout import CORDON_ANNOTATION, USER_CORDON
from .._base.trees import Tree, condition, dig
from . import nodes, selectors

_NAMESPACE = "kube-system"
_LABEL, _VALUE = "k8s-app", "kube-dns"
_PODS = namespaced_path(_NAMESPACE, "pods")
_COUNTED_ON = "ballast.kubeadm/counted-on"
# Of the taints that follow from a cordon or from a node's conditions.
_STATE_TAINT = "node.kubernetes.io/"
ADVICE = (
    f"`kubectl -n {_NAMESPACE} describe pods -l {_LABEL}={_VALUE}` says why no other is ready. Fix that or make room "
    "on another node, and run again. To accept a gap in DNS instead, scale it to one replica for the drain."
)


def is_dns(pod: Tree) -> bool:
    metadata = pod["metadata"]
    return metadata["namespace"] == _NAMESPACE and dig(metadata, "labels", _LABEL) == _VALUE


def _is_ending(pod: Tree) -> bool:
    return "deletionTimestamp" in pod["metadata"] or dig(pod, "status", "phase") in ("Succeeded", "Failed")


def _is_relief_coming(others: Sequence[Tree]) -> bool:
    staying = [pod for pod in others if not _is_ending(pod)]
    if not staying:  # the successor of one that was just evicted is yet to be made
        return any("deletionTimestamp" in pod["metadata"] for pod in others)
    return not all(condition(pod, "PodScheduled", "False") for pod in staying)


def _could_run_on(pod: Tree, node: Tree, *, for_run: bool) -> bool:
    """Say whether the pod fits the node now, or once that is back from a drain beside this one."""
    mark, taints = dig(node, "metadata", "annotations", CORDON_ANNOTATION), node["spec"].get("taints", [])
    returns = mark and not (for_run and mark == USER_CORDON)
    if not returns and (node["spec"].get("unschedulable") or not nodes.is_ready(node)):
        return False
    lasting = [taint for taint in taints if not taint["key"].startswith(_STATE_TAINT)]
    return selectors.wants_node(pod, node) and selectors.tolerates(pod, lasting)


def _is_only_replica(client: Client, pod: Tree) -> bool:
    """Say whether it is the only replica, so that no other is made until it goes."""
    for owner in pod["metadata"].get("ownerReferences", []):
        if owner["kind"] in ("ReplicaSet", "StatefulSet"):
            path = namespaced_path(_NAMESPACE, f"{owner['kind'].lower()}s", owner["name"], group="apps")
            return dig(client.find(path) or {}, "spec", "replicas") == 1
    return False


def _count_on(client: Client, pod: Tree) -> bool:
    version = pod["metadata"]["resourceVersion"]
    # The value differs each time, since a write that changes nothing would keep the version.
    patch = {"metadata": {"resourceVersion": version, "annotations": {_COUNTED_ON: version}}}
    try:
        client.merge_patch(_PODS + api_path(pod["metadata"]["name"]), patch)
    except (Conflict, NotFound):
        return False
    return True


def release(client: Client, pod: Tree, draining: Collection[str], *, for_run: bool) -> str | None:
    """Return the resourceVersion at which this DNS pod may be evicted, or None if it must stay for now."""
    listed = {each["metadata"]["uid"]: each for each in client.items(_PODS, labelSelector=f"{_LABEL}={_VALUE}")}
    pod = listed.pop(pod["metadata"]["uid"], pod)
    version: str = pod["metadata"]["resourceVersion"]
    every_node = list(client.items(nodes.PATH))
    dead = {node["metadata"]["name"] for node in every_node if nodes.is_silent(node)}
    if not nodes.is_ready(pod) or pod["spec"]["nodeName"] in dead:
        return version
    others = [other for other in listed.values() if other["spec"].get("nodeName") not in dead]
    serving = [other for other in others if nodes.is_ready(other) and not _is_ending(other)]
    if serving:
        return version if any(_count_on(client, other) for other in serving) else None
    if _is_relief_coming(others):
        return None
    elsewhere = (node for node in every_node if node["metadata"]["name"] not in draining)
    has_place = any(_could_run_on(pod, node, for_run=for_run) for node in elsewhere)
    return version if not has_place or _is_only_replica(client, pod) else None
