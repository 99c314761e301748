"""kubeadm gives CoreDNS no budget, and often both pods start on one node. A drain would then end all cluster DNS."""

from __future__ import annotations

from collections.abc import Sequence

from .._api.client import Client, api_path
from .._base.trees import Tree, dig
from .nodes import is_ready

_NAMESPACE = "kube-system"
_LABEL, _VALUE = "k8s-app", "kube-dns"


def _has_no_room(pod: Tree) -> bool:
    conditions = dig(pod, "status", "conditions") or []
    return any(each["type"] == "PodScheduled" and each["status"] == "False" for each in conditions)


def _is_ending(pod: Tree) -> bool:
    return "deletionTimestamp" in pod["metadata"] or dig(pod, "status", "phase") in ("Succeeded", "Failed")


def _is_relief_coming(others: Sequence[Tree]) -> bool:
    """Whether none of the other DNS pods serves, but one soon may."""
    staying = [pod for pod in others if not _is_ending(pod)]
    if not staying:  # the successor of one that was just evicted is yet to be made
        return any("deletionTimestamp" in pod["metadata"] for pod in others)
    return not any(map(is_ready, staying)) and not all(map(_has_no_room, staying))


def should_stay(client: Client, pod: Tree) -> bool:
    metadata = pod["metadata"]
    is_dns = metadata["namespace"] == _NAMESPACE and metadata.get("labels", {}).get(_LABEL) == _VALUE
    if not is_dns or not is_ready(pod):
        return False
    pods = client.items(api_path("api", "v1", "namespaces", _NAMESPACE, "pods"), labelSelector=f"{_LABEL}={_VALUE}")
    return _is_relief_coming([other for other in pods if other["metadata"]["uid"] != metadata["uid"]])
