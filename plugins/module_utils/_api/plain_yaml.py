"""Just enough YAML for the kubeconfigs that Go writes, on a node that has no PyYAML."""

from __future__ import annotations

import json
import re
from typing import Any

_ENTRY = re.compile(r"([\w./-]+):(?: +(.*))?")
_WORDS = {"null": None, "true": True, "false": False}


def parse(text: str) -> Any:
    """Read block mappings, block lists and one-line scalars. Anything else raises ValueError."""
    if text.lstrip().startswith("{"):
        return json.loads(text)
    lines: list[tuple[int, str]] = []
    for line in text.splitlines():
        content = line.strip()
        if not content or content == "---" or content.startswith("#"):
            continue
        indent = len(line) - len(line.lstrip())
        if content.startswith("- "):
            lines.append((indent, "-"))
            rest = content[1:].lstrip()
            indent, content = indent + len(content) - len(rest), rest
        lines.append((indent, content))
    lines.reverse()
    document = _block(lines) if lines else None
    if lines:
        raise ValueError("unexpected indentation")
    return document


def _block(lines: list[tuple[int, str]]) -> Any:
    """Consume one value from `lines`, a stack with the next line on top."""
    indent, first = lines[-1]
    if first == "-":
        items = []
        while lines and lines[-1] == (indent, "-"):
            lines.pop()
            items.append(_block(lines) if lines else None)
        return items
    if not _ENTRY.fullmatch(first):
        return _scalar(lines.pop()[1])
    mapping = {}
    while lines and lines[-1][0] == indent:
        entry = _ENTRY.fullmatch(lines.pop()[1])
        if not entry:
            raise ValueError("expected a key")
        key, value = entry.groups()
        if value:
            mapping[key] = _scalar(value)
        elif lines and (lines[-1][0] > indent or lines[-1] == (indent, "-")):
            mapping[key] = _block(lines)
        else:
            mapping[key] = None
    return mapping


def _scalar(text: str) -> Any:
    if text[0] in '"[{':
        return json.loads(text)
    if len(text) > 1 and text[0] == text[-1] == "'":
        return text[1:-1].replace("''", "'")
    if text[0] in "'|>&*!":
        raise ValueError("not a plain value")
    text = text.split(" #")[0].rstrip()
    return _WORDS.get(text, text)
