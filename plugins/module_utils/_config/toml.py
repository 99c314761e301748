"""A TOML serialiser for containerd's files. Python reads TOML but cannot write it, and nodes have no library."""

from __future__ import annotations

import json
import re
from typing import Any

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def _key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else _value(name)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def dump_toml(table: dict[str, Any], path: tuple[str, ...] = ()) -> str:
    tables = {key: value for key, value in table.items() if isinstance(value, dict)}
    text = "".join(f"{_key(key)} = {_value(value)}\n" for key, value in table.items() if key not in tables)
    if path and (text or not tables):
        text = f"\n[{'.'.join(map(_key, path))}]\n{text}"
    return text + "".join(dump_toml(value, (*path, key)) for key, value in tables.items())
