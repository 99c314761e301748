"""What goes by the clock, such as taking a node for dead. Seeing it would take minutes, so periods are compared."""

from __future__ import annotations

import time
from collections.abc import Mapping

from .._api.client import Client
from .._base import layout
from .._base.trees import Tree, as_list, condition, dig
from .._base.waiting import is_empty, wait_until
from .._cluster import nodes
from .._config.comparison import tree_of
from .._config.meaning import nanoseconds
from .._host import system
from .._kubelet import heartbeat
from . import scratch
from .servers import Running, own_server
from .survey import Survey, refusal

_GRACE_FLAG = "node-monitor-grace-period"
# The shorter of Kubernetes' defaults.
_GRACE, _LEASE_SECONDS, _REPORT_SECONDS = "40s", 40, 300
# For a heartbeat that is late.
_MARGIN = 1.5
_LONGEST_GRACE = 900
# The shortest life of a projected token.
_LONGEST_SYNC = 600
# Long enough for a kubelet or a runtime to restart.
_BLIP_SECONDS = 20
# A live kubelet renews its lease within this time, also after an outage or by a wrong clock.
_RENEWAL_SECONDS = 12


def _seconds(duration: object) -> float:
    return (nanoseconds(str(duration)) or 0) / 1e9


def heartbeat_seconds(kubelet: Tree) -> float:
    """Return the time between two signs of life: a kubelet renews its lease four times in its duration."""
    stated = (_seconds(kubelet.get(f"nodeStatus{kind}Frequency")) for kind in ("Report", "Update"))
    return min(
        (kubelet.get("nodeLeaseDurationSeconds") or _LEASE_SECONDS) / 4, next(filter(None, stated), _REPORT_SECONDS)
    )


def _misjudgement(kubelet: Tree, grace: str) -> str:
    period = heartbeat_seconds(kubelet)
    if _seconds(grace) >= _MARGIN * period:
        return ""
    return f"A kubelet reports every {period:g} s, and {_GRACE_FLAG} is {grace}, so live nodes would be taken for dead"


def is_wronged(node: Tree, lease: Tree | None) -> bool:
    """Say whether a Node was taken for dead before its next heartbeat was overdue.

    A later heartbeat says nothing: after an outage, a kubelet may take a minute to correct its Node.
    """
    silence = condition(node, "Ready", "Unknown")
    if not (silence and lease):
        return False
    waited = heartbeat.seconds(silence.get("lastTransitionTime")) - heartbeat.seconds(lease["spec"].get("renewTime"))
    return 0 < waited < _overdue_after(lease)


def _overdue_after(lease: Tree) -> float:
    return _MARGIN * heartbeat_seconds({"nodeLeaseDurationSeconds": lease["spec"].get("leaseDurationSeconds")})


def _leases(client: Client) -> dict[str, Tree]:
    return {each["metadata"]["name"]: each for each in client.items(heartbeat.lease_path())}


def dead_unnoticed(client: Client) -> list[str]:
    """List the Nodes that no longer report, and still count as Ready."""
    overdue = {
        name: lease
        for name, lease in _leases(client).items()
        if (renewed := lease["spec"].get("renewTime"))
        and time.time() - heartbeat.seconds(renewed) > _overdue_after(lease)
    }
    if not overdue:
        return []
    ready = {each["metadata"]["name"] for each in client.items(nodes.PATH) if nodes.is_ready(each)}

    def unrenewed() -> list[str]:
        return [name for name, lease in _leases(client).items() if name in ready and lease == overdue.get(name)]

    return wait_until(unrenewed, _RENEWAL_SECONDS, every=1, done=is_empty)


def _own_kubelet() -> Tree:
    return tree_of(layout.KUBELET, system.read_text(layout.KUBELET_CONFIG)) or {}


class Reporting(Survey):
    """This kubelet reports often enough for the cluster's controller manager."""

    name = "liveness"
    patience = 0
    stores = False

    def __init__(self, cluster: Tree) -> None:
        super().__init__()
        self._grace = str([_GRACE, *as_list(dig(cluster, "controllerManager", "extraArgs", _GRACE_FLAG))][-1])

    def look(self) -> Mapping[str, str]:
        return {"period": _misjudgement(_own_kubelet(), self._grace)}


class Following(Survey):
    """This kubelet looks at its pods often enough for their volumes to follow a ConfigMap or a Secret."""

    name = "pods"
    patience = 0
    stores = False

    def look(self) -> Mapping[str, str]:
        period = _own_kubelet().get("syncFrequency")
        is_late = _seconds(period) > _LONGEST_SYNC
        return {"period": f"An edited Secret or a renewed token would take {period} to reach a pod" if is_late else ""}


class Judging(Survey):
    """This controller manager waits long enough for a kubelet, and not for ever."""

    name = "liveness"
    patience = 5
    stores = False

    def look(self) -> Mapping[str, str]:
        manager, client = Running(layout.CONTROLLER_MANAGER), own_server()
        grace, evicts = manager.flag(_GRACE_FLAG, _GRACE), float(manager.flag("node-eviction-rate", "1"))
        found = {
            "period": _misjudgement(_own_kubelet(), grace),
            "death": f"A dead node would keep its pods for {grace}" if _seconds(grace) > _LONGEST_GRACE else "",
            "eviction": "" if evicts else "A dead node would keep its pods for ever",
        }
        leases = _leases(client)
        listed = {each["metadata"]["name"]: each for each in client.items(nodes.PATH)}
        wronged = [name for name, node in listed.items() if is_wronged(node, leases.get(name))]
        return {**found, "nodes": f"{wronged[0]} reports, but is taken for dead" if wronged else ""}


class Tolerating(Survey):
    """A new pod outlasts a node that is not Ready for a moment."""

    name = "liveness"
    patience = 5
    stores = False

    def look(self) -> Mapping[str, str]:
        name, admitted = scratch.new_name(), []
        pod = {"metadata": scratch.metadata(name), "spec": {**scratch.pod_spec("pause", name), "tolerations": []}}
        path = scratch.collection("pods")
        if refusal("", lambda: admitted.append(own_server().request("POST", path, pod, query={"dryRun": "All"}))):
            return {}
        stays = {each.get("key"): each.get("tolerationSeconds") for each in admitted[0]["spec"].get("tolerations", [])}
        return {
            state: ""
            if (seconds := stays.get(f"node.kubernetes.io/{state}", 0)) is None or seconds >= _BLIP_SECONDS
            else f"A new pod would be evicted {seconds} s after its node is {state}"
            for state in ("not-ready", "unreachable")
        }
