"""Holding the lock for a whole run: the Lease, and a claim on every control-plane host that answers."""

from __future__ import annotations

import time
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.waiting import wait_until
from ...module_utils._lock.run_lock import lost_message
from . import keeper, survey
from .task import HostLost, Task
from .workspace import Workspace

_MARGIN_SECONDS = 5
_PATIENCE = 20


def _acquire(task: Task, run: Workspace, timeout: float, *, lease: bool) -> dict[str, Any]:
    def attempt(seconds: float) -> dict[str, Any]:
        terms = {"holder": run.holder, "duration": keeper.DURATION, "abandoned": run.get("abandoned")}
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
        run.put("lease")
    elif "lease_problem" in result:
        run.put("abandoned", value=result["abandoned"])
        run.put("lease_problem", value=result["lease_problem"])
    return result


def lock(task: Task, run: Workspace) -> dict[str, Any]:
    """Called for each host in name order, the same in every run, so two runs cannot each hold a part."""
    terms = run.get("lock_terms")
    progress = run.get("locking") or {
        "since": time.monotonic(),
        "claims": 0,
        "moved": terms["contended"],
        "failed": False,
    }
    if progress["failed"]:
        return {"skipped": True}
    run.put("locking", value={**progress, "failed": True})
    try:
        remaining = progress["since"] + terms["timeout"] - time.monotonic()
        result = _acquire(task, run, remaining, lease=not run.has("lease"))
    except HostLost as error:
        run.put("silence", task.host, value=str(error))
        progress["moved"] = True
    else:
        run.put("claimed", task.host)
        lease = None if result["lease"] is None else run.holder
        run.put("renewal", task.host, value=keeper.Renewal(time.monotonic(), run.holder, lease, bool(lease)))
        keeper.start(task, run)
        progress["claims"] += 1
        new_lease = result["lease"] is not None and result["lease"] - 1 != terms["transitions"]
        progress["moved"] |= (
            "waited" in result or new_lease or result["generation"] - 1 != terms["generations"][task.host]
        )
    run.put("locking", value=progress)
    if task.host == terms["hosts"][-1]:
        if not run.has("lease") and progress["claims"] < terms["claims_needed"]:
            raise BallastError(
                f"The lock cannot be held in the API, and only {progress['claims']} of {terms['control_planes']} "
                "control-plane hosts answer, so another run could be at work on the others. Bring a majority back "
                "first."
            )
        if not run.has("lease") and terms["transitions"] is not None:
            task.warn(
                f"The Lease cannot be written, so claims on the control-plane hosts keep other runs out. "
                f"{run.get('lease_problem') or ''}"
            )
        run.put("locked")
        if progress["moved"]:
            survey.forget_view(run)
    return {"moved": progress["moved"]}


def settle(task: Task, run: Workspace) -> dict[str, Any]:
    """A killed run's step may still be going."""
    if run.has("silence", task.host):
        return {"skipped": True}
    try:
        task.call("run_lock", state="idle", timeout=max(run.get("lock_terms")["timeout"], 600))
    except HostLost as error:
        run.put("silence", task.host, value=str(error))
    return {}


def require(run: Workspace) -> None:
    """Before a step on any host. Nobody takes a lock over within its duration, so a recent renewal proves it ours."""

    def is_ours() -> bool:
        terms = run.get("lock_terms")
        turns = filter(None, (run.get("renewal", host) for host in terms["hosts"]))
        recent = sorted(turn for turn in turns if time.monotonic() - turn.at < keeper.DURATION - _MARGIN_SECONDS)
        leaseholders = [turn.lease for turn in recent if turn.lease is not None and turn.expected_lease]
        if leaseholders and leaseholders[-1] != run.holder:
            raise BallastError(lost_message(leaseholders[-1]), lock_lost=True)
        return bool(leaseholders) or sum(turn.claim == run.holder for turn in recent) >= terms["claims_needed"]

    if not wait_until(is_ours, _PATIENCE, every=1):
        raise BallastError(
            "Neither the API nor a majority of the control plane confirms this run's lock, so it changes nothing "
            "more. Run again."
        )


def confirm(_task: Task, run: Workspace) -> dict[str, Any]:
    """The same as a phase, for a hook that is about to do something of its own after a long wait."""
    require(run)
    return {}


def terms_for_host(task: Task, run: Workspace) -> dict[str, Any] | None:
    """A host that the run has claimed checks the lock itself, in the same call as the action."""
    if not run.has("claimed", task.host):
        return None
    abandoned = run.get("abandoned") or []
    return {"holder": run.holder, "duration": keeper.DURATION, "has_lease": run.has("lease"), "abandoned": abandoned}


def release(task: Task, run: Workspace) -> None:
    run.put("release")
    hosts = (run.get("lock_terms") or {}).get("hosts", [])
    wait_until(lambda: not any(run.has("keeper", host) for host in hosts), 30, every=0.05)
    keeper.report(task, run)
    answers = {
        host: run.get("released", host) or {"failure": "no answer"} for host in hosts if run.has("claimed", host)
    }
    stuck = {host: answer["failure"] for host, answer in answers.items() if "failure" in answer}
    if run.has("lease") and not any(answer.get("lease_released") for answer in answers.values()):
        stuck.update({host: answer["lease_problem"] for host, answer in answers.items() if "lease_problem" in answer})
    for host, reason in stuck.items():
        task.warn(
            f"The lock could not be released through {host}: {reason.rstrip('.')}. It expires within "
            f"{keeper.DURATION} s."
        )
