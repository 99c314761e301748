"""ConfigMap kube-system/ballast-routes, which every node of a routed pod network watches."""

from __future__ import annotations

import json
from collections.abc import Collection
from contextlib import suppress

from .._api.client import Client, Conflict, config_map_path, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.waiting import attempts
from .._cluster import nodes
from .routing import routing_table

_NAME = "ballast-routes"
_RBAC = "rbac.authorization.k8s.io"
_ACCESS: dict[str, Tree] = {
    "roles": {
        "kind": "Role",
        "rules": [
            {"apiGroups": [""], "resources": ["configmaps"], "resourceNames": [_NAME], "verbs": ["list", "watch"]}
        ],
    },
    "rolebindings": {
        "kind": "RoleBinding",
        "roleRef": {"apiGroup": _RBAC, "kind": "Role", "name": _NAME},
        "subjects": [{"apiGroup": _RBAC, "kind": "Group", "name": "system:nodes"}],
    },
}


def read(client: Client) -> Tree | None:
    found = client.find(config_map_path(_NAME))
    try:
        return found and json.loads(found.get("data", {}).get("table", "null"))
    except ValueError:
        raise BallastError(
            f"ConfigMap kube-system/{_NAME} is damaged. Delete it: a run with kubeadm_pod_network set to routed "
            "publishes the routes again."
        ) from None


def data_of(table: Tree) -> dict[str, str]:
    return {"table": json.dumps(table, sort_keys=True)}


def publish(client: Client, pod_subnet: str, newcomers: Collection[str]) -> bool:
    for _elapsed in attempts(90, first=0.5):
        summaries = [nodes.summary(node) for node in client.items(nodes.PATH)]
        unserved = [node.name for node in summaries if node.name in newcomers and not node.pod_subnets]
        if not unserved:
            break
    else:
        raise BallastError(
            f"No pod subnet was given to {', '.join(unserved)}. Check that {pod_subnet} has room for another node, "
            "and that a controller manager runs."
        )
    for plural, fields in _ACCESS.items():
        body = {"apiVersion": f"{_RBAC}/v1", "metadata": {"name": _NAME}, **fields}
        with suppress(Conflict):
            client.create(namespaced_path("kube-system", plural, group=_RBAC), body)

    def change(found: Tree | None) -> Tree | None:
        # Listed after the ConfigMap was read, so that of two writers the later has the later Nodes.
        data = data_of(routing_table(map(nodes.summary, client.items(nodes.PATH)), pod_subnet))
        found = found or {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": _NAME}}
        return None if found.get("data") == data else {**found, "data": data}

    return client.update(config_map_path(_NAME), change)
