"""Report the health of the cluster."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...module_utils._base.errors import BallastError
from .._engine.task import Task
from .._local import report_files
from .._model.world import World
from .._plan.operation import Operation
from .._report import metrics, status


def write_metrics(task: Task, dest: str, reports: Sequence[dict[str, Any]]) -> str:
    """Write one file for these clusters. Return why it cannot be written, which must not cost the report."""
    try:
        report_files.write(dest, metrics.render(reports, task.secrets.scrub), "kubeadm_metrics_dest")
    except BallastError as error:
        return str(error)
    return ""


def _status(task: Task, world: World) -> dict[str, Any]:
    found, dest = status.assess(world), world.intent.metrics_dest
    task.say(status.describe(found))
    failures = [status.failure(found, world.intent.status_fails), dest and write_metrics(task, dest, [found])]
    return {"stats": {"kubeadm_status": found}, "failure": "\n".join(filter(None, failures))}


OPERATION = Operation(report=_status, thorough=True, proves=True, reads_history=True)
