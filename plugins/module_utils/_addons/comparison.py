"""What manifests and charts list, against the live objects and the ledger."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from .._api.client import Client
from .._base.trees import dig, flatten
from .._schema.addons import ObjectChange
from . import fields, object_changes, releases, revisions
from .applier import Applier, Claim, Refused, is_kubeadms, marked_release
from .chart import Chart
from .claims import Claims, release_of
from .helm import Helm
from .ledger import Entry, Ledger, digest_of
from .manifests import Listed, Object, describes, is_custom, key_of, label


class Comparison:
    def __init__(
        self,
        client: Client,
        objects: Listed,
        ledger: Ledger,
        charts: Sequence[Chart] = (),
        helm: Helm | None = None,
        *,
        overlays: bool = False,
    ) -> None:
        """With `overlays`, no object changes its owner: only the listed fields are set."""
        self.applier, self.ledger, self.listed = Applier(client), ledger, objects
        self.history = cache(partial(revisions.history, client))
        self.releases = {chart.key: release_of(chart, self.applier, helm) for chart in charts}
        self.claims = Claims(self.applier, objects, list(self.releases.values()))
        if overlays:
            self.claims.update({key: replace(claim, is_overlay=True) for key, claim in self.claims.items()})
        self._complete_ledger()
        self.live: dict[str, Object | None] = {}
        self.changes: dict[str, ObjectChange] = {}
        self.conflicts = dict(self.claims.conflicts)
        # Why objects that are as they were last applied could not be compared.
        self.doubts: list[str] = []
        for key in list(self.claims):
            self.compare(key)
        for key in sorted(self.claims.repeated):
            if key in ledger.objects and key not in self.changes:
                self.doubts.append(self.conflicts.pop(key))

    def history_of(self, key: str) -> list[revisions.Revision]:
        return self.releases[key].history if key in self.releases else self.history(key)

    def _complete_ledger(self) -> None:
        """Give each entry its one key, and add what only Helm has on record. Only a change writes that down."""
        ledger = self.ledger
        ledger.objects = {key_of(self.applier.placed(ledger.stub(key))): each for key, each in ledger.objects.items()}
        for key in dict.fromkeys([*ledger.releases, *self.releases]):
            history = self.history_of(key)
            ledger.releases[key] = releases.is_ours(key, history, ledger)
            for revision in revisions.in_force(history):
                for item in map(self.applier.placed, revision.objects if revision.status != "uninstalled" else []):
                    ledger.objects.setdefault(
                        key_of(item), Entry(item["apiVersion"], ledger.releases[key], release=key)
                    )

    def _stranger(self, live: Object) -> str:
        """Name the release that has this object, if it is neither listed nor on record as ours."""
        key = marked_release(live)
        if not key or key in self.releases or self.ledger.releases.get(key):
            return ""
        held = (each for each in revisions.in_force(self.history(key)) if each.status != "uninstalled")
        return key if any(describes(item, live) for each in held for item in each.objects) else ""

    def _may_have(self, key: str, live: Object) -> bool:
        """Say whether the claim may write to an object that exists."""
        claim, entry, stranger = self.claims[key], self.ledger.objects.get(key), self._stranger(live)
        if claim.is_definition:
            if _is_ahead_by_kubectl(live, claim.item):
                return False
            return not stranger and not (self._is_settled(claim) and _is_kept_by_an_operator(live))
        # Earlier releases of the collection let a manifest set fields in such an object.
        if stranger and (claim.is_overlay or (entry and not entry.release and not claim.release)):
            self.claims[key] = replace(claim, is_overlay=True)
        elif stranger:
            self.conflicts[key] = (
                f"{label(live)} is in {claim.unit}, but belongs to Helm release {stranger}, which kubeadm_charts "
                "does not list. List that release, or take the object out of one of the two."
            )
            return False
        elif entry and entry.is_overlay and not claim.release and entry.digest in ("", digest_of(claim.item)):
            self.claims[key] = replace(claim, is_overlay=True)
        return True

    def _is_settled(self, claim: Claim) -> bool:
        return bool(claim.release) and not self.releases[claim.release].is_due

    def compare(self, key: str) -> None:
        """Note whether this object must be applied. One that cannot be read counts as changed."""
        claim, entry = self.claims[key], self.ledger.objects.get(key)
        item = claim.item
        is_as_applied = self._is_settled(claim) or bool(entry and entry.digest and entry.digest == digest_of(item))
        self.changes.pop(key, None)
        try:
            live = self.live[key] = self.applier.find(item)
            if live and not self._may_have(key, live):
                return
            change = self.applier.change_of(self.claims[key], live)
        except Refused as error:
            if is_as_applied and key in self.live and not error.is_unanswered:
                self.doubts.append(str(error))
                return
            remark = "its dry run is refused, so this is compared by text" if key in self.live else "it cannot be read"
            found = [each for each in object_changes.between(self.live.get(key), item) if each[2] is not None]
            change = ObjectChange(object=label(item), new=False, fields=found, remark=remark, error=str(error))
        if change and (change.error or not (is_as_applied and _is_the_clusters_doing(item, self.live[key]))):
            self.changes[key] = change

    def entry_for(self, key: str) -> Entry:
        """Build its ledger entry. An early release kept none, so an object that only we wrote counts as ours."""
        claim, live, old = self.claims[key], self.live.get(key), self.ledger.objects.get(key)
        if not live:
            is_ours = key in self.live or bool(old and old.created)
        elif old:
            is_ours = old.created and old.is_of(live)
        else:
            writers = [each for each in fields.entries(live) if not each.get("subresource")]
            is_ours = bool(writers) and all(fields.is_applied(each, fields.MANAGER) for each in writers)
        return Entry(
            claim.item["apiVersion"],
            created=is_ours and not claim.is_definition and not (live and not old and is_kubeadms(live)),
            digest=old.digest if old and not claim.release else "",
            ready=not old or old.ready,
            release=claim.release,
            uid=live["metadata"]["uid"] if live else "",
            is_overlay=claim.is_overlay,
        )

    def unready(self) -> list[str]:
        return [key for key, entry in self.ledger.objects.items() if key in self.claims and not entry.ready]


def _is_the_clusters_doing(item: Object, live: Object | None) -> bool:
    """Say whether it only cleared away a finished Job, or an operator filled in the defaults of its resource."""
    if not live:
        return item["kind"] == "Job" and dig(item, "spec", "ttlSecondsAfterFinished") is not None
    return is_custom(item) and fields.is_only_filled_in(item, live)


def _is_kept_by_an_operator(definition: Object) -> bool:
    """Say whether a program keeps this definition up to date itself, and would write it again."""
    theirs = fields.owned(
        definition, lambda each: not fields.is_listed(each) and not each["manager"].startswith(("kubectl", "ballast"))
    )
    return dig(theirs, "f:spec", "f:versions") is not None


def _is_ahead_by_kubectl(live: Object, item: Object) -> bool:
    """Say whether `kubectl apply` gave it versions or fields that the chart's would drop, with their data."""

    def typed(definition: Object) -> set[tuple[str, ...]]:
        schemas = {each["name"]: each.get("schema") or {} for each in dig(definition, "spec", "versions") or []}
        return {path for path in flatten(schemas) if path[-1] == "type"}

    theirs = fields.owned(live, lambda each: fields.is_listed(each) and each["manager"].startswith("kubectl"))
    return dig(theirs, "f:spec", "f:versions") is not None and bool(typed(live) - typed(item))
