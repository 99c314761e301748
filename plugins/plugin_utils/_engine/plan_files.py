"""Keep the files of kubeadm_plan_dest current, from a run's first task to its plan."""

from __future__ import annotations

import fcntl
import hashlib
import os
import pickle
from collections.abc import Sequence
from pathlib import Path

from ...module_utils._base.errors import BallastError, Refusal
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


def begin(task: Task, run: Workspace) -> None:
    """Say in the files that there is no plan yet, so that an old one stands after no failure."""
    if not task.has_variable(task.own_host, "plan_dest") or operations.named(run.operation).report:
        return
    variables = task.variables_of(task.own_host)
    own = Variables(variables.values)
    dests: list[str] = own.last("plan_dest", file_names, [])
    if own.problems:
        raise Refusal(own.problems)
    secrets = marking.find(task, task.own_host, variables, ["cluster"])
    entry = ClusterPlan(secrets.scrub(own.last("cluster", cluster_name, "")), run.operation)
    written, problems = [], []
    for dest in filter(None, dests):
        try:
            _write(run, [dest], entry)
            written.append(dest)
        except BallastError as error:
            problems.append(str(error))
    run.plan_files.put((written, entry))
    if problems:
        raise Refusal(problems)


def planned(task: Task, run: Workspace, world: World, plan: Plan) -> None:
    if run.plan_files and not world.later_round:
        dests, entry = run.plan_files.read()
        _write(run, dests, entry.with_plan(plan, world.confirmation, task.secrets))


def refused(task: Task, run: Workspace, reasons: Sequence[str]) -> None:
    if run.plan_files and not run.round_ended:
        dests, entry = run.plan_files.read()
        try:
            _write(run, dests, entry.with_refusals(reasons, task.secrets))
        except BallastError as error:  # the refusal matters more
            task.warn(str(error))


def _write(run: Workspace, dests: Sequence[str], entry: ClusterPlan) -> None:
    """Write each file with the plans of all runs of this playbook that name it: clusters, batches and plays.

    Those are kept in Ansible's own temporary folder, which is private and goes when the playbook ends.
    """
    for dest in dests:
        key = hashlib.sha256(os.fsencode(os.path.abspath(os.path.expanduser(dest)))).hexdigest()
        with Path(run.folder).with_name(f"plans-{key}").open("a+b") as kept:
            fcntl.flock(kept, fcntl.LOCK_EX)
            kept.seek(0)
            stored = kept.read()
            by_run = {**(pickle.loads(stored) if stored else {}), run.folder: entry}
            report_files.write(dest, plans.render(dest, list(by_run.values())), f"{PREFIX}plan_dest")
            kept.truncate(0)
            kept.write(pickle.dumps(by_run))
