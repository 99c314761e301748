"""Whether the cluster has what a proof would ask. Each function raises Inapplicable if it surely has not."""

from __future__ import annotations

import os
from contextlib import suppress

from .._api.client import Forbidden, api_path, namespaced_path
from .._base import layout
from .._base.trees import Tree, dig, parse_flags
from .._config.comparison import tree_of
from .._host import probes, system
from .._kubelet import heartbeat, kubelet
from .proof import Inapplicable, Proof

_API_SERVICE = namespaced_path("default", "services", "kubernetes")
_SYSTEM = namespaced_path("kube-system")


def require_open_kubelet() -> None:
    """Require a kubelet that serves logs and /configz."""
    config = tree_of(layout.KUBELET, system.read_text(layout.KUBELET_CONFIG)) or {}
    flags = parse_flags(kubelet.argv(kubelet.known_pid())[1:])

    def setting(flag: str, field: str) -> str:
        return str(flags.get(flag, config.get(field))).lower()

    if "false" in (
        setting("enable-server", "enableServer"),
        setting("enable-debugging-handlers", "enableDebuggingHandlers"),
    ):
        raise Inapplicable("The kubelet is set to serve no logs.")
    asks = setting("rotate-server-certificates", "serverTLSBootstrap") == "true"
    if asks and not os.path.exists(layout.KUBELET_SERVING_CERTIFICATE):
        raise Inapplicable("The kubelet's serving certificate is not approved yet.")


class LogsProof(Proof):
    """A proof about logs, which applies only if the kubelet serves them."""

    name = "logs"
    patience = 30

    def record(self) -> None:
        require_open_kubelet()
        super().record()


def _app(resource: Tree) -> object:
    return dig(resource, "metadata", "labels", "k8s-app")


def require_cluster_dns(resolver: str, *, even_unstarted: bool = False) -> None:
    """Ask with the kubelet's rights. A DNS pod that has an address but is not ready is a fault, and counts."""
    client = heartbeat.own_node()[0]
    services = [
        each
        for each in client.items(f"{_SYSTEM}/services")
        if _app(each) == "kube-dns" or each["spec"].get("clusterIP") in resolver.split()
    ]
    if not services:
        raise Inapplicable("The cluster has no DNS Service.")
    with suppress(Forbidden):  # a kubelet that may not read them has learnt of no excuse
        found = [client.find(f"{_SYSTEM}/endpoints" + api_path(each["metadata"]["name"])) for each in services]
        if not even_unstarted and not any(dig(each, "subsets") for each in found):
            raise Inapplicable("No DNS pod has started yet.")


def require_service_proxy() -> None:
    if not any(_app(pod) == "kube-proxy" for pod in heartbeat.own_pods()):
        api = heartbeat.own_node()[0].get(_API_SERVICE)["spec"]
        if not any(probes.connects(api["clusterIP"], api["ports"][0]["port"]) for _try in range(3)):
            raise Inapplicable("The node has no kube-proxy, and nothing else makes Services answer.")
