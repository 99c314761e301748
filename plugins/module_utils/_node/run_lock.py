"""One control-plane host's part in a run's lock: its claim, and the Lease if it can reach the API."""

from __future__ import annotations

import os
import time
from typing import Any

from .._api import lease
from .._api.client import ApiError, Client
from .._common.errors import BallastError
from .._common.waiting import attempts, wait_until
from .._spec.layout import ADMIN_CONF
from . import access, claim, jobs


def _client() -> Client | None:
    return access.admin(patience=3, timeout=4) if os.path.exists(ADMIN_CONF) else None


def acquire(holder: str, *, duration: int, timeout: float, with_lease: bool) -> dict[str, Any]:
    """`held_by` names a rival. The Lease is taken last, so that its holder never waits for this host."""
    deadline = time.monotonic() + timeout

    def rival() -> str:
        found = str(claim.take(holder, duration)["holder"])
        return "" if found == holder else found

    for _elapsed in attempts(timeout, first=0.5):
        # The rival may be about to create the API, so look for one each time.
        client, transitions = _client() if with_lease else None, None
        try:
            if client:
                remaining = max(deadline - time.monotonic(), 0)
                lease.acquire(client, holder, timeout=remaining, duration=duration, other_rival=rival)
                transitions = lease.read(client)["transitions"]
        except lease.LockHeld as error:
            return {"held_by": error.holder}
        except ApiError:
            pass
        if not rival():
            return {"generation": claim.read()["generation"], "lease": transitions}
    return {"held_by": rival() or "another run"}


def renew(holder: str, *, duration: int) -> dict[str, Any]:
    """`lease` is null when no API answers. Neither lock is taken back from someone else."""
    result: dict[str, Any] = {"claim": claim.take(holder, duration)["holder"], "lease": None}
    client = _client()
    try:
        if client:
            lease.renew(client, holder, duration)
            result["lease"] = holder
    except lease.LockLost as error:
        result["lease"] = error.holder
    except ApiError:
        pass
    return result


def release(holder: str) -> dict[str, Any]:
    """Says whether the Lease is known to be ours no longer."""
    client = _client()
    try:
        if client:
            lease.release(client, holder)
    except ApiError:
        client = None
    claim.release(holder)
    return {"lease_released": client is not None}


def await_idle(timeout: float) -> dict[str, Any]:
    if not wait_until(lambda: not jobs.is_busy(), timeout):
        raise BallastError(
            f"A step of an earlier run is still going here after {timeout:.0f} s. Let it end, then run again."
        )
    return {}
