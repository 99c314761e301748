"""The end of a run, however it comes about: each cluster's result, and the one place that has them all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...module_utils._base.errors import redact
from .._intent.cluster import ClusterIntent
from .._intent.variables import PREFIX
from .._report import results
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


def finish(task: Task, run: Workspace) -> None:
    """End one cluster's run. Unless that is part of a fleet's, nothing follows."""
    run.ended.put(True)
    if not run.place:
        conclude(task, [result_of(run)], {intent.cluster: intent} if (intent := run.intent.get()) else {})


def conclude(task: Task, found: Sequence[ClusterResult], intents: Mapping[str, ClusterIntent]) -> dict[str, Any]:
    """Take every cluster's result, in the run's order. Each run comes here once, with no lock held.

    `intents` is by name, for the clusters whose variables were read. Returns the last task's result for a run on
    several clusters. A single cluster has its own.
    """
    found = [ClusterResult(**{**task.secrets.scrub_data(vars(each)), "outcome": each.outcome}) for each in found]
    if len(found) == 1:
        return {}
    task.say(results.describe(found, {entry for each in intents.values() for entry in each.confirm}))
    return {"stats": results.artifacts(found), "failure": results.failure_of(found)}
