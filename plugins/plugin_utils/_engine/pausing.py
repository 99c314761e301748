"""Stopping between two nodes, and what an approval covers afterwards."""

from __future__ import annotations

import fcntl
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ...module_utils._base.errors import Refusal
from ...module_utils._base.text import listing
from .._intent import stops
from .._model.world import World
from .._plan.plan import Plan, Step
from .._plan.rollout import approvals
from . import progress
from .layout import Entry
from .task import Task
from .workspace import Workspace


class Stops(NamedTuple):
    max_nodes: int | None
    # By the wall clock.
    deadline: float | None
    approved: str
    # A file that tells the later batches of `serial`, each a run of its own, that this one has paused.
    batch_mark: Path | None


def prepare(run: Workspace, world: World) -> Stops:
    intent, is_batch = world.intent, "serial" in world.scope
    if is_batch and (intent.max_nodes or intent.stop_after):
        raise Refusal(
            [
                "With `serial`, each batch is a run of its own, so kubeadm_max_nodes and kubeadm_stop_after would "
                "start anew in each. Take `serial` out, and order the nodes with kubeadm_pool."
            ]
        )
    started = place.fleet_started if (place := run.place.get()) else run.started
    deadline = stops.moment(intent.stop_after, started) if intent.stop_after else None
    mark = Path(run.folder).with_name(f"paused-{run.operation}-{world.identity and world.identity.id}")
    found = Stops(intent.max_nodes, deadline, intent.expect_plan, mark if is_batch else None)
    run.stops.put(found)
    return found


def describe(found: Stops) -> str:
    limits = [f"{found.max_nodes} of them"] if found.max_nodes else []
    if found.deadline is not None:
        limits.append(f"{datetime.fromtimestamp(found.deadline).astimezone():%Y-%m-%d %H:%M:%S %Z}")
    return f" The run begins no node after {' or '.join(limits)}, where it is safe to pause." if limits else ""


def _why_stop(run: Workspace, nodes: set[str], node: str) -> str:
    found = run.stops.read()
    if asker := run.pause_asked.get():
        return f"{asker} asked for that"
    if found.deadline is not None and time.time() >= found.deadline:
        return "kubeadm_stop_after has passed"
    if found.max_nodes and node not in nodes and len(nodes) >= found.max_nodes:
        return f"kubeadm_max_nodes is {found.max_nodes}"
    return ""


def admits(task: Task, run: Workspace, entry: Entry) -> bool:
    """Count the node whose turn this step begins, or pause the run."""
    with Path(run.folder, "turns.lock").open("w") as guard:
        fcntl.flock(guard, fcntl.LOCK_EX)  # lanes begin side by side
        if run.paused:
            return False
        nodes = run.begun_nodes.get() or set()
        why = _why_stop(run, nodes, entry.turn)
        if why and entry.may_pause:
            task.say(f"Pausing before {entry.turn}, since {why}.")
            run.paused.put(why)
            if mark := run.stops.read().batch_mark:
                mark.touch()
            return False
        if why:
            task.say(f"Going on with {entry.turn} though {why}: the cluster must not stay as it is now.")
        run.begun_nodes.put(nodes | {entry.turn})
        return True


def note_rest(task: Task, run: Workspace, world: World, rest: Plan) -> Step | None:
    """Return the step that lets the approval cover `rest`, which was planned after the pause. Or say why not."""
    if rest.refusals or not world.view:
        warn_of_lost_approval(task, " ".join(rest.refusals) or "The API does not answer.")
        return None
    scope = run.scope.read()
    if scope.inventory != approvals.inventory_of(world):
        warn_of_lost_approval(task, "A variable, or a file that one names, has changed since the run began.")
        return None
    outcomes = progress.outcomes(run)[progress.steps_before_this_round(run) :]
    done = {index for index, (*_step, outcome) in enumerate(outcomes) if outcome.lets_the_run_go_on}
    if new := approvals.beyond(scope, done, rest):
        warn_of_lost_approval(task, f"It now differs in {listing(new)}.")
        return None
    return approvals.record_step(world, rest.digest)


def warn_of_lost_approval(task: Task, why: str) -> None:
    task.warn(f"The approval does not cover the rest of the plan. {why} Review the rest with --check --diff.")
