"""Differences in words that a person can approve."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Mapping
from typing import Any

from ...module_utils._base.trees import FLAGS, Path
from ...module_utils._base.urls import without_password

_SENSITIVE = re.compile(r"(password|secret|token|identitytoken|^auth|authorization)$", re.IGNORECASE)
_SETTING = re.compile(r"""[-+\s"']*(?P<name>[\w.-]+)["']?\s*[:=]\s*(?P<value>\S.*)""")
_LONGEST_FILE_DIFF = 200


def field_name(path: Path) -> str:
    if path[0] == FLAGS:
        return f"--{path[-1]}"
    return ".".join(path[3:] if path[:2] == ("spec", "containers") else path)


def _shown(path: Path, value: Any) -> str:
    if isinstance(value, str | list) and _SENSITIVE.search(path[-1]) and value not in ("true", "false"):
        return "[hidden]"
    return without_password(value if isinstance(value, str) and value.isprintable() and value else json.dumps(value))


def field_line(subject: str, path: Path, old: Any, new: Any, remark: str = "") -> str:
    name = f"{subject} {field_name(path)}"
    if old is None or new is None:
        line = f"+ {name}: {_shown(path, new)}" if old is None else f"- {name}: {_shown(path, old)}"
    else:
        line = f"~ {name}: {_shown(path, old)} -> {_shown(path, new)}"
    return f"{line} ({remark})" if remark else line


def field_lines(subject: str, changes: Mapping[Path, tuple[Any, Any]]) -> list[str]:
    return [field_line(subject, path, *pair) for path, pair in changes.items()]


def _masked(line: str) -> str:
    setting = _SETTING.match(line)
    if setting and _SENSITIVE.search(setting["name"]) and setting["value"] not in ("true", "false"):
        return f"{line[: setting.start('value')]}[hidden]"
    return without_password(line)


def file_lines(dest: str, existed: bool, old: str | None, new: str | None) -> list[str]:
    """None stands for text that may not be shown."""
    head = f"{'~' if existed else '+'} {dest}"
    if new is None or (existed and old is None):
        return [f"{head} (content not shown)"]
    lines = list(difflib.unified_diff((old or "").splitlines(), new.splitlines(), lineterm="", n=1))[2:]
    more = [f"({len(lines) - _LONGEST_FILE_DIFF} more lines)"] if len(lines) > _LONGEST_FILE_DIFF else []
    return [head, *(f"    {_masked(line)}" for line in [*lines[:_LONGEST_FILE_DIFF], *more])]
