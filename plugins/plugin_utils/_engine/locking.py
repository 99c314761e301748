"""Hold the lock for a whole run: the Lease, and a host lock on every control-plane host that answers."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.waiting import wait_until
from ...module_utils._lock.run_lock import lost_message
from . import keeper, survey
from .task import HostLost, Task
from .workspace import Workspace

_MARGIN_SECONDS = 5
_PATIENCE = 20


@dataclass(frozen=True)
class LockTerms:
    """Where to take the lock, and how the lock stood when the plan was made."""

    hosts: list[str]
    control_planes: int
    claims_needed: int
    timeout: float
    contended: bool
    # How often each host's lock and the Lease had been taken. None without an API.
    generations: dict[str, int]
    transitions: int | None


@dataclass
class LockProgress:
    since: float
    # Another run may have changed the cluster since the plan was made.
    moved: bool
    claims: int = 0
    failed: bool = False


def _acquire(task: Task, run: Workspace, timeout: float, *, lease: bool) -> dict[str, Any]:
    def attempt(seconds: float) -> dict[str, Any]:
        terms = {"holder": run.holder, "duration": keeper.DURATION, "abandoned": run.abandoned.get()}
        return task.call("run_lock", state="acquired", timeout=seconds, lease=lease, **terms)

    result = attempt(0)
    if "held_by" in result and timeout > 0:
        task.say(f"Waiting up to {timeout:.0f} s for the lock, which is held by {result['held_by']}.")
        result = {**attempt(timeout), "waited": True}
    if "held_by" in result:
        raise BallastError(
            f"The cluster is locked by {result['held_by']}, so nothing more is changed. Wait for that run to end, or "
            f"raise kubeadm_lock_timeout. The lock of a killed run is taken over after {keeper.DURATION} s of waiting."
        )
    if result["lease"] is not None:
        run.holds_lease.put(True)
    elif "lease_problem" in result:
        run.abandoned.put(result["abandoned"])
        run.lease_problem.put(result["lease_problem"])
    return result


def lock(task: Task, run: Workspace) -> dict[str, Any]:
    """Take the lock on one host. All runs take the hosts in name order, so two runs cannot each hold a part."""
    terms = run.lock_terms.read()
    progress = run.lock_progress.get() or LockProgress(time.monotonic(), moved=terms.contended)
    if progress.failed:
        return {"skipped": True}
    run.lock_progress.put(replace(progress, failed=True))
    try:
        result = _acquire(task, run, progress.since + terms.timeout - time.monotonic(), lease=not run.holds_lease)
    except HostLost as error:
        run.silence[task.host].put(str(error))
        progress.moved = True
    else:
        run.claimed[task.host].put(True)
        lease = None if result["lease"] is None else run.holder
        run.renewal[task.host].put(keeper.Renewal(time.monotonic(), run.holder, lease, bool(lease)))
        keeper.start(task, run)
        progress.claims += 1
        new_lease = result["lease"] is not None and result["lease"] - 1 != terms.transitions
        progress.moved |= "waited" in result or new_lease or result["generation"] - 1 != terms.generations[task.host]
    run.lock_progress.put(progress)
    if task.host == terms.hosts[-1]:
        if not run.holds_lease and progress.claims < terms.claims_needed:
            raise BallastError(
                f"The lock cannot be held in the API, and only {progress.claims} of {terms.control_planes} "
                "control-plane hosts answer, so another run could be at work on the others. Bring a majority back "
                "first."
            )
        if not run.holds_lease and terms.transitions is not None:
            task.warn(
                f"The Lease cannot be written, so host locks on the control-plane hosts keep other runs out. "
                f"{run.lease_problem.get() or ''}"
            )
        run.locked.put(True)
        if progress.moved:
            survey.forget_view(run)
        else:
            run.held_back.drop()
    return {"moved": progress.moved}


def settle(task: Task, run: Workspace) -> dict[str, Any]:
    """Wait until this host has ended any step that a killed run left going."""
    if run.silence[task.host]:
        return {"skipped": True}
    try:
        task.call("run_lock", state="idle", timeout=max(run.lock_terms.read().timeout, 600))
    except HostLost as error:
        run.silence[task.host].put(str(error))
    return {}


def ask_to_pause(task: Task, run: Workspace) -> dict[str, Any]:
    """Leave the request on one host. On the last, wait for the next renewal of the lock, which picks it up."""
    waits, asker = task.args["waits"], run.holder.partition(" ")[0]
    found = task.call("run_lock", state="pausing", holder=asker, timeout=keeper.DURATION + _PATIENCE if waits else 0)
    if waits and not found["heard"]:
        raise BallastError(
            f"{found['claim']} has not heard the request on {task.host}, so it may go on. It may be a run of an "
            "earlier release. If you interrupt it, its nodes end their steps by themselves."
        )
    if waits:
        task.say("The run ends the nodes that it has begun, and pauses as soon as that is safe.")
    return {"changed": bool(found["claim"])}


def require(run: Workspace) -> None:
    """Fail unless the lock is still ours. Nobody takes it over within its duration, so a recent renewal proves that."""

    def is_ours() -> bool:
        terms = run.lock_terms.read()
        turns = filter(None, (run.renewal[host].get() for host in terms.hosts))
        recent = sorted(turn for turn in turns if time.monotonic() - turn.at < keeper.DURATION - _MARGIN_SECONDS)
        leaseholders = [turn.lease for turn in recent if turn.lease is not None and turn.expected_lease]
        if leaseholders and leaseholders[-1] != run.holder:
            raise BallastError(lost_message(leaseholders[-1]), lock_lost=True)
        return bool(leaseholders) or sum(turn.claim == run.holder for turn in recent) >= terms.claims_needed

    if not wait_until(is_ours, _PATIENCE, every=1):
        raise BallastError(
            "Neither the API nor a majority of the control plane confirms this run's lock, so it changes nothing "
            "more. Run again."
        )


def terms_for_host(task: Task, run: Workspace) -> dict[str, Any] | None:
    """Return what a locked host needs to check the lock itself, in the same call as the action."""
    if not run.claimed[task.host]:
        return None
    abandoned, has_lease = run.abandoned.get() or [], bool(run.holds_lease)
    return {"holder": run.holder, "duration": keeper.DURATION, "has_lease": has_lease, "abandoned": abandoned}


def release(task: Task, run: Workspace) -> None:
    run.must_release.put(True)
    hosts = run.lock_terms.read().hosts
    wait_until(lambda: not any(run.keeper_alive_at[host] for host in hosts), 30, every=0.05)
    keeper.report(task, run)
    answers = {host: run.released[host].get() or {"failure": "no answer"} for host in hosts if run.claimed[host]}
    stuck = {host: answer["failure"] for host, answer in answers.items() if "failure" in answer}
    if run.holds_lease and not any(answer.get("lease_released") for answer in answers.values()):
        stuck.update({host: answer["lease_problem"] for host, answer in answers.items() if "lease_problem" in answer})
    for host, reason in stuck.items():
        task.warn(
            f"The lock could not be released through {host}: {reason.rstrip('.')}. It expires within "
            f"{keeper.DURATION} s."
        )
