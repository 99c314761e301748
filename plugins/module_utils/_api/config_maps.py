"""A YAML document kept under one key of a ConfigMap."""

from __future__ import annotations

from typing import Any

from .._base.errors import BallastError
from .._config.documents import HAS_YAML, load_yaml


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
