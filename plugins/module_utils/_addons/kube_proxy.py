"""Changing kube-proxy's configuration: one node proves it, and a failure is undone."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from .._api.client import Client, namespaced_path
from .._api.config_maps import document_of
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.waiting import attempts
from .._cluster import nodes
from .._config.components import kube_proxy_meaning
from .._config.documents import dump_yaml
from .._config.meaning import same_value
from .._config.merge import merge_patch
from .._host import installed, system
from .._host.jobs import Progress
from .._proofs.applications import Workloads
from .._proofs.logins import Aggregation
from .._proofs.proof import Proof, Proving, Stance
from .._proofs.servers import own_server
from .._proofs.services import NodePorts, ProbeService, Services
from . import webhooks
from .builtin import Undone
from .builtin_objects import PREVIOUS_CONFIG, PROXY_CONFIG_MAP, PROXY_KEY, WORKLOADS

_PODS = namespaced_path("kube-system", "pods")
# The proofs that held with the last good configuration.
_PROOFS = "ballast.kubeadm/proofs"
_STEADY_SECONDS = 3


def configure(
    client: Client, patch: Tree, waived: Collection[str], progress: Progress, checks: Sequence[Proof] = ()
) -> dict[str, Any]:
    found = client.find(PROXY_CONFIG_MAP)
    noted = (found or {}).get("metadata", {}).get("annotations", {})
    if found is None or (PREVIOUS_CONFIG not in noted and not _patched(deepcopy(found), patch)):
        return {"changed": False}
    # From here on, a run that is killed leaves the next one the way back and a reason to come.
    previous = noted.get(PREVIOUS_CONFIG, found["data"][PROXY_KEY])
    _annotate(client, {PREVIOUS_CONFIG: previous})

    own = installed.identity().name
    live = {node.name: node.addresses for node in map(nodes.summary, client.items(nodes.PATH)) if not node.silent}
    service = ProbeService(client)
    ports = NodePorts(service, {name: addresses[0] for name, addresses in live.items() if addresses})
    # Its ConfigMap may outlive a kube-proxy that the CNI has replaced.
    theirs = [Aggregation(), webhooks.Answering(own_server), Workloads(lambda: client)]
    proofs = [Services(service), ports, *theirs, *checks] if client.find(WORKLOADS["kube-proxy"]) else []
    proving = Proving(proofs, waived, progress, Stance.URGENT if PREVIOUS_CONFIG in noted else Stance.MENDING)
    try:
        held = proving.record(noted.get(_PROOFS, "").split(","))
    except BallastError as error:
        with suppress(BallastError):  # the reason matters more, and the next run finishes
            _finish(client)
        raise Undone(str(error)) from None
    _annotate(client, {_PROOFS: ",".join(held)})
    client.update(PROXY_CONFIG_MAP, lambda current: current and _patched(current, patch))

    # This node proves the change; the rest follow a tenth at a time. Rules stay in place during a restart.
    order, size = sorted(live, key=lambda name: name != own), max(len(live) // 10, 5)
    touched: list[str] = []
    try:
        for batch in [order[:1], *(order[start : start + size] for start in range(1, len(order), size))]:
            touched += batch
            _restart_on(client, batch, progress)
            ports.restarted = batch
            proving.require(proofs)
    except BallastError as error:
        try:
            client.merge_patch(PROXY_CONFIG_MAP, {"data": {PROXY_KEY: previous}})
            _restart_on(client, order if PREVIOUS_CONFIG in noted else touched, progress)
            doubt = proving.after_undo()
            proving.tidy()
            _finish(client)
        except BallastError as second:
            raise BallastError(f"{error}\nThe undo failed too: {second}\nThe next run tries again.") from None
        advice = doubt or "Correct the inventory and run again."
        raise Undone(f"{error}\nThe change was undone. {advice}", rolled_back=True) from None
    proving.conclude()
    _finish(client)
    return {"changed": True, "unproved": proving.warnings}


def _patched(config_map: Tree, patch: Tree) -> Tree | None:
    """Patch the ConfigMap in place and return it, or None if the patch means no change."""
    before = document_of(config_map, PROXY_KEY)
    after = merge_patch(before, patch)
    config_map["data"][PROXY_KEY] = dump_yaml(after)
    return None if same_value(kube_proxy_meaning(before), kube_proxy_meaning(after)) else config_map


def _annotate(client: Client, annotations: dict[str, str | None]) -> None:
    client.merge_patch(PROXY_CONFIG_MAP, {"metadata": {"annotations": annotations}})


def _finish(client: Client) -> None:
    _annotate(client, {PREVIOUS_CONFIG: None, _PROOFS: None})


def _restart_on(client: Client, names: Sequence[str], progress: Progress) -> None:
    """Restart kube-proxy on these nodes. It has no readiness probe, so a pod must stay up for a moment."""

    def pods() -> list[Tree]:
        return [
            pod
            for pod in client.items(_PODS, labelSelector="k8s-app=kube-proxy")
            if pod["spec"].get("nodeName") in names
        ]

    progress(f"restarting kube-proxy on {', '.join(names)}")
    old = [pod["metadata"]["name"] for pod in pods()]
    for name in old:
        client.delete(f"{_PODS}/{name}")
    up_since = None
    for _elapsed in attempts(180, first=0.5):
        new = [pod for pod in pods() if pod["metadata"]["name"] not in old]
        for pod in new:
            statuses = pod.get("status", {}).get("containerStatuses", [])
            if any(status["restartCount"] or "terminated" in status["state"] for status in statuses):
                log = client.text(f"{_PODS}/{pod['metadata']['name']}/log?tailLines=200")
                raise BallastError(
                    f"kube-proxy exits on {pod['spec']['nodeName']}. It says:\n{system.complaints(log, 4)}"
                )
        if len(new) >= len(old) and all(map(nodes.is_ready, new)):
            up_since = up_since or time.monotonic()
            if time.monotonic() - up_since >= _STEADY_SECONDS:
                return
    raise BallastError(f"kube-proxy did not come back on {', '.join(names)} within 180 s. Look at its pods there.")
