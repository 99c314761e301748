"""What the cluster shows of whether a trial is safe, and of what going back from one disturbs."""

from __future__ import annotations

import re

from .._api.client import Client, api_path
from .._base.trees import dig

_APPS = ("apis", "apps", "v1")


def gate_stages(client: Client) -> dict[str, str]:
    """Map the API server's feature gates to their stages, such as ALPHA. That of a stable one is empty."""
    rows = re.findall(r"^kubernetes_feature_enabled\{(.*)\}", client.text("/metrics"), re.MULTILINE)
    labels = (dict(re.findall(r'(\w+)="([^"]*)"', row)) for row in rows)
    return {each["name"]: each.get("stage", "") for each in labels}


def rewritten_stateful_sets(client: Client) -> list[str]:
    """Name the StatefulSets whose pods 1.33 would restart: 1.34 leaves an empty time out of a revision's template."""
    found = []
    for each in client.items(api_path(*_APPS, "statefulsets")):
        namespace, revision = each["metadata"]["namespace"], dig(each, "status", "updateRevision")
        if revision and dig(each, "spec", "replicas") and dig(each, "spec", "updateStrategy", "type") != "OnDelete":
            stored = client.find(api_path(*_APPS, "namespaces", namespace, "controllerrevisions", revision))
            if "creationTimestamp" not in (dig(stored, "data", "spec", "template", "metadata") or {}):
                found.append(f"{namespace}/{each['metadata']['name']}")
    return found
