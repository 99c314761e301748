"""Find the leading controller manager or scheduler."""

from __future__ import annotations

from .._api.client import Client, namespaced_path
from .._base.trees import dig
from .._host import installed


def lease_path(component: str) -> str:
    namespace = installed.flag(component, "leader-elect-resource-namespace", "kube-system")
    name = installed.flag(component, "leader-elect-resource-name", component)
    return namespaced_path(namespace, "leases", name, group="coordination.k8s.io")


def of(client: Client, component: str) -> str:
    """Return the leader's hostname, or an empty string."""
    return str(dig(client.find(lease_path(component)), "spec", "holderIdentity") or "").rpartition("_")[0].lower()
