"""The wanted objects against the live ones and the ledger."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._api.client import Client
from .._base.trees import dig
from . import builtin, object_changes
from .applier import US, Applier, Refused, writers_of
from .ledger import Entry, Ledger, digest_of
from .manifests import Object, group_of, in_order, is_custom, key_of, label

_HOLD_DATA = ("Namespace", "CustomResourceDefinition", "PersistentVolume", "PersistentVolumeClaim", "StatefulSet")


def is_kubeadms(item: Object) -> bool:
    metadata = item["metadata"]
    return metadata["name"] in builtin.OBJECT_NAMES and metadata.get("namespace") in (None, "kube-system")


class Comparison:
    def __init__(self, client: Client, objects: Sequence[Object], ledger: Ledger) -> None:
        self.applier, self.ledger = Applier(client), ledger
        self.wanted = {key_of(item): item for item in in_order(objects)}
        self.live: dict[str, Object | None] = {}
        self.changes: dict[str, dict[str, Any]] = {}
        # Why objects that are as they were last applied could not be compared.
        self.doubts: list[str] = []
        for key, item in self.wanted.items():
            entry = ledger.objects.get(key)
            is_as_applied = bool(entry and entry.digest and entry.digest == digest_of(item))
            try:
                self.live[key] = self.applier.find(item)
                change = self.applier.change_of(item, self.live[key])
            except Refused as error:
                remark = "its dry run is refused, so this is compared by text"
                fields = object_changes.between(self.live.get(key), item)
                changed = [each for each in fields if each[2] is not None]
                change = {"object": label(item), "new": False, "fields": changed, "remark": remark, "error": str(error)}
            if change and "error" in change and is_as_applied:
                self.doubts.append(change["error"])
            elif change and not (is_as_applied and _is_the_clusters_doing(item, change)):
                self.changes[key] = change

    def entry_for(self, key: str) -> Entry:
        """An earlier release kept no ledger. An object that only it has written is one that it made."""
        item, live, old = self.wanted[key], self.live.get(key), self.ledger.objects.get(key)
        is_ours = writers_of(live) == {US} and not is_kubeadms(item) if live else key in self.live
        if old is None:
            return Entry(item["apiVersion"], is_ours)
        is_ours = old.created and US in writers_of(live) if live else is_ours or old.created
        return Entry(item["apiVersion"], is_ours, old.digest, old.ready)

    def unready(self) -> list[str]:
        return [key for key, entry in self.ledger.objects.items() if key in self.wanted and not entry.ready]

    def dropped(self) -> dict[str, Object | None]:
        """What is no longer listed and still ours, by key. None stands for one that cannot be read."""
        uids = {live["metadata"]["uid"] for live in self.live.values() if live}
        found: dict[str, Object | None] = {}
        for key in (key for key in self.ledger.objects if key not in self.wanted):
            try:
                live = self.applier.find(self.ledger.stub(key))
            except Refused:
                found[key] = None
                continue
            if live and live["metadata"]["uid"] not in uids and US in writers_of(live):
                found[key] = live if self.live.keys() == self.wanted.keys() else None  # it may be one of those
        return found

    def why_kept(self, key: str, live: Object | None) -> str:
        if live is None:
            return "it cannot be read"
        if not self.ledger.objects[key].created:
            return "it was there before"
        needing = next((item for item in self.wanted.values() if _lives_in(item, live)), None)
        return f"{label(needing)} needs it" if needing else ""

    def report(self) -> dict[str, Any]:
        """For the planner."""
        return {
            "doubts": self.doubts,
            "unready": [label(self.wanted[key]) for key in self.unready()],
            "kubeadms": [label(item) for item in self.wanted.values() if is_kubeadms(item)],
            "layers": self.ledger.layers,
            "dropped": [
                {
                    "key": key,
                    "object": label(live or self.ledger.stub(key)),
                    "holds_data": bool(live and (live["kind"] in _HOLD_DATA or is_custom(live))),
                    "created": self.ledger.objects[key].created,
                    "kept": self.why_kept(key, live),
                }
                for key, live in self.dropped().items()
            ],
        }


def _is_the_clusters_doing(item: Object, change: dict[str, Any]) -> bool:
    """It has cleared away a Job that has run, or has filled in what the manifest leaves empty."""
    if change["new"]:
        return item["kind"] == "Job" and dig(item, "spec", "ttlSecondsAfterFinished") is not None
    return bool(change["fields"]) and all(new in (None, "", [], {}, "Cg==") for _path, _old, new in change["fields"])


def _lives_in(item: Object, other: Object) -> bool:
    if other["kind"] == "CustomResourceDefinition":
        return (group_of(item), item["kind"]) == (other["spec"]["group"], other["spec"]["names"]["kind"])
    return other["kind"] == "Namespace" and item["metadata"].get("namespace") == other["metadata"]["name"]
