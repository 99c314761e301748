"""The controller manager still runs its controllers, and the scheduler still keeps pods from where they must not go."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial

from .._api.client import Client, api_path
from .._base import layout
from .._base.layout import PROOF_LABEL
from .._base.trees import Tree, condition
from .._cluster import nodes
from .._host import probes
from . import scratch
from .servers import Running, own_server
from .survey import Survey, refusal

_PODS = scratch.collection("pods")
# These have no work in a kubeadm cluster: one is a hint for old kubelets, and the others are a cloud's.
_IDLE = re.compile(r"ttl(-controller)?|(cloud-node-lifecycle|node-route|route|service|service-lb)(-controller)?")


class Controllers(Survey):
    """Only the leader lists its controllers, so this says nothing on a node that did not lead before."""

    name = "controllers"
    patience = 15
    stores = False
    # After an undo, another node may lead.
    recovers = False

    def __init__(self, leads_again: Callable[[], bool]) -> None:
        super().__init__()
        self._leads_again = leads_again

    def require(self, patience: float) -> None:
        if self._leads_again():
            super().require(patience)

    def look(self) -> Mapping[str, str]:
        manager = Running(layout.CONTROLLER_MANAGER)
        address = manager.flag("bind-address", "0.0.0.0")
        place = layout.host_port(
            {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), int(manager.flag("secure-port", "10257"))
        )
        names = re.findall(r"^\[\+\](\S+) ok", probes.page(f"https://{place}/healthz?verbose"), re.MULTILINE)
        return {name: "" for name in names if not _IDLE.fullmatch(name) and name != "leaderElection"}

    def loss_of(self, key: str) -> str:
        return f"The controller manager no longer runs {key}"


class OneLeader(Survey):
    name = "controllers"
    stores = False

    def __init__(self, components: Collection[str]) -> None:
        super().__init__()
        self._components = components

    def look(self) -> Mapping[str, str]:
        return {
            name: f"{name} holds no election, so it works against those on the other nodes"
            if Running(name).flag("leader-elect").lower() in ("false", "f", "0")
            else ""
            for name in self._components
        }


class Restraint(Survey):
    """A pod that no node may take stays pending."""

    name = "workload"
    settles = 10
    recovers = False

    def __init__(self, image: Callable[[], str], is_due: Callable[[], bool]) -> None:
        super().__init__()
        self._image, self._is_due = image, is_due
        # By what they ask for.
        self._pods: dict[str, str] = {}

    def look(self) -> Mapping[str, str]:
        if self.is_recording and not self._is_due():
            return {}
        client, found = own_server(), {}
        for what, fields in self._wishes(client).items():
            if what not in self._pods and refusal("", partial(self._create, client, what, fields)):
                continue  # a policy's, which proof admission judges
            pod = client.get(_PODS + api_path(self._pods[what]))
            if node := pod["spec"].get("nodeName"):
                found[what] = f"The scheduler gives {node} a pod in spite of {what}"
            else:
                found[what] = "" if condition(pod, "PodScheduled", "False") else "The scheduler passes a pod over"
        return found

    def _wishes(self, client: Client) -> dict[str, Tree]:
        container = scratch.pod_spec(self._image(), "")["containers"][0]
        wishes: dict[str, Tree] = {
            "its node selector": {"nodeSelector": {PROOF_LABEL: "nowhere"}},
            "its requests": {"containers": [{**container, "resources": {"requests": {"memory": "1Pi"}}}]},
        }
        role = "node-role.kubernetes.io/control-plane"
        for node in client.items(nodes.PATH, labelSelector=role):
            if any(each["key"] == role and each["effect"] == "NoSchedule" for each in node["spec"].get("taints", [])):
                only = {"kubernetes.io/hostname": node["metadata"]["labels"]["kubernetes.io/hostname"]}
                wishes["a taint"] = {"nodeSelector": only, "tolerations": []}
        return wishes

    def _create(self, client: Client, what: str, fields: Tree) -> None:
        name = scratch.new_name()
        client.create(
            _PODS, {"metadata": scratch.metadata(name), "spec": {**scratch.pod_spec(self._image(), name), **fields}}
        )
        self._pods[what] = name

    def tidy(self) -> None:
        names, self._pods = self._pods.values(), {}
        for name in names:
            own_server().delete(_PODS + api_path(name))
