"""Read what a restore must know of the cluster from an etcd snapshot that has no archive around it.

The file is a bbolt database with a SHA-256 behind it. The controller has no library for that, and no etcd.
"""

from __future__ import annotations

import hashlib
import json
import mmap
import re
import struct
from collections.abc import Iterator
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._cluster import state
from ...module_utils._etcd import census
from ...module_utils._etcd.etcd_data import protobuf_fields
from ...module_utils._pki.keyrings import PLAIN

Data = bytes | mmap.mmap
HEAD = 20
_MAGIC = struct.pack("<I", 0xED0CDAED)
_PAGE_HEADER = _ELEMENT = 16
_BRANCH, _DIGEST_BYTES, _REVISION_BYTES = 1, 32, 17
_WANTED = re.compile(rb"(.*)/(configmaps/kube-system|leases/kube-system|leases/kube-node-lease)/([^/]+)")
_DAMAGED = "It is an etcd snapshot that is truncated or damaged, or a copy of etcd's database file. Choose another."


def is_one(head: bytes) -> bool:
    return head[_PAGE_HEADER:HEAD] == _MAGIC


def _entries(data: Data, start: int, page_size: int) -> Iterator[tuple[bytes, bytes]]:
    """Yield the keys and values of the tree whose top page is at `start`, in order."""
    flags, count = struct.unpack_from("<HH", data, start + 8)
    for element in range(start + _PAGE_HEADER, start + _PAGE_HEADER + count * _ELEMENT, _ELEMENT):
        if flags & _BRANCH:
            yield from _entries(data, struct.unpack_from("<Q", data, element + 8)[0] * page_size, page_size)
        else:
            offset, key_size, value_size = struct.unpack_from("<III", data, element + 4)
            middle = element + offset + key_size
            yield data[element + offset : middle], data[middle : middle + value_size]


def _history(data: Data) -> Iterator[tuple[bytes, bytes | None]]:
    """Yield etcd's writes, the oldest first. A deletion has no value."""
    (page_size,) = struct.unpack_from("<I", data, 24)
    _transaction, root = max(struct.unpack_from("<Q24xQ", data, meta + 32)[::-1] for meta in (0, page_size))
    bucket = dict(_entries(data, root * page_size, page_size))[b"key"]
    (top,) = struct.unpack_from("<Q", bucket)
    for revision, write in _entries(data, top * page_size, page_size) if top else _entries(bucket, 16, page_size):
        yield _part(write, 1), None if len(revision) > _REVISION_BYTES else _part(write, 5)


def _part(message: bytes, *numbers: int) -> bytes:
    for number in numbers:
        found = dict(protobuf_fields(message)).get(number)
        message = found if isinstance(found, bytes) else b""
    return message


def _object(value: bytes) -> bytes:
    """Unwrap what the API server stored. It is empty for a value that is encrypted."""
    return _part(value[4:], 2) if value.startswith(b"k8s\0") else b""


def _config_map(value: bytes) -> dict[str, str]:
    entries = (entry for number, entry in protobuf_fields(_object(value)) if number == 2 and isinstance(entry, bytes))
    return {_part(entry, 1).decode(): _part(entry, 2).decode() for entry in entries}


def _last_sign_of_life(folder: bytes, value: bytes) -> int:
    """Return when a Lease was renewed, or a ConfigMap made."""
    moment = _part(_object(value), *((2, 4) if folder.startswith(b"leases") else (1, 8)))
    return int(dict(protobuf_fields(moment)).get(1, 0))


def describe(data: Data) -> dict[str, Any]:
    """Make the manifest of an archive that holds this snapshot and no file."""
    with memoryview(data) as view:
        if hashlib.sha256(view[:-_DIGEST_BYTES]).digest() != data[-_DIGEST_BYTES:]:
            raise BallastError(_DAMAGED)
    try:
        return _describe(data)
    except (struct.error, LookupError, RecursionError, ValueError):
        raise BallastError(_DAMAGED) from None


def _describe(data: Data) -> dict[str, Any]:
    kept: dict[tuple[bytes, ...], bytes] = {}
    keys: dict[bytes, str] = {}
    for name, value in _history(data):
        keys[name] = census.key_of(value or b"")
        if found := _WANTED.fullmatch(name):
            kept[found.groups()] = value or b""
    maps = {
        (prefix, name.decode()): _config_map(value)
        for (prefix, folder, name), value in kept.items()
        if folder.startswith(b"configmaps")
    }
    prefixes = [prefix for (prefix, name), content in maps.items() if name == "kubeadm-config" and content]
    own = {name: content for (prefix, name), content in maps.items() if [prefix] == prefixes and content}
    ca = own.get("kube-root-ca.crt", {}).get("ca.crt")
    if not ca:
        raise BallastError(
            "It is an etcd snapshot that does not show which cluster it is of: it holds none or several, or their "
            "ConfigMaps are encrypted. Choose an archive from the backup playbook."
        )
    if int(own.get(state.NAME, {}).get("format", state.FORMAT)) > state.FORMAT:
        raise BallastError(f"A later release wrote its ConfigMap {state.NAME}. Upgrade the collection.")
    # Up to Kubernetes 1.23 the name ends in the version.
    kubelets = sorted(
        (name for name in own if re.fullmatch(r"kubelet-config(-[\d.]+)?", name)),
        key=lambda name: (name == "kubelet-config", name),
    )
    return {
        "bare": True,
        "created": max(_last_sign_of_life(folder, value) for (_prefix, folder, _name), value in kept.items()),
        "ca": ca,
        "cluster_config": own["kubeadm-config"]["ClusterConfiguration"],
        **({"kubelet_config": own[kubelets[-1]]["kubelet"]} if kubelets else {}),
        "state": json.loads(own.get(state.NAME, {}).get("state", "{}")),
        "encrypted_with": sorted({key for name, key in keys.items() if name.startswith(prefixes[0] + b"/")} - {PLAIN}),
        "edits": {},
        "files": {},
    }
