"""List the runs that changed the cluster."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._cluster.history import NAME
from ...module_utils._schema.parsing import Unreadable
from .._engine.task import Task
from .._model.world import World
from .._plan.operation import Operation
from .._report import history, status


def _history(task: Task, world: World) -> dict[str, Any]:
    found = world.history
    if found is None:
        reasons = "".join(f" {host}: {problem.rstrip('.')}." for host, problem in world.view_problems.items())
        raise BallastError(
            f"The history is kept in the cluster, and no control-plane host can read that.{reasons} The status "
            "playbook says what is wrong."
        )
    if isinstance(found, Unreadable):
        raise BallastError(f"The history cannot be read. {history.printable(found.problem)}")
    runs = status.past_runs(world) or []
    if damaged := len(found.runs) - len(runs):
        task.warn(f"ConfigMap kube-system/{NAME} has damaged entries, which are left out: {damaged}.")
    task.say(history.describe(runs, world.confirmation))
    return {"stats": {"kubeadm_history": list(map(asdict, runs))}}


OPERATION = Operation(report=_history, reads_history=True)
