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
from ...module_utils._schema.addons import ObjectChange
from .._intent.secret_values import leaves
from .._model.secrets import field_of

_FLAG = re.compile(r"""(?P<flag>--(?P<name>[\w-]+)=)(?!(?:true|false)\b)[^\s"]+""")
_SETTING = re.compile(r"""[-+\s"']*(?P<name>[\w.-]+)["']?\s*[:=]\s*(?P<value>\S.*)""")
# Of the lines under a file or an object.
INDENT = "    "


def field_name(path: Path) -> str:
    if path[0] == FLAGS:
        return f"--{path[-1]}"
    return ".".join(path[3:] if path[:2] == ("spec", "containers") else path)


def is_secret_by_name(path: Path, value: Any) -> bool:
    """Whether its name or its kind makes a value secret, wherever it comes from."""
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        inner = leaves(value, path)
        return any(is_secret_by_name(place, each) for place, each in inner)
    named = isinstance(value, str | list) and secrecy.names_a_secret(field_of(path)) and value not in ("true", "false")
    return (
        bool(named)
        or "staticPodURLHeader" in path
        or (isinstance(value, str) and secrecy.holds_keys(value) and "\n" in value)
    )


def without_credentials(text: str) -> str:
    """Hide the logins in URLs, and the values of flags that are named as secrets."""
    return _FLAG.sub(
        lambda found: f"{found['flag']}{HIDDEN}" if secrecy.names_a_secret(found["name"]) else found[0],
        without_password(text),
    )


def _shown(path: Path, value: Any) -> str:
    if is_secret_by_name(path, value):
        return HIDDEN
    text = (
        value
        if isinstance(value, str) and value.isprintable() and value
        else json.dumps(value, ensure_ascii=not str(value).isprintable())
    )
    return without_credentials(text)


class FieldLine(str):
    """A line about one field. It keeps its values, so that they can be hidden once the plan is made."""

    subject: str
    path: Path
    old: Any
    new: Any
    remark: str

    def hiding(self, *, old: bool, new: bool) -> str:
        values = (HIDDEN if old else self.old, HIDDEN if new else self.new)
        return field_line(self.subject, self.path, *values, self.remark)


def field_line(subject: str, path: Path, old: Any, new: Any, remark: str = "") -> str:
    name = f"{subject} {field_name(path)}".lstrip()
    if old is None or new is None:
        text = f"+ {name}: {_shown(path, new)}" if old is None else f"- {name}: {_shown(path, old)}"
    else:
        text = f"~ {name}: {_shown(path, old)} -> {_shown(path, new)}"
    line = FieldLine(f"{text} ({remark})" if remark else text)
    line.subject, line.path, line.old, line.new, line.remark = subject, path, old, new, remark
    return line


def field_lines(subject: str, changes: Mapping[Path, tuple[Any, Any]]) -> list[str]:
    return [field_line(subject, path, *pair) for path, pair in changes.items()]


def _masked(line: str) -> str:
    setting = _SETTING.match(line)
    if setting and secrecy.names_a_secret(setting["name"]) and setting["value"] not in ("true", "false"):
        return f"{line[: setting.start('value')]}{HIDDEN}"
    return without_credentials(line)


def file_lines(dest: str, existed: bool, old: str | None, new: str | None) -> list[str]:
    """Show a file's change. None stands for text that may not be shown."""
    head = f"{'~' if existed else '+'} {dest}"
    if new is None:
        return [f"{head} (content not shown)"]
    return [f"{head} (old content not shown)" if existed and old is None else head, *_text_lines(old, new)]


def _text_lines(old: str | None, new: str | None) -> list[str]:
    lines = list(difflib.unified_diff((old or "").splitlines(), (new or "").splitlines(), lineterm="", n=1))[2:]
    return [INDENT + _masked(line) for line in lines]


def additions(subject: str, tree: Tree) -> list[str]:
    return [field_line(subject, path, None, value) for path, value in flatten(tree).items() if value is not None]


def patch_lines(patch: Tree) -> list[str]:
    target, body = patch["target"], patch["patch"]
    subject = f"{patch['type']} patch of {target}"
    if not isinstance(body, list):
        return additions(subject, pod_tree(body, target))
    lines = []
    for each in (each for each in body if isinstance(each, dict)):
        lines.append(f"+ {subject}: {' '.join(str(each[key]) for key in ('op', 'from', 'path') if key in each)}")
        # Each value goes under the name that it sets, by which it is known as a secret.
        values = [(path[-1:], value) for path, value in leaves(each) if path[1:] not in (("op",), ("from",), ("path",))]
        lines += [field_line(subject, path, None, value) for path, value in values]
    return lines


def object_lines(change: ObjectChange) -> list[str]:
    lines = []
    for names, *pair in change.fields:
        path = tuple(names)
        old, new = (HIDDEN if value is not None and is_secret_by_name(path, value) else value for value in pair)
        if all(isinstance(each, str | None) for each in (old, new)) and "\n" in f"{old}{new}":
            lines += [f"{'~' if old else '+'} {'.'.join(path)}:", *_text_lines(old, new)]
        else:  # the path is spelt out, since only a static pod's has a short form
            lines.append(field_line("", (".".join(path),), old, new))
    head = f"{'+' if change.new else '~'} {change.object}" + (f" ({change.remark})" if change.remark else "")
    return [head, *(INDENT + line for line in lines)] if lines or change.new else [f"{head} (the order of a list)"]


def keyring_lines(old: Mapping[str, list[str]], new: Mapping[str, list[str]]) -> list[str]:
    """Show a change of encryption keys by their names, which are no secret."""
    lines = []
    for resource in sorted({*old, *new}):
        before, after = (each.get(resource, [PLAIN]) for each in (old, new))
        lines += [f"+ {resource} can be read with {name_of(key)}" for key in after if key not in before]
        lines += [f"- {resource} can no longer be read with {name_of(key)}" for key in before if key not in after]
        if before[0] != after[0]:
            lines.append(f"~ {resource} are written with: {name_of(before[0])} -> {name_of(after[0])}")
    return [INDENT + line for line in lines]
