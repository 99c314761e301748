"""Ordinary pods on chosen nodes, and Services for some of them, between which the pod network is tried."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from .._api import cluster_config
from .._api.client import Client, api_path
from .._base.errors import BallastError
from .._base.layout import PROOF_LABEL
from .._base.text import listing
from .._base.trees import Tree, dig
from .._base.waiting import wait_until
from .._config.cluster import to_neutral
from .._host import installed, system
from .._kubeadm.render import Recipe, Renderer
from .._runtime import images
from . import scratch
from .proof import Inapplicable

# Nothing listens there.
PORT = 9
_MARK = "network"
_SELECTOR = f"{PROOF_LABEL}={_MARK}"
_NAME_LABEL = "ballast.kubeadm/probe"
_TARGET = "ballast.kubeadm/target"
_PODS, _SERVICES = scratch.collection("pods"), scratch.collection("services")
_POLICIES = scratch.collection("networkpolicies", "networking.k8s.io")


@dataclass(frozen=True)
class Target:
    """A pod that others try to reach."""

    node: str
    addresses: list[str]
    service: str
    service_address: str
    # The ways that fail between older nodes too, and so say nothing of a new one.
    excused: list[str] = field(default_factory=list)


def _metadata(name: str) -> Tree:
    return scratch.metadata(name, **{PROOF_LABEL: _MARK, _NAME_LABEL: name})


def place(client: Client, nodes: Collection[str], targets: Collection[str], patience: float) -> list[Target]:
    """Start a pod on each node, and return the targets among them. A node with no room for one is left out."""
    remove(client)
    image = images.pause_at_hand(Renderer(Recipe(to_neutral(cluster_config.read(client))), installed.identity()))
    # So that a policy which denies by default is not taken for a broken network.
    allowed = {"podSelector": {"matchLabels": {PROOF_LABEL: _MARK}}, "ingress": [{}], "egress": [{}]}
    client.create(_POLICIES, {"metadata": _metadata(scratch.new_name()), "spec": allowed})
    names, services = {node: scratch.new_name() for node in nodes}, {}
    for node, name in names.items():
        if node in targets:
            spec = {"selector": {_NAME_LABEL: name}, "ports": [{"port": PORT}]}
            services[node] = client.create(_SERVICES, {"metadata": _metadata(name), "spec": spec})["spec"]["clusterIP"]
        pod = {**scratch.pod_spec(image, _MARK, pulls=True), "nodeName": node, "restartPolicy": "Never"}
        client.create(_PODS, {"metadata": _metadata(name), "spec": pod})
    running = _await_pods(client, names.values(), patience)
    return [
        Target(node, [each["ip"] for each in running[node]["status"]["podIPs"]], names[node], address)
        for node, address in services.items()
        if node in running
    ]


def _await_pods(client: Client, names: Collection[str], patience: float) -> dict[str, Tree]:
    def look() -> list[Tree]:
        return [pod for pod in client.items(_PODS, labelSelector=_SELECTOR) if pod["metadata"]["name"] in names]

    def waiting(pods: Sequence[Tree]) -> list[Tree]:
        return [pod for pod in pods if dig(pod, "status", "phase") == "Pending"]

    pods = wait_until(look, patience, every=0.5, done=lambda found: not waiting(found))
    if stuck := waiting(pods):
        selector = f"involvedObject.uid={stuck[0]['metadata']['uid']},type=Warning"
        events = list(client.items(scratch.collection("events"), fieldSelector=selector))
        said = events[-1]["message"] if events else "nothing"
        if "pull" in said.lower():
            raise Inapplicable(f"{stuck[0]['spec']['nodeName']} cannot get this node's pause image: {said}")
        places = listing(pod["spec"]["nodeName"] for pod in stuck)
        raise BallastError(f"No new pod starts on {places} within {patience:.0f} s. The kubelet says: {said}")
    return {pod["spec"]["nodeName"]: pod for pod in pods if pod["status"]["phase"] == "Running"}


def publish(client: Client, targets: Sequence[Target]) -> None:
    """Describe each target on its Service, which any kubelet may read."""
    for target in targets:
        note = {"metadata": {"annotations": {_TARGET: json.dumps(asdict(target))}}}
        client.merge_patch(_SERVICES + api_path(target.service), note)


def published(client: Client) -> list[Target]:
    notes = (dig(each, "metadata", "annotations", _TARGET) for each in client.items(_SERVICES, labelSelector=_SELECTOR))
    return [Target(**json.loads(note)) for note in notes if note]


def own_pid() -> int:
    """Find the newest such pod on this host. 0 if there is none, or if its runtime hides its processes."""
    found = scratch.processes_of(_MARK, system.list_dir("/proc"))
    with suppress(OSError, ValueError):  # none, or one that has just ended
        return max(found, key=system.started_at)
    return 0


def remove(client: Client) -> None:
    scratch.sweep(client, _SERVICES, _PODS, _POLICIES, selector=_SELECTOR)
