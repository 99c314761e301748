"""The cluster-wide lock: a Lease that others may take once they have watched it go unrenewed."""

from __future__ import annotations

import getpass
import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timezone

from .._api.client import ApiError, Client, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.waiting import attempts
from .._schema.cluster import Lease

NAME = "kubeadm-config-lock"
PATH = namespaced_path("kube-system", "leases", NAME, group="coordination.k8s.io")


class LockHeld(BallastError):
    def __init__(self, holder: str, waited: float) -> None:
        super().__init__(
            f"The lock kube-system/{NAME} is held by {holder!r}, and was not released within {waited:g} s. "
            "Wait for that run to end. If it was killed, run again with a timeout longer than the lock's "
            "duration, and the lock is taken over.",
            holder=holder,
        )
        self.holder = holder


class LockLost(BallastError):
    def __init__(self, expected: str, holder: str) -> None:
        found = f"{holder!r} holds it" if holder else "nobody holds it"
        super().__init__(
            f"{expected!r} does not hold the lock kube-system/{NAME}: {found}. "
            "Another run may have changed the cluster, so this one stops. Run again from the start.",
            holder=holder,
        )
        self.holder = holder


def read(client: Client) -> Lease:
    lease = client.find(PATH)
    return Lease(holder=_holder(lease), transitions=_transitions(lease))


def acquire(
    client: Client,
    holder: str,
    *,
    timeout: float,
    duration: int = 60,
    other_holder: Callable[[], str] = str,
    gone: set[str] | None = None,
) -> bool:
    """Take or renew the lock, and say whether it was newly taken.

    A free Lease is left alone while `other_holder` names someone, so two locks can expire side by side.
    Holders in `gone` are not waited for. One that is outwaited is added, which outlasts a refused write.
    """
    if not holder:
        raise BallastError("The lock's holder is empty, which would mean free. Give a name unique to this run.")
    watched: Tree = {}
    watched_since = 0.0
    taken = False
    other = ""

    def claim(lease: Tree | None) -> Tree | None:
        nonlocal watched, watched_since, taken, other
        other = ""
        if lease and _holder(lease) == holder:
            return _renewed(lease, duration)
        if lease and _holder(lease) and _holder(lease) not in (gone or ()):
            # The stored times come from another clock, so only their standing still means anything.
            if lease["spec"] != watched:
                watched, watched_since = lease["spec"], time.monotonic()
            if time.monotonic() - watched_since < (watched.get("leaseDurationSeconds") or duration):
                other = _holder(lease)
                return None
            if gone is not None:
                gone.add(_holder(lease))
        other = other_holder()
        if other:
            return None
        taken = True
        spec = {"holderIdentity": holder, "acquireTime": timestamp(), "leaseTransitions": _transitions(lease) + 1}
        blank = {"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": NAME}}
        return _renewed({**(lease or blank), "spec": spec}, duration)

    for _elapsed in attempts(timeout, first=0.1, longest=1):
        client.update(PATH, claim)
        if not other:
            return taken
    raise LockHeld(other, timeout)


def seize(client: Client, holder: str) -> None:
    """Take a restored cluster's Lease, which names whoever held it at the time of the backup."""

    def clear(lease: Tree | None) -> Tree | None:
        return lease and {**lease, "spec": {**lease["spec"], "holderIdentity": holder}}

    client.update(PATH, clear)
    acquire(client, holder, timeout=0)


def renew(client: Client, holder: str, duration: int = 60) -> None:
    def extend(lease: Tree | None) -> Tree:
        if not lease or not holder or _holder(lease) != holder:
            raise LockLost(holder, _holder(lease))
        return _renewed(lease, duration)

    client.update(PATH, extend)


def release(client: Client, holder: str) -> bool:
    """Free the lock. The Lease itself stays, so that its count of transitions keeps rising."""

    def clear(lease: Tree | None) -> Tree | None:
        if not lease or not holder or _holder(lease) != holder:
            return None
        lease["spec"]["holderIdentity"] = ""
        return _renewed(lease, 1)

    return client.update(PATH, clear)


def require(client: Client, holder: str) -> None:
    current = read(client).holder
    if not holder or current != holder:
        raise LockLost(holder, current)


@contextmanager
def held(client: Client, lock_holder: str | None, *, timeout: float, operation: str) -> Iterator[str]:
    """Hold the lock for one short write, or check that `lock_holder` already does. Yields the holder."""
    if lock_holder:
        require(client, lock_holder)
        yield lock_holder
        return
    holder = new_holder(operation)
    acquire(client, holder, timeout=timeout)
    try:
        yield holder
    finally:
        # The lock expires by itself, so a failed release must not hide the outcome of the work.
        with suppress(ApiError):
            release(client, holder)


def new_holder(operation: str) -> str:
    try:
        user = os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run under a user ID that has no name
        user = str(os.getuid())
    return f"{user}@{socket.gethostname()} {operation} {os.urandom(4).hex()}"


def _holder(lease: Tree | None) -> str:
    return (lease or {}).get("spec", {}).get("holderIdentity") or ""


def _transitions(lease: Tree | None) -> int:
    return -1 if lease is None else lease.get("spec", {}).get("leaseTransitions", 0)


def _renewed(lease: Tree, duration: int) -> Tree:
    return {**lease, "spec": {**lease["spec"], "leaseDurationSeconds": int(duration), "renewTime": timestamp()}}


def timestamp() -> str:
    """Return the time with exactly six fractional digits, as the server requires."""
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
