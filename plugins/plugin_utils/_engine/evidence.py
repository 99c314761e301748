"""Fetch a host's logs and the like for `diagnose`, also from a host whose report could not be made."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ...module_utils._schema.evidence import EvidenceReport
from ...module_utils._schema.parsing import Unreadable, attempt, parse
from .._model.evidence import Evidence
from .._model.world import Role
from .._plan import operation as operations
from .task import Task
from .workspace import Workspace

if TYPE_CHECKING:
    from .survey import Report

_LOG_BYTES = 128 << 10
# For one log of all workers together, so that the controller's memory does not grow with the cluster.
_WORKERS_LOG_BYTES = 4 << 20


def fetch(task: Task, run: Workspace, report: Report) -> Evidence | Unreadable | None:
    if not operations.named(run.operation).collects_evidence or report.problems or run.silence[task.host]:
        return None
    groups = run.groups.read()
    is_worker = task.host not in groups[Role.CONTROL_PLANE] | groups[Role.ETCD]
    size = min(_LOG_BYTES, _WORKERS_LOG_BYTES // len(run.playing.read())) if is_worker else _LOG_BYTES

    def ask() -> Evidence:
        asked = time.time()
        found = task.call("node_evidence", log_bytes=size, cluster=bool(report.facts and report.facts.api_ready))
        return Evidence(**vars(parse(EvidenceReport, found["evidence"])), asked=asked, answered=time.time())

    return attempt(ask)
