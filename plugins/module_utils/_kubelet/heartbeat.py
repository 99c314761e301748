"""This host's Node, read with the kubelet's own credentials, which a worker has too."""

from __future__ import annotations

import calendar
import time
from enum import Enum, auto

from .._api.client import Client, api_path, connect, namespaced_path
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._base.waiting import is_empty, wait_until
from .._host import installed, system
from .._host.jobs import Progress
from . import kubelet


class Readiness(Enum):
    READY = auto()
    # As in a cluster that has no CNI yet.
    NO_NETWORK = auto()
    NOT_READY = auto()


def own_node(*, patience: float = 0) -> tuple[Client, str]:
    client = connect(layout.KUBELET_CONF, patience=patience, timeout=2, backend="builtin")
    return client, api_path("api", "v1", "nodes", installed.identity().name)


def node_status(*, patience: float = 0) -> Tree:
    client, path = own_node(patience=patience)
    return dict(client.get(path).get("status", {}))


def own_pods(*, patience: float = 0) -> list[Tree]:
    """List this node's pods, without those of proofs."""
    query = {"fieldSelector": f"spec.nodeName={installed.identity().name}", "labelSelector": f"!{layout.PROOF_LABEL}"}
    return list(own_node(patience=patience)[0].items(api_path("api", "v1", "pods"), **query))


def lease_path(*node: str) -> str:
    """Return the path of a Node's lease, or with no name, of them all."""
    return namespaced_path("kube-node-lease", "leases", *node, group="coordination.k8s.io")


def _ready_condition(status: Tree) -> Tree:
    return next((each for each in status.get("conditions", []) if each["type"] == "Ready"), {})


def seconds(stamp: str | None) -> int:
    """Parse a timestamp of the kubelet's, which is by this host's own clock."""
    return calendar.timegm(time.strptime(stamp[:19], "%Y-%m-%dT%H:%M:%S")) if stamp else 0


def is_from_this_kubelet(status: Tree) -> bool:
    """Say whether the running kubelet wrote this status, and not its predecessor."""
    return seconds(_ready_condition(status).get("lastHeartbeatTime")) >= int(system.started_at(kubelet.known_pid()))


def readiness(*, patience: float = 0) -> tuple[Readiness, str]:
    """Return the Node's readiness, and its own words for it."""
    condition = _ready_condition(node_status(patience=patience))
    said = condition.get("message") or "nothing"
    if condition.get("status") == "True":
        return Readiness.READY, said
    has_none = "network" in said.lower() and not _has_had_network(patience)
    return Readiness.NO_NETWORK if has_none else Readiness.NOT_READY, said


def _has_had_network(patience: float) -> bool:
    """Tell a pod network that is down, as while its agent restarts, from one that was never there."""
    pods = (pod for pod in own_pods(patience=patience) if not pod["spec"].get("hostNetwork"))
    return any(dig(pod, "status", "podIP") and dig(pod, "status", "phase") == "Running" for pod in pods)


def is_ready() -> bool | None:
    """Say whether the Node is Ready, or None if it cannot be read. That will do for a report, not for a safeguard."""
    try:
        return readiness()[0] is Readiness.READY
    except BallastError:
        return None


def require_fresh(since: float, *, ready: bool, timeout: float, progress: Progress) -> None:
    """Wait for a heartbeat later than `since`. A Node that was not `ready` before, as without a CNI, need not be."""
    progress("waiting for the Node's heartbeat")
    if problem := wait_until(lambda: _problem(since, ready), timeout, every=0.5, done=is_empty):
        raise BallastError(
            f"The Node was not Ready with a fresh heartbeat after {timeout:.0f} s: {problem.rstrip('.')}."
        )


def _problem(since: float, ready: bool) -> str:
    try:
        client, path = own_node()
        status = client.get(path).get("status", {})
        renewed = (client.find(lease_path(path.rpartition("/")[2])) or {}).get("spec", {}).get("renewTime")
    except BallastError as error:
        return f"the kubelet's way to the API fails. {error}"
    condition = _ready_condition(status)
    if not is_from_this_kubelet(status) or max(map(seconds, (renewed, condition.get("lastHeartbeatTime")))) < int(
        since
    ):
        return "the kubelet has not reported since the restart"
    return f"it says {condition.get('message')}" if ready and condition.get("status") != "True" else ""
