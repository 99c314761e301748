"""The files that the inventory puts on a host, against those that are there."""

from __future__ import annotations

import stat
from collections.abc import Callable
from dataclasses import dataclass, field

from ....module_utils._actions.action import Ref
from ....module_utils._base import layout
from ....module_utils._base.trees import Tree
from ....module_utils._files.inventory_files import FileEntry, encode
from ....module_utils._schema.host import LiveFile
from ..._intent.files import File
from ..._intent.host import HostIntent
from ..._model.facts import Facts
from .. import diffs
from . import proxy, registries


@dataclass
class FileChanges:
    entries: list[FileEntry] = field(default_factory=list)
    restart: set[str] = field(default_factory=set)
    lines: list[str] = field(default_factory=list)


def wanted_files(intent: HostIntent, facts: Facts | None = None) -> list[File]:
    made = [*registries.files(intent, facts), *proxy.files(intent.proxy)]
    return list({file.dest: file for file in (*made, *intent.files)}.values())


def content_ref(digest: str) -> Ref:
    """Return the reference that stands for the content of an entry of kubeadm_files."""
    return Ref(f"file {digest}")


def record_of(intent: HostIntent) -> Tree:
    own = {file.dest for file in intent.files}
    return {
        file.dest: {"secret": file.secret, "restart": list(file.restart), "mirror": file.dest not in own}
        for file in wanted_files(intent)
    }


def mode_for(file: File, live: LiveFile | None) -> int:
    return file.mode & live.mode if live and not file.mode_is_stated else file.mode


def _old_text(dest: str, facts: Facts) -> str | None:
    """Return a file's present text, unless it was secret or someone else keeps it private."""
    live, ours = facts.files.get(dest), facts.record.files.get(dest)
    is_plain = not ours.secret if ours else bool(live and live.mode & stat.S_IROTH)
    return live.text if live and is_plain else None


def file_changes(intent: HostIntent, facts: Facts, is_meant: Callable[[str], bool] = bool) -> FileChanges:
    changes = FileChanges()
    wanted = [file for file in wanted_files(intent, facts) if is_meant(file.dest)]
    for file in wanted:
        live = facts.files.get(file.dest)
        rewritten = not live or live.digest != file.digest
        mode = mode_for(file, live) if file in intent.files else file.mode
        if live and not rewritten and live.mode == mode:
            continue
        if live and file.dest == layout.PROXY_DROP_IN and proxy.differs_only_in_nodes(intent.proxy, live.text):
            continue
        content = content_ref(file.digest) if file in intent.files else encode((file.text or "").encode())
        changes.entries.append(FileEntry(file.dest, content, mode))
        if rewritten:
            changes.restart |= set(file.restart or facts.readers.get(file.dest, []))
            shown = None if file.secret else file.text
            changes.lines += diffs.file_lines(file.dest, bool(live), _old_text(file.dest, facts), shown)
            if isinstance(file.keys, dict):
                before = facts.keys.get(file.dest)
                changes.lines += diffs.keyring_lines(before if isinstance(before, dict) else {}, file.keys)
        if live and live.mode != mode:
            changes.lines.append(f"~ {file.dest}: mode {live.mode:04o} -> {mode:04o}")
        elif not live and file.mode_is_stated:
            changes.lines.append(f"+ {file.dest}: mode {mode:04o}")
    for dest, entry in facts.record.files.items():
        live = facts.files.get(dest)
        if live and is_meant(dest) and all(file.dest != dest for file in wanted):
            changes.entries.append(FileEntry(dest))
            changes.restart |= set(entry.restart or facts.readers.get(dest, []))
            changes.lines.append(f"- {dest}" + (" (what was there before stays)" if live.stays else ""))
    changes.restart &= {*facts.components, *([layout.CONTAINERD] if facts.identity.uses_containerd else [])}
    return changes
