"""JSON merge patches (RFC 7386)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any


def merge_patch(base: Mapping[str, Any] | None, patch: Mapping[str, Any]) -> dict[str, Any]:
    """Apply the patch. The result shares nothing with either argument."""
    base = base if isinstance(base, Mapping) else {}
    merged = {key: value if key in patch else deepcopy(value) for key, value in base.items()}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, Mapping):
            merged[key] = merge_patch(merged.get(key), value)
        else:
            merged[key] = deepcopy(value)
    return merged


def leaf_paths(patch: Mapping[str, Any]) -> list[tuple[str, ...]]:
    """List the paths that a patch sets. A list is one leaf; an empty mapping sets nothing."""
    paths: list[tuple[str, ...]] = []
    for key, value in patch.items():
        if isinstance(value, Mapping):
            paths += [(key, *rest) for rest in leaf_paths(value)]
        elif value is not None:
            paths.append((key,))
    return paths


def deletion_patch(paths: Iterable[Sequence[str]]) -> dict[str, Any]:
    patch: dict[str, Any] = {}
    # Longest first, so that deleting a parent overrides deleting its children.
    for *parents, last in sorted(paths, key=len, reverse=True):
        level = patch
        for key in parents:
            level = level.setdefault(key, {})
        level[last] = None
    return patch
