"""The objects that proofs make for a moment. One label finds them all, after a kill too."""

from __future__ import annotations

import os
from collections.abc import Iterable

from .._api.client import Client, api_path, namespaced_path
from .._base.layout import PROOF_LABEL
from .._base.trees import Tree
from .._host import system

NAMESPACE = "kube-system"

PREFIX = "ballast-proof"


def collection(plural: str, group: str = "") -> str:
    return namespaced_path(NAMESPACE, plural, group=group)


def new_name() -> str:
    return f"{PREFIX}-{os.urandom(4).hex()}"


def metadata(name: str, **labels: str) -> Tree:
    return {"name": name, "namespace": NAMESPACE, "labels": {PROOF_LABEL: name, **labels}}


def sweep(client: Client, *paths: str, selector: str = PROOF_LABEL) -> None:
    for path in paths:
        for item in client.items(path, labelSelector=selector):
            client.delete(path + api_path(item["metadata"]["name"]))


def pod_spec(image: str, name: str, *, pulls: bool = False) -> Tree:
    """Build a pod that reserves nothing, runs on any node and passes Pod Security's `restricted`."""
    limits = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    policy = "IfNotPresent" if pulls else "Never"
    container = {"name": "pause", "image": image, "imagePullPolicy": policy, "securityContext": limits}
    return {
        "containers": [{**container, "env": [{"name": "BALLAST_PROOF", "value": name}]}],
        "securityContext": {"runAsNonRoot": True, "runAsUser": 65535, "seccompProfile": {"type": "RuntimeDefault"}},
        "tolerations": [{"operator": "Exists"}],
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "terminationGracePeriodSeconds": 0,
    }


def processes_of(name: str, among: Iterable[str]) -> list[int]:
    """Find a proof's pod among these entries of /proc."""
    mark = f"BALLAST_PROOF={name}".encode()
    return [int(pid) for pid in among if pid.isdigit() and mark in _environment_of(pid).split(b"\0")]


def _environment_of(pid: str) -> bytes:
    try:
        return system.read_bytes(f"/proc/{pid}/environ") or b""
    except PermissionError:  # a process that is just ending
        return b""
