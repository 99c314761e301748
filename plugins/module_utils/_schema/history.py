"""One run in the cluster's history, as docs/formats.md describes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Union

# What became of a run or of its steps on a node, the most urgent first. Only a run is paused.
OUTCOMES = FAILED, UNDONE, INTERRUPTED, RUNNING, PAUSED, DONE = (
    "failed",
    "undone",
    "interrupted",
    "running",
    "paused",
    "done",
)


@dataclass(frozen=True)
class NodeGroup:
    """Nodes on which the same steps came to the same end. The counts are of what the lists have no room for."""

    outcome: str
    nodes: list[str]
    steps: list[str]
    more_nodes: int = 0
    more_steps: int = 0


@dataclass(frozen=True)
class PastRun:
    id: str
    who: str
    operation: str
    started: str
    outcome: str
    ended: str = ""
    job: str = ""
    digest: str = ""
    change: Union[str, dict[str, str]] = ""
    changes: list[NodeGroup] = field(default_factory=list)


@dataclass(frozen=True)
class NodeEvent:
    # The same in every attempt, so that no change is told twice.
    name: str
    node: str
    outcome: str
    message: str
    at: str


@dataclass(frozen=True)
class News:
    """What a run has to record."""

    run: PastRun
    events: list[NodeEvent]


@dataclass(frozen=True)
class HistoryReport:
    # Newest first, and as they are stored: anyone may have edited them.
    runs: list[Any]
    # The run that has claimed the reporting host.
    holder: str
