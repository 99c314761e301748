"""Counting the values in etcd by the key that encrypts them. No value leaves the node."""

from __future__ import annotations

import base64
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from .._base.layout import API_SERVER
from .._files import api_server_files
from .._host import installed
from .._pki import keyrings
from .gateway import Etcd, EtcdError, encode

_PAGE = 200
_ENCRYPTED = re.compile(rb"k8s:enc:(\w+):(v\d):(.*)", re.DOTALL)
# Of a value in base64: enough for any key's name.
_HEAD = 4096
# Where the API server's folder is not the resource's name.
_FOLDERS = {
    "nodes": "minions",
    "services": "services/specs",
    "endpoints": "services/endpoints",
    "ingresses": "ingress",
    "podsecuritypolicies": "podsecuritypolicy",
    "replicationcontrollers": "controllers",
}


def key_of(value: bytes, known: Collection[str] = ()) -> str:
    """Name a value's key as `keyrings` does. A name may hold colons, so only the `known` ones tell where it ends."""
    found = _ENCRYPTED.match(value[:_HEAD])
    if not found:
        return keyrings.PLAIN
    kind, version, rest = (part.decode(errors="replace") for part in found.groups())
    text = f"kms {version} {rest}" if kind == "kms" else f"{kind} {rest}"
    return max((name for name in known if text.startswith(f"{name}:")), key=len, default=text.partition(":")[0])


def _configured_keys() -> set[str]:
    texts = (installed.settled_text(path) or "" for path in api_server_files.named_by(keyrings.ENCRYPTION))
    rings = (ring for text in texts for ring in (keyrings.encryption_keyring(text) or {}).values())
    return {keyrings.name_of(key) for ring in rings for key in ring}


def _other_stores(etcd: Etcd, plural: str) -> list[Etcd]:
    """List the other etcd clusters in which the API server keeps this resource."""
    entries = (entry.partition("#") for entry in installed.flag(API_SERVER, "etcd-servers-overrides").split(","))
    places = {urls for name, _mark, urls in entries if urls and plural in ("*", name.rpartition("/")[2])}
    return [replace(etcd, endpoints=tuple(urls.split(";"))) for urls in sorted(places)]


def count(etcd: Etcd, prefix: str, resources: Collection[str]) -> dict[str, dict[str, int]]:
    """Count each resource's values by key. Names are as in an encryption configuration, and `*` counts all."""
    root = posixpath.normpath(f"/{prefix.strip('/')}").rstrip("/")  # as the API server reads its flag
    if not etcd.call("kv/range", {"key": encode(f"{root}/namespaces/kube-system"), "count_only": True}).get("count"):
        raise EtcdError(
            f"etcd holds no cluster under {root}/, so its values cannot be counted. Check the API server's "
            "--etcd-prefix and --etcd-servers."
        )
    found, known = {}, _configured_keys()
    for resource in resources:
        plural, _dot, group = resource.partition(".")
        folders = [""] if plural == "*" else [f"{_FOLDERS.get(plural, plural)}/", f"{group}/{plural}/"]
        stores = [etcd, *_other_stores(etcd, plural)]
        values = (value for store in stores for folder in folders for value in _values(store, f"{root}/{folder}"))
        found[resource] = dict(Counter(key_of(value, known) for value in values))
    return found


def _values(etcd: Etcd, folder: str) -> Iterator[bytes]:
    query = {"key": encode(folder), "range_end": encode(f"{folder[:-1]}0"), "limit": _PAGE}
    while True:
        page = etcd.call("kv/range", query, timeout=30)
        yield from (base64.b64decode(entry.get("value", "")[:_HEAD]) for entry in page.get("kvs", []))
        if not page.get("more"):
            return
        after = base64.b64encode(base64.b64decode(page["kvs"][-1]["key"]) + b"\0").decode()
        query = {"revision": page["header"]["revision"], **query, "key": after}
