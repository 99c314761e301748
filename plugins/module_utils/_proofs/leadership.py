"""Making this node's new controller manager or scheduler the leader, since a standby's health proves nothing.

The election has no way to name a successor. So the Lease is reserved during the restart. The new process is then paused
until its next look at the Lease is overdue, and resumed at the moment when the Lease is freed.
"""

from __future__ import annotations

import signal
import socket
import time
from collections.abc import Sequence

from .._base import layout
from .._base.trees import Tree, dig
from .._base.waiting import wait_until
from .._cluster import leaders
from .._config.meaning import nanoseconds
from .._host import access, installed
from .._kubelet import static_pods
from .._lock.lease import timestamp
from .proof import Disproved, Unproved

_RESERVED = "ballast.kubeadm"
# For this long at most, nobody leads. It also ends the reservation of a step that was killed.
_RESERVATION_SECONDS = 45
# A candidate looks every retry period, and up to 120% later.
_JITTER = 2.2
_ROUNDS = 3


class Election:
    def __init__(self, component: str) -> None:
        self.component = component
        self._path = leaders.lease_path(component)
        # When a leader on another node has certainly stopped.
        self.safe_at = 0.0

    @property
    def longest_wait(self) -> float:
        """Return the longest pause between a candidate's tries, by the manifest in place: the change may alter it."""
        period = installed.flag_on_trial(self.component, "leader-elect-retry-period")
        return _JITTER * (nanoseconds(period) or 2e9) / 1e9

    def holder(self) -> str:
        return dig(access.admin(patience=5).find(self._path), "spec", "holderIdentity") or ""

    def leads_here(self) -> bool:
        return _is_here(self.holder())

    def reserve(self, *, depose: bool) -> bool:
        """Reserve the Lease. Only `depose` takes it from another node, whose process then exits and starts again."""

        def change(lease: Tree | None) -> Tree | None:
            holder = dig(lease, "spec", "holderIdentity") or ""
            elsewhere = holder != _RESERVED and not _is_here(holder)
            if lease is None or (elsewhere and not depose):
                return None
            if holder and elsewhere:
                self.safe_at = time.monotonic() + lease["spec"].get("leaseDurationSeconds", 15)
            lease["spec"].update(
                holderIdentity=_RESERVED, leaseDurationSeconds=_RESERVATION_SECONDS, renewTime=timestamp()
            )
            return lease

        return access.admin(patience=5).update(self._path, change)

    def reserve_for_restart(self, *, depose: bool) -> bool:
        """Reserve the Lease, and let a leading scheduler notice. Otherwise it frees the Lease as it exits."""
        would_free = self.component == layout.SCHEDULER and self.leads_here()
        reserved = self.reserve(depose=depose)
        if reserved and would_free:
            time.sleep(self.longest_wait / 2)
        return reserved

    def free(self) -> None:
        def change(lease: Tree | None) -> Tree | None:
            if lease is None or lease["spec"].get("holderIdentity") != _RESERVED:
                return None
            lease["spec"].update(holderIdentity="", leaseDurationSeconds=1)
            return lease

        time.sleep(max(self.safe_at - time.monotonic(), 0))
        access.admin(patience=5).update(self._path, change)


def _is_here(holder: str) -> bool:
    return holder.rpartition("_")[0].lower() == socket.gethostname().lower()


def hand_over(elections: Sequence[Election]) -> None:
    for _round in range(_ROUNDS):
        elections = [each for each in elections if not each.leads_here() and each.reserve(depose=True)]
        if not elections:
            return
        _free_with_a_head_start(elections)
        wait_until(lambda waiting=elections: all(each.holder() for each in waiting), 10)  # type: ignore[misc]
    for each in (each for each in elections if not each.leads_here()):
        said = static_pods.last_words(each.component)
        if "lock" in said or "lease" in said:
            raise Disproved(f"{each.component} cannot become the leader. It says:\n{said}")
        raise Unproved(f"Another node's {each.component} won the election {_ROUNDS} times.")


def _free_with_a_head_start(elections: Sequence[Election]) -> None:
    running = static_pods.running()
    paused = {each: running[each.component] for each in elections if each.component in running}
    pause = max(each.longest_wait for each in elections)
    time.sleep(max(max(each.safe_at for each in elections) - pause - time.monotonic(), 0))
    try:
        for process in paused.values():
            process.send(signal.SIGSTOP)
        time.sleep(pause)
        for each, process in paused.items():
            each.free()
            process.send(signal.SIGCONT)
    finally:
        for process in paused.values():
            process.send(signal.SIGCONT)
