"""The kubelets' requests for serving certificates. The controller judges them, since it knows the hosts."""

from __future__ import annotations

from contextlib import suppress

from .._api.client import ApiError, Client, api_path
from .._schema.cluster import ServingRequest
from . import nodes

_PATH = api_path("apis", "certificates.k8s.io", "v1", "certificatesigningrequests")


def pending(client: Client) -> list[ServingRequest]:
    """List the undecided requests, oldest first."""
    found = client.items(_PATH, fieldSelector="spec.signerName=kubernetes.io/kubelet-serving")
    return [
        ServingRequest(
            name=each["metadata"]["name"],
            uid=each["metadata"]["uid"],
            username=each["spec"].get("username") or "",
            usages=each["spec"].get("usages") or [],
            request=each["spec"].get("request") or "",
        )
        for each in sorted(found, key=lambda each: each["metadata"]["creationTimestamp"])
        if not each.get("status", {}).get("conditions")
    ]


def approve(client: Client, name: str, uid: str) -> bool:
    """Approve the very request that was judged: its content cannot change, but another could take its name."""
    found = client.find(_PATH + api_path(name))
    if not found or found["metadata"]["uid"] != uid or found.get("status", {}).get("conditions"):
        return False
    why = {"reason": "SeenOnHost", "message": "ballast.kubeadm saw these names and addresses on the host"}
    found["status"] = {"conditions": [{"type": "Approved", "status": "True", **why}]}
    client.request("PUT", _PATH + api_path(name, "approval"), found)
    return True


def is_served(client: Client, node: str) -> bool:
    """Say whether the kubelet answers. One that waits for its certificate completes no handshake."""
    with suppress(ApiError):
        return bool(client.text(f"{nodes.path_of(node)}/proxy/healthz"))
    return False
