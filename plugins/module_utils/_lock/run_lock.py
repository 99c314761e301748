"""One control-plane host's part in a run's lock: its claim, and the Lease if it can reach the API."""

from __future__ import annotations

import os
import time
from collections.abc import Collection
from typing import Any

from .._api.client import Client
from .._base.errors import BallastError
from .._base.layout import ADMIN_CONF
from .._base.waiting import attempts, wait_until
from .._host import access, jobs
from . import claim, lease


def _client() -> Client | None:
    return access.admin(patience=3, timeout=4) if os.path.exists(ADMIN_CONF) else None


def _gone(abandoned: Collection[str]) -> set[str]:
    """List runs that have ended, though the Lease could not be written then and may name them still."""
    return {*abandoned, *claim.read().ended}


def acquire(
    holder: str, *, duration: int, timeout: float, with_lease: bool, abandoned: Collection[str] = ()
) -> dict[str, Any]:
    """Lock this host, or name the run it is `held_by`. The Lease comes last, so its holder never waits for a host."""
    deadline, gone = time.monotonic() + timeout, _gone(abandoned)

    def other() -> str:
        found = claim.take(holder, duration).holder
        return "" if found == holder else found

    for _elapsed in attempts(timeout, first=0.5):
        result: dict[str, Any] = {"lease": None}
        try:
            # The other run may be about to create the API, so look for one each time.
            client = _client() if with_lease else None
            if client:
                remaining = max(deadline - time.monotonic(), 0)
                lease.acquire(client, holder, timeout=remaining, duration=duration, other_holder=other, gone=gone)
                result["lease"] = lease.read(client).transitions
        except lease.LockHeld as error:
            return {"held_by": error.holder}
        except BallastError as error:
            result.update(lease_problem=str(error), abandoned=sorted(gone))
        if not other():
            return {**result, "generation": claim.read().generation}
    return {"held_by": other() or "another run"}


def require(holder: str, *, duration: int, has_lease: bool, abandoned: Collection[str]) -> bool:
    """Fail if another run has this host or the Lease, and say whether the Lease is ours.

    A run that began without an API takes the Lease here, once there is one.
    """
    other = claim.take(holder, duration).holder
    try:
        client = _client() if other == holder else None
        if client and has_lease:
            lease.require(client, holder)
        elif client:
            lease.acquire(client, holder, timeout=1.5 * duration, duration=duration, gone=_gone(abandoned))
    except (lease.LockHeld, lease.LockLost) as error:
        other = error.holder
    except BallastError:  # the claims decide
        return False
    if other != holder:
        raise BallastError(lost_message(other), lock_lost=True)
    return client is not None


def lost_message(holder: str) -> str:
    return f"This run has lost the lock{' to ' + holder if holder else ''}, so it changes nothing more. Run again."


def renew(holder: str, *, duration: int) -> dict[str, Any]:
    """Renew both locks, unless another run has them. `lease` is null when it cannot be read or written."""
    result: dict[str, Any] = {"claim": claim.take(holder, duration).holder, "lease": None}
    if asker := claim.hear_pause(holder):
        result["pause"] = asker
    try:
        client = _client()
        if client:
            lease.renew(client, holder, duration)
            result["lease"] = holder
    except lease.LockLost as error:
        result["lease"] = error.holder
    except BallastError as error:
        result["lease_problem"] = str(error)
    return result


def release(holder: str, abandoned: Collection[str] = ()) -> dict[str, Any]:
    """Release both locks, and say whether the Lease is known to be ours no longer."""
    result: dict[str, Any] = {"lease_released": False}
    try:
        client = _client()
        if client:
            current = lease.read(client).holder
            lease.release(client, current if current in _gone(abandoned) else holder)
            result["lease_released"] = True
    except BallastError as error:
        result["lease_problem"] = str(error)
    claim.release(holder)
    return result


def pause(asker: str, timeout: float) -> dict[str, Any]:
    """Ask the run that holds this host to pause, and wait until it has heard or ended."""
    holder = claim.ask_to_pause(asker)
    return {"claim": holder, "heard": bool(wait_until(lambda: not claim.pause_is_unheard(), timeout, every=0.5))}


def await_idle(timeout: float) -> dict[str, Any]:
    if not wait_until(lambda: not jobs.is_busy(), timeout):
        raise BallastError(
            f"A step of an earlier run is still going here after {timeout:.0f} s. Let it end, then run again."
        )
    return {}
