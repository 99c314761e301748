"""Rollback copies of the files that a change replaces. They outlive a crash, so the next run can tell."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from .._base.errors import BallastError
from .._base.layout import STATE_DIR
from . import record, system

_DIR = f"{STATE_DIR}/pending"
_JOURNAL = f"{_DIR}/journal.json"
SPARE_PREFIX = ".ballast-spare-"


class Content(NamedTuple):
    data: bytes
    mode: int


Files = dict[str, "Content | None"]  # None stands for an absent file


def content_of(path: str) -> Content | None:
    data = system.read_bytes(path) if os.path.isfile(path) else None
    return None if data is None else Content(data, system.mode_of(path))


def content_after(files: Files, path: str) -> Content | None:
    """Return a file's content as it will be once `files` are written."""
    return files[path] if path in files else content_of(path)


def _spares(path: str) -> tuple[str, str]:
    """Name the files for the next and previous contents. Beside the real one, they replace it even on a full disk."""
    folder, name = os.path.split(os.path.realpath(path))
    stem = f"{folder}/{SPARE_PREFIX}{hashlib.sha256(os.fsencode(name)).hexdigest()[:16]}"
    return f"{stem}.new", f"{stem}.old"


def _spare_with(path: str, content: Content) -> str | None:
    return next((spare for spare in _spares(path) if content_of(spare) == content), None)


def stage(files: Files) -> None:
    """Get new contents onto the disk, so that `put` has only to rename them."""
    for path, content in files.items():
        if content and not _spare_with(path, content):
            system.write(_spares(path)[0], content.data, content.mode, like=path)


def put(path: str, content: Content | None) -> None:
    if content is None:
        system.remove(path)
    elif content_of(path) != content:
        spare = _spare_with(path, content)
        if spare:
            system.rename(spare, os.path.realpath(path))
        else:
            system.write(path, content.data, content.mode)


def _saved() -> dict[str, str]:
    return dict(record.read_versioned(_JOURNAL).get("saved", {}))


def pending_restarts() -> list[str] | None:
    """Return what an unfinished change meant to restart, or None if there is no such change."""
    return record.read_versioned(_JOURNAL).get("restart")


def proofs_held() -> list[str]:
    """List the proofs that held before an unfinished change, which may itself have broken them."""
    return list(record.read_versioned(_JOURNAL).get("proofs", []))


def note_proofs(names: list[str]) -> None:
    system.write_json(_JOURNAL, {**record.read_versioned(_JOURNAL), "proofs": names})


def settled(path: str) -> str:
    """Return where to read a file as the last finished change left it."""
    return _saved().get(path, path)


def originals() -> Files:
    return {path: content_of(copy) for path, copy in _saved().items()}


def begin(paths: Iterable[str], restart: Iterable[str]) -> None:
    """Copy files before a change. Copies left by an unfinished one stay: they are the last known to be good."""
    saved = _saved()
    added = sorted(set(paths) - set(saved))
    for path in added:
        system.require_file_or_nothing(path)
    os.makedirs(STATE_DIR, mode=0o700, exist_ok=True)
    os.makedirs(_DIR, mode=0o700, exist_ok=True)
    for path in added:
        saved[path] = f"{_DIR}/files{path}"
        put(saved[path], content_of(path))
    restarts = sorted({*restart, *(pending_restarts() or [])})
    system.write_json(_JOURNAL, {"format": record.FORMAT, "saved": saved, "restart": restarts, "proofs": proofs_held()})
    for path in added:
        system.remove(*_spares(path))
        with suppress(OSError):  # there is no such file, or no hard links; the copy still serves
            os.link(os.path.realpath(path), _spares(path)[1])


def make_final(path: str, content: Content | None) -> None:
    """Give up the way back for one file."""
    put(settled(path), content)


def roll_back() -> dict[str, str]:
    """Put every file back that can be. Returns why not, for the others."""
    failures = {}
    for path, content in originals().items():
        try:
            put(path, content)
        except (BallastError, OSError) as error:
            failures[path] = str(error)
    return failures


def end() -> None:
    for path in _saved():
        system.remove(*_spares(path))
    system.remove(_JOURNAL)
    if os.path.isdir(_DIR):
        system.sync(_DIR)  # a journal that outlived its copies would say that the files never existed
        system.remove_tree(_DIR)
