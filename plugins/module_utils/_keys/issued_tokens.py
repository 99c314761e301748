"""Which key signed the service account tokens that pods and Secrets hold. No token leaves the node."""

from __future__ import annotations

import base64
import json
from collections.abc import Collection
from contextlib import suppress
from glob import glob
from typing import Any

from .._api.client import Client, NotFound, api_path, namespaced_path
from .._base import layout
from .._base.trees import dig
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


def of_pods() -> dict[str, list[str]]:
    """List this node's pods by their tokens' signer. Only projected tokens count, and none in a mounted Secret."""
    found: dict[str, set[str]] = {}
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
