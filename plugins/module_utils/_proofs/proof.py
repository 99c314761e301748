"""A proof is one thing that works. A change stays only if its proofs hold after it."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from enum import Enum, auto
from functools import partial

from .._api.client import ApiError, Unreachable
from .._base.errors import BallastError
from .._base.text import listing
from .._base.waiting import attempts
from .._etcd.gateway import EtcdError
from .._host.jobs import Progress

# A machine that was slow before the change gets this many times as long on top.
_SLOWNESS_FACTOR = 4
# For all proofs together. A controller that lost its lease is restarted after a pause, and must then win it again.
_RECOVERY_SECONDS = 90
_BLIP_SECONDS = 5
_UNKNOWN_SECONDS = 60
# What was broken takes longer to come up than what merely restarted.
_MENDING_SECONDS = 30
# How a webhook, an admission policy, a quota and a limit range say no.
_POLICY = re.compile(r"denied (the )?request|(exceeded|failed) quota|(minimum|maximum) \S+ usage per")


class Disproved(BallastError):
    """It fails, and waiting would not help."""


class Unproved(BallastError):
    """There is no telling whether it holds."""


class Inapplicable(BallastError):
    """This cluster lacks what the proof is about, or what it is made with."""


class Finding(Enum):
    HOLDS = auto()
    INAPPLICABLE = auto()
    FAILS = auto()
    UNKNOWN = auto()


class Stance(Enum):
    """What a proof that does not hold before a change means for that change."""

    # It is not meant to fix anything, or cannot simply be undone. So it does not begin.
    STRICT = auto()
    # It may be the cure. It begins unless a proof cannot be made, and stays only if they all hold afterwards.
    MENDING = auto()
    # The same, but it begins in any case and at once: what it restarts is down, or was left half changed.
    URGENT = auto()
    # The node is down, and may need others to be repaired too. Only what held before judges the change.
    REPAIR = auto()

    @property
    def waits(self) -> bool:
        return self in (Stance.STRICT, Stance.MENDING)

    def stops_at(self, finding: Finding) -> bool:
        return (finding is Finding.UNKNOWN and self.waits) or (finding is Finding.FAILS and self is Stance.STRICT)


def _finding_of(error: BallastError) -> Finding:
    if isinstance(error, Inapplicable):
        return Finding.INAPPLICABLE
    if isinstance(error, Unreachable) and error.is_untrusted:
        return Finding.FAILS
    is_throttled = isinstance(error, ApiError) and error.status == 429
    return Finding.UNKNOWN if is_throttled or isinstance(error, (Unproved, Unreachable, EtcdError)) else Finding.FAILS


class Proof:
    # One of layout.PROOFS.
    name = ""
    patience: float = 15
    # Whether to look again after an undo. An evicted pod, for one, does not come back.
    recovers = True
    # What it had to leave unproved.
    remarks: Sequence[str] = ()
    # Whether a soak makes it again.
    repeats = True
    # It may make objects, which a policy may forbid.
    stores = True

    @property
    def label(self) -> str:
        return f"Proof {self.name}"

    @property
    def waiver(self) -> str:
        """Return its name in kubeadm_waive_proofs."""
        return self.name

    def attempt(self) -> None:
        """Raise unless it holds now."""
        raise NotImplementedError

    def record(self) -> None:
        """Raise unless it holds before the change, and note what `attempt` compares with."""
        self.require(1)

    def notes(self) -> list[str]:
        """Return what `record` found, to be kept through a kill or a reboot."""
        return []

    def recall(self, notes: Collection[str]) -> None:
        """Take its own from among the notes of an earlier attempt."""

    def after_reboot(self) -> None:
        self.record()

    def before_pods_stop(self) -> None:
        """Prepare for the restart, if the proof must have a hand in it."""

    def require(self, patience: float) -> None:
        for elapsed in attempts(patience, first=0.5):
            try:
                return self.attempt()
            except (Disproved, Unproved, Inapplicable):
                raise
            except BallastError:
                if elapsed >= patience:
                    raise
        return self.attempt()

    def establish(self) -> None:
        """Prove it after a change before which it did not hold, so with nothing to compare with."""
        self.record()

    def tidy(self) -> None:
        """Remove what it made, in this step or in one that was killed."""


def _disproof(proof: Proof, finding: Finding, why: str) -> BallastError:
    if finding is Finding.UNKNOWN:
        return BallastError(
            f"{proof.label} held before the change, and could not be made after it. {why}\n"
            f"To do without it, add {proof.waiver} to kubeadm_waive_proofs."
        )
    return BallastError(
        f"{proof.label} held before the change, and fails after it. {why}\n"
        f"If you mean this effect, add {proof.waiver} to kubeadm_waive_proofs."
    )


def _obstacle(proof: Proof, finding: Finding, why: str) -> BallastError:
    state = "cannot be made" if finding is Finding.UNKNOWN else "fails already"
    return BallastError(
        f"{proof.label} {state}, so nothing could show that the change is harmless. {why}\n"
        f"Nothing was stopped or replaced. Fix that and run again, or add {proof.waiver} to kubeadm_waive_proofs."
    )


class Proving:
    """The proofs of one change."""

    def __init__(
        self, proofs: Sequence[Proof], waived: Collection[str], progress: Progress, stance: Stance = Stance.STRICT
    ) -> None:
        self._proofs = proofs
        self._due = [proof for proof in proofs if proof.name not in waived]
        self._progress = progress
        self._stance = stance
        # Of those that held before the change, or before an interrupted attempt at it.
        self._patience: dict[Proof, float] = {}
        # Those that do not hold as this attempt begins.
        self._broken: set[Proof] = set()
        self._failed: Proof | None = None
        self.warnings: list[str] = []
        self._seconds = 0.0
        self._last_try_seconds = 0.0

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self._last_try_seconds = time.monotonic() - began
            self._seconds += self._last_try_seconds

    def _look(self, step: Callable[[], None], patience: float, *, final: Finding | None = None) -> tuple[Finding, str]:
        """Try until it holds, does not apply or is found `final`. Returns the last finding and its reason."""
        for _elapsed in attempts(patience, first=1):
            try:
                with self._timed():
                    step()
                return Finding.HOLDS, ""
            except BallastError as error:
                finding, why = _finding_of(error), str(error)
            if finding in (Finding.INAPPLICABLE, final):
                break
        return finding, why

    def _skip(self, proof: Proof, why: str) -> None:
        if (warning := f"{proof.label} does not apply here. {why}") not in self.warnings:
            self.warnings.append(warning)

    def record(self, held_earlier: Collection[str] = ()) -> list[str]:
        """Return the names and notes of those that hold, or raise if the change must not begin.

        `held_earlier` are from before an interrupted attempt.
        """
        deadline = time.monotonic() + (_RECOVERY_SECONDS if self._stance.waits else _BLIP_SECONDS)
        try:
            for proof in self._due:
                self._progress("recording what works")
                proof.recall(held_earlier)
                patience = self._patience_before(proof, deadline)
                finding, why = self._look(partial(_record_if_allowed, proof), patience)
                if finding is Finding.HOLDS or proof.name in held_earlier:
                    self._patience[proof] = proof.patience + _SLOWNESS_FACTOR * self._last_try_seconds
                elif finding is Finding.INAPPLICABLE:
                    self._skip(proof, why)
                elif self._stance.stops_at(finding):
                    raise _obstacle(proof, finding, why)
                if finding in (Finding.FAILS, Finding.UNKNOWN):
                    self._broken.add(proof)
        finally:
            self.tidy()
        return [entry for proof in self._patience for entry in (proof.name, *proof.notes())]

    def _patience_before(self, proof: Proof, deadline: float) -> float:
        return max(deadline - time.monotonic(), _BLIP_SECONDS if self._stance.waits else 0)

    def presume(self, held: Collection[Proof]) -> None:
        """Count these as having held, in place of `record`."""
        self._patience.update({proof: proof.patience for proof in held})

    @property
    def broken(self) -> set[str]:
        return {proof.name for proof in self._broken}

    @property
    def began_broken(self) -> bool:
        return bool(self._broken.difference(self._patience))

    def before_pods_stop(self) -> None:
        for proof in self._due:
            if proof in self._broken:
                self._look(proof.before_pods_stop, 0)  # the API that it needs may be what is down
            elif proof in self._patience:
                finding, why = self._look(proof.before_pods_stop, proof.patience)
                if finding is not Finding.HOLDS:
                    raise BallastError(f"{proof.label} could not be prepared. {why}")

    def require(self, among: Collection[Proof]) -> None:
        unmended = {}
        for proof in among:
            if proof in self._patience:
                self._progress(f"proving {proof.waiver}")
                self._require_kept(proof, self._patience[proof])
            elif proof in self._broken and (why := self._why_not_mended(proof)):
                if self._stance is not Stance.REPAIR:
                    raise BallastError(
                        f"{proof.label} did not hold before the change, and the change does not fix it. {why}\n"
                        f"Fix that first, or add {proof.waiver} to kubeadm_waive_proofs."
                    )
                unmended[proof.waiver] = why
        if unmended:
            self.warnings.append(
                f"Proof {listing(unmended, len(unmended))} did not hold before the repair, and does not yet. "
                + next(iter(unmended.values()))
            )

    def require_still(self, among: Collection[Proof] | None = None, patience: float | None = None) -> None:
        """Require once more those that have held, with no word of progress."""
        try:
            for proof, usual in self._patience.items():
                if proof.repeats and (among is None or proof in among):
                    self._require_kept(proof, usual if patience is None else patience)
        finally:
            self.tidy()

    def _require_kept(self, proof: Proof, patience: float) -> None:
        finding, why = self._look(partial(proof.require, patience), _UNKNOWN_SECONDS, final=Finding.FAILS)
        if finding is Finding.INAPPLICABLE:
            self._skip(proof, why)
        elif finding is not Finding.HOLDS:
            self._failed = proof
            raise _disproof(proof, finding, why)

    def _why_not_mended(self, proof: Proof) -> str:
        self._progress(f"proving that {proof.name} works again")
        patience = 0 if self._stance is Stance.REPAIR else proof.patience + _MENDING_SECONDS
        finding, why = self._look(proof.establish, patience)
        if finding is Finding.HOLDS:
            self._patience[proof] = proof.patience
            if self._stance.waits:
                self.warnings.append(f"{proof.label} did not hold before the change, and holds after it.")
        elif finding is Finding.INAPPLICABLE:
            self._broken.discard(proof)
            self._skip(proof, why)
            return ""
        return why

    def require_anew(self, held: Collection[str], patience: float) -> None:
        """Require the proofs that `held` before a reboot, which has left only their notes to compare with."""
        for proof in (proof for proof in self._due if proof.name in held):
            self._progress(f"proving {proof.name}")
            proof.recall(held)
            finding, why = self._look(proof.after_reboot, patience)
            if finding is Finding.INAPPLICABLE:
                self._skip(proof, why)
            elif finding is not Finding.HOLDS:
                raise _disproof(proof, finding, why)
            else:
                self.presume([proof])

    def conclude(self) -> None:
        self.tidy()
        self.warnings += dict.fromkeys(remark for proof in self._due for remark in proof.remarks)
        if self._patience:
            self._progress(f"the proofs held, and took {self._seconds:.1f} s")

    def after_undo(self) -> str:
        """Warn if the proof that failed should hold again and does not. Empty otherwise."""
        proof = self._failed
        if proof is None or not proof.recovers:
            return ""
        self.tidy()
        if self._look(proof.attempt, self._patience[proof])[0] is Finding.HOLDS:
            return ""
        return f"{proof.label} still fails with the old settings, so its cause may lie elsewhere."

    def tidy(self) -> None:
        for proof in self._proofs:
            with self._timed(), suppress(BallastError):  # whoever proves this next sweeps it up
                proof.tidy()


@contextmanager
def unless_forbidden() -> Iterator[None]:
    """Turn a policy's refusal of a proof's objects into Inapplicable."""
    try:
        yield
    except BallastError as error:
        if _POLICY.search(str(error)):
            raise Inapplicable(f"A policy forbids it. {error}") from None
        raise


def _record_if_allowed(proof: Proof) -> None:
    """Record a proof, or skip it if a policy forbids its objects. That is a fault only after a change."""
    with unless_forbidden() if proof.stores else nullcontext():
        proof.record()
