"""Applying the user's objects, waiting for their workloads, and deleting what is no longer listed."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from .._api.client import Client
from .._base.errors import BallastError
from .._base.waiting import attempts, wait_until
from .._host.jobs import Progress
from . import readiness
from .applier import Refused
from .comparison import Comparison
from .ledger import Ledger, digest_of
from .manifests import Listed, Object, is_custom, is_workload, label, rank

# A definition takes a moment to be served after it has been written.
_DEFINITION_SECONDS = 30
_BLIP_SECONDS = 10


class Delivery:
    """Without `keeps_ledger` nothing is recorded, so nothing of it is ever reported or deleted."""

    def __init__(
        self,
        client: Client,
        objects: Listed,
        progress: Progress,
        *,
        keeps_ledger: bool = False,
        timeout: float = _DEFINITION_SECONDS,
        charts: Collection[str] = (),
    ) -> None:
        self._client, self._progress, self._keeps_ledger, self._timeout = client, progress, keeps_ledger, timeout
        self._ledger = Ledger.read(client) if keeps_ledger else Ledger()
        self._found = Comparison(client, objects, self._ledger, charts)
        self._applied: list[str] = []
        self._failures: dict[str, str] = {}
        self._warnings: list[str] = []

    def _record(self) -> None:
        if self._keeps_ledger:
            self._ledger.write(self._client)

    def apply(self) -> list[Object]:
        """Apply the objects and return those that changed. The ledger is written first, so a kill loses none."""
        found, entries = self._found, self._ledger.objects
        for key, item in found.wanted.items():
            entries[key] = found.entry_for(key)
            entries[key].ready &= not (key in found.changes and is_workload(item))
        self._record()
        self._apply_in_passes(list(found.changes))
        for key, item in found.wanted.items():
            if key not in self._failures:
                entries[key].digest = digest_of(item)
        self._record()
        return [found.wanted[key] for key in self._applied]

    def _apply_in_passes(self, left: list[str]) -> None:
        """Apply these, and retry a refused one for as long as another of them may be about to cure that."""
        wanted = self._found.wanted
        for elapsed in attempts(max(self._timeout, _DEFINITION_SECONDS), first=0.5, longest=3):
            errors = {key: error for key in left if (error := self._try(key))}
            kinds = {wanted[key]["kind"] for key in self._applied}
            has_advanced, left = len(errors) < len(left), list(errors)
            waits = [self._patience(wanted[key], error, kinds) for key, error in errors.items()]
            if not left or not (has_advanced or elapsed < max(waits)):
                break
            self._progress(f"trying {label(wanted[left[0]])} again")
        self._failures.update({key: str(error) for key, error in errors.items()})

    def _patience(self, item: Object, error: Refused, applied_kinds: Collection[str]) -> float:
        if error.may_pass:
            return self._timeout if applied_kinds else _BLIP_SECONDS
        is_being_defined = is_custom(item) and {"CustomResourceDefinition", "APIService"} & {*applied_kinds}
        return _DEFINITION_SECONDS if is_being_defined else 0

    def _try(self, key: str) -> Refused | None:
        found = self._found
        if found.changes[key].error:  # it may prove to need no change
            found.compare(key)
            if key not in found.changes:
                return None
        try:
            found.applier.apply(found.wanted[key])
        except Refused as error:
            return error
        self._applied.append(key)
        return None

    def await_workloads(self, timeout: float) -> None:
        found = self._found
        keys = {label(found.wanted[key]): key for key in found.unready() if key not in self._failures}
        paths = {name: found.applier.path_of(found.wanted[key]) or "" for name, key in keys.items()}
        wait = readiness.Wait(self._client, paths).run(timeout, self._progress)
        self._warnings += wait.warnings()
        self._failures.update({keys[name]: why for name, why in wait.failures().items()})
        for name, key in keys.items():
            self._ledger.objects[key].ready = name not in wait.failed
        self._record()

    def prune(self, keys: Collection[str], layers: Sequence[Sequence[str]]) -> None:
        """Delete unlisted objects, rank by rank, but only if all the listed ones work: they may replace what goes."""
        found = self._found
        if keys:
            found.listed.require_whole()
        dropped = found.dropped()
        chosen = [] if self._failures else [key for key in reversed(dropped) if key in keys]
        ranks = {key: rank(self._ledger.stub(key)) for key in chosen if self._ledger.objects[key].created}
        for level in sorted(set(ranks.values()), reverse=True):
            if not self._failures:
                self._delete([key for key in ranks if ranks[key] == level])
        # One that was there before is let go, as it is.
        gone = {*self._applied, *(key for key in chosen if key not in ranks)}
        self._ledger.objects = {
            key: entry
            for key, entry in self._ledger.objects.items()
            if key in found.wanted or (key in dropped and key not in gone)
        }
        if not self._failures:
            self._ledger.layers = [list(layer) for layer in layers]
        self._record()

    def _delete(self, keys: Sequence[str]) -> None:
        """Look at each once more, since a release may have come to hold it, and delete it by its UID."""
        applier, dropped, objects = self._found.applier, self._found.dropped(), {}
        for key, each in ((key, dropped[key]) for key in keys if key in dropped):
            name = label(each.live or self._ledger.stub(key))
            if each.error:
                self._failures[key] = f"{name} is not deleted, since it cannot be checked: {each.error}"
            elif each.kept:
                self._warnings.append(f"{name} is not deleted after all: {each.kept}")
            elif each.live:
                objects[key] = each.live
        for key, live in objects.items():
            self._progress(f"deleting {label(live)}")
            try:
                applier.delete(live)
            except Refused as error:
                self._failures[key] = str(error)

        def lingering() -> list[str]:
            return [key for key, live in objects.items() if key not in self._failures and applier.find(live)]

        wait_until(lambda: not lingering(), self._timeout, every=1)
        for key in lingering():
            self._failures[key] = f"{label(objects[key])} is deleted, but does not go. Look at its finalizers"
        self._applied += [key for key in objects if key not in self._failures]

    def result(self) -> dict[str, Any]:
        if self._failures:
            reasons = "".join(f"{why.rstrip('.')}.\n" for why in self._failures.values())
            raise BallastError(f"{reasons}The other objects are applied. Correct these, and run again.")
        applied = [label(self._found.wanted[key]) for key in self._applied if key in self._found.wanted]
        warnings = {"unproved": self._warnings} if self._warnings else {}
        return {"changed": bool(self._applied), "applied": applied, **warnings}
