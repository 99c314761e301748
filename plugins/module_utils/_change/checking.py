"""Judging one node's change by the user's checks, and by a soak."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from .._base.errors import BallastError
from .._base.text import listing
from .._base.waiting import attempts
from .._cluster import drain
from .._host import installed
from .._host.jobs import Progress
from .._kubelet import heartbeat, static_pods
from .._proofs import checks as users
from .._proofs.proof import Proof, Proving, Stance
from .._schema.checks import MAY_UNCORDON, Checks

_CHECKS_EVERY, _PROOFS_EVERY = 3, 30
# What held a moment ago gets no time to come up, but one lost packet is no failure.
_BLIP_SECONDS = 5


class _Proving(Proving):
    def _patience_before(self, proof: Proof, deadline: float) -> float:
        return proof.patience if self._stance.waits else 0


class Checking:
    """An application may need the drained node. A check that fails while that is empty is made once it takes pods."""

    def __init__(self, checks: Checks | None, progress: Progress, *, for_maintenance: bool = False) -> None:
        self._terms, self._progress = checks or Checks(), progress
        self._for_maintenance = for_maintenance
        self._all = users.proofs_of(checks)
        self._due: list[users.UsersCheck] = []
        self._deferred: list[users.UsersCheck] = []
        self._proving = _Proving([], (), progress)
        self._warnings: list[str] = []

    @property
    def warnings(self) -> list[str]:
        return [*self._warnings, *self._proving.warnings]

    def record(self, held_earlier: Collection[str] = (), *, mends: bool = False) -> list[str]:
        """Return the names of those that must hold afterwards, or raise if the change must not begin.

        One that `mends` begins whatever they say. `held_earlier` are from before an interrupted attempt.
        """
        strict = [each for each in self._all if not mends and each.check.name not in self._terms.excused]
        # On a drained node there is no telling, but they held before the drain.
        presumed = [each.name for each in strict] if self._terms.cordon else []
        judged = [] if self._terms.cordon else strict
        held = _Proving(judged, (), self._progress).record(held_earlier)
        others = _Proving([each for each in self._all if each not in judged], (), self._progress, Stance.REPAIR)
        held += others.record([*held_earlier, *presumed])
        self._take(held, others.broken if self._terms.cordon else ())
        self._warnings += [
            f"{each.label} fails already, and so does not judge this node."
            for each in self._all
            if each.name not in held
        ]
        return held

    @property
    def held_while_drained(self) -> list[str]:
        return [each.name for each in self._due]

    def resume(self, held_while_drained: Collection[str]) -> None:
        """Take up what `record` found before a reboot. Every check is owed, or a second run would pass a bad node."""
        names = [each.name for each in self._all]
        self._take(names, set(names).difference(held_while_drained) if self._terms.cordon else ())

    def _take(self, owed: Collection[str], deferred: Collection[str]) -> None:
        self._due = [each for each in self._all if each.name in owed and each.name not in deferred]
        self._deferred = [each for each in self._all if each.name in owed and each.name in deferred]
        for each in self._deferred:
            each.recovers = False  # the undo has the node cordoned again
        self._proving = _Proving(self._all, (), self._progress)
        self._proving.presume([*self._due, *self._deferred])

    def require(self, prove_again: Callable[[], None]) -> None:
        """Require the checks after the change, and then the soak. `prove_again` repeats the node's own proofs."""
        self._proving.require(self._due)
        needs_pods = self._terms.cordon == MAY_UNCORDON and bool(self._deferred or self._terms.soak)
        with self._uncordoned(needs_pods) as takes_pods:
            if takes_pods:
                self._proving.require(self._deferred)
            elif self._deferred and self._terms.cordon == MAY_UNCORDON:
                names = listing(each.check.name for each in self._deferred)
                self._warnings.append(f"Check {names} fails since the drain. The node keeps someone else's cordon.")
            if self._terms.soak:
                self._soak([*self._due, *(self._deferred if takes_pods else [])], prove_again)

    def after_undo(self) -> str:
        return self._proving.after_undo()

    @contextmanager
    def _uncordoned(self, is_needed: bool) -> Iterator[bool]:
        """Lift the run's cordon, as a kubelet may for its own Node, and put it back on failure. Says if it has none."""
        if not is_needed:
            yield False
            return
        (client, path), name = heartbeat.own_node(patience=30), installed.identity().name
        self._progress("taking pods again, to be judged with them")
        try:
            drain.uncordon(client, name, for_run=True, after_maintenance=self._for_maintenance)
            yield not client.get(path)["spec"].get("unschedulable")
        except Exception as error:
            try:
                drain.cordon(client, name, for_run=True)
                if self._for_maintenance:
                    drain.keep_for_maintenance(client, name)
            except BallastError as second:
                raise BallastError(f"{error}\nThe node could not be cordoned again. {second}") from None
            raise

    def _soak(self, checks: Collection[Proof], prove_again: Callable[[], None]) -> None:
        seconds, began, proved = self._terms.soak, time.monotonic(), 0.0
        self._progress(f"soaking for {seconds} s")
        try:
            for elapsed in attempts(seconds, first=_CHECKS_EVERY):
                self._proving.require_still(checks, _BLIP_SECONDS)
                if elapsed - proved >= _PROOFS_EVERY and elapsed < seconds:
                    prove_again()
                    proved = time.monotonic() - began
            prove_again()
            self._proving.require_still(checks, _BLIP_SECONDS)
        except BallastError as error:
            raise BallastError(f"After {time.monotonic() - began:.0f} s of its soak: {error}") from None


def pods_stay_up(pods: Collection[str]) -> Callable[[], None]:
    """Return a test that these static pods are the processes that they are now. One that crashes is soon back."""
    before = {pod: process for pod, process in static_pods.running().items() if pod in pods}

    def require() -> None:
        for pod in (pod for pod, process in before.items() if not process.is_alive()):
            raise BallastError(f"{pod} has exited. It says:\n{static_pods.last_words(pod)}")

    return require
