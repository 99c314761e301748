"""Steps run detached from SSH and one at a time per host, so a dropped connection cannot leave one half done."""

from __future__ import annotations

import fcntl
import os
import re
import time
import traceback
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from glob import glob
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from .._base.errors import BallastError, redact
from .._base.layout import RUN_DIR
from .._base.module import finish
from . import system

JOB_OPTIONS: dict[str, Any] = {
    "job_id": {"type": "str"},
    "job_wait": {"type": "float"},
    "job_until": {"type": "str"},
    "job_age": {"type": "float"},
}
_KEEP_SECONDS = 24 * 3600
_STEP_LOCK = f"{RUN_DIR}/step.lock"

Progress = Callable[[str], None]
Work = Callable[[Progress], dict[str, Any]]


@contextmanager
def exclusive(path: str, *, shared: bool = False) -> Iterator[None]:
    """Hold a file's lock: alone, or with `shared` beside others that share it."""
    os.makedirs(RUN_DIR, mode=0o700, exist_ok=True)
    with open(path, "a", encoding="ascii") as file:
        fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield


def _is_locked(path: str, against: int = fcntl.LOCK_SH) -> bool:
    try:
        with open(path, encoding="ascii") as file:
            fcntl.flock(file, against | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False


def host_to_itself() -> AbstractContextManager[None]:
    """Lock the host for work outside a run. Steps wait for it, and it for them."""
    return exclusive(_STEP_LOCK)


def is_busy() -> bool:
    return _is_locked(_STEP_LOCK, fcntl.LOCK_EX)


def run_step(module: AnsibleModule, work: Work, *, shared: bool = False) -> None:
    """Start the job, or attach to it, and report its result or that it is `pending`."""
    options = module.params
    job_id = re.sub(r"[^\w.-]", "_", options["job_id"] or uuid.uuid4().hex)
    terms = {name: options[f"job_{name}"] for name in ("wait", "until", "age")}
    finish(module, lambda: start_or_attach(f"{RUN_DIR}/job-{job_id}", work, shared=shared, **terms))


def start_or_attach(
    stem: str,
    work: Work,
    *,
    wait: float | None = None,
    until: str | None = None,
    age: float | None = None,
    shared: bool = False,
) -> dict[str, Any]:
    """Run the job or wait for it. With an `age`, it runs once at most: it was planned for the host as it was."""
    state_path, alive_path = f"{stem}.json", f"{stem}.alive"
    if not os.path.exists(alive_path):
        if age is not None and age > time.time() - system.started_at(1):
            raise BallastError("It has restarted since this step began. Run again to resume.")
        _forget_old_jobs()
        _spawn(state_path, alive_path, work, shared)
    deadline = time.monotonic() + (float("inf") if wait is None else wait)
    while _is_locked(alive_path):
        if time.monotonic() > deadline or (until and until in _progress_in(state_path)):
            return {"pending": True, "progress": _progress_in(state_path)}
        time.sleep(0.05)
    state = system.read_json(state_path) or {}
    if age is None:  # otherwise it stays, since this answer may be lost with the connection
        system.remove(state_path, alive_path)
    if "result" not in state:
        raise BallastError(state.get("error", "The step's process was killed. Run again."), **state.get("details", {}))
    return {**state["result"], "progress": state["progress"]}


def _progress_in(state_path: str) -> list[str]:
    return list((system.read_json(state_path) or {}).get("progress", []))


def _forget_old_jobs() -> None:
    for path in glob(f"{RUN_DIR}/job-*"):
        with suppress(FileNotFoundError):
            if time.time() - os.path.getmtime(path) > _KEEP_SECONDS and not _is_locked(path):
                os.unlink(path)


def _spawn(state_path: str, alive_path: str, work: Work, shared: bool) -> None:
    os.makedirs(RUN_DIR, mode=0o700, exist_ok=True)
    alive = os.open(alive_path, os.O_CREAT | os.O_WRONLY, 0o600)
    fcntl.flock(alive, fcntl.LOCK_EX)
    if os.fork():
        os.close(alive)
        return
    try:
        os.setsid()
        os.chdir("/")
        os.umask(0o022)
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nothing, stream)
        _perform(state_path, work, shared)
    finally:
        os._exit(0)


def _perform(state_path: str, work: Work, shared: bool) -> None:
    state: dict[str, Any] = {"progress": []}

    def progress(message: str) -> None:
        if redact(message) not in state["progress"][-1:]:
            state["progress"].append(redact(message))
            with suppress(OSError):  # a full /run must not stop a change, or its undo, half way
                system.write_json(state_path, state)

    try:
        if is_busy() and not shared:
            progress("waiting for an earlier step on this host to end")
        with exclusive(_STEP_LOCK, shared=shared):
            state["result"] = work(progress)
    except BallastError as error:
        state.update(error=str(error), details=error.details)
    except OSError as error:
        state["error"] = f"{error}. Fix that on the host, then run again."
    except Exception as error:  # Nobody else is left to report it.
        state.update(
            error=redact(f"Unexpected {error!r}. Please report it, with the output of -vvv."),
            details={"origin": redact(traceback.format_exc())},
        )
    system.write_json(state_path, state)
