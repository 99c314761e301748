"""Folders that are built once and shared by every lab and checkout."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lab.shell import say


def root() -> Path:
    return Path(os.environ.get("LAB_CACHE") or "~/.cache/ballast-lab").expanduser().resolve()


def key(*inputs: object) -> str:
    """A short name for the inputs of a build, so that changing them builds it again."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:10]


def recipe(*sources: str | Path) -> str:
    """A key for the source files that define a build."""
    return key(*(Path(source).read_bytes() for source in sources))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def folder(name: str, doing: str, build: Callable[[Path], None]) -> Path:
    """Return a cached folder. If it is absent, one caller builds it while the others wait."""
    final = root() / name
    if final.exists():
        return final
    with locked(final.with_name(f".{final.name}.lock")):
        if not final.exists():
            if doing:
                say(doing)
            draft = final.with_name(f".{final.name}.draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            build(draft)
            draft.rename(final)
    return final


def link(source: Path, target: Path) -> None:
    """Give a cached file a second name, copying only across file systems."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists():
        try:
            target.hardlink_to(source)
        except OSError:
            shutil.copy2(source, target)
