"""The fields in which two versions of an object differ. No value of a Secret leaves this file."""

from __future__ import annotations

from typing import Any

from .._base.trees import Path, Tree, flatten

HIDDEN = "[hidden]"
_VOLATILE = ("managedFields", "resourceVersion", "generation")
# It repeats the whole object, secrets included.
_KUBECTLS_COPY = "kubectl.kubernetes.io/last-applied-configuration"
_NAMING = (("apiVersion",), ("kind",), ("metadata", "name"), ("metadata", "namespace"))
_PUBLIC_IN_A_SECRET = (("type",), ("immutable",), ("metadata", "labels"))


def essence(item: Tree) -> Tree:
    metadata = {key: value for key, value in item["metadata"].items() if key not in _VOLATILE}
    annotations = {
        key: each for key, each in (metadata.pop("annotations", None) or {}).items() if key != _KUBECTLS_COPY
    }
    return {**item, "metadata": {**metadata, **({"annotations": annotations} if annotations else {})}, "status": None}


def _by_name(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _by_name(item) for key, item in value.items()}
    if not isinstance(value, list) or not all(isinstance(item, dict) and "name" in item for item in value):
        return value
    named = {str(item["name"]): {key: each for key, each in item.items() if key != "name"} for item in value}
    return _by_name(named) if len(named) == len(value) and all(named.values()) else value


def _maps(tree: Tree, prefix: Path = ()) -> dict[Path, Tree]:
    found = {(*prefix, key): value for key, value in tree.items() if isinstance(value, dict)}
    return {**found, **{path: each for place, inner in found.items() for path, each in _maps(inner, place).items()}}


def flattened(old: Tree, new: Tree) -> tuple[dict[Path, Any], dict[Path, Any]]:
    """Flatten both. An empty map that only one has is a value, as in `emptyDir: {}`."""
    before, after = _maps(old), _maps(new)
    return (
        {**flatten(old), **{path: {} for path, each in before.items() if not each and path not in after}},
        {**flatten(new), **{path: {} for path, each in after.items() if not each and path not in before}},
    )


def between(old: Tree | None, new: Tree) -> list[list[Any]]:
    """List each field that differs as its path, old value and new value. None stands for absent."""
    tree = _by_name(essence(new))
    before, after = flattened(_by_name(essence(old)), tree) if old else ({}, flatten(tree))

    def shown(path: Path, value: Any) -> Any:
        is_public = new["kind"] != "Secret" or path[:2] in _PUBLIC_IN_A_SECRET
        return value if is_public or value is None else HIDDEN

    return [
        [list(path), shown(path, before.get(path)), shown(path, after.get(path))]
        for path in sorted({*before, *after})
        if before.get(path) != after.get(path) and path not in _NAMING
    ]
