"""etcd snapshots, streamed so that memory does not grow with the database."""

from __future__ import annotations

import base64
import hashlib
import json
import os
from dataclasses import replace
from http.client import HTTPException

from .._files.api_server_files import on_host
from .._host import system
from .gateway import Etcd, EtcdError

_DIGEST_BYTES = 32


def source() -> Etcd:
    """Reach etcd at the API server's endpoints and with its credentials, wherever on the host those are."""
    etcd = Etcd.of_this_node()
    ca, certificate, key = (path and on_host(path) for path in (etcd.ca, etcd.certificate, etcd.key))
    return replace(etcd, ca=ca, certificate=certificate, key=key)


def save(path: str) -> int:
    """Save a snapshot and return its size. Nothing appears at `path` unless it matches etcd's digest."""
    etcd = source()
    partial = f"{path}.partial"
    digest, held_back = hashlib.sha256(), b""
    try:
        with system.create_private(partial) as file:
            for line in etcd.open(etcd.current_endpoint(), "maintenance/snapshot", {}, 60):
                block = base64.b64decode(json.loads(line)["result"].get("blob", ""))
                file.write(block)
                held_back += block
                digest.update(held_back[:-_DIGEST_BYTES])
                held_back = held_back[-_DIGEST_BYTES:]
            file.flush()
            os.fsync(file.fileno())
        if held_back != digest.digest():
            raise EtcdError("The etcd snapshot does not match its checksum. Check this member's disk, then run again.")
        system.rename(partial, path)
    except (HTTPException, KeyError, ValueError) as error:
        raise EtcdError(f"etcd broke off the snapshot ({error!r}). Check its health, then run again.") from None
    finally:
        system.remove(partial)
    return os.path.getsize(path)
