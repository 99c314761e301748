"""What a change of add-ons replaces. It is kept in Secrets until the change ends, so that it outlives a kill."""

from __future__ import annotations

import base64
import gzip
import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from .._api.client import Client, Conflict, api_path, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .manifests import Object

_SECRETS = namespaced_path("kube-system", "secrets")
_NAME, _LABEL = "ballast-addons-undo", "ballast.kubeadm/undo"
_PART_BYTES = 900_000


def _path(batch: int, part: int) -> str:
    return _SECRETS + api_path(f"{_NAME}-{batch}-{part}")


def is_open(client: Client) -> bool:
    return client.find(_path(0, 0)) is not None


class WayBack:
    """Notes by section and key. The first note on a key stands, since it has what worked."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._notes: dict[str, Tree] = {"objects": {}, "releases": {}, "proofs": {}}
        self._unsaved: dict[str, Tree] = {}
        self._batches = 0
        while batch := self._read(self._batches):
            for section, notes in batch.items():
                self._notes[section].update(notes)
            self._batches += 1
        # By key: its `unit`, itself as `old` or None, and its `entry` in the ledger.
        self.objects = self._notes["objects"]
        # By key: its `last` revision's number, the `manifests` of those in force, and whether it `is_network`.
        self.releases = self._notes["releases"]
        # The names of those that held.
        self.proofs = self._notes["proofs"]

    def _read(self, batch: int) -> Tree | None:
        packed = b""
        for part in count():
            found = self._client.find(_path(batch, part))
            if not found:
                break
            packed += base64.b64decode(found["data"]["part"])
        try:
            return dict(json.loads(gzip.decompress(packed))) if packed else None
        except (EOFError, OSError, ValueError, zlib.error):
            raise BallastError(
                f"Secret kube-system/{_NAME}-{batch}-0 is damaged, so an interrupted change of add-ons cannot be "
                f"undone. To go on without it, delete the Secrets there with label {_LABEL}."
            ) from None

    def note(self, section: str, notes: Mapping[str, object]) -> None:
        for key, note in notes.items():
            if key not in self._notes[section]:
                self._notes[section][key] = self._unsaved.setdefault(section, {})[key] = note

    def old(self, key: str) -> Object | None:
        return self.objects[key]["old"] if key in self.objects else None

    def save(self) -> None:
        """Write the new notes. Their first part goes last, so that they are read whole or not at all."""
        if not self._unsaved:
            return
        packed = gzip.compress(json.dumps(self._unsaved).encode(), 5)
        parts = [packed[start : start + _PART_BYTES] for start in range(0, len(packed), _PART_BYTES)]
        self._sweep(f"{_LABEL}={self._batches}" if self._batches else _LABEL)
        for number, part in reversed(list(enumerate(parts))):
            metadata = {"name": f"{_NAME}-{self._batches}-{number}", "labels": {_LABEL: str(self._batches)}}
            with suppress(Conflict):  # it was sent twice
                self._client.create(_SECRETS, {"metadata": metadata, "data": {"part": base64.b64encode(part).decode()}})
        self._batches, self._unsaved = self._batches + 1, {}

    def _sweep(self, selector: str) -> None:
        self._client.request("DELETE", _SECRETS, query={"labelSelector": selector})

    def close(self) -> None:
        if self._batches:
            self._client.delete(_path(0, 0))
            self._sweep(_LABEL)
