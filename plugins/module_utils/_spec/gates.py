"""kubeadm's own feature gates across versions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._common.versions import Version, rules_for

KUBELET_CONFIG_GATE = "UnversionedKubeletConfigMap"


def obsolete_gates(cluster: Mapping[str, Any], version: Version) -> list[str]:
    """The gates that this version's kubeadm would reject."""
    rules = rules_for(version)
    gates = cluster.get("featureGates") or {}
    return [
        name
        for name, on in gates.items()
        if name in rules.removed_gates or (on is False and name in rules.locked_gates)
    ]
