"""Counting the values in etcd by the key that encrypts them. No value leaves the node."""

from __future__ import annotations

import base64
import re
from collections import Counter
from collections.abc import Collection, Iterator

from .._pki.keyrings import PLAIN
from .gateway import Etcd, encode

_PAGE = 200
_ENCRYPTED = re.compile(rb"k8s:enc:(\w+):(v\d):([^:]*):")
# Where the API server's folder is not the resource's name.
_FOLDERS = {
    "nodes": "minions",
    "services": "services/specs",
    "endpoints": "services/endpoints",
    "ingresses": "ingress",
    "replicationcontrollers": "controllers",
}


def key_of(value: bytes) -> str:
    """As `keyrings` names it, without the fingerprint."""
    found = _ENCRYPTED.match(value)
    if not found:
        return PLAIN
    kind, version, name = (part.decode(errors="replace") for part in found.groups())
    return f"kms {version} {name}" if kind == "kms" else f"{kind} {name}"


def count(etcd: Etcd, prefix: str, resources: Collection[str]) -> dict[str, dict[str, int]]:
    """By resource, as an encryption configuration names it. A wildcard counts everything."""
    found = {}
    for resource in resources:
        plural, _dot, group = resource.partition(".")
        folders = [""] if plural == "*" else [f"{_FOLDERS.get(plural, plural)}/", f"{group}/{plural}/"]
        values = (value for folder in folders for value in _values(etcd, f"{prefix}/{folder}"))
        found[resource] = dict(Counter(map(key_of, values)))
    return found


def _values(etcd: Etcd, folder: str) -> Iterator[bytes]:
    query = {"key": encode(folder), "range_end": encode(f"{folder[:-1]}0"), "limit": _PAGE}
    while True:
        page = etcd.call("kv/range", query, timeout=30)
        yield from (base64.b64decode(entry.get("value", "")[:400]) for entry in page.get("kvs", []))
        if not page.get("more"):
            return
        after = base64.b64encode(base64.b64decode(page["kvs"][-1]["key"]) + b"\0").decode()
        query = {"revision": page["header"]["revision"], **query, "key": after}
