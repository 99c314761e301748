"""Rollback copies of the files that a change replaces. They outlive a crash, so the next run can tell."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from typing import NamedTuple

from .._spec.layout import STATE_DIR
from . import record, system

_DIR = f"{STATE_DIR}/pending"
_JOURNAL = f"{_DIR}/journal.json"


class Content(NamedTuple):
    data: bytes
    mode: int


Files = dict[str, "Content | None"]  # None stands for an absent file


def content_of(path: str) -> Content | None:
    data = system.read_bytes(path)
    return None if data is None else Content(data, system.mode_of(path))


def put(path: str, content: Content | None) -> None:
    if content is None:
        system.remove(path)
    else:
        system.write(path, content.data, content.mode)


def _saved() -> dict[str, str]:
    return dict(record.read_versioned(_JOURNAL).get("saved", {}))


def pending_restarts() -> list[str] | None:
    """What an unfinished change meant to restart, or None if there is no such change."""
    return record.read_versioned(_JOURNAL).get("restart")


def settled(path: str) -> str:
    """Where to read a file as the last finished change left it."""
    return _saved().get(path, path)


def originals() -> Files:
    return {path: content_of(copy) for path, copy in _saved().items()}


def begin(paths: Iterable[str], restart: Iterable[str]) -> None:
    """Copies left by an unfinished change stay: they are the last state known to be good."""
    saved = _saved()
    os.makedirs(STATE_DIR, mode=0o700, exist_ok=True)
    os.makedirs(_DIR, mode=0o700, exist_ok=True)
    for path in sorted(set(paths) - set(saved)):
        saved[path] = f"{_DIR}/files{path}"
        put(saved[path], content_of(path))
    restarts = sorted({*restart, *(pending_restarts() or [])})
    system.write_json(_JOURNAL, {"format": record.FORMAT, "saved": saved, "restart": restarts})


def make_final(path: str) -> None:
    """Give up the way back for one file."""
    put(settled(path), content_of(path))


def end() -> None:
    system.remove(_JOURNAL)
    shutil.rmtree(_DIR, ignore_errors=True)
