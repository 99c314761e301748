"""What is on record but no longer listed, whether it may go, and deleting it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache

from .._base.errors import BallastError
from .._base.trees import dig
from .._base.waiting import is_empty, wait_until
from .._host.jobs import Progress
from . import releases, revisions
from .comparison import Comparison
from .helm import Helm
from .manifests import Object, holds_data, key_of, label, lives_in, rank

_CONTAINERS = ("Namespace", "CustomResourceDefinition")


@dataclass
class Dropped:
    live: Object | None = None
    # Why it must stay, and the releases that are the only reason.
    kept: str = ""
    holders: list[str] = field(default_factory=list)
    # Why it is not known whether it may go.
    error: str = ""


def _needed_by(found: Comparison, live: Object) -> str:
    items = (claim.item for claim in found.claims.values()) if live["kind"] in _CONTAINERS else ()
    return next((label(item) for item in items if lives_in(item, live)), "")


def is_for_helm_to_delete(found: Comparison, release: str, item: Object) -> bool:
    """Say whether an upgrade may delete this object if the chart no longer renders it."""
    key = key_of(found.applier.placed(item))
    claim, entry = found.claims.get(key), found.ledger.objects.get(key)
    if claim:
        return claim.release == release and not claim.is_definition
    is_its_own = entry and entry.release == release and (entry.created or not found.ledger.releases[release])
    return bool(is_its_own) and not holds_data(item)


def unrendered(found: Comparison, release: str) -> list[Object]:
    """List the objects that the release's upgrade deletes."""
    held = (item for each in revisions.in_force(found.history_of(release)) for item in each.objects)
    items = {key_of(item): item for item in map(found.applier.placed, held)}
    gone = (item for key, item in items.items() if key not in found.claims)
    lives = (found.applier.find(item) for item in gone if is_for_helm_to_delete(found, release, item))
    return [live for live in lives if live and not _asks_to_stay(live)]


def _asks_to_stay(live: Object) -> bool:
    return bool(dig(live, "metadata", "annotations", "helm.sh/resource-policy") == "keep")


def dropped(found: Comparison, among: Collection[str] | None = None) -> dict[str, Dropped]:
    """Find the objects that are no longer listed and still ours, as they are at this moment.

    Those that go with their release, or by its upgrade, are left out.
    """
    ledger, result = found.ledger, {}
    installed = cache(lambda: revisions.of_all_releases(found.applier.client))
    with_helm = _left_to_helm(found)
    for key, entry in ledger.objects.items():
        if key in found.claims or key in with_helm or (among is not None and key not in among):
            continue
        try:
            live = found.applier.find(ledger.stub(key))
            is_let_go = live and entry.release and (_asks_to_stay(live) or not entry.created)
            if live and entry.is_of(live) and not is_let_go:
                result[key] = _judge(found, key, live, installed)
        except BallastError as error:
            result[key] = Dropped(kept="it cannot be checked", error=str(error))
    return result


def _left_to_helm(found: Comparison) -> set[str]:
    keys = set()
    for release in found.ledger.releases:
        for item in (item for each in revisions.in_force(found.history_of(release)) for item in each.objects):
            key = key_of(found.applier.placed(item))
            entry = found.ledger.objects.get(key)
            goes_with_it = release not in found.releases or is_for_helm_to_delete(found, release, item)
            if entry and entry.release == release and goes_with_it:
                keys.add(key)
    return keys


def _judge(found: Comparison, key: str, live: Object, installed: Callable[[], list[revisions.Revision]]) -> Dropped:
    entry = found.ledger.objects[key]
    if not entry.created:
        return Dropped(live, "it was there before")
    if needing := _needed_by(found, live):
        return Dropped(live, f"{needing} needs it")
    if unknown := next((each for each in found.releases.values() if each.error), None):
        return Dropped(live, f"{unknown.unit} cannot be rendered, and may need it")
    # A listed release needs what it claims, whatever its record still says.
    others = [each for each in installed() if each.key not in found.releases or each.key != entry.release]
    holders = releases.holders(live, others, found.releases)
    return Dropped(live, f"release {holders[0]} needs it" if holders else "", holders)


def unlisted_releases(found: Comparison) -> dict[str, bool]:
    """List the releases that are on record but not listed, each with whether we installed it."""
    known = found.ledger.releases
    return {key: is_ours for key, is_ours in known.items() if key not in found.releases and found.history_of(key)}


def forget_what_is_gone(found: Comparison) -> None:
    ledger = found.ledger
    for key in [key for key in ledger.releases if not found.history_of(key)]:
        ledger.forget_release(key)
    keep = {*found.claims, *dropped(found), *_left_to_helm(found)}
    ledger.objects = {key: entry for key, entry in ledger.objects.items() if key in keep}


class Pruner:
    def __init__(self, found: Comparison, timeout: float, progress: Progress) -> None:
        self._found, self._timeout, self._progress = found, timeout, progress
        self.warnings: list[str] = []

    def delete(self, keys: Collection[str]) -> None:
        """Delete objects rank by rank, and let go of those that were there before."""
        ledger = self._found.ledger
        ranks = {key: rank(ledger.stub(key)) for key in keys if key in ledger.objects and key not in self._found.claims}
        for level in sorted(set(ranks.values()), reverse=True):
            self._delete([key for key in ranks if ranks[key] == level])

    def _delete(self, keys: Sequence[str]) -> None:
        """Look at each once more, since a release may have come to hold it, and delete it by its UID."""
        applier, ledger, objects = self._found.applier, self._found.ledger, {}
        for key, each in dropped(self._found, set(keys)).items():
            name = label(each.live or ledger.stub(key))
            if each.error:
                raise BallastError(f"{name} is not deleted, since it cannot be checked: {each.error}")
            if not ledger.objects[key].created:
                del ledger.objects[key]
            elif each.kept:
                self.warnings.append(f"{name} is not deleted after all: {each.kept}")
            elif each.live:
                objects[key] = each.live
        for live in objects.values():
            self._progress(f"deleting {label(live)}")
            applier.delete(live)

        def lingering() -> list[Object]:
            return [live for live in objects.values() if applier.find(live)]

        for live in wait_until(lingering, self._timeout, every=1, done=is_empty):
            raise BallastError(f"{label(live)} is deleted, but does not go. Look at its finalizers, and run again.")

    def uninstall(self, key: str, helm: Helm) -> None:
        """Leave what is listed, needed or was there before. Hooks could delete that, so then none runs."""
        found, client = self._found, self._found.applier.client
        others = [each for each in revisions.of_all_releases(client) if each.key != key]

        def stays(item: Object) -> bool:
            live = found.applier.find(item)
            if not live:
                return False
            entry = found.ledger.objects.get(key_of(live))
            is_anothers = entry and (entry.release != key or not entry.created or not entry.is_of(live))
            is_needed = key_of(live) in found.claims or _needed_by(found, live)
            return bool(is_anothers or is_needed or releases.holders(live, others, found.releases))

        if found.ledger.releases[key] and (history := revisions.history(client, key)):
            self._progress(f"uninstalling release {key}")
            last = history[-1]
            is_shared = last.let_go(client, stays) or last.has_let_go or any(map(stays, last.hooks))
            helm.uninstall(key, hooks=not is_shared)
        found.ledger.forget_release(key)


def namespaces_emptied_last(keys: Collection[str]) -> set[str]:
    """Name the namespaces with something that goes only after the proofs. What it needs has gone before them."""
    found = set()
    for parts in (key.split("/") for key in keys):
        if len(parts) == 2:  # a release
            found.add(parts[0])
        elif holds_data({"apiVersion": f"{parts[0]}/v1", "kind": parts[1]}):
            found.add(parts[3] if parts[1] == "Namespace" else parts[2])
    return found
