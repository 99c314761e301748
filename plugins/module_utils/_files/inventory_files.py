"""Files that the inventory puts on a node."""

from __future__ import annotations

import base64
import hashlib
import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass

from .._base import layout
from .._base.trees import Tree
from .._host import installed, record, transaction
from .._host.transaction import Content, Files
from .._schema.host import LiveFile, Place
from . import originals, ownership, secrecy

_DIFFABLE_BYTES = 64 * 1024


@dataclass(frozen=True)
class FileEntry:
    dest: str
    # `base64:` and the content, as no_log would mask a short text all over the result. None deletes the file.
    content: str | None = None
    mode: int = 0o644


def encode(data: bytes) -> str:
    return "base64:" + base64.b64encode(data).decode()


def decode(entries: Sequence[FileEntry]) -> Files:
    return {
        entry.dest: None
        if entry.content is None
        else Content(base64.b64decode(entry.content.removeprefix("base64:")), entry.mode)
        for entry in entries
    }


def put_with_record(files: Files, fields: Tree) -> bool:
    """Write files and record fields, on a host that has nothing to restart yet."""
    owned, owning = record.read().files, fields.get("files", {})
    return originals.put_around(files, owned=owned, owning=owning, record=lambda: fields and record.update(**fields))


def describe(path: str, *, secret: bool) -> LiveFile | None:
    """Return a file's digest and mode, and its text if a diff may show it."""
    source = transaction.settled(path)
    content = transaction.content_of(source) if os.path.isfile(source) and not _is_too_large(source) else None
    if content is None:
        return None
    text = content.data.decode(errors="replace")
    shown = not secret and len(content.data) <= _DIFFABLE_BYTES and not secrecy.holds_keys(text)
    return LiveFile(
        digest=hashlib.sha256(content.data).hexdigest(),
        mode=content.mode,
        text=text if shown else None,
        stays=originals.outlives_the_inventory(path),
    )


def _is_too_large(path: str) -> bool:
    return os.path.getsize(path) > layout.MAX_FILE_BYTES


def describe_place(path: str) -> Place:
    """Say what keeps a file from being written at this path, and the names that it has through links."""
    real = os.path.realpath(path)
    tops = (layout.KUBERNETES_DIR, layout.KUBELET_DIR, layout.STATE_DIR, installed.pki_dir(), installed.etcd_data_dir())
    prefixes = {top: os.path.realpath(top) for top in tops}
    names = {top + real.removeprefix(to) for top, to in prefixes.items() if ownership.is_within(real, to)}
    return Place(obstacle=_obstacle(path), aliases=sorted({real, *names} - {path}))


def _obstacle(path: str) -> str:
    try:
        mode = os.lstat(path).st_mode
    except FileNotFoundError:
        return ""
    except OSError as error:
        return f"cannot be reached ({error.strerror})"
    if stat.S_ISLNK(mode):
        return f"is a link to {os.path.realpath(path)}"
    if not stat.S_ISREG(mode):
        return "is a folder" if stat.S_ISDIR(mode) else "is a device, pipe or socket"
    return f"is over {layout.MAX_FILE_BYTES >> 20} MiB, too large to keep a copy of" if _is_too_large(path) else ""
