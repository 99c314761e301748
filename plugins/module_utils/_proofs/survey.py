"""A proof about many things. Each that worked before a change must work after it, and the rest do not judge it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from .._api.client import ApiError
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .proof import Proof

_SAID = 3


class Survey(Proof):
    # How long things get to work before the change.
    settles: float = 0
    # Whether what the change adds must work too.
    judges_new = False

    def __init__(self) -> None:
        # By key, whether it worked. None until that is known.
        self._before: dict[str, bool] | None = None

    def look(self) -> Mapping[str, str]:
        """Say why each thing does not work, by a key with no comma. Empty for one that does."""
        raise NotImplementedError

    def loss_of(self, key: str) -> str:
        """Say what is lost if a thing that worked is no longer there. Empty if that is no fault."""
        return ""

    def worked(self, key: str) -> bool:
        return bool(self._before and self._before.get(key))

    @property
    def is_recording(self) -> bool:
        return self._before is None

    def needs(self, key: str) -> bool:
        """Say whether the outcome depends on a thing, for those that are slow to try."""
        return self._before is None or self._before.get(key, self.judges_new)

    @property
    def _prefix(self) -> str:
        return f"{type(self).__name__} "

    def notes(self) -> list[str]:
        kept = {key: works for key, works in (self._before or {}).items() if works or self.judges_new}
        return [self._prefix, *(f"{self._prefix}{'+' if works else '-'}{key}" for key, works in kept.items())]

    def recall(self, notes: Collection[str]) -> None:
        if self._prefix in notes:
            own = (note.removeprefix(self._prefix) for note in notes if note.startswith(self._prefix))
            self._before = {note[1:]: note[0] == "+" for note in own if note}

    def record(self) -> None:
        if self._before is None:
            found = wait_until(self.look, self.settles, done=lambda whys: not any(whys.values()))
            self._before = {key: not why for key, why in found.items()}

    def establish(self) -> None:
        """Say what does not work, since it is not known whether it ever did."""
        self.record()
        if whys := [why for why in self.look().values() if why]:
            self.remarks = [f"{self.label} could not be made before the change. After it: {whys[0].rstrip('.')}."]

    def after_reboot(self) -> None:
        self.record()
        self.attempt()

    def attempt(self) -> None:
        if self._before is None or not (self.judges_new or any(self._before.values())):
            return
        found = self.look()
        whys = [why for key, why in found.items() if self.needs(key)]
        whys += [self.loss_of(key) for key, works in self._before.items() if works and key not in found]
        if whys := list(dict.fromkeys(why.rstrip(".") for why in whys if why)):
            more = f" So it is with {len(whys) - _SAID} more." if whys[_SAID:] else ""
            raise BallastError(f"{'. '.join(whys[:_SAID])}.{more}")


def refusal(what: str, request: Callable[[], object]) -> str:
    """Make a request, and say why it is refused. A server that gives no answer says nothing of the thing."""
    try:
        request()
    except ApiError as error:
        if not error.status:
            raise
        return f"{what}: {error.explanation or f'HTTP {error.status}'}"
    return ""
