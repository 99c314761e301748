"""ConfigMap kube-system/ballast-state: what this collection owns in the cluster. See docs/formats.md."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import Any

from .._api.client import Client, config_map_path
from .._base.errors import BallastError
from .._config.merge import merge_patch

FORMAT = 1
NAME = "ballast-state"
_PATH = config_map_path(NAME)
COLLECTION = _PATH.rpartition("/")[0]


def _decode(config_map: dict[str, Any] | None) -> dict[str, Any]:
    if config_map is None:
        return {}
    try:
        data = config_map["data"]
        if int(data["format"]) > FORMAT:
            raise BallastError(
                f"ConfigMap kube-system/{NAME} has format {data['format']}, and this release reads up to {FORMAT}. "
                "Upgrade the collection.",
                unreadable_state=True,
            )
        return dict(json.loads(data["state"]))
    except (KeyError, TypeError, ValueError):
        raise BallastError(
            f"ConfigMap kube-system/{NAME} is damaged, so it is unknown which settings the inventory owns. "
            "Delete it: the next run records the inventory's settings again.",
            unreadable_state=True,
        ) from None


def read(client: Client) -> dict[str, Any]:
    return _decode(client.find(_PATH))


def patch(client: Client, changes: dict[str, Any], *, removed: Collection[str] = ()) -> bool:
    """Merge `changes`. The names in `removed` are added to those stored, since removals may run side by side."""

    def change(config_map: dict[str, Any] | None) -> dict[str, Any] | None:
        before = _decode(config_map)
        after = merge_patch(before, changes)
        if removed:
            after["removed"] = sorted({*after.get("removed", []), *removed})
        if after == before:
            return None
        config_map = config_map or {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": NAME}}
        return {**config_map, "data": {"format": str(FORMAT), "state": json.dumps(after, sort_keys=True)}}

    return client.update(_PATH, change)
