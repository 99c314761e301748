"""Refusals of user input that name the path, and never the value, which may be secret."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from .._base.errors import BallastError
from .meaning import nanoseconds

_KINDS = ((bool, "a boolean"), (int, "an integer"), (float, "a decimal number"), (str, "text"), (list, "a list"))


def wrong_type(value: Any, where: str, expected: str) -> BallastError:
    other = "null" if value is None else "a mapping" if isinstance(value, Mapping) else f"a {type(value).__name__}"
    found = next((name for kind, name in _KINDS if isinstance(value, kind)), other)
    quotable = "text" in expected and value is not None and not isinstance(value, (Mapping, list))
    return BallastError(f"{where} is {found}, but must be {expected}. {'Quote' if quotable else 'Correct'} it.")


def mapping(value: Any, where: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise wrong_type(value, where, "a mapping")
    for key in value:
        if not isinstance(key, str):
            raise wrong_type(key, f"The key {key} of {where}", "text")
    return value


def duration(value: Any, where: str) -> str:
    if not isinstance(value, str) or nanoseconds(value) is None:
        raise BallastError(f"{where} is not a duration. Write it in hours, minutes or seconds, such as 8760h or 4m30s.")
    return str(value)


def unknown_field(name: str, where: str, known: Iterable[str]) -> BallastError:
    names = {field.lower(): field for field in known}
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    if nearest:
        advice = f"Did you mean {names[nearest[0]]}?"
    else:
        advice = f"The fields here are {', '.join(names.values())}." if len(names) < 20 else "Remove it."
    return BallastError(f"{where}.{name} is not a known field, so it would have no effect. {advice}")


def document(user_input: Any, where: str, kind: str) -> dict[str, Any]:
    """Return the input without the apiVersion and kind of a pasted document."""
    fields = mapping({} if user_input is None else user_input, where)
    if fields.get("kind") not in (None, kind):
        raise BallastError(f"{where}.kind is {fields['kind']}, but only a {kind} belongs here. Move it elsewhere.")
    return without_header(fields)


def without_header(config: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in config.items() if key not in ("apiVersion", "kind")}
