"""Applying the objects that differ, in an order and with a patience that let them depend on each other."""

from __future__ import annotations

from collections.abc import Sequence

from .._base.waiting import attempts
from .._host.jobs import Progress
from .applier import Refused
from .comparison import Comparison
from .manifests import Object, is_custom, label

# A definition takes a moment to be served after it has been written.
DEFINITION_SECONDS = 30
_BLIP_SECONDS = 10


class Writer:
    def __init__(self, timeout: float, progress: Progress) -> None:
        self._timeout, self._progress = timeout, progress
        self.applied: dict[str, Object] = {}
        # The kinds that have been written, by Helm too.
        self.kinds: set[str] = set()

    def apply(self, found: Comparison, keys: Sequence[str], *, is_patient: bool = True) -> dict[str, Refused]:
        """Apply these, and retry a refused one for as long as another of them may be about to cure that."""
        left = [key for key in keys if key in found.changes and key not in self.applied]
        for elapsed in attempts(max(self._timeout, DEFINITION_SECONDS), first=0.2, longest=3):
            errors = {key: error for key in left if (error := self._try(found, key))}
            has_advanced, left = len(errors) < len(left), list(errors)
            waits = [self._patience(found, key, error) for key, error in errors.items() if is_patient]
            if not left or not (has_advanced or elapsed < max(waits, default=0)):
                break
            self._progress(f"trying {label(found.claims[left[0]].item)} again")
        return errors

    def _patience(self, found: Comparison, key: str, error: Refused) -> float:
        if error.may_pass:
            return self._timeout if self.kinds else min(_BLIP_SECONDS, self._timeout)
        is_being_defined = is_custom(found.claims[key].item) and {"CustomResourceDefinition", "APIService"} & self.kinds
        return DEFINITION_SECONDS if is_being_defined else 0

    def _try(self, found: Comparison, key: str) -> Refused | None:
        if found.changes[key].error:  # it may prove to need no change
            found.compare(key)
            if key not in found.changes:
                return None
        try:
            self.applied[key] = found.applier.apply(found.claims[key])
        except Refused as error:
            return error
        self.kinds.add(self.applied[key]["kind"])
        return None
