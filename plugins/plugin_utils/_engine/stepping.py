"""Follow the plan: run a step, begin the next round, and end the run. Nothing here knows an operation."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Any

from ...module_utils._base.errors import BallastError
from .._plan.plan import Plan, Step
from . import ending, history, keeper, locking, pausing, planning, progress, sending, survey
from .layout import Entry, Layout
from .progress import Outcome
from .task import HostLost, Task
from .workspace import Workspace

_CLEAN_UP = planning.CLEAN_UP


def _name(key: str, entry: Entry) -> str:
    return f"{'clean-up' if key.startswith(_CLEAN_UP) else 'step'} {entry.position}"


def _may_start(run: Workspace, entry: Entry) -> bool:
    """Tell whether a step may start. After a failure or a pause, a node that has begun goes on, but no other."""
    if entry.follows:
        return progress.outcome_of(run, entry.follows).lets_the_run_go_on
    if run.failed or run.paused or run.held_back:
        return False
    if entry.barrier and not run.passed[entry.barrier]:
        # Ansible goes on when a host drops out in a hook, so look for proof that the stage before has ended.
        for key in run.barrier[entry.barrier].read():
            if not progress.outcome_of(run, key).lets_the_run_go_on:
                step = run.step[key].read().step
                raise BallastError(f"{step.host} did not finish an earlier step: {step.title}. Run again to resume.")
        run.passed[entry.barrier].put(True)
    return True


def _begin(task: Task, run: Workspace, key: str, entry: Entry) -> bool:
    step = entry.step
    if not key.startswith(_CLEAN_UP):
        if not _may_start(run, entry) or (entry.turn and not pausing.admits(task, run, entry)):
            return False
        if not entry.follows and (line := progress.line_if_due(run, int(key))):
            task.say(line)
        keeper.report(task, run)
        if step.hook or (step.action and step.action.needs_lock):
            locking.require(run)
    task.say(f"{_name(key, entry).capitalize()} {step.host}: {step.title}")
    run.began_at[key].put(time.monotonic())
    if step.leaves:
        run.leftover[step.leaves.name].put((time.monotonic(), step.leaves))
    return True


def run_step(task: Task, run: Workspace) -> dict[str, Any]:
    """Run one step. One with hooks is called before them and again after. Ansible prints `line` as the label."""
    key = task.args["step"]
    entry = run.step[key].read()
    step, result = entry.step, {}
    try:
        if not run.began_at[key]:
            if not _begin(task, run, key, entry):
                # After a pause, this host may still carry the rest of another lane, which has begun.
                return {"skipped": True, "stops": not (run.paused and entry.follows)}
            if step.hook:
                return {"line": f"{step.title} begins", "begun": key}
        if step.action:
            with task.showing_life(f"{_name(key, entry).capitalize()} {step.host}: {step.title}"):
                result = sending.send(task, run, key, step, step.action)
        outcome = Outcome.CHANGED if result.get("changed") or step.hook else Outcome.UNCHANGED
        if step.clears:
            run.leftover[step.clears].drop()
    except BallastError as error:
        outcome, result = _after_failure(task, run, key, step, error)
    run.outcome[key].put(outcome)
    seconds = time.monotonic() - (run.began_at[key].get() or time.monotonic())
    return {**result, "line": f"{step.title}; {_name(key, entry)} on {step.host}, {seconds:.0f} s"}


def _after_failure(
    task: Task, run: Workspace, key: str, step: Step, error: BallastError
) -> tuple[Outcome, dict[str, Any]]:
    message = f"{step.host} could not {step.title}: {error}"
    if error.details.get("lock_lost"):
        run.lock_lost.put(True)
    if key.startswith(_CLEAN_UP) or (step.optional and isinstance(error, HostLost)):
        task.warn(message)
        return Outcome.SKIPPED, {}
    run.failed.put(True)
    if "rolled_back" in error.details and step.diff:
        message += "\nThe change was: " + "; ".join(line for line in step.diff if not line.startswith(" "))
    outcome = Outcome.UNDONE if error.details.get("rolled_back") else Outcome.FAILED
    return outcome, {**error.details, "failed": True, "stops": True, "msg": message}


def open_next_survey(_task: Task, run: Workspace) -> dict[str, Any]:
    if run.paused:
        survey.forget_view(run)
        return {}
    if not progress.is_finished(run, steps=run.round_ends.get()):
        raise BallastError("Some steps have not finished, so the rest of the plan does not begin. Run again to resume.")
    run.round_ended.put(run.round_ends.read())
    survey.forget_view(run)
    return {}


def clean_up(task: Task, run: Workspace) -> dict[str, Any]:
    """Plan the removal of tokens, cordons and the like, newest first, or end at once. Without the lock, they stay."""
    leftovers = sorted((slot.read() for slot in run.leftover.filled()), key=lambda each: -each[0])
    is_done = progress.is_finished(run)
    steps = [step for _made, each in leftovers if not (is_done and each.goes_with_the_plan) for step in each.undo]
    steps += [run.ends_pause.read()] if run.ends_pause and is_done else []
    again = []
    if progress.is_paused(run) and run.stops.read().approved:
        run.wound_down.put(True)
        again = [{"kind": "again", "title": "Plan the rest, for the approval"}]
    if (steps or again) and not run.lock_lost:
        plan = Plan()
        for step in steps:
            plan.add(replace(step, optional=True))
        laid_out = planning.publish(run, Layout(run.playing.read(), len(plan.steps), _CLEAN_UP).add(plan.stages))
        return {**laid_out, "tasks": [*laid_out["tasks"], *again, {"kind": "end", "title": "End"}]}
    return end(task, run)


def end(task: Task, run: Workspace) -> dict[str, Any]:
    is_done = progress.is_finished(run) and not run.refused
    outcome = "stopped" if not is_done else "changed" if run.expected.get() else "unchanged"
    outcome = "paused" if progress.is_paused(run) else outcome
    history.conclude(run, outcome)
    locking.release(task, run)
    history.warn_if_unrecorded(task, run)
    if run.expected.get():
        task.say(progress.summary(run))
    if is_done or not run.refused or run.round_ended:
        run.add_stats({"kubeadm_outcome": outcome})
    ran_out = not is_done and not run.refused and progress.is_finished(run, steps=run.round_ends.get())
    last = {"kind": "stop" if ran_out else "conclude", "title": "Conclude"}
    failure = "More rounds are needed than planned. Run again."
    ending.note_failure(run, failure if ran_out else "")
    ending.finish(task, run)
    return {"tasks": [last], "stats": run.stats.get(), "failure": failure}
