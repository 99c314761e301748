"""Renew the lock in a detached process for each host, the keeper, which releases it however the playbook ends."""

from __future__ import annotations

import os
import select
import shutil
import time
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ansible import constants

from .background import detach
from .history import Recorder
from .task import Task
from .workspace import Workspace

DURATION = 60
_RENEW_EVERY = 25
_RETRY_AFTER = 5


class Renewal(NamedTuple):
    """Who held the host's lock and the Lease, when that host last answered."""

    at: float
    claim: str
    # None if it could not be read or written.
    lease: str | None
    # A run that began without an API may yet have to take the Lease.
    expected_lease: bool


def start(task: Task, run: Workspace) -> None:
    """Start a host's keeper. It is detached, since a signal skips every `always` and `finally`."""
    run.keeper_alive_at[task.host].put(time.monotonic())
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
    """Call the lock's module, and return any error as a `failure`, since nobody would hear it raised."""
    try:
        return task.call("run_lock", **args)
    except Exception as error:
        return {"failure": str(error) or repr(error)}
    finally:
        task.remove_remote_folder()


def _renew(task: Task, run: Workspace, recorder: Recorder) -> str:
    """Renew the lock, and return what went wrong."""
    held_lease, began = bool(run.holds_lease), time.monotonic()
    found = recorder.ride(partial(_call, task, state="renewed", holder=run.holder, duration=DURATION))
    if "failure" in found:
        return str(found["failure"])
    with suppress(OSError):
        is_ours = found["lease"] == run.holder
        run.renewal[task.host].put(Renewal(began, found["claim"], found["lease"], held_lease or is_ours))
        if is_ours:
            run.holds_lease.put(True)
        if "pause" in found:
            run.pause_asked.put(found["pause"])
    if found["claim"] != run.holder:
        return f"the host is locked by {found['claim']}"
    if held_lease and found["lease"] not in (None, run.holder):
        return f"the Lease is held by {found['lease'] or 'nobody'}"
    return str(found.get("lease_problem", "")) if held_lease else ""


def _keep(task: Task, run: Workspace) -> None:
    task.action.forget_remote_folder()  # the task that it was forked from deletes that one
    due = time.monotonic() + _RENEW_EVERY
    recorder = Recorder(run, task.host)
    while not run.must_release and not _playbook_ends_within(run.playbook_pid, 0.1):
        if recorder.is_urgent() or time.monotonic() >= due:
            trouble = _renew(task, run, recorder)
            with suppress(OSError):  # an interrupted playbook takes its folder with it
                run.keeper_alive_at[task.host].put(time.monotonic())
                if trouble and not run.must_release:  # or another keeper has just freed the Lease
                    run.trouble[task.host].put(trouble)
            due = time.monotonic() + (_RETRY_AFTER if trouble else _RENEW_EVERY)
    orphaned = not run.must_release
    try:
        release = partial(_call, task, state="released", holder=run.holder, abandoned=run.abandoned.get())
        found = recorder.ride(release, is_last=True)
        with suppress(OSError):
            run.released[task.host].put(found)
    finally:
        run.keeper_alive_at[task.host].drop()
    if orphaned and not run.playbook_has_keepers:
        shutil.rmtree(constants.DEFAULT_LOCAL_TMP, ignore_errors=True)


def report(task: Task, run: Workspace) -> None:
    """Print each failure to renew the lock once. The processes that renew it have no output of their own."""
    for host in run.lock_terms.read().hosts:
        last_turn, trouble = run.keeper_alive_at[host].get(), run.trouble[host].get()
        if last_turn and time.monotonic() - last_turn > DURATION:
            trouble = "the process that renews it has stalled or died"
        if trouble and trouble != run.trouble_told[host].get():
            run.trouble_told[host].put(trouble)
            task.say(  # Ansible holds a warning back until the step has ended
                f"[WARNING]: The lock could not be renewed through {host}: {trouble.rstrip('.')}. The run checks that "
                "it still holds the lock before each disruptive step."
            )
