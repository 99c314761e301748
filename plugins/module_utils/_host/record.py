"""The node's record of what this collection last wrote. docs/formats.md describes it."""

from __future__ import annotations

from typing import Any

from .._base.errors import BallastError
from .._base.layout import STATE_DIR
from .._base.trees import Tree
from .._schema.parsing import Mismatch, check_patch, parse_stored
from .._schema.record import Record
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


def read(path: str | None = None) -> Record:
    """Read the record, or the copy of it at `path`."""
    try:
        return parse_stored(Record, read_versioned(path or PATH))
    except Mismatch as error:
        raise BallastError(
            f"{path or PATH} is damaged ({error}), so it is unknown what the inventory owns here. Delete it: the next "
            "run records that again."
        ) from None


def with_fields(stored: Tree, fields: Tree) -> Tree:
    """Set fields in a stored record. None removes one, and those of a later release stay."""
    check_patch(Record, fields)
    return {key: value for key, value in {**stored, **fields, "format": FORMAT}.items() if value is not None}


def update(**fields: Any) -> bool:
    return system.write_json(PATH, with_fields(read_versioned(PATH), fields))
