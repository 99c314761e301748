# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from ..module_utils._base.errors import BallastError
from ..plugin_utils._engine import ending, fleet, internals, locking, planning, side_by_side, stepping, survey
from ..plugin_utils._engine.task import Task
from ..plugin_utils._engine.workspace import Run, Workspace

# Ansible keeps no bytecode for collections. What is imported here is compiled once, and not in every task's fork.
from ..plugin_utils._operations import cluster  # noqa: F401  # pylint: disable=unused-import

# Each phase, with what it says while it takes long. A step speaks for itself.
_Phases = dict[str, tuple[Callable[[Task, Workspace], dict[str, Any]], str]]
_PHASES: _Phases = {
    "read_cluster": (survey.read_cluster, "Reading the cluster through {host}"),
    "read_node": (survey.read_node, "Reading {host}"),
    "plan": (planning.make_plan, "Planning"),
    "lock": (locking.lock, "Waiting for the lock on {host}"),
    "settle": (locking.settle, "Waiting for an earlier run's step on {host}"),
    "pause": (locking.ask_to_pause, "Waiting for the run to hear"),
    "step": (stepping.run_step, ""),
    "open_survey": (stepping.open_next_survey, ""),
    "clean_up": (stepping.clean_up, "Releasing the lock"),
    "end": (stepping.end, "Releasing the lock"),
    "lead": (side_by_side.lead, "Planning"),
    "read_again": (survey.read_again, "Reading {host}"),
    "go_on": (side_by_side.go_on, "Releasing the lock"),
    "verdict": (side_by_side.verdict, ""),
}
# Those of a play that spans several clusters, as a whole.
_OF_A_FLEET: _Phases = {
    "read_node": (fleet.read_variables, ""),
    "plan": (fleet.make_plan, ""),
    "begin_turn": (fleet.begin_turn, ""),
    "sum_up": (fleet.sum_up, "Releasing the lock"),
}
# What the role acts on. The titles in these come from the plan, which hides its own secrets.
_FOR_THE_ROLE = ("then", "tasks", "tasks_of", "work", "lock_hosts", "begun", "calls")
_OF_A_BEGINNING = ("workspace", "playing", "control_planes", "outsiders")


def _run_phase(task: Task) -> dict[str, Any]:
    name, whole = task.args["phase"], Workspace(Run(**task.variable("__kubeadm_run")["workspace"]))
    run = whole if name in ("begin_turn", "sum_up") else fleet.run_of(task, whole)
    if run.spans and name not in _OF_A_FLEET:  # the play's first host hears every task, and may be in no cluster
        return {"skipped": True}
    phase, subject = (_OF_A_FLEET if run.spans else _PHASES)[name]
    task.secrets = run.secrets.get() or task.secrets
    if place := run.place.get():
        task.one_of_fleet = place.name
    try:
        with task.showing_life(subject.format(host=task.host)) if subject else nullcontext():
            result = phase(task, run)
    except Exception as error:
        ending.note_failure(run, str(error) if isinstance(error, BallastError) else ending.BROKE_OFF)
        raise
    if result.get("failed") and name != "verdict":
        ending.note_failure(run, result["msg"])
    if place and "stats" in result:  # the fleet publishes them at its end
        return {**result, "stats": {"kubeadm_outcome": result["stats"]["kubeadm_outcome"]}}
    return result


class ActionModule(internals.Action):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        # Packing a module makes whole syntax trees, and each collection would walk, and so copy, the whole fork.
        gc.freeze()
        gc.set_threshold(100_000)
        task = Task(self, task_vars or {})
        try:
            if task.args["phase"] == "begin":
                return survey.begin(task)
            if task.args["phase"] == "check_tags":
                return survey.check_tags(task)
            result = _run_phase(task)
        except BallastError as error:
            result = {"failed": True, "msg": str(error), **error.details}
        finally:
            task.remove_remote_folder()
        kept = (*_FOR_THE_ROLE, *_OF_A_BEGINNING)
        result = {key: item if key in kept else task.secrets.scrub_data(item) for key, item in result.items()}
        if result.get("stats") and not task.one_of_fleet:  # as set_stats does, which AWX turns into artifacts
            result["ansible_stats"] = {"data": result["stats"], "per_host": False, "aggregate": False}
        return {**result, "ansible_facts": task.discovered} if task.discovered else result
