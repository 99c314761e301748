"""ConfigMap kube-system/ballast-state: what this collection owns in the cluster. See docs/formats.md."""

from __future__ import annotations

import json
from collections.abc import Collection

from .._api.client import Client, config_map_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .._config.merge import merge_patch
from .._schema.parsing import Mismatch, check_patch, parse_stored
from .._schema.state import State

FORMAT = 1
NAME = "ballast-state"
_PATH = config_map_path(NAME)
COLLECTION = _PATH.rpartition("/")[0]


def _decode(config_map: Tree | None) -> Tree:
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
        stored = dict(json.loads(data["state"]))
        parse_stored(State, stored)
        return stored
    except (KeyError, TypeError, ValueError, Mismatch):
        raise BallastError(
            f"ConfigMap kube-system/{NAME} is damaged, so it is unknown which settings the inventory owns. "
            "Delete it: the next run records the inventory's settings again.",
            unreadable_state=True,
        ) from None


def read_as_stored(client: Client) -> Tree:
    """Read it with the fields of later releases too."""
    return _decode(client.find(_PATH))


def read(client: Client) -> State:
    return parse_stored(State, read_as_stored(client))


def patched(config_map: Tree | None, changes: Tree, removed: Collection[str]) -> Tree | None:
    """Return the ConfigMap to write, or None if it would stay the same."""
    before = _decode(config_map)
    after = merge_patch(before, changes)
    if removed:
        after["removed"] = sorted({*after.get("removed", []), *removed})
    if after == before:
        return None
    config_map = config_map or {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": NAME}}
    return {**config_map, "data": {"format": str(FORMAT), "state": json.dumps(after, sort_keys=True)}}


def patch(client: Client, changes: Tree, *, removed: Collection[str] = ()) -> bool:
    """Merge `changes`. The names in `removed` are added to those stored, since removals may run side by side."""
    check_patch(State, changes)
    return client.update(_PATH, lambda config_map: patched(config_map, changes, removed))
