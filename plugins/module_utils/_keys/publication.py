"""The copies of the CAs that the API hands to joining nodes, to pods and to aggregated servers."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass
from datetime import datetime, timezone

from .._api.client import Client, api_path, config_map_path
from .._api.config_maps import edit_text
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Tree, dig
from .._base.waiting import is_empty, wait_until
from .._host import installed
from . import kinds

_FOR_SERVERS = config_map_path("extension-apiserver-authentication")
_ENTRIES = {kinds.CA: "client-ca-file", kinds.FRONT_PROXY_CA: "requestheader-client-ca-file"}
_FOR_PODS = "kube-root-ca.crt"
_ADDONS = (("kube-system", "kube-proxy"), ("kube-system", "coredns"))
_PATIENCE = 120


def _certificates(text: str | None) -> set[bytes]:
    return set(installed.pem_bodies(text or ""))


@dataclass(frozen=True)
class Goal:
    """The bundles of CAs to publish and to drop. Until the drop, a copy may hold other CAs too."""

    wanted: str
    dropped: str = ""

    def is_met_by(self, text: str | None) -> bool:
        return _certificates(self.wanted) <= _certificates(text) and self.without_dropped(text or "") == text

    def without_dropped(self, text: str) -> str:
        gone = _certificates(self.dropped) - _certificates(self.wanted)
        blocks = installed.pem_blocks(text)
        kept = [block for block in blocks if gone.isdisjoint(_certificates(block))]
        return text if kept == blocks else "".join(kept)


def to_servers(client: Client, kind: str, goal: Goal) -> None:
    """Publish the CAs to aggregated servers. API servers add a CA by themselves, but remove only expired ones."""

    def is_published() -> bool:
        edit_text(client, _FOR_SERVERS, _ENTRIES[kind], goal.without_dropped)
        return goal.is_met_by(dig(client.find(_FOR_SERVERS), "data", _ENTRIES[kind]))

    if not wait_until(is_published, _PATIENCE, every=1):
        raise BallastError(
            f"ConfigMap kube-system/extension-apiserver-authentication lacks the new {kind} after {_PATIENCE} s, so "
            "aggregated servers would refuse it. Look at the API servers' logs, then run again."
        )


def to_joining_nodes(client: Client, bundle: str) -> None:
    embedded = "certificate-authority-data: " + base64.b64encode(bundle.encode()).decode()
    path = config_map_path("cluster-info", "kube-public")
    edit_text(client, path, "kubeconfig", lambda text: re.sub(r"certificate-authority-data: *\S+", embedded, text))


def await_in_namespaces(client: Client, goal: Goal) -> None:
    """Wait until the controller manager has updated the copy that pods mount, in every namespace."""

    def outdated() -> list[str]:
        namespaces = client.items(api_path("api", "v1", "namespaces"), fieldSelector="status.phase=Active")
        active = {each["metadata"]["name"] for each in namespaces}
        return [
            each["metadata"]["namespace"]
            for each in client.items(api_path("api", "v1", "configmaps"), fieldSelector=f"metadata.name={_FOR_PODS}")
            if each["metadata"]["namespace"] in active and not goal.is_met_by(dig(each, "data", "ca.crt"))
        ]

    if behind := wait_until(outdated, _PATIENCE, every=1, done=is_empty):
        raise BallastError(
            f"ConfigMap {_FOR_PODS} is out of date in namespace {listing(behind)} after {_PATIENCE} s, so new pods "
            "there would get other CAs. Look at the leading controller manager's log, then run again."
        )


def now() -> str:
    """Return the time as the API writes it."""
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def pods_with_the_ca(client: Client, time: str) -> dict[str, bool]:
    """Say of each pod that mounts the CA whether it is from before `time`. kubeadm's add-ons are left out."""

    def mounts_the_ca(pod: Tree) -> bool:
        volumes = dig(pod, "spec", "volumes") or []
        sources = [*volumes, *(each for volume in volumes for each in dig(volume, "projected", "sources") or [])]
        return any(dig(source, "configMap", "name") == _FOR_PODS for source in sources)

    pods = client.items(api_path("api", "v1", "pods"), fieldSelector="status.phase=Running")
    return {
        "{namespace}/{name}".format(**pod["metadata"]): pod["metadata"]["creationTimestamp"] <= time
        for pod in pods
        if mounts_the_ca(pod) and (pod["metadata"]["namespace"], pod["spec"].get("serviceAccountName")) not in _ADDONS
    }
