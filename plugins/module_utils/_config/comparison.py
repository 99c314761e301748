"""Comparing a component's files by meaning."""

from __future__ import annotations

from typing import Any

from .._base.errors import BallastError
from .._base.layout import ETCD, KUBELET
from .._base.trees import FLAGS, Path, Tree, flatten, pod_tree
from .components import kubelet_meaning
from .documents import HAS_YAML, load_yaml
from .meaning import same_value

Difference = tuple[Any, Any]


def tree_of(component: str, text: str | None) -> Tree | None:
    """Parse a component's file. None if it is absent, or if the kubelet could not read it either."""
    try:
        document = load_yaml(text) if text else None
    except BallastError:
        if not HAS_YAML:
            raise
        return None
    if not isinstance(document, dict):
        return None
    return document if component == KUBELET else pod_tree(document, component)


def fields_of(component: str, tree: Tree) -> dict[Path, Any]:
    """Return the fields that matter. etcd reads its founding flags once, and they differ on every member."""
    fields = flatten(kubelet_meaning(tree) if component == KUBELET else tree)
    return {
        path: value
        for path, value in fields.items()
        if value not in (None, [])
        and not (component == ETCD and path[0] == FLAGS and path[-1].startswith("initial-cluster"))
    }


def changed_fields(old: dict[Path, Any], new: dict[Path, Any]) -> dict[Path, Difference]:
    pairs = {path: (old.get(path), new.get(path)) for path in sorted({*old, *new})}
    return {path: pair for path, pair in pairs.items() if pair[0] != pair[1] and not same_value(*pair)}


def differences(component: str, old: Tree, new: Tree) -> dict[Path, Difference]:
    return changed_fields(fields_of(component, old), fields_of(component, new))
