# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from ..module_utils._base.errors import BallastError
from ..plugin_utils._engine import internals, locking, planning, stepping, survey
from ..plugin_utils._engine.task import Task
from ..plugin_utils._engine.workspace import Run, Workspace

# Ansible keeps no bytecode for collections. What is imported here is compiled once, and not in every task's fork.
from ..plugin_utils._operations import cluster  # noqa: F401  # pylint: disable=unused-import

# Each phase, with what it says while it takes long. A step speaks for itself.
_PHASES: dict[str, tuple[Callable[[Task, Workspace], dict[str, Any]], str]] = {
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
}
# What the role acts on. The titles in these come from the plan, which hides its own secrets.
_FOR_THE_ROLE = ("then", "tasks", "tasks_of", "work", "lock_hosts", "begun")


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
            phase, subject = _PHASES[task.args["phase"]]
            run = Workspace(Run(**task.variable("__kubeadm_run")["workspace"]))
            task.secrets = run.secrets.get() or task.secrets
            with task.showing_life(subject.format(host=task.host)) if subject else nullcontext():
                result = phase(task, run)
        except BallastError as error:
            result = {"failed": True, "msg": str(error), **error.details}
        finally:
            task.remove_remote_folder()
        result = {key: item if key in _FOR_THE_ROLE else task.secrets.scrub_data(item) for key, item in result.items()}
        if result.get("stats"):  # as set_stats does, which AWX turns into artifacts
            result["ansible_stats"] = {"data": result["stats"], "per_host": False, "aggregate": False}
        return {**result, "ansible_facts": task.discovered} if task.discovered else result
