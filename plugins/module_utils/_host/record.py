"""The node's record of what this collection last wrote. docs/formats.md describes it."""

from __future__ import annotations

from typing import Any

from .._base.errors import BallastError
from .._base.layout import STATE_DIR
from . import system

FORMAT = 1
PATH = f"{STATE_DIR}/record.json"


def read_versioned(path: str) -> dict[str, Any]:
    stored: dict[str, Any] = system.read_json(path) or {}
    if stored.get("format", FORMAT) > FORMAT:
        raise BallastError(
            f"{path} has format {stored['format']}, and this release reads up to {FORMAT}. Upgrade the collection."
        )
    return stored


def read() -> dict[str, Any]:
    return read_versioned(PATH)


def update(**fields: Any) -> bool:
    """Set fields. None removes one."""
    merged = {**read(), **fields, "format": FORMAT}
    return system.write_json(PATH, {key: value for key, value in merged.items() if value is not None})
