"""The backup archive, which docs/formats.md describes. Both directions stream."""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import tarfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any

from .._base.errors import BallastError

FORMAT = 1
SNAPSHOT = "etcd.db"
# How a restore treats a file: always written, written where it is missing, or left in the archive.
KEY, SHARED, PER_NODE = "key", "shared", "node"
# Someone else's static pod, or a file that it mounts: written where it is missing, but only on a wiped host.
POD = "pod"
# How much travels between a node and the controller in one module call.
PIECE = 4 << 20
_MANIFEST = "manifest.json"
_BLOCK = 1 << 20
_GZIP = 16 + zlib.MAX_WBITS
_LARGEST_MANIFEST = 16 << 20


def member_name(path: str) -> str:
    return f"files{path}"


def fingerprint(manifest: Mapping[str, Any]) -> str:
    """Name a backup by its contents, whose checksums the manifest holds."""
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()[:16]


def blocks(stream: IO[bytes], size: int = _BLOCK) -> Iterator[bytes]:
    return iter(lambda: stream.read(size), b"")


def _digest(stream: IO[bytes], copy: IO[bytes] | None = None) -> str:
    digest = hashlib.sha256()
    for block in blocks(stream):
        digest.update(block)
        if copy:
            copy.write(block)
    return digest.hexdigest()


def pieces(manifest: Mapping[str, Any], contents: Mapping[str, IO[bytes]]) -> Iterator[bytes]:
    """Yield the archive. `contents` are seekable streams, by member name."""
    checksums = {name: _digest(stream) for name, stream in contents.items()}
    head = json.dumps({**manifest, "format": FORMAT, "checksums": checksums}, indent=1, sort_keys=True).encode()
    packer = zlib.compressobj(1, wbits=_GZIP)
    for name, stream in {_MANIFEST: io.BytesIO(head), **contents}.items():
        entry = tarfile.TarInfo(name)
        entry.size, entry.mode, entry.mtime = stream.seek(0, io.SEEK_END), 0o600, manifest["created"]
        stream.seek(0)
        yield packer.compress(entry.tobuf())
        yield from map(packer.compress, blocks(stream))
        yield packer.compress(bytes(-entry.size % tarfile.BLOCKSIZE))
    yield packer.compress(bytes(2 * tarfile.BLOCKSIZE)) + packer.flush()


def write(output: IO[bytes], manifest: Mapping[str, Any], contents: Mapping[str, IO[bytes]]) -> None:
    output.writelines(pieces(manifest, contents))


def read(
    source: IO[bytes],
    open_copy: Callable[[str], AbstractContextManager[IO[bytes] | None]] = lambda _name: nullcontext(),
) -> dict[str, Any]:
    """Check every byte, and return the manifest. `open_copy` is given each member's name."""
    try:
        with gzip.GzipFile("", "rb", fileobj=source) as packed, tarfile.open(fileobj=packed, mode="r|") as archive:
            members = ((entry, archive.extractfile(entry) or io.BytesIO()) for entry in archive if entry.isfile())
            manifest = _manifest(*next(members))
            found = {}
            for entry, stream in members:
                with open_copy(entry.name) as copy:
                    found[entry.name] = _digest(stream, copy)
            while packed.read(_BLOCK):  # gzip's own checksum, which covers the manifest, comes last
                pass
    except (EOFError, gzip.BadGzipFile, tarfile.TarError, zlib.error, StopIteration, ValueError):
        raise BallastError("It is truncated, damaged or not a backup. Choose another.") from None
    if found != manifest.get("checksums"):
        raise BallastError("Its contents do not match its checksums. Choose another.")
    return manifest


def _manifest(entry: tarfile.TarInfo, stream: IO[bytes]) -> dict[str, Any]:
    manifest = json.load(stream) if entry.name == _MANIFEST and entry.size < _LARGEST_MANIFEST else None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
        raise ValueError("no manifest")
    if manifest["format"] > FORMAT:
        raise BallastError(
            f"It has format {manifest['format']}, and this release reads up to {FORMAT}. Upgrade the collection."
        )
    return manifest
