"""Turning new requests away from this node's API server while it still serves."""

from __future__ import annotations

import time
from contextlib import suppress

from .._api.client import Client, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.waiting import wait_until
from .._etcd.gateway import Etcd, encode
from .._host import access, installed
from .._host.jobs import Progress
from . import balancer

# Long enough for two polls by every balancer, and for kube-proxy to rewrite its rules.
DRAIN_SECONDS = 2.5
# From the end of the drain until the API server is told to stop.
_HANDOVER_SECONDS = 2.5
# An API server puts itself back into the Service this often.
_ANNOUNCE_SECONDS = 10
_ENDPOINTS = namespaced_path("default", "endpoints", "kubernetes")
_SLICE = namespaced_path("default", "endpointslices", "kubernetes", group="discovery.k8s.io")


def leave(address: str, progress: Progress) -> None:
    """Leave the load balancers and the kubernetes Service. Move etcd's leader only afterwards.

    A new leader resets the ages read here. And etcd drops writes for as long as a handover takes, which is shortest
    once every node has digested this change.
    """
    progress("leaving the load balancers and the kubernetes Service")
    balancer.signal(serving=False)
    _leave_service(access.admin(patience=2, timeout=3), address)
    time.sleep(DRAIN_SECONDS)


def come_back() -> None:
    """Return to the balancers, and pause so that they see it before another leaves. The Service needs no help."""
    if balancer.signal(serving=True):
        time.sleep(1)


def _leave_service(client: Client, address: str) -> None:
    """Remove this address from the Service early. On SIGTERM, the port closes before kube-proxy has noticed."""
    etcd = Etcd.of_this_node()
    key = {"key": encode(f"{installed.etcd_prefix()}/masterleases/{address}")}

    def next_announcement_is_far() -> bool:
        for entry in etcd.call("kv/range", key).get("kvs", []):
            lease = etcd.call("kv/lease/timetolive", {"ID": entry["lease"]})
            age = int(lease.get("grantedTTL", 0)) - int(lease.get("TTL", 0))
            return age < _ANNOUNCE_SECONDS - DRAIN_SECONDS - _HANDOVER_SECONDS
        return True

    def without_this_node(found: Tree | None) -> Tree | None:
        if found is None:
            return None
        for subset in found.get("subsets") or []:
            others = [entry for entry in subset["addresses"] if entry["ip"] != address]
            subset["addresses"] = others or subset["addresses"]
        if found.get("endpoints"):
            others = [entry for entry in found["endpoints"] if address not in entry["addresses"]]
            found["endpoints"] = others or found["endpoints"]
        return found

    # This only spares clients a retry, so it must not stop the repair of a node whose etcd is down.
    with suppress(BallastError):
        wait_until(next_announcement_is_far, _ANNOUNCE_SECONDS, every=0.3)
        etcd.call("kv/deleterange", key)
        client.update(_ENDPOINTS, without_this_node)
        client.update(_SLICE, without_this_node)
