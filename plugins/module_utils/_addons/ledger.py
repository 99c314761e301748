"""ConfigMap kube-system/ballast-addons: the objects and releases that the playbooks applied. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field

from .._api.client import Client, config_map_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .manifests import Object

FORMAT = 1
NAME = "ballast-addons"
# Fields under keys of their own, since a reader of this format refuses a field that it does not know.
_OWN_KEYS = ("first_deployed", "serving")


@dataclass
class Entry:
    api_version: str
    # False for one that was there before, and so is never deleted.
    created: bool
    # Of the manifest as it was last applied.
    digest: str = ""
    ready: bool = True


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
    # By release, the workloads that had pods before its upgrade. A run that resumes the wait cannot see that.
    serving: dict[str, list[str]] = field(default_factory=dict)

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
            stored = json.loads(found["data"]["ledger"])
            stored.update({key: dict(json.loads(found["data"].get(key, "{}"))) for key in _OWN_KEYS})
            return cls(**{**stored, "objects": {key: Entry(**entry) for key, entry in stored["objects"].items()}})
        except (AttributeError, KeyError, TypeError, ValueError):
            raise BallastError(
                f"ConfigMap kube-system/{NAME} is damaged. Delete it: the next change records the objects again."
            ) from None

    def write(self, client: Client) -> None:
        stored = asdict(self)
        apart = {key: json.dumps(stored.pop(key)) for key in _OWN_KEYS}
        data = {"format": str(FORMAT), "ledger": json.dumps(stored, separators=(",", ":")), **apart}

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
