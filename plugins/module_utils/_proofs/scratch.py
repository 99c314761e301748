"""The objects that proofs make for a moment. One label finds them all, after a kill too."""

from __future__ import annotations

import os

from .._api.client import Client, api_path, namespaced_path
from .._base.layout import PROOF_LABEL
from .._base.trees import Tree

NAMESPACE = "kube-system"

PREFIX = "ballast-proof"


def collection(plural: str, group: str = "") -> str:
    return namespaced_path(NAMESPACE, plural, group=group)


def new_name() -> str:
    return f"{PREFIX}-{os.urandom(4).hex()}"


def metadata(name: str, **labels: str) -> Tree:
    return {"name": name, "namespace": NAMESPACE, "labels": {PROOF_LABEL: name, **labels}}


def sweep(client: Client, *paths: str) -> None:
    for path in paths:
        for item in client.items(path, labelSelector=PROOF_LABEL):
            client.delete(path + api_path(item["metadata"]["name"]))


def pod_spec(image: str, name: str) -> Tree:
    """Build a pod that pulls nothing, reserves nothing, runs on any node and passes Pod Security's `restricted`."""
    limits = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    container = {"name": "pause", "image": image, "imagePullPolicy": "Never", "securityContext": limits}
    return {
        "containers": [{**container, "env": [{"name": "BALLAST_PROOF", "value": name}]}],
        "securityContext": {"runAsNonRoot": True, "runAsUser": 65535, "seccompProfile": {"type": "RuntimeDefault"}},
        "tolerations": [{"operator": "Exists"}],
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "terminationGracePeriodSeconds": 0,
    }
