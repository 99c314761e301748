"""A YAML document kept under one key of a ConfigMap."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._base.errors import BallastError
from .._base.trees import dig
from .._config.documents import HAS_YAML, load_yaml
from .client import Client


def text_of(config_map: dict[str, Any], key: str) -> str:
    text = config_map.get("data", {}).get(key)
    if not text:
        raise _damaged(config_map, key, "is missing or empty")
    return text


def document_of(config_map: dict[str, Any], key: str) -> dict[str, Any]:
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


def _damaged(config_map: dict[str, Any], key: str, problem: str) -> BallastError:
    name = config_map["metadata"]["name"]
    return BallastError(
        f"Key {key} of ConfigMap kube-system/{name} {problem}, so the cluster's settings are unknown. "
        f"Correct it with `kubectl -n kube-system edit configmap {name}`."
    )


def edit_text(client: Client, path: str, key: str, change: Callable[[str], str]) -> None:
    """A ConfigMap or a key that is absent stays so."""

    def edited(found: dict[str, Any] | None) -> dict[str, Any] | None:
        old = dig(found, "data", key)
        return {**found, "data": {**found["data"], key: change(old)}} if found and old and change(old) != old else None

    client.update(path, edited)
