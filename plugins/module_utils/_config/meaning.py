"""Comparing configuration by what it means rather than how it is spelled."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from .._base.errors import BallastError

_NANOSECONDS = {"ns": 1, "us": 10**3, "\u00b5s": 10**3, "ms": 10**6, "s": 10**9, "m": 60 * 10**9, "h": 3600 * 10**9}
_MULTIPLES = {
    **{f"{letter}i": Fraction(1024) ** power for power, letter in enumerate("KMGTPE", 1)},
    **{letter: Fraction(1000) ** power for power, letter in enumerate("kMGTPE", 1)},
    **{letter: Fraction(1000) ** -power for power, letter in enumerate("mun", 1)},
    "": Fraction(1),
}
_PART = re.compile(rf"([0-9]+(?:\.[0-9]*)?|\.[0-9]+)({'|'.join(_NANOSECONDS)})")
_DURATION = re.compile(rf"[-+]?(?:{_PART.pattern})+")


@lru_cache(maxsize=4096)
def nanoseconds(text: str) -> int | None:
    """Return the length of a Go duration such as `1h30m`, or None if the text is not one."""
    if not _DURATION.fullmatch(text):
        return None
    total = int(sum(Fraction(number) * _NANOSECONDS[unit] for number, unit in _PART.findall(text)))
    return -total if text.startswith("-") else total


def quantity(value: object) -> Fraction:
    """Return the amount that a Kubernetes quantity such as `250m` or `1Gi` stands for."""
    text = str(value)
    suffix = next(suffix for suffix in _MULTIPLES if text.endswith(suffix))
    try:
        return Fraction(text.removesuffix(suffix)) * _MULTIPLES[suffix]
    except ValueError:
        raise BallastError(f"{text!r} is not a quantity. Write it like 250m or 1Gi.") from None


def canonical(value: Any) -> Any:
    """Give each meaning one spelling, for comparison only. An empty string stays: `--flag=` is not an absent flag."""
    if isinstance(value, Mapping):
        entries = ((str(key), canonical(value[key])) for key in sorted(value, key=str))
        return {key: item for key, item in entries if item not in (None, {}, [])}
    if isinstance(value, (list, tuple)):
        return [canonical(item) for item in value]
    if isinstance(value, str):
        length = nanoseconds(value)
        return value if length is None else f"{length}ns"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def same_value(a: Any, b: Any) -> bool:
    # As JSON, because to Python true equals 1.
    return json.dumps(canonical(a), default=str) == json.dumps(canonical(b), default=str)


def without_defaults(config: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the values that `defaults` has at the same path. A tuple there lists several spellings."""
    kept = {}
    for key, value in config.items():
        default = defaults.get(key)
        if isinstance(default, dict) and isinstance(value, Mapping):
            kept[key] = without_defaults(value, default)
        elif not any(same_value(value, one) for one in (default if isinstance(default, tuple) else (default,))):
            kept[key] = value
    return kept
