"""Join credentials: made for one run, and revoked by it or by the next."""

from __future__ import annotations

import base64
from datetime import datetime, timedelta, timezone

from .._api.client import Client, config_map_path, namespaced_path
from .._base.errors import BallastError
from .._base.waiting import wait_until

DESCRIPTION = "ballast.kubeadm join"
_WITH_CERTIFICATES = f"{DESCRIPTION}, with certificates"
# kubeadm makes such a token with each upload. It can be used for nothing, and only bounds the upload's life.
_UPLOAD_OWNER = "Proxy for managing TTL for the kubeadm-certs secret"
_SECRETS = namespaced_path("kube-system", "secrets")
_CERTIFICATES = f"{_SECRETS}/kubeadm-certs"
_SIGNING_PATIENCE = 45


def create(client: Client, token: str, *, lifetime: int, with_certificates: bool) -> bool:
    token_id, _dot, secret = token.partition(".")
    name = f"bootstrap-token-{token_id}"
    fields = {
        "description": _WITH_CERTIFICATES if with_certificates else DESCRIPTION,
        "token-id": token_id,
        "token-secret": secret,
        "expiration": (datetime.now(timezone.utc) + timedelta(seconds=lifetime)).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "usage-bootstrap-authentication": "true",
        "usage-bootstrap-signing": "true",
        "auth-extra-groups": "system:bootstrappers:kubeadm:default-node-token",
    }
    body = {"apiVersion": "v1", "kind": "Secret", "type": "bootstrap.kubernetes.io/token", "metadata": {"name": name}}
    return client.update(f"{_SECRETS}/{name}", lambda found: {**(found or body), "stringData": fields})


def delete(client: Client, token: str) -> None:
    client.delete(f"{_SECRETS}/bootstrap-token-{token.partition('.')[0]}")


def is_signed(client: Client, token: str) -> bool:
    published = client.find(config_map_path("cluster-info", "kube-public")) or {}
    return f"jws-kubeconfig-{token.partition('.')[0]}" in published.get("data", {})


def await_signature(client: Client, token: str) -> None:
    if not wait_until(lambda: is_signed(client, token), _SIGNING_PATIENCE):
        raise BallastError(
            f"The new join token is still unsigned after {_SIGNING_PATIENCE} s, so no node could use it. "
            "The controller manager signs tokens: check that one runs and holds the leader lease."
        )


def _described_as(client: Client, prefix: str) -> dict[str, str]:
    """Find the tokens whose description starts with `prefix`, by Secret name."""
    found = {}
    for secret in client.items(_SECRETS, fieldSelector="type=bootstrap.kubernetes.io/token"):
        description = base64.b64decode(secret.get("data", {}).get("description", "")).decode(errors="replace")
        if description.startswith(prefix):
            found[secret["metadata"]["name"]] = description
    return found


def ours(client: Client) -> dict[str, str]:
    return _described_as(client, DESCRIPTION)


def revoke(client: Client) -> bool:
    """Delete the join credentials. The token goes last, because it tells a later run that something is left."""
    found = ours(client)
    if _WITH_CERTIFICATES in found.values():
        client.delete(_CERTIFICATES)
        # Not only its present owner: an upload that was repeated or cut short leaves one that owns nothing.
        for name in _described_as(client, _UPLOAD_OWNER):
            client.delete(f"{_SECRETS}/{name}")
    for name in found:
        client.delete(f"{_SECRETS}/{name}")
    return bool(found)
