"""Limits on size and nesting. YAML aliases can stand for billions of values, so count before copying anything."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .._base.errors import BallastError

# A host may lack it.
with suppress(ImportError):
    import yaml

MAX_DEPTH = 40
MAX_VALUES = 200_000
# A CustomResourceDefinition nests two levels for each of its own.
_MAX_DEPTH_OF_FILES = 200


def _too_much(where: str, depth: int = MAX_DEPTH) -> BallastError:
    return BallastError(
        f"{where} is beyond the limit of {MAX_VALUES} values, nested {depth} deep. Look for runaway YAML aliases."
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
        if isinstance(item, (Mapping, list, tuple)):
            pending += [(child, depth + 1, trail) for child in (item.values() if isinstance(item, Mapping) else item)]
        elif isinstance(item, str):
            pending += [(each, depth, (*trail, name)) for name, each in named(item).items() if name not in trail]


def require_modest_yaml(text: str, where: str) -> None:
    """Refuse such YAML before it is loaded, because loading expands its merge keys."""
    if any(depth > MAX_DEPTH or written + copied > MAX_VALUES for depth, written, copied in _growth(text)):
        raise _too_much(where)


def require_few_aliases(text: str, where: str) -> None:
    """Do the same for a manifest or a file of values, which may write out as much as it likes."""
    if any(depth > _MAX_DEPTH_OF_FILES or copied > MAX_VALUES for depth, _written, copied in _growth(text)):
        raise _too_much(where, _MAX_DEPTH_OF_FILES)


def _growth(text: str) -> Iterator[tuple[int, int, int]]:
    """Yield the depth at each point of the YAML, the values written so far, and those that aliases stand for."""
    sizes: dict[str | None, int] = {}
    enclosing: list[tuple[str | None, int]] = []
    written = copied = 0
    with suppress(yaml.YAMLError):  # loading reports it
        for event in yaml.parse(str(text), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                enclosing.append((event.anchor, written + copied))
                sizes[event.anchor] = MAX_VALUES + 1  # an alias inside what it names has no end
            if isinstance(event, yaml.CollectionEndEvent):
                anchor, before = enclosing.pop()
                sizes[anchor] = written + copied - before
            elif isinstance(event, yaml.AliasEvent):
                copied += sizes.get(event.anchor, 1)
            elif isinstance(event, yaml.NodeEvent):
                written += 1
            yield len(enclosing), written, copied
