"""ConfigMap kube-system/ballast-addons: the objects and releases that the playbooks applied. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field

from .._api.client import Client, config_map_path
from .._base.errors import BallastError
from .._base.trees import Tree
from . import fields
from .applier import marked_release
from .manifests import Object

FORMAT = 2
NAME = "ballast-addons"


@dataclass
class Entry:
    api_version: str
    # False for one that was there before, and so is never deleted.
    created: bool
    # Of the manifest as it was last applied.
    digest: str = ""
    ready: bool = True
    # The release that has it. Empty for a manifest's.
    release: str = ""
    # Empty until it has been seen.
    uid: str = ""
    # An earlier release set only the listed fields of it, and its manifest has not changed since.
    is_overlay: bool = False

    def is_of(self, live: Object) -> bool:
        """Say whether this is still the recorded object. One with only a name has no writers to tell by."""
        if self.uid:
            return bool(self.uid == live["metadata"]["uid"])
        writers = fields.entries(live)
        is_marked = bool(self.release) and marked_release(live) == self.release
        return is_marked or not writers or any(fields.is_applied(each, fields.MANAGER) for each in writers)


def digest_of(item: Object) -> str:
    """Hash a manifest, but not a Secret, whose values could be guessed from the hash."""
    text = json.dumps(item, sort_keys=True, default=str)
    return "" if item["kind"] == "Secret" else hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass
class Ledger:
    objects: dict[str, Entry] = field(default_factory=dict)
    layers: list[list[str]] = field(default_factory=list)
    # Whether we first installed it, by namespace and name.
    releases: dict[str, bool] = field(default_factory=dict)
    chart_layers: list[list[str]] = field(default_factory=list)
    # When Helm first deployed each of ours. That tells it from a later release of the same name.
    first_deployed: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, client: Client) -> Ledger:
        found = client.find(config_map_path(NAME))
        if found is None:
            return cls()
        try:
            if int(found["data"]["format"]) > FORMAT:
                raise BallastError(
                    f"ConfigMap kube-system/{NAME} has format {found['data']['format']}, and this release reads up to "
                    f"{FORMAT}. Upgrade the collection."
                )
            # Format 1 lacks some fields, whose defaults fit, and may have this one under a key of its own.
            stored = {"first_deployed": dict(json.loads(found["data"].get("first_deployed", "{}")))}
            stored.update(json.loads(found["data"]["ledger"]))
            objects = {key: Entry(**entry) for key, entry in stored.pop("objects").items()}
            for entry in objects.values() if int(found["data"]["format"]) == 1 else ():
                entry.is_overlay = not entry.created
            return cls(objects, **stored)  # type: ignore[arg-type]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise BallastError(
                f"ConfigMap kube-system/{NAME} is damaged. Delete it: the next change records the objects again."
            ) from None

    def write(self, client: Client) -> None:
        data = {"format": str(FORMAT), "ledger": json.dumps(asdict(self), separators=(",", ":"))}

        def change(found: Tree | None) -> Tree | None:
            return (
                None if found and found["data"] == data else {**(found or {"metadata": {"name": NAME}}), "data": data}
            )

        client.update(config_map_path(NAME), change)

    def stub(self, key: str) -> Object:
        """Return enough of an object to find it by."""
        _group, kind, namespace, name = key.split("/", 3)
        metadata = {"name": name, "namespace": namespace}
        return {"apiVersion": self.objects[key].api_version, "kind": kind, "metadata": metadata}

    def forget_release(self, key: str) -> None:
        self.releases.pop(key, None)
        self.first_deployed.pop(key, None)
