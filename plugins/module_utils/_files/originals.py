"""Files that were on the host before the collection replaced them. docs/formats.md describes the folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection

from .._base import layout
from .._host import installed, system, transaction
from .._host.transaction import Content, Files
from . import ownership


def _copy_of(path: str) -> str:
    return f"{layout.ORIGINALS_DIR}{path}"


def _settled(path: str) -> Content | None:
    return transaction.content_of(transaction.settled(path))


def _copies(paths: Collection[str]) -> Files:
    found = {_copy_of(path): _settled(path) for path in paths if not _settled(_copy_of(path))}
    return {copy: content for copy, content in found.items() if content}


def keep(*paths: str) -> None:
    """Copy these files aside, if they exist and have no copy yet."""
    os.makedirs(layout.STATE_DIR, mode=0o700, exist_ok=True)
    for copy, content in _copies(paths).items():
        transaction.put(copy, content)


def outlives_the_inventory(path: str) -> bool:
    """Say whether something stays at this path once the inventory no longer lists it."""
    return _is_not_ours(path) or os.path.exists(transaction.settled(_copy_of(path)))


def _is_not_ours(path: str) -> bool:
    """Say whether it is a key that the cluster now depends on, or something else has taken the file's place."""
    is_credential = path in ownership.credentials(installed.pki_dir())
    return is_credential or os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path))


def with_originals(files: Files, *, owned: Collection[str], owning: Collection[str]) -> Files:
    """Add to a change of files what keeps it from losing any. The copies come first.

    `owned` are the inventory's paths so far, and `owning` those from now on. A file that the inventory takes over is
    copied aside, and comes back when the inventory lets go of it.
    """
    replaced = [path for path, content in files.items() if content and content != _settled(path)]
    result = _copies([path for path in replaced if path not in owned and not _is_not_ours(path)])
    # Afresh, since a copy from an earlier time in the inventory may have outlived a kill.
    taken = [path for path in owning if path not in owned and not _is_not_ours(path)]
    result.update({_copy_of(path): _settled(path) for path in taken if _settled(path) != _settled(_copy_of(path))})
    result.update(files)
    for path in owned:
        if path in files and files[path] is None:
            if _is_not_ours(path):
                del result[path]
            else:
                result.update({path: _settled(_copy_of(path)), _copy_of(path): None})
    return result


def put_around(files: Files, *, owned: Collection[str], owning: Collection[str], record: Callable[[], object]) -> bool:
    """Write files with no transaction, in an order that a kill cannot spoil. `record` notes the new ownership.

    The record lists a file for as long as it may hold our content, and a copy goes only after its file is unlisted.
    """
    wanted = with_originals(files, owned=owned, owning=owning)
    for path in wanted:
        system.require_file_or_nothing(path)
    changed = any(transaction.content_of(path) != content for path, content in wanted.items())
    later = {*(path for path, content in files.items() if content), *map(_copy_of, owned)}
    os.makedirs(layout.STATE_DIR, mode=0o700, exist_ok=True)
    for path in (path for path in wanted if path not in later):
        transaction.put(path, wanted[path])
    changed = bool(record()) or changed
    for path in (path for path in wanted if path in later):
        transaction.put(path, wanted[path])
    return changed
