"""What a version change does to the stored ClusterConfiguration."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._base.versions import Version, rules_for

KUBELET_CONFIG_GATE = "UnversionedKubeletConfigMap"
ECDSA_GATE, ECDSA = "PublicKeysECDSA", "ECDSA-P256"


def obsolete_gates(cluster: Mapping[str, Any], version: Version) -> list[str]:
    """List the gates that this version's kubeadm would reject."""
    rules = rules_for(version)
    gates = cluster.get("featureGates") or {}
    return [
        name
        for name, on in gates.items()
        if name in rules.removed_gates or (on is False and name in rules.locked_gates)
    ]


def migration_patch(stored: Mapping[str, Any], version: Version) -> dict[str, Any]:
    """Build the patch for a new version. Like kubeadm, it moves a cluster from the old default registry to the new."""
    patch: dict[str, Any] = {"featureGates": dict.fromkeys(obsolete_gates(stored, version))}
    if ECDSA_GATE in patch["featureGates"] and stored["featureGates"][ECDSA_GATE]:
        patch["encryptionAlgorithm"] = ECDSA  # or renewed keys would be RSA
    old, new = rules_for(Version.parse(stored["kubernetesVersion"])).registry, rules_for(version).registry
    return {**patch, "imageRepository": new} if stored.get("imageRepository") == old != new else patch
