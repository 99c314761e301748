"""The webhooks that could stop an upgrade. Only configurations are read: none is called."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .._api.client import Client, api_path, namespaced_path
from .._base.trees import Tree, dig
from .._schema.upgrade import ClosedWebhook
from .selectors import selects

_ANY_NAMESPACE, _NO_NAMESPACE, _SYSTEM = "*", "", "kube-system"


class _Write(NamedTuple):
    group: str
    resource: str
    namespace: str
    operations: tuple[str, ...] = ("CREATE", "UPDATE")


_NEW_PODS = _Write("", "pods", _ANY_NAMESPACE, ("CREATE",))
# What drains, the kubelets, the lock and `kubeadm upgrade apply` must be able to do.
_WRITES = (
    _NEW_PODS,
    _Write("", "pods", _ANY_NAMESPACE, ("DELETE",)),
    *(_Write("", f"pods/{part}", _ANY_NAMESPACE, ("CREATE",)) for part in ("eviction", "binding")),
    _Write("", "pods/status", _ANY_NAMESPACE, ("UPDATE",)),
    *(_Write("", name, _NO_NAMESPACE, ("UPDATE",)) for name in ("nodes", "nodes/status")),
    *(_Write("", name, _SYSTEM) for name in ("configmaps", "serviceaccounts", "services")),
    _Write("", "configmaps", "kube-public"),
    *(_Write("apps", name, _SYSTEM) for name in ("deployments", "daemonsets")),
    *(_Write("coordination.k8s.io", "leases", each) for each in (_SYSTEM, "kube-node-lease")),
    *(_Write("rbac.authorization.k8s.io", name, _SYSTEM) for name in ("roles", "rolebindings")),
    *(_Write("rbac.authorization.k8s.io", name, _NO_NAMESPACE) for name in ("clusterroles", "clusterrolebindings")),
)


def find(client: Client) -> list[ClosedWebhook]:
    closed = [
        (each["metadata"]["name"], hook)
        for kind in ("mutating", "validating")
        for each in client.items(api_path("apis", "admissionregistration.k8s.io", "v1", f"{kind}webhookconfigurations"))
        for hook in each.get("webhooks") or []
        if hook.get("failurePolicy") != "Ignore"
    ]
    if not closed:
        return []
    listed = (each["metadata"] for each in client.items(api_path("api", "v1", "namespaces")))
    namespaces = {each["name"]: each.get("labels") or {} for each in listed}
    found = []
    for configuration, hook in closed:
        if resources := sorted({write.resource for write in _WRITES if _covers(hook, write, namespaces)}):
            service = hook["clientConfig"].get("service")
            is_circular = bool(service) and _covers(
                hook, _NEW_PODS._replace(namespace=service["namespace"]), namespaces
            )
            nodes = _nodes_of(client, service["namespace"], service["name"]) if service else None
            found.append(ClosedWebhook(hook["name"], configuration, resources, nodes, is_circular))
    return found


def _covers(hook: Tree, write: _Write, namespaces: Mapping[str, Mapping[str, str]]) -> bool:
    """Say whether it may be called. An object selector or a match condition is taken to match."""
    return any(_matches(rule, write) for rule in hook.get("rules") or []) and (
        write.namespace == _NO_NAMESPACE
        or any(
            selects(hook.get("namespaceSelector") or {}, labels)
            for name, labels in namespaces.items()
            if write.namespace in (name, _ANY_NAMESPACE)
        )
    )


def _matches(rule: Tree, write: _Write) -> bool:
    resource, _slash, part = write.resource.partition("/")
    return (
        bool({"*", write.group} & {*rule["apiGroups"]})
        and bool({"*", *write.operations} & {*rule["operations"]})
        and rule.get("scope", "*") in ("*", "Namespaced" if write.namespace else "Cluster")
        and any(
            name in ("*", resource) and sub in ("*", part)
            for name, _divider, sub in (each.partition("/") for each in rule["resources"])
        )
    )


def _nodes_of(client: Client, namespace: str, name: str) -> list[str] | None:
    if dig(client.find(namespaced_path(namespace, "services", name)), "spec", "type") == "ExternalName":
        return None
    path = namespaced_path(namespace, "endpointslices", group="discovery.k8s.io")
    ready = [
        each
        for found in client.items(path)
        if dig(found, "metadata", "labels", "kubernetes.io/service-name") == name
        for each in found.get("endpoints") or []
        if dig(each, "conditions", "ready") is not False
    ]
    if not all(each.get("nodeName") for each in ready):
        return None
    # A pod has one endpoint for each address family.
    return sorted({dig(each, "targetRef", "name") or each["addresses"][0]: each["nodeName"] for each in ready}.values())
