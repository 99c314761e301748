"""A proof is one thing that works. What worked before a change must work after it."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from .._base.errors import BallastError
from .._base.text import listing
from .._base.waiting import attempts
from .._host.jobs import Progress

# A machine that was slow before the change gets this many times as long on top.
_SLOWNESS_FACTOR = 4


class Disproved(BallastError):
    """Waiting would not help."""


class Unproved(BallastError):
    """The proof cannot be made, for a reason that is not the change's."""


class Proof:
    # One of layout.PROOFS.
    name = ""
    patience: float = 15
    # Whether to look again after an undo. An evicted pod, for one, does not come back.
    recovers = True

    def attempt(self) -> None:
        """Raises unless it holds now."""
        raise NotImplementedError

    def record(self) -> None:
        """Before the change. Raises unless it holds, and notes what `attempt` compares with."""
        self.require(1)

    def before_pods_stop(self) -> None:
        """Only for a proof that must have a hand in the restart."""

    def require(self, patience: float) -> None:
        for elapsed in attempts(patience, first=0.5):
            try:
                return self.attempt()
            except (Disproved, Unproved):
                raise
            except BallastError:
                if elapsed >= patience:
                    raise
        return self.attempt()

    def tidy(self) -> None:
        """Remove what it made, in this step or in one that was killed."""


def _disproof(proof: Proof, error: BallastError) -> BallastError:
    return BallastError(
        f"Proof {proof.name} held before the change, and fails after it. {error}\n"
        f"If you mean this effect, add {proof.name} to kubeadm_waive_proofs."
    )


class Trial:
    """The proofs of one change."""

    def __init__(self, proofs: Sequence[Proof], waived: Collection[str], progress: Progress) -> None:
        self._proofs = proofs
        self._waived = waived
        self._progress = progress
        self._patience: dict[Proof, float] = {}
        self._failed: Proof | None = None
        self.warnings: list[str] = []
        self._seconds = 0.0

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._seconds += time.monotonic() - began

    def record(self, held_earlier: Collection[str] = ()) -> list[str]:
        """Returns the names of those that hold. `held_earlier` are from before an interrupted attempt."""
        broken = {}
        for proof in (proof for proof in self._proofs if proof.name not in self._waived):
            self._progress("recording what works")
            began = time.monotonic()
            try:
                with self._timed():
                    proof.record()
            except BallastError as error:
                if proof.name not in held_earlier:
                    broken[proof.name] = str(error)
                    continue
            self._patience[proof] = proof.patience + _SLOWNESS_FACTOR * (time.monotonic() - began)
        self.tidy()
        if broken:
            self.warnings.append(
                f"Proof {listing(broken, len(broken))} did not hold before the change, and so does not judge it. "
                + next(iter(broken.values()))
            )
        return [proof.name for proof in self._patience]

    def before_pods_stop(self) -> None:
        for proof in self._patience:
            with self._timed(), suppress(BallastError):  # the proof itself finds out
                proof.before_pods_stop()

    def require(self, among: Collection[Proof]) -> None:
        for proof in (proof for proof in among if proof in self._patience):
            self._progress(f"proving {proof.name}")
            try:
                with self._timed():
                    proof.require(self._patience[proof])
            except Unproved as error:
                self.warnings.append(f"Proof {proof.name} could not be made. {error}")
            except BallastError as error:
                self._failed = proof
                raise _disproof(proof, error) from None

    def require_anew(self, held: Collection[str], patience: float) -> None:
        """After a reboot, which has left nothing to compare with but the names of those that `held`."""
        for proof in (proof for proof in self._proofs if proof.name in held and proof.name not in self._waived):
            self._progress(f"proving {proof.name}")
            for elapsed in attempts(patience, first=1):
                try:
                    proof.record()
                except Unproved as error:
                    self.warnings.append(f"Proof {proof.name} could not be made. {error}")
                except BallastError as error:
                    if elapsed < patience:
                        continue
                    raise _disproof(proof, error) from None
                break

    def conclude(self) -> None:
        self.tidy()
        if self._patience:
            self._progress(f"the proofs held, and took {self._seconds:.1f} s")

    def after_undo(self) -> str:
        """Empty if the proof that failed holds again, or cannot be expected to."""
        proof = self._failed
        if proof is None or not proof.recovers:
            return ""
        self.tidy()
        for _elapsed in attempts(self._patience[proof], first=0.5):
            with suppress(BallastError):
                proof.attempt()
                return ""
        return f"Proof {proof.name} still fails with the old settings, so its cause may lie elsewhere."

    def tidy(self) -> None:
        for proof in self._proofs:
            with self._timed(), suppress(BallastError):  # whoever proves this next sweeps it up
                proof.tidy()
