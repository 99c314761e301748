"""The proof that a trial leaves etcd's data as the old API servers can read it."""

from __future__ import annotations

from collections.abc import Callable, Collection

from .._api.client import Client, api_path
from .._base.text import listing
from .._base.trees import dig
from .api import built_in_apis
from .proof import Disproved, Proof
from .servers import own_server

_NOTE = "stored as "


class StorageVersions(Proof):
    """Each built-in resource is stored in the version that it was. Emulation does not cover one that is pinned."""

    name = "apis"

    def __init__(self, connect: Callable[[], Client] = own_server) -> None:
        self._connect = connect
        self._before: dict[str, str] = {}

    def _hashes(self) -> dict[str, str]:
        client, found = self._connect(), {}
        for spec in built_in_apis(client):
            group = spec.get("group", "")
            served = client.find(api_path(*(["apis", group] if group else ["api"]), spec["version"]))
            for each in dig(served, "resources") or []:
                if each.get("storageVersionHash"):
                    found[f"{each['name']}.{group}".rstrip(".")] = each["storageVersionHash"]
        return found

    def record(self) -> None:
        self._before = self._before or self._hashes()

    def notes(self) -> list[str]:
        return [f"{_NOTE}{name} {digest}" for name, digest in self._before.items()]

    def recall(self, notes: Collection[str]) -> None:
        pairs = (note.removeprefix(_NOTE).split() for note in notes if note.startswith(_NOTE))
        self._before = {pair[0]: pair[1] for pair in pairs}

    def attempt(self) -> None:
        now = self._hashes()
        if moved := sorted(name for name, digest in self._before.items() if now.get(name, digest) != digest):
            raise Disproved(
                f"The storage version of {listing(moved)} would move, and the old API servers may not read the new "
                "one. So a trial is not safe."
            )
