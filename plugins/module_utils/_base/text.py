"""Words for messages."""

from __future__ import annotations

from collections.abc import Iterable


def listing(names: Iterable[str], limit: int = 6) -> str:
    """Join names as `a, b and c`, or `a, b and 7 more`."""
    names = list(names)
    shown = names if len(names) <= limit else [*names[: limit - 1], f"{len(names) - limit + 1} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
