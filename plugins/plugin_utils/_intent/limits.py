"""Limits on size and nesting. YAML aliases can stand for billions of values, so count before copying anything."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from ...module_utils._base.errors import BallastError

# ansible-core requires PyYAML, but its sanity tests import plugins without it.
with suppress(ImportError):
    import yaml

MAX_DEPTH = 40
MAX_VALUES = 200_000


def _too_much(where: str) -> BallastError:
    return BallastError(
        f"{where} is beyond the limit of {MAX_VALUES} values, nested {MAX_DEPTH} deep. Look for runaway YAML aliases."
    )


def require_modest(value: Any, where: str, named: Callable[[str], Mapping[str, Any]] = lambda _text: {}) -> None:
    """Refuse a value that is too big or deep. `named` gives the variables that a text would be expanded with."""
    pending: list[tuple[Any, int, tuple[str, ...]]] = [(value, 0, ())]
    seen = 0
    while pending:
        item, depth, trail = pending.pop()
        seen += 1
        if depth > MAX_DEPTH or seen > MAX_VALUES:
            raise _too_much(where)
        if isinstance(item, Mapping | list | tuple):
            pending += [(child, depth + 1, trail) for child in (item.values() if isinstance(item, Mapping) else item)]
        elif isinstance(item, str):
            pending += [(each, depth, (*trail, name)) for name, each in named(item).items() if name not in trail]


def require_modest_yaml(text: str, where: str) -> None:
    """Refuse such YAML before it is loaded, because loading expands its merge keys."""
    sizes: dict[str | None, int] = {}
    enclosing: list[tuple[str | None, int]] = []
    seen = 0
    with suppress(yaml.YAMLError):  # loading reports it
        for event in yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                enclosing.append((event.anchor, seen))
            if isinstance(event, yaml.CollectionEndEvent):
                anchor, before = enclosing.pop()
                sizes[anchor] = seen - before
            elif isinstance(event, yaml.NodeEvent):
                seen += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if len(enclosing) > MAX_DEPTH or seen > MAX_VALUES:
                raise _too_much(where)
