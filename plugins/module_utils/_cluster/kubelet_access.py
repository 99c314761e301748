"""The binding that lets API servers fetch logs from kubelets and run commands, as later kubeadm releases make it."""

from __future__ import annotations

from .._api.client import Client, api_path

_GROUP = "rbac.authorization.k8s.io"
_NAME = "kubeadm:apiserver-kubelet-client"
PATH = api_path("apis", _GROUP, "v1", "clusterrolebindings", _NAME)


def allow(client: Client) -> bool:
    binding = {
        "metadata": {"name": _NAME},
        "roleRef": {"apiGroup": _GROUP, "kind": "ClusterRole", "name": "system:kubelet-api-admin"},
        "subjects": [{"apiGroup": _GROUP, "kind": "User", "name": "kube-apiserver-kubelet-client"}],
    }
    return client.update(PATH, lambda found: None if found else binding)
