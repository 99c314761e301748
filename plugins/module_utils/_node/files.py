"""Files that the inventory puts on a node."""

from __future__ import annotations

import base64
from typing import Any

from .transaction import Content, Files

FILES_OPTION: dict[str, Any] = {
    "type": "list",
    "elements": "dict",
    "default": [],
    "options": {
        "dest": {"type": "str", "required": True},
        "content": {"type": "str", "no_log": True},
        "mode": {"type": "int", "default": 0o644},
    },
}


def decode(entries: list[dict[str, Any]]) -> Files:
    """`content` is base64 behind a prefix, as no_log would mask a short text all over the result."""
    return {
        entry["dest"]: None
        if entry["content"] is None
        else Content(base64.b64decode(entry["content"].removeprefix("base64:")), entry["mode"])
        for entry in entries
    }
