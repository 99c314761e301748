"""etcd snapshots, streamed so that memory does not grow with the database."""

from __future__ import annotations

import base64
import hashlib
import json
import os
from http.client import HTTPException

from .._host import system
from .gateway import Etcd, EtcdError

_DIGEST_BYTES = 32


def save(path: str) -> int:
    """Nothing appears at `path` unless it matches the digest that etcd appends. Returns the size."""
    etcd = Etcd.of_this_node()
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
