"""Read and save backups on the controller, a piece at a time. They are encrypted before they reach a disk."""

from __future__ import annotations

import io
import mmap
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ...module_utils._backup import archive, names
from ...module_utils._base.errors import BallastError
from ...module_utils._host import system
from .._model.backup import Backup
from . import age, bare_snapshot


class _Joined(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = filter(None, pieces)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def _as_stream(pieces: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Joined(pieces))


def _as_archive(snapshot: IO[bytes], data: bare_snapshot.Data) -> IO[bytes]:
    """Wrap a bare snapshot, so that the nodes know only one format."""
    return _as_stream(archive.pieces(bare_snapshot.describe(data), {archive.SNAPSHOT: snapshot}))


@contextmanager
def opened(path: str, passphrase: str, identity: str = "") -> Iterator[IO[bytes]]:
    """Open a backup as a plain archive, whether it is encrypted or a bare snapshot."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            is_encrypted = file.peek(len(age.MAGIC)).startswith(age.MAGIC)
            stream = _as_stream(age.decrypt(file, passphrase, identity)) if is_encrypted else file
            if not bare_snapshot.is_one(stream.peek(bare_snapshot.HEAD)):
                yield stream
            elif is_encrypted:  # it is read out of order, and must not reach the disk
                data = stream.read()
                yield _as_archive(io.BytesIO(data), data)
            else:
                with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
                    yield _as_archive(file, mapped)
    except OSError as error:
        raise BallastError(f"It cannot be read on the controller ({error.strerror}). Check the path.") from None


def verify(path: str, passphrase: str, identity: str = "") -> Backup:
    try:
        with opened(path, passphrase, identity) as stream:
            return Backup.parse(archive.read(stream))
    except BallastError as error:
        raise BallastError(f"The backup {path} is of no use. {error}") from None


def save(pieces: Iterator[bytes], folder: str, cluster: str, passphrase: str) -> Path:
    """Save a backup. It gets its name only after it has been read back whole."""
    path = Path(folder).expanduser().absolute() / names.for_now(cluster, encrypted=bool(passphrase))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".partial-", delete=False) as file:
            try:
                file.writelines(age.encrypt(_as_stream(pieces), passphrase) if passphrase else pieces)
                file.flush()
                os.fsync(file.fileno())
                if not verify(file.name, passphrase).has_snapshot:
                    raise BallastError("The node's archive holds no etcd snapshot, so it is not kept. Run again.")
                if path.exists():
                    raise BallastError(f"{path} was saved within this same second, and stays. Run again.")
                system.rename(file.name, str(path))
            finally:
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise BallastError(
            f"Cannot write to {folder} on the controller ({error.strerror}). Choose another kubeadm_backup_dir."
        ) from None
    return path
