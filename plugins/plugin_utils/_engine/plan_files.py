"""Keep the files of kubeadm_plan_dest current, from a run's first task to its plan."""

from __future__ import annotations

import fcntl
import hashlib
import os
import pickle
from pathlib import Path
from typing import NamedTuple

from ...module_utils._base.errors import BallastError, Refusal
from .._intent import values
from .._intent.charts import file_names
from .._intent.cluster import cluster_name
from .._intent.variables import PREFIX, Variables
from .._local import report_files
from .._model.world import World
from .._plan import operation as operations
from .._plan.plan import Plan
from .._report import plans
from .._report.plans import ClusterPlan
from . import marking
from .task import Task
from .workspace import Workspace


class Target(NamedTuple):
    """One cluster's entry before it has a plan, and where that goes."""

    dests: list[str]
    entry: ClusterPlan
    # The folder of the play's run, and what sorts the entry among that run's.
    play: str
    place: tuple[int, str]


def begin(task: Task, run: Workspace) -> None:
    """Say in the files that the own host's cluster has no plan yet, so that an old one stands after no failure."""
    if not task.has_variable(task.own_host, "plan_dest") or operations.named(run.operation).report:
        return
    variables = task.variables_of(task.own_host)
    own = Variables(variables.values)
    dests: list[str] = own.last("plan_dest", file_names, [])
    problems = list(own.problems)  # the run itself reports those of the other two
    name = own.last("cluster", cluster_name, "")
    order: list[object] = own.last("cluster_order", values.words, [])
    entry = ClusterPlan(marking.find(task, task.own_host, variables, ["cluster"]).scrub(name), run.operation)
    target = Target([], entry, run.folder, ([*map(str, order), name].index(name), _digest(name)))
    for dest in filter(None, dests):
        try:
            _write(target._replace(dests=[dest]), entry)
            target.dests.append(dest)
        except BallastError as error:
            problems.append(str(error))
    run.plan_files[name].put(target)
    if problems:
        raise Refusal(problems)


def hand_on(whole: Workspace, run: Workspace, name: str) -> None:
    """In a play with several clusters, give one's entry to its own run."""
    if target := whole.plan_files[name].get():
        run.plan_files[name].put(target)


def planned(task: Task, run: Workspace, world: World, plan: Plan) -> None:
    for target in _targets(run):
        _write(target, target.entry.with_plan(plan, world.confirmation, task.secrets))


def refused(task: Task, run: Workspace, error: BallastError) -> None:
    reasons = error.reasons if isinstance(error, Refusal) else [str(error)]
    for target in _targets(run):
        try:
            _write(target, target.entry.with_refusals(reasons, task.secrets))
        except BallastError as problem:  # the refusal matters more
            task.warn(str(problem))


def _targets(run: Workspace) -> list[Target]:
    """Once steps have run, the files keep the plan that the run began with."""
    return [] if run.round_ended else [slot.read() for slot in run.plan_files.filled()]


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def _write(target: Target, entry: ClusterPlan) -> None:
    """Write each file with all the plans of this playbook that name it: of clusters, batches and plays.

    Those are kept in Ansible's own temporary folder, which is private and goes when the playbook ends.
    """
    for dest in target.dests:
        key = _digest(os.path.abspath(os.path.expanduser(dest)))
        with Path(target.play).with_name(f"plans-{key}").open("a+b") as kept:
            fcntl.flock(kept, fcntl.LOCK_EX)
            kept.seek(0)
            by_play = pickle.loads(stored) if (stored := kept.read()) else {}
            by_play.setdefault(target.play, {})[target.place] = entry
            entries = [each[place] for each in by_play.values() for place in sorted(each)]
            report_files.write(dest, plans.render(dest, entries), f"{PREFIX}plan_dest")
            kept.truncate(0)
            kept.write(pickle.dumps(by_play))
