"""The end of a run, however it comes about: each cluster's result, and the one place that has them all."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...module_utils._base.errors import BallastError, redact
from ...module_utils._base.text import listing
from .._intent.cluster import ClusterIntent
from .._intent.variables import PREFIX
from .._local import report_files
from .._plan import operation as operations
from .._report import metrics, results
from .._report.results import ClusterResult
from .task import Task
from .workspace import Workspace

BROKE_OFF = "A task failed, or a host dropped out, as the output above says."


def note_failure(run: Workspace, message: str) -> None:
    """Keep the first, since the later ones follow from it."""
    if message and not run.failure:
        run.failure.put(redact(message))


def result_of(run: Workspace) -> ClusterResult:
    stats, failure = run.stats.get() or {}, run.failure.get() or ""
    artifacts = {name.removeprefix(PREFIX): value for name, value in stats.items()}
    outcome = artifacts.pop("outcome", "unchanged")
    if not run.ended or (failure and outcome == "changed"):
        outcome = "stopped"
    failure = failure or (BROKE_OFF if outcome == "stopped" else "")
    place, intent = run.place.get(), run.intent.get()
    return ClusterResult(place.name if place else intent.cluster if intent else "", outcome, failure, **artifacts)


def finish(task: Task, run: Workspace) -> str:
    """End one cluster's run. Unless that is part of a fleet's, nothing follows. Returns what has failed in that."""
    run.ended.put(True)
    if run.place:
        return ""
    intents = {intent.cluster: intent} if (intent := run.intent.get()) else {}
    return str(conclude(task, [result_of(run)], intents, run.operation)["failure"])


def conclude(
    task: Task, found: Sequence[ClusterResult], intents: Mapping[str, ClusterIntent], operation: str
) -> dict[str, Any]:
    """Take every cluster's result, in the run's order. Each run comes here once, with no lock held.

    `intents` is by name, for the clusters whose variables were read. Returns the last task's result for a run on
    several clusters. A single cluster has its own, and gets only the `failure` to add to that.
    """
    unwritten = list(_write_metrics(task, found, intents)) if operations.named(operation).writes_metrics else []
    found = [ClusterResult(**{**task.secrets.scrub_data(vars(each)), "outcome": each.outcome}) for each in found]
    if len(found) == 1:
        return {"failure": "\n".join(unwritten)}
    confirmed = {entry for each in intents.values() for entry in each.confirm}
    # If a cluster has already failed the play, no later task prints the failure.
    task.say("\n".join([*unwritten, results.describe(found, confirmed)]))
    failure = "\n".join(filter(None, [results.failure_of(found), *unwritten]))
    return {"stats": results.artifacts(found), "failure": failure}


def _write_metrics(task: Task, found: Sequence[ClusterResult], intents: Mapping[str, ClusterIntent]) -> Iterator[str]:
    """Write each file once, with all the clusters that name it. Yields why one cannot be written."""
    files: dict[str, tuple[str, list[dict[str, Any]]]] = {}
    for place, each in enumerate(found, 1):
        if dest := intents[each.name].metrics_dest if each.name in intents else "":
            report = each.status or {"name": each.name}
            if len(found) > 1:  # two names may be hidden, and their samples must stay apart
                name = task.secrets.scrub(each.name)
                report = {**report, "name": name if name == each.name else f"{name}-{place}"}
            files.setdefault(os.path.abspath(os.path.expanduser(dest)), (dest, []))[1].append(report)
    for dest, reports in files.values():
        try:
            report_files.write(dest, metrics.render(reports, task.secrets.scrub), f"{PREFIX}metrics_dest")
        except BallastError as error:
            yield (f"For {listing(each['name'] for each in reports)}: " if len(found) > 1 else "") + str(error)
