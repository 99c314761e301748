"""Name and read the objects of kubeadm's own add-ons, CoreDNS and kube-proxy."""

from __future__ import annotations

from .._api.client import Client, config_map_path, namespaced_path
from .._schema.cluster import KubeProxy

_APPS = namespaced_path("kube-system", group="apps")
WORKLOADS = {"kube-proxy": f"{_APPS}/daemonsets/kube-proxy", "coredns": f"{_APPS}/deployments/coredns"}
# The names of the objects that kubeadm writes again with them.
NAMES = ("coredns", "kube-dns", "system:coredns", "kube-proxy", "kubeadm:node-proxier")
COREFILE = "/ConfigMap/kube-system/coredns"
PROXY_CONFIG_MAP, PROXY_KEY = config_map_path("kube-proxy"), "config.conf"
# Holds kube-proxy's last good configuration for as long as its pods are being restarted.
PREVIOUS_CONFIG = "ballast.kubeadm/previous-config"


def present(client: Client) -> list[str]:
    return [name for name, path in WORKLOADS.items() if client.find(path)]


def kube_proxy_config(client: Client) -> KubeProxy | None:
    found = client.find(PROXY_CONFIG_MAP)
    if not found:
        return None
    return KubeProxy(
        config=found.get("data", {}).get(PROXY_KEY, ""),
        restart_owed=PREVIOUS_CONFIG in found["metadata"].get("annotations", {}),
    )
