"""What else a change of some objects reaches: the pods that read them, and the pod network."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from .._base import layout
from .._base.trees import dig
from .comparison import Comparison
from .manifests import Object, key_of

_REFERENCES = {
    **dict.fromkeys(("configMap", "configMapRef", "configMapKeyRef"), "ConfigMap"),
    **dict.fromkeys(("secret", "secretRef", "secretKeyRef"), "Secret"),
}


def settings_of(workload: Object) -> set[str]:
    """Return the keys of the ConfigMaps and Secrets that its pods read."""
    namespace = workload["metadata"].get("namespace") or "default"

    def walk(value: Any) -> Iterator[str]:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if key in _REFERENCES and isinstance(inner, dict):
                yield f"/{_REFERENCES[key]}/{namespace}/{inner.get('name') or inner.get('secretName')}"
            elif isinstance(inner, (dict, list)):
                yield from walk(inner)

    return set(walk(dig(workload, "spec", "template") or {}))


def is_network_agent(item: Object | None) -> bool:
    if not item or item["kind"] != "DaemonSet":
        return False
    pod = dig(item, "spec", "template", "spec") or {}
    paths = [str(dig(each, "hostPath", "path")).rstrip("/") for each in pod.get("volumes") or []]
    return bool(pod.get("hostNetwork")) or layout.CNI_CONFIG_DIR in paths


def touches_network(found: Comparison, units: Collection[str], objects: Collection[Object]) -> bool:
    """Say whether a change of these entries, and of these objects, may be one of the pod network."""
    if any(each.chart.is_network and each.unit in units for each in found.releases.values()):
        return True
    keys = set(map(key_of, objects))
    for key, claim in found.claims.items():
        agents = filter(is_network_agent, (claim.item, found.live.get(key)))
        if any(agent and (claim.unit in units or keys & settings_of(agent)) for agent in agents):
            return True
    return any(map(is_network_agent, objects))
