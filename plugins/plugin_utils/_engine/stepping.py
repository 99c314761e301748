"""The phases that follow the plan: one step, the turn to the next round, and the end. They know no operation."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Any

from ...module_utils._base.errors import BallastError
from .._plan.plan import Plan, Step
from . import keeper, locking, planning, progress, sending, survey
from .layout import Entry, Layout
from .progress import Outcome
from .task import HostLost, Task
from .workspace import Workspace

_CLEAN_UP = "clean-up-"


def _name(key: str, entry: Entry) -> str:
    return f"{'clean-up' if key.startswith(_CLEAN_UP) else 'step'} {entry.position}"


def _may_start(run: Workspace, entry: Entry) -> bool:
    """A lane that has begun goes on to its end, but none begins after a failure."""
    if entry.follows:
        return progress.outcome_of(run, entry.follows).lets_the_run_go_on
    if run.has("failed"):
        return False
    if not run.has("passed", entry.barrier):
        # Ansible goes on when a host drops out in a hook, so look for proof that the stage before has ended.
        for key in run.get("barrier", entry.barrier):
            if not progress.outcome_of(run, key).lets_the_run_go_on:
                step = run.get("step", key).step
                raise BallastError(f"{step.host} did not finish an earlier step: {step.title}. Run again to resume.")
        run.put("passed", entry.barrier)
    return True


def _begin(task: Task, run: Workspace, key: str, entry: Entry) -> bool:
    step = entry.step
    if run.has("began", key):
        return True
    if not key.startswith(_CLEAN_UP):
        if not _may_start(run, entry):
            return False
        keeper.report(task, run)
        if step.hook or (step.action and step.action.needs_lock):
            locking.require(run)
    task.say(f"{_name(key, entry).capitalize()} {step.host}: {step.title}")
    run.put("began", key, value=time.monotonic())
    if step.leaves:
        run.put("leftover", step.leaves.name, value=(time.monotonic(), step.leaves))
    return True


def run_step(task: Task, run: Workspace) -> dict[str, Any]:
    """Phase `gate` only begins a step, before its hooks. `line` is what Ansible prints as the item's label."""
    key = task.args["step"]
    entry: Entry = run.get("step", key)
    step, result = entry.step, {}
    try:
        if not _begin(task, run, key, entry):
            return {"skipped": True, "stops": True}
        if task.args["phase"] == "gate":
            return {"line": f"{step.title} begins"}
        if step.action:
            with task.showing_life(f"{_name(key, entry).capitalize()} {step.host}: {step.title}"):
                result = sending.send(task, run, key, step, step.action)
        outcome = Outcome.CHANGED if result.get("changed") or step.hook else Outcome.UNCHANGED
        if step.clears:
            run.drop("leftover", step.clears)
    except BallastError as error:
        outcome, result = _after_failure(task, run, key, step, error)
    run.put("outcome", key, value=outcome)
    seconds = time.monotonic() - (run.get("began", key) or time.monotonic())
    return {**result, "line": f"{step.title}; {_name(key, entry)} on {step.host}, {seconds:.0f} s"}


def _after_failure(
    task: Task, run: Workspace, key: str, step: Step, error: BallastError
) -> tuple[Outcome, dict[str, Any]]:
    message = f"{step.host} could not {step.title}: {error}"
    if error.details.get("lock_lost"):
        run.put("lost")
    if key.startswith(_CLEAN_UP) or (step.optional and isinstance(error, HostLost)):
        task.warn(message)
        return Outcome.SKIPPED, {}
    run.put("failed")
    if "rolled_back" in error.details and step.diff:
        message += "\nThe change was: " + "; ".join(line for line in step.diff if not line.startswith(" "))
    outcome = Outcome.UNDONE if error.details.get("rolled_back") else Outcome.FAILED
    return outcome, {**error.details, "failed": True, "stops": True, "msg": message}


def open_next_survey(_task: Task, run: Workspace) -> dict[str, Any]:
    steps = run.get("round_ends")
    if not progress.is_finished(run, steps=steps):
        raise BallastError(
            "Not every step of this round has finished, so the next does not begin. Run again to resume."
        )
    run.put("round_ended", value=steps)
    survey.forget_view(run)
    return {}


def clean_up(task: Task, run: Workspace) -> dict[str, Any]:
    """Lay out the removal of leftovers, newest first, or end at once. A run that has lost the lock leaves them."""
    leftovers = [] if run.has("lost") else sorted(run.all("leftover"), key=lambda each: -each[0])
    if leftovers:
        plan = Plan()
        for step in (step for _made, leftover in leftovers for step in leftover.undo):
            plan.add(replace(step, optional=True))
        laid_out = planning.publish(run, Layout(run.get("playing"), len(plan.steps), _CLEAN_UP).add(plan.stages))
        return {**laid_out, "tasks": [*laid_out["tasks"], {"kind": "end", "title": "End"}]}
    return end(task, run)


def end(task: Task, run: Workspace) -> dict[str, Any]:
    locking.release(task, run)
    if run.get("expected"):
        task.say(progress.summary(run))
    is_done = progress.is_finished(run) and not run.has("refused")
    if is_done or not run.has("refused") or run.has("round_ended"):
        outcome = "stopped" if not is_done else "changed" if run.get("expected") else "unchanged"
        run.merge("stats", value={"kubeadm_outcome": outcome})
    ran_out = not is_done and not run.has("refused") and progress.is_finished(run, steps=run.get("round_ends"))
    last = {"kind": "stop" if ran_out else "conclude", "title": "Conclude"}
    return {"tasks": [last], "stats": run.get("stats"), "failure": "More rounds are needed than planned. Run again."}
