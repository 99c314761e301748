"""A detached process that renews the lock through one host, and releases it however the playbook ends."""

from __future__ import annotations

import os
import select
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path

from ansible import constants
from ansible.utils.display import Display

from ...module_utils._common.errors import BallastError
from .task import Task
from .workspace import Workspace

DURATION = 60
_RENEW_EVERY = 25
_RETRY_AFTER = 5


def start(task: Task, run: Workspace) -> None:
    """A thread would die with the task, and a signal skips every `always` and `finally`."""
    run.put("keeper", task.host)
    child = os.fork()
    if child:
        os.waitpid(child, 0)
        return
    try:
        os.setsid()
        if os.fork() == 0:
            _detach()
            _keep(task, run)
    finally:
        os._exit(0)


def _detach() -> None:
    """Whoever reads the playbook's output waits until every copy of its pipes is closed."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    Display().verbosity = 0
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir("/dev/fd")):
        if descriptor != nothing:
            os.dup2(nothing, descriptor)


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


def _keep(task: Task, run: Workspace) -> None:
    due = time.monotonic() + _RENEW_EVERY
    while not run.has("release") and not _playbook_ends_within(run.playbook_pid, 0.1):
        if time.monotonic() >= due:
            pause = _RETRY_AFTER
            with suppress(BallastError, OSError):
                task.call("run_lock", state="renewed", holder=run.holder, duration=DURATION)
                pause = _RENEW_EVERY
            due = time.monotonic() + pause
    orphaned = not run.has("release")
    try:
        with suppress(BallastError):
            task.call("run_lock", state="released", holder=run.holder)
    finally:
        run.drop("keeper", task.host)
    if orphaned and not any(Path(run.folder).glob("keeper*")):
        shutil.rmtree(constants.DEFAULT_LOCAL_TMP, ignore_errors=True)
