"""Report the health of the cluster."""

from __future__ import annotations

from typing import Any

from .._engine.task import Task
from .._model.world import World
from .._plan.operation import Operation
from .._report import status


def _status(task: Task, world: World) -> dict[str, Any]:
    found = status.assess(world)
    task.say(status.describe(found))
    return {"stats": {"kubeadm_status": found}, "failure": status.failure(found, world.intent.status_fails)}


OPERATION = Operation(report=_status, thorough=True, proves=True, reads_history=True, writes_metrics=True)
