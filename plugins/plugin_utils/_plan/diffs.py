"""Differences in words that a person can approve."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Mapping
from typing import Any

from ...module_utils._addons.object_changes import HIDDEN
from ...module_utils._base.trees import FLAGS, Path, Tree, flatten, pod_tree
from ...module_utils._base.urls import without_password
from ...module_utils._files import secrecy
from ...module_utils._pki.keyrings import PLAIN, name_of

_SECRET_FLAG = re.compile(r"(--[\w-]*(?:password|secret|token)=)[^\s\"]+", re.IGNORECASE)
_SETTING = re.compile(r"""[-+\s"']*(?P<name>[\w.-]+)["']?\s*[:=]\s*(?P<value>\S.*)""")
# Of the lines under a file or an object.
INDENT = "    "


def field_name(path: Path) -> str:
    if path[0] == FLAGS:
        return f"--{path[-1]}"
    return ".".join(path[3:] if path[:2] == ("spec", "containers") else path)


def _is_secret(path: Path, value: Any) -> bool:
    name = path[-2] if path[-1] == "value" and len(path) > 1 else path[-1]
    named = isinstance(value, str | list) and secrecy.names_a_secret(name) and value not in ("true", "false")
    return (
        bool(named)
        or "staticPodURLHeader" in path
        or (isinstance(value, str) and secrecy.holds_keys(value) and "\n" in value)
    )


def _shown(path: Path, value: Any) -> str:
    if _is_secret(path, value):
        return HIDDEN
    text = (
        value
        if isinstance(value, str) and value.isprintable() and value
        else json.dumps(value, ensure_ascii=not str(value).isprintable())
    )
    return _SECRET_FLAG.sub(rf"\1{HIDDEN}", without_password(text))


def field_line(subject: str, path: Path, old: Any, new: Any, remark: str = "") -> str:
    name = f"{subject} {field_name(path)}".lstrip()
    if old is None or new is None:
        line = f"+ {name}: {_shown(path, new)}" if old is None else f"- {name}: {_shown(path, old)}"
    else:
        line = f"~ {name}: {_shown(path, old)} -> {_shown(path, new)}"
    return f"{line} ({remark})" if remark else line


def field_lines(subject: str, changes: Mapping[Path, tuple[Any, Any]]) -> list[str]:
    return [field_line(subject, path, *pair) for path, pair in changes.items()]


def _masked(line: str) -> str:
    setting = _SETTING.match(line)
    if setting and secrecy.names_a_secret(setting["name"]) and setting["value"] not in ("true", "false"):
        return f"{line[: setting.start('value')]}{HIDDEN}"
    return _SECRET_FLAG.sub(rf"\1{HIDDEN}", without_password(line))


def file_lines(dest: str, existed: bool, old: str | None, new: str | None) -> list[str]:
    """None stands for text that may not be shown."""
    head = f"{'~' if existed else '+'} {dest}"
    if new is None or (existed and old is None):
        return [f"{head} (content not shown)"]
    return [head, *_text_lines(old, new)]


def _text_lines(old: str | None, new: str | None) -> list[str]:
    lines = list(difflib.unified_diff((old or "").splitlines(), (new or "").splitlines(), lineterm="", n=1))[2:]
    return [INDENT + _masked(line) for line in lines]


def additions(subject: str, tree: Tree) -> list[str]:
    return [field_line(subject, path, None, value) for path, value in flatten(tree).items() if value is not None]


def patch_lines(patch: Tree) -> list[str]:
    target, body = patch["target"], patch["patch"]
    tree = {str(index): each for index, each in enumerate(body)} if isinstance(body, list) else pod_tree(body, target)
    return additions(f"{patch['type']} patch of {target}", tree)


def object_lines(change: Mapping[str, Any]) -> list[str]:
    lines = []
    for names, *pair in change["fields"]:
        path = tuple(names)
        old, new = (HIDDEN if value is not None and _is_secret(path, value) else value for value in pair)
        if all(isinstance(each, str | None) for each in (old, new)) and "\n" in f"{old}{new}":
            lines += [f"{'~' if old else '+'} {'.'.join(path)}:", *_text_lines(old, new)]
        else:  # the path is spelt out, since only a static pod's has a short form
            lines.append(field_line("", (".".join(path),), old, new))
    head = f"{'+' if change['new'] else '~'} {change['object']}" + (
        f" ({change['remark']})" if "remark" in change else ""
    )
    return [head, *(INDENT + line for line in lines)] if lines or change["new"] else [f"{head} (the order of a list)"]


def keyring_lines(old: Mapping[str, list[str]], new: Mapping[str, list[str]]) -> list[str]:
    """By the keys' names, which are no secret."""
    lines = []
    for resource in sorted({*old, *new}):
        before, after = (each.get(resource, [PLAIN]) for each in (old, new))
        lines += [f"+ {resource} can be read with {name_of(key)}" for key in after if key not in before]
        lines += [f"- {resource} can no longer be read with {name_of(key)}" for key in before if key not in after]
        if before[0] != after[0]:
            lines.append(f"~ {resource} are written with: {name_of(before[0])} -> {name_of(after[0])}")
    return [INDENT + line for line in lines]
