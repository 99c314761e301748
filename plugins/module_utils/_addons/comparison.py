"""The wanted objects against the live ones and the ledger."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache

from .._api.client import Client
from .._base.errors import BallastError
from .._base.trees import dig
from .._schema.addons import ComparedManifests, ObjectChange, Unlisted
from . import builtin_objects, object_changes, releases, revisions
from .applier import US, Applier, Refused, writers_of
from .ledger import Entry, Ledger, digest_of
from .manifests import Listed, Object, holds_data, in_order, key_of, label, needs


def is_kubeadms(item: Object) -> bool:
    metadata = item["metadata"]
    return metadata["name"] in builtin_objects.NAMES and metadata.get("namespace") in (None, "kube-system")


@dataclass
class Dropped:
    """An object that is on record, but no longer listed."""

    live: Object | None = None
    # Why it must stay, and the releases that are the only reason.
    kept: str = ""
    holders: list[str] = field(default_factory=list)
    # Why it is not known whether it may go.
    error: str = ""


class Comparison:
    """`charts` are the keys of the releases that kubeadm_charts lists."""

    def __init__(self, client: Client, objects: Listed, ledger: Ledger, charts: Collection[str] = ()) -> None:
        self._client, self._charts = client, charts
        self.applier, self.ledger, self.listed = Applier(client), ledger, objects
        self.wanted = {key_of(item): item for item in in_order(objects)}
        self.live: dict[str, Object | None] = {}
        self.changes: dict[str, ObjectChange] = {}
        # Why objects that are as they were last applied could not be compared.
        self.doubts: list[str] = []
        for key in self.wanted:
            self.compare(key)

    def compare(self, key: str) -> None:
        """Note whether this object must be applied. One that cannot be read counts as changed."""
        item, entry = self.wanted[key], self.ledger.objects.get(key)
        is_as_applied = bool(entry and entry.digest and entry.digest == digest_of(item))
        self.changes.pop(key, None)
        try:
            self.live[key] = self.applier.find(item)
            change = self.applier.change_of(item, self.live[key])
        except Refused as error:
            if is_as_applied and key in self.live and not error.is_unanswered:
                self.doubts.append(str(error))
                return
            remark = "its dry run is refused, so this is compared by text" if key in self.live else "it cannot be read"
            fields = [each for each in object_changes.between(self.live.get(key), item) if each[2] is not None]
            change = ObjectChange(object=label(item), new=False, fields=fields, remark=remark, error=str(error))
        if change and (change.error or not (is_as_applied and _is_the_clusters_doing(item, change))):
            self.changes[key] = change

    def entry_for(self, key: str) -> Entry:
        """Build its ledger entry. An earlier release kept none, so an object that only we wrote counts as ours."""
        item, live, old = self.wanted[key], self.live.get(key), self.ledger.objects.get(key)
        is_ours = writers_of(live) == {US} and not is_kubeadms(item) if live else key in self.live
        if old is None:
            return Entry(item["apiVersion"], is_ours)
        is_ours = old.created and US in writers_of(live) if live else is_ours or old.created
        return Entry(item["apiVersion"], is_ours, old.digest, old.ready)

    def unready(self) -> list[str]:
        return [key for key, entry in self.ledger.objects.items() if key in self.wanted and not entry.ready]

    def dropped(self) -> dict[str, Dropped]:
        """Find the objects that are no longer listed and still ours, as they are at this moment."""
        uids = {live["metadata"]["uid"] for live in self.live.values() if live}
        installed = cache(lambda: revisions.of_all_releases(self._client))
        found = {}
        for key in (key for key in self.ledger.objects if key not in self.wanted):
            try:
                live = self.applier.find(self.ledger.stub(key))
                if live and live["metadata"]["uid"] not in uids and US in writers_of(live):
                    found[key] = self._judge(key, live, installed)
            except BallastError as error:
                found[key] = Dropped(kept="it cannot be checked", error=str(error))
        return found

    def _judge(self, key: str, live: Object, installed: Callable[[], list[revisions.Revision]]) -> Dropped:
        if not self.ledger.objects[key].created:
            return Dropped(live, "it was there before")
        if needing := next((item for item in self.wanted.values() if needs(item, live)), None):
            return Dropped(live, f"{label(needing)} needs it")
        holders = releases.holders(live, installed(), self._charts)
        return Dropped(live, f"release {holders[0]} needs it" if holders else "", holders)

    def report(self) -> ComparedManifests:
        return ComparedManifests(
            changes=list(self.changes.values()),
            doubts=self.doubts,
            unready=[label(self.wanted[key]) for key in self.unready()],
            kubeadms=[label(item) for item in self.wanted.values() if is_kubeadms(item)],
            layers=self.ledger.layers,
            empty=self.listed.empty,
            dropped=[
                Unlisted(
                    key=key,
                    object=label(each.live or self.ledger.stub(key)),
                    holds_data=holds_data(each.live or self.ledger.stub(key)),
                    created=self.ledger.objects[key].created,
                    kept=each.kept,
                    holders=each.holders,
                    error=each.error,
                )
                for key, each in self.dropped().items()
            ],
        )


def _is_the_clusters_doing(item: Object, change: ObjectChange) -> bool:
    """Say whether the cluster only cleared away a finished Job, or filled in what the manifest leaves empty."""
    if change.new:
        return item["kind"] == "Job" and dig(item, "spec", "ttlSecondsAfterFinished") is not None
    return bool(change.fields) and all(new in (None, "", [], {}, "Cg==") for _path, _old, new in change.fields)
