"""The configuration documents that kubeadm reads, in the API version that a given kubeadm speaks."""

from __future__ import annotations

from typing import Any

from .._base.trees import Tree, as_list
from .._base.versions import Version, rules_for
from .cluster import drop_inexpressible, from_neutral
from .identity import Identity


def node_document(
    kind: str, kubeadm: Version, node: Identity, patch_dir: str, registration: Tree | None = None, **fields: Any
) -> Tree:
    """Build an InitConfiguration or a JoinConfiguration. `registration` holds `kubeletExtraArgs` as a map."""
    api = rules_for(kubeadm).config_api
    registration = {"name": node.name, "criSocket": node.cri_socket, **(registration or {})}
    if api == "v1beta4" and "kubeletExtraArgs" in registration:
        registration["kubeletExtraArgs"] = [
            {"name": name, "value": value}
            for name, values in registration["kubeletExtraArgs"].items()
            for value in as_list(values)
        ]
    document = {"apiVersion": f"kubeadm.k8s.io/{api}", "kind": kind, "nodeRegistration": registration, **fields}
    if kind == "InitConfiguration":
        document["localAPIEndpoint"] = local_endpoint(node)
    if patch_dir:
        document["patches"] = {"directory": patch_dir}
    return document


def local_endpoint(node: Identity) -> Tree:
    return {"advertiseAddress": node.address, "bindPort": node.port}


def cluster_document(neutral: Tree, kubeadm: Version) -> Tree:
    rules = rules_for(kubeadm)
    # kubeadm tolerates a removed gate in the stored configuration, but not in a file.
    gates = {name: on for name, on in (neutral.get("featureGates") or {}).items() if name not in rules.removed_gates}
    return from_neutral(drop_inexpressible({**neutral, "featureGates": gates}, rules.config_api), rules.config_api)


def kubelet_document(config: Tree) -> Tree:
    return {**config, "apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration"}


def kube_proxy_document(config: Tree) -> Tree:
    return {**config, "apiVersion": "kubeproxy.config.k8s.io/v1alpha1", "kind": "KubeProxyConfiguration"}
