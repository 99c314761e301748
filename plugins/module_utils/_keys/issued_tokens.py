"""Which key signed the service account tokens that pods and Secrets hold. No token leaves the node."""

from __future__ import annotations

import base64
import json
import math
import os
import re
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from glob import glob
from typing import Any

from .._api.client import Client, NotFound, api_path, namespaced_path
from .._base import layout
from .._base.trees import Tree, dig
from .._host import system
from .._pki.keyrings import FINGERPRINT_DIGITS

_LONGEST_BYTES = 16 * 1024


def _decoded(part: str) -> bytes:
    return base64.urlsafe_b64decode(part + "==")


def _opened(token: bytes) -> tuple[str, Any] | None:
    """Return a token's claims after its signer's fingerprint, which the oldest lack. None if it is no token."""
    try:
        header, claims, _signature = token.decode().split(".")
        signer = _decoded(json.loads(_decoded(header)).get("kid", "")).hex()[:FINGERPRINT_DIGITS]
        return signer, json.loads(_decoded(claims))
    except (AttributeError, TypeError, ValueError):
        return None


def is_file(holder: str) -> bool:
    return holder.startswith("/")


def _of_cni() -> dict[str, set[str]]:
    """List the CNI's kubeconfigs by their tokens' signer. Calico writes one, and renews it only after hours."""
    found: dict[str, set[str]] = {}
    for path in system.files_under(layout.CNI_CONFIG_DIR):
        tokens = re.findall(rb"\btoken\W+([\w.-]+)", system.read_bytes(path) or b"")
        for signer, claims in filter(None, map(_opened, tokens)):
            if (dig(claims, "exp") or math.inf) > time.time():
                found.setdefault(signer, set()).add(path)
    return found


def restart_cni(client: Client, pods: Iterable[Tree]) -> None:
    """Delete the DaemonSets' pods that write the CNI's configuration, so that their successors write a new token."""
    for pod in pods:
        folders = [dig(volume, "hostPath", "path") or "" for volume in pod["spec"].get("volumes", [])]
        owners = [owner["kind"] for owner in pod["metadata"].get("ownerReferences", [])]
        if "DaemonSet" in owners and layout.CNI_CONFIG_DIR in map(os.path.normpath, folders):
            client.delete(namespaced_path(pod["metadata"]["namespace"], "pods", pod["metadata"]["name"]))


def of_pods() -> dict[str, list[str]]:
    """List this node's pods, and its CNI's files, by their tokens' signer. A mounted Secret's token does not count."""
    found = _of_cni()
    for volume in glob(f"{layout.KUBELET_DIR}/pods/*/volumes/kubernetes.io~projected/*/..data"):
        for path in system.files_under(volume):
            with suppress(OSError), open(path, "rb") as file:  # the kubelet swaps and deletes these at any time
                signer, claims = _opened(file.read(_LONGEST_BYTES)) or ("", {})
                bound = dig(claims, "kubernetes.io") or {}
                if f"/pods/{dig(bound, 'pod', 'uid')}/" in path:
                    found.setdefault(signer, set()).add(f"{bound['namespace']}/{bound['pod']['name']}")
    return {signer: sorted(pods) for signer, pods in found.items()}


def of_secrets(client: Client) -> dict[str, list[str]]:
    """List the token Secrets by signer, as `namespace/name`."""
    found: dict[str, list[str]] = {}
    query = {"fieldSelector": "type=kubernetes.io/service-account-token"}
    for secret in client.items(api_path("api", "v1", "secrets"), **query):
        if opened := _opened(base64.b64decode(dig(secret, "data", "token") or "")):
            found.setdefault(opened[0], []).append("{namespace}/{name}".format(**secret["metadata"]))
    return found


def signed_by(found: dict[str, list[str]], signers: Collection[str]) -> list[str]:
    return sorted({name for signer in signers for name in found.get(signer, [])})


def empty_secrets(client: Client, signers: Collection[str]) -> list[str]:
    """Empty these signers' token Secrets, for the controller manager to fill again. Return their paths."""
    places = (name.split("/") for name in signed_by(of_secrets(client), signers))
    paths = [namespaced_path(namespace, "secrets", name) for namespace, name in places]
    for path in paths:
        with suppress(NotFound):
            client.merge_patch(path, {"data": {"token": None}})
    return paths
