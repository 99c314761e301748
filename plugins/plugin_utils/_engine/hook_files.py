"""Load the user's hooks before anything changes. Ansible ends the play, with no clean-up, at one it cannot parse."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleError
from ansible.playbook.block import Block
from ansible.playbook.role_include import IncludeRole
from ansible.playbook.task import Task as AnsibleTask

from ...module_utils._base.errors import BallastError
from .._model.world import HookFile
from . import internals
from .task import Task

_SECTIONS = ("block", "rescue", "always")
_ROLE_FOLDERS = ("tasks", "files", "templates", "vars", "defaults")
# By module, the option that names a file on the controller, and the folder in which Ansible also looks for it.
_SOURCES = {"script": ("cmd", "files"), "copy": ("src", "files"), "template": ("src", "templates")}


def inspect(task: Task, path: str) -> HookFile:
    try:
        contents = list(_contents(task, Path(path), set()))
    except (AnsibleError, BallastError, OSError) as error:
        why = str(error).strip().splitlines()[0].rstrip(".")
        return HookFile(Path(path).name, "", f"The hook {path} cannot be loaded: {why}. Correct it, then run again.")
    return HookFile(Path(path).name, hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:12])


def _contents(task: Task, path: Path, seen: set[Path]) -> Iterator[Any]:
    """Yield the tasks of a file, and whatever they name that can be found before they run."""
    if path.resolve() in seen:
        return
    seen.add(path.resolve())
    tasks = task.action.loader.load_from_file(str(path), cache="none", trusted_as_template=True)
    yield task.as_written(tasks)
    for entry in _entries(task, tasks):
        loaded = AnsibleTask.load(dict(entry), **task.action.loading)
        action, args = loaded.action.rpartition(".")[2], loaded.args
        if action in ("include_tasks", "import_tasks"):
            name = _evaluated(task, args.get("file") or args.get("_raw_params"))
            if (found := _find(task, name, path, "tasks")) and found.is_file():
                yield from _contents(task, found, seen)
            elif name and action == "import_tasks":
                raise BallastError(f"it imports {name}, which is not there")
        elif action in ("include_role", "import_role"):
            yield from _role(task, entry, loaded.action, args)
        elif action in _SOURCES:
            option, folder = _SOURCES[action]
            name = _evaluated(task, args.get(option) or args.get("_raw_params"))
            found = _find(task, name.partition(" ")[0] if action == "script" else name, path, folder)
            yield from _digests(found) if found and not args.get("remote_src") else ()


def _entries(task: Task, tasks: Any) -> Iterator[Mapping[str, Any]]:
    if not isinstance(tasks or [], list) or not all(isinstance(entry, Mapping) for entry in tasks or []):
        raise BallastError("it is not a list of tasks")
    for entry in tasks or []:
        if any(section in entry for section in _SECTIONS):
            keywords = {name: value for name, value in entry.items() if name not in _SECTIONS}
            Block.load({**keywords, "block": []}, play=task.play, loader=task.action.loader)
            for section in _SECTIONS:
                yield from _entries(task, entry.get(section))
        else:
            yield entry


def _evaluated(task: Task, name: Any) -> str:
    """Template a name. It is empty if it depends on what only the running task knows."""
    with suppress(AnsibleError):
        return str(task.evaluate(name or ""))
    return ""


def _find(task: Task, name: str, beside: Path, folder: str) -> Path | None:
    roots = (beside.parent, Path(task.variable("playbook_dir") or "."))
    places = (Path(root, inner, name) for root in roots for inner in (folder, "") if name)
    return next((place for place in places if place.exists()), None)


def _digests(top: Path) -> Iterator[tuple[str, str]]:
    """Yield the digest of a file, or of each file in a folder."""
    for path in filter(Path.is_file, [top, *sorted(top.rglob("*"))]):
        with path.open("rb") as file:
            yield str(path.relative_to(top)), hashlib.file_digest(file, "sha256").hexdigest()


def _role(task: Task, entry: Mapping[str, Any], action: str, args: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if not args.get("name") or _evaluated(task, args["name"]) != args["name"]:
        return
    loading = task.action.loading
    IncludeRole.load(dict(entry), **loading)
    # A part that is chosen only while the hook runs cannot be loaded now. The digest covers them all.
    known = {name: value for name, value in args.items() if not name.endswith("_from") or _evaluated(task, value)}
    context = {name: entry[name] for name in ("vars", "collections") if name in entry}
    role = IncludeRole.load({action: known, **context}, **loading)
    top = internals.load_role(role, loading["variable_manager"], loading["loader"])
    for folder in _ROLE_FOLDERS:
        yield from _digests(Path(top, folder))
