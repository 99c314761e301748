"""A keeper is a detached process that renews the lock through one host, and releases it however the playbook ends."""

from __future__ import annotations

import os
import select
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ansible import constants

from .background import detach
from .task import Task
from .workspace import Workspace

DURATION = 60
_RENEW_EVERY = 25
_RETRY_AFTER = 5


class Renewal(NamedTuple):
    """Who held each part of the lock, at the last turn in which a host answered."""

    at: float
    claim: str
    # None if it could not be read or written.
    lease: str | None
    # A run that began without an API may yet have to take the Lease.
    expected_lease: bool


def start(task: Task, run: Workspace) -> None:
    """Detached, since a signal skips every `always` and `finally`."""
    run.put("keeper", task.host, value=time.monotonic())
    detach(lambda: _keep(task, run))


def _playbook_ends_within(pid: int, seconds: float) -> bool:
    try:
        if not hasattr(os, "pidfd_open"):
            time.sleep(seconds)
            os.kill(pid, 0)
            return False
        descriptor = os.pidfd_open(pid)  # unlike a signal, this also sees a process that nobody has reaped
    except ProcessLookupError:
        return True
    try:
        return bool(select.select([descriptor], [], [], seconds)[0])
    finally:
        os.close(descriptor)


def _call(task: Task, **args: Any) -> dict[str, Any]:
    """Nobody hears an error raised here, so whatever it is becomes a `failure`."""
    try:
        return task.call("run_lock", **args)
    except Exception as error:
        return {"failure": str(error) or repr(error)}
    finally:
        task.remove_remote_folder()


def _renew(task: Task, run: Workspace) -> str:
    """Returns what went wrong."""
    held_lease, began = run.has("lease"), time.monotonic()
    found = _call(task, state="renewed", holder=run.holder, duration=DURATION)
    if "failure" in found:
        return str(found["failure"])
    with suppress(OSError):
        is_ours = found["lease"] == run.holder
        run.put("renewal", task.host, value=Renewal(began, found["claim"], found["lease"], held_lease or is_ours))
        if is_ours:
            run.put("lease")
    if found["claim"] != run.holder:
        return f"the host is claimed by {found['claim']}"
    if held_lease and found["lease"] not in (None, run.holder):
        return f"the Lease is held by {found['lease'] or 'nobody'}"
    return str(found.get("lease_problem", "")) if held_lease else ""


def _keep(task: Task, run: Workspace) -> None:
    task.forget_remote_folder()  # the task that it was forked from deletes that one
    due = time.monotonic() + _RENEW_EVERY
    while not run.has("release") and not _playbook_ends_within(run.playbook_pid, 0.1):
        if time.monotonic() >= due:
            trouble = _renew(task, run)
            with suppress(OSError):  # an interrupted playbook takes its folder with it
                run.put("keeper", task.host, value=time.monotonic())
                if trouble and not run.has("release"):  # or another keeper has just freed the Lease
                    run.put("trouble", task.host, value=trouble)
            due = time.monotonic() + (_RETRY_AFTER if trouble else _RENEW_EVERY)
    orphaned = not run.has("release")
    try:
        found = _call(task, state="released", holder=run.holder, abandoned=run.get("abandoned"))
        with suppress(OSError):
            run.put("released", task.host, value=found)
    finally:
        run.drop("keeper", task.host)
    if orphaned and not any(Path(run.folder).glob("keeper*")):
        shutil.rmtree(constants.DEFAULT_LOCAL_TMP, ignore_errors=True)


def report(task: Task, run: Workspace) -> None:
    """Speak for the keepers, which have no output of their own. Each trouble is told once."""
    for host in (run.get("lock_terms") or {}).get("hosts", []):
        last_turn, trouble = run.get("keeper", host), run.get("trouble", host)
        if last_turn and time.monotonic() - last_turn > DURATION:
            trouble = "the process that renews it has stalled or died"
        if trouble and trouble != run.get("told", host):
            run.put("told", host, value=trouble)
            task.say(  # Ansible holds a warning back until the step has ended
                f"[WARNING]: The lock could not be renewed through {host}: {trouble.rstrip('.')}. The run checks that "
                "it still holds the lock before each disruptive step."
            )
