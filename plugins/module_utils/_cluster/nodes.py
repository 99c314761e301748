"""Node objects: a summary of each, and the labels and taints that the inventory owns."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from copy import deepcopy

from .._api.client import Client, api_path
from .._api.errors import Conflict, NotFound
from .._base.errors import BallastError
from .._base.layout import CORDON_ANNOTATION, MAINTENANCE_CORDON, OWNED_ANNOTATION, RUN_CORDON, STEERING_TAINT
from .._base.trees import Tree, condition
from .._base.waiting import attempts
from .._config.node_marks import Marks
from .._schema.cluster import Node

PATH = api_path("api", "v1", "nodes")
_CONTROL_PLANE_LABELS = ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master")
_CRI_SOCKET = "kubeadm.alpha.kubernetes.io/cri-socket"


def path_of(name: str) -> str:
    return PATH + api_path(name)


def is_ready(node_or_pod: Tree) -> bool:
    return bool(condition(node_or_pod, "Ready"))


def is_silent(node: Tree) -> bool:
    return bool(condition(node, "Ready", "Unknown"))


def marks_of(node: Tree) -> Marks:
    try:
        owned = dict(json.loads(node["metadata"].get("annotations", {}).get(OWNED_ANNOTATION, "{}")))
    except (TypeError, ValueError):
        raise BallastError(
            f"Annotation {OWNED_ANNOTATION} of Node {node['metadata']['name']} is damaged. Delete it: the next run "
            "records the inventory's labels and taints again."
        ) from None
    return Marks(node["metadata"].get("labels", {}), node["spec"].get("taints", []), owned)


def summary(node: Tree) -> Node:
    status, marks = node.get("status", {}), marks_of(node)
    return Node(
        name=node["metadata"]["name"],
        uid=node["metadata"].get("uid", ""),
        machine_id=status.get("nodeInfo", {}).get("machineID", ""),
        kubelet_version=status.get("nodeInfo", {}).get("kubeletVersion", ""),
        addresses=[entry["address"] for entry in status.get("addresses", []) if entry["type"] == "InternalIP"],
        pod_subnets=node["spec"].get("podCIDRs", []),
        ready=is_ready(node),
        silent=is_silent(node),
        control_plane=any(label in marks.labels for label in _CONTROL_PLANE_LABELS),
        labels=dict(marks.labels),
        taints=list(map(dict, marks.taints)),
        owned=dict(marks.owned),
        cordoned_by_us=node["metadata"].get("annotations", {}).get(CORDON_ANNOTATION) == RUN_CORDON,
        in_maintenance=node["metadata"].get("annotations", {}).get(CORDON_ANNOTATION) == MAINTENANCE_CORDON,
    )


def delete(client: Client, name: str, uid: str | None) -> bool:
    """Delete a Node. With `uid`, another that has since taken its name stays."""
    try:
        client.request("DELETE", path_of(name), {"preconditions": {"uid": uid}} if uid else None)
    except NotFound:
        return False
    except Conflict:
        raise BallastError(
            f"Node {name} has registered anew since the plan was made, so it is not deleted. Run again to see which "
            "machine it is."
        ) from None
    return True


def _present(name: str, node: Tree | None) -> Tree:
    if node is None:
        raise BallastError(f"Node {name} has disappeared. Run again to see what became of it.")
    return node


def read_marks(client: Client, name: str) -> Marks:
    return marks_of(_present(name, client.find(path_of(name))))


def mark(client: Client, name: str, new_marks: Callable[[Marks], Marks], cri_socket: str | None = None) -> bool:
    def change(found: Tree | None) -> Tree | None:
        node = _present(name, found)
        before = deepcopy(node)
        marks = new_marks(marks_of(node))
        annotations = node["metadata"].setdefault("annotations", {})
        if marks != marks_of(node):
            node["metadata"]["labels"], node["spec"]["taints"] = marks.labels, marks.taints
            annotations[OWNED_ANNOTATION] = json.dumps(marks.owned, sort_keys=True)
        if cri_socket:
            annotations.setdefault(_CRI_SOCKET, cri_socket)
        return None if node == before else node

    return client.update(path_of(name), change)


def steer(client: Client, name: str, *, away: bool) -> bool:
    """Have the scheduler avoid a node where it can, or no longer."""

    def change(node: Tree | None) -> Tree | None:
        taints = node["spec"].get("taints", []) if node else []
        others = [taint for taint in taints if taint["key"] != STEERING_TAINT]
        if node is None or away == (others != taints):
            return None
        node["spec"]["taints"] = [*others, {"key": STEERING_TAINT, "effect": "PreferNoSchedule"}] if away else others
        return node

    return client.update(path_of(name), change)


def await_ready(client: Client, names: Collection[str], timeout: float) -> None:
    waiting = sorted(names)
    for _elapsed in attempts(timeout, first=0.5):
        waiting = [name for name in waiting if not is_ready(client.get(path_of(name)))]
        if not waiting:
            return
    conditions = client.get(path_of(waiting[0])).get("status", {}).get("conditions", [])
    reason = next((each.get("message") for each in conditions if each["type"] == "Ready"), "nothing")
    raise BallastError(f"Not Ready after {timeout:.0f} s: {', '.join(waiting)}. {waiting[0]} says: {reason}")
