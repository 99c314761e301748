"""A YAML document kept under one key of a ConfigMap."""

from __future__ import annotations

from collections.abc import Callable

from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._config.documents import HAS_YAML, dump_yaml, load_yaml
from .client import Client, NotFound


def text_of(config_map: Tree, key: str) -> str:
    text = config_map.get("data", {}).get(key)
    if not text:
        raise _damaged(config_map, key, "is missing or empty")
    return text


def document_of(config_map: Tree, key: str) -> Tree:
    text = text_of(config_map, key)
    try:
        document = load_yaml(text)
    except BallastError:
        if not HAS_YAML:
            raise
        document = None
    if not isinstance(document, dict):
        raise _damaged(config_map, key, "is not a valid YAML mapping")
    return document


def patch_document(
    client: Client, path: str, key: str, patched: Callable[[Tree], Tree], *, if_absent: str, check: bool
) -> tuple[Tree, Tree]:
    """Return the document before and after. For no change, `patched` returns the very object that it is given."""
    outcomes = []

    def change(config_map: Tree | None) -> Tree | None:
        if config_map is None:
            raise NotFound(if_absent, 404)
        before = document_of(config_map, key)
        after = patched(before)
        outcomes.append((before, after))
        if check or after is before:
            return None
        config_map["data"][key] = dump_yaml(after)
        return config_map

    wrote = client.update(path, change)
    # After a lost answer, the last attempt finds our own write and has nothing to do.
    return next(pair for pair in reversed(outcomes) if not wrote or pair[0] is not pair[1])


def _damaged(config_map: Tree, key: str, problem: str) -> BallastError:
    name = config_map["metadata"]["name"]
    return BallastError(
        f"Key {key} of ConfigMap kube-system/{name} {problem}, so the cluster's settings are unknown. "
        f"Correct it with `kubectl -n kube-system edit configmap {name}`."
    )


def edit_text(client: Client, path: str, key: str, change: Callable[[str], str]) -> None:
    """Edit the text under a key. An absent ConfigMap or key stays absent."""

    def edited(found: Tree | None) -> Tree | None:
        old = dig(found, "data", key)
        return {**found, "data": {**found["data"], key: change(old)}} if found and old and change(old) != old else None

    client.update(path, edited)
