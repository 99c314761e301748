"""Turn JSON data into the dataclasses of this package. Python 3.9 evaluates their annotations, so those have no `|`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from typing import Any, NoReturn, TypeVar, Union, get_args, get_origin, get_type_hints

from .._base.errors import BallastError

Value = TypeVar("Value")


@dataclass(frozen=True)
class Unreadable:
    """Stands in for a fact that could not be read. None is for one that was not asked for, or does not apply."""

    problem: str

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a fact that could not be read is neither true nor false: {self.problem}")


def known(fact: Value | Unreadable | None) -> Value | None:
    """Return the fact, or None if it could not be read. For a caller that takes None as unknown."""
    return None if isinstance(fact, Unreadable) else fact


def problem_with(fact: object) -> str:
    """Say why a fact could not be read. Empty if it could."""
    return fact.problem if isinstance(fact, Unreadable) else ""


def attempt(read: Callable[[], Value], errors: type[BallastError] = BallastError) -> Value | Unreadable:
    """Read a fact, or say why it cannot be read."""
    try:
        return read()
    except errors as error:
        return Unreadable(str(error))


class Mismatch(BallastError):
    """Names the field and never its value, which may be a secret."""


def parse(kind: type[Value], data: Any) -> Value:
    """Read a report. It has every field and no other, since the same release wrote it."""
    parsed: Value = _convert(kind, data, kind.__name__, is_stored=False)
    return parsed


def parse_stored(kind: type[Value], data: Any) -> Value:
    """Read what any release has stored. An absent field takes its default, and an unknown one is passed over."""
    parsed: Value = _convert(kind, data, kind.__name__, is_stored=True)
    return parsed


def check_patch(kind: Any, patch: Mapping[str, Any]) -> None:
    """Fail if a patch of something stored names a field that nothing would read."""
    hints = {name.rstrip("_"): hint for name, hint in _hints(kind).items()}
    for name, value in patch.items():
        if name not in hints:
            raise TypeError(f"{kind.__name__} has no field {name}")
        arms = get_args(hints[name]) if get_origin(hints[name]) is Union else [hints[name]]
        for nested in filter(is_dataclass, arms if isinstance(value, dict) else ()):
            check_patch(nested, value)


_hints = cache(get_type_hints)


def prepare(kind: Any) -> None:
    """Evaluate now the annotations that parsing this kind needs, so that forks of this process need not."""
    has_fields: bool = is_dataclass(kind)
    for part in _hints(kind).values() if has_fields else get_args(kind):
        prepare(part)


def _convert(kind: Any, value: Any, where: str, *, is_stored: bool) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    # By the exact type, since True is an int too.
    if kind is Any or type(value) in ((float, int) if kind is float else (kind,)):
        return value
    if origin is Union:
        return _first_that_fits(arguments, value, where, is_stored=is_stored)
    if origin in (list, Sequence) and isinstance(value, list):
        return [_convert(arguments[0], item, f"{where}[]", is_stored=is_stored) for item in value]
    if origin is dict and isinstance(value, dict):
        return {key: _convert(arguments[1], item, f"{where}[]", is_stored=is_stored) for key, item in value.items()}
    if is_dataclass(kind) and isinstance(value, dict):
        return _build(kind, value, where, is_stored=is_stored)
    raise Mismatch(f"{where} cannot be of type {type(value).__name__}")


def _first_that_fits(kinds: Sequence[Any], value: Any, where: str, *, is_stored: bool) -> Any:
    if Unreadable in kinds and isinstance(value, dict) and value.keys() == {"problem"}:
        kinds = [Unreadable]
    mismatches = []
    for kind in kinds:
        try:
            return _convert(kind, value, where, is_stored=is_stored)
        except Mismatch as mismatch:
            mismatches.append(mismatch)
    raise mismatches[0]


def _build(kind: Any, data: dict[str, Any], where: str, *, is_stored: bool) -> Any:
    hints, values = _hints(kind), {}
    if not is_stored and (unknown := sorted(data.keys() - hints.keys())):
        raise Mismatch(f"{where} has the unknown field {unknown[0]}")
    for each in fields(kind):
        key = each.name.rstrip("_") if is_stored else each.name
        if key in data and not (is_stored and data[key] is None):
            values[each.name] = _convert(hints[each.name], data[key], f"{where}.{key}", is_stored=is_stored)
        elif not is_stored or (each.default is MISSING and each.default_factory is MISSING):
            raise Mismatch(f"{where} lacks the field {key}")
    return kind(**values)
