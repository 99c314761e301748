"""A run as the history keeps it, within its bounds, and the history as people read it. No I/O."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace
from itertools import islice
from typing import Any, NamedTuple

from ...module_utils._base.text import listing
from ...module_utils._schema.history import INTERRUPTED, OUTCOMES, RUNNING, NodeGroup, PastRun
from ...module_utils._schema.parsing import Mismatch, parse_stored
from .._intent.change import Change

# Together they keep the largest run smaller than the whole history. Lengths are in bytes.
_MOST_GROUPS, _MOST_NODES, _MOST_STEPS, _MOST_KEYS = 10, 100, 8, 16
_NAME, _LINE, _PARAGRAPH = 100, 200, 1000
_CUT = "..."


class Deed(NamedTuple):
    """What one step did to a node."""

    node: str
    step: str
    outcome: str


def printable(text: str) -> str:
    """Put text on one line, without control characters or marks that turn its direction."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _fit(text: str, size: int) -> str:
    data = printable(text[: 8 * size]).encode()
    is_whole = len(data) <= size and len(text) <= 8 * size
    return data.decode() if is_whole else data[: size - len(_CUT)].decode(errors="ignore") + _CUT


def _fit_change(change: Change) -> Change:
    if isinstance(change, str):
        return _fit(change, _PARAGRAPH)
    kept = {_fit(key, _NAME): _fit(value, _LINE) for key, value in islice(change.items(), _MOST_KEYS)}
    return kept if len(kept) == len(change) else {**kept, _CUT: f"{len(change) - len(kept)} more"}


def _group(outcome: str, nodes: Collection[str], steps: Collection[str]) -> NodeGroup:
    return NodeGroup(
        outcome,
        nodes=[_fit(node, _NAME) for node in islice(nodes, _MOST_NODES)],
        steps=[_fit(step, _LINE) for step in islice(steps, _MOST_STEPS)],
        more_nodes=max(len(nodes) - _MOST_NODES, 0),
        more_steps=max(len(steps) - _MOST_STEPS, 0),
    )


def _by_outcome(deeds: Sequence[Deed]) -> list[NodeGroup]:
    parts = {outcome: [deed for deed in deeds if deed.outcome == outcome] for outcome in OUTCOMES}
    return [
        _group(outcome, dict.fromkeys(deed.node for deed in part), dict.fromkeys(deed.step for deed in part))
        for outcome, part in parts.items()
        if part
    ]


def groups(deeds: Sequence[Deed]) -> list[NodeGroup]:
    """Group the nodes that did the same. If they differ too much for that, all with one outcome share a group."""
    steps: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for deed in sorted(deeds, key=lambda each: OUTCOMES.index(each.outcome)):
        steps[deed.outcome, deed.node][deed.step] = None
    alike = defaultdict(list)
    for (outcome, node), titles in steps.items():
        alike[outcome, tuple(titles)].append(node)
    if len(alike) > _MOST_GROUPS:
        return _by_outcome(deeds)
    return [_group(outcome, nodes, titles) for (outcome, titles), nodes in alike.items()]


def cut_to_size(run: PastRun) -> PastRun:
    """Shorten what the user gave. Secrets must be hidden first, since half of one is not found."""
    return replace(run, who=_fit(run.who, _LINE), job=_fit(run.job, _NAME), change=_fit_change(run.change))


def _steps(group: NodeGroup) -> str:
    return "; ".join([*group.steps, *([f"{group.more_steps} more"] if group.more_steps else [])])


def _said(change: Change) -> str:
    return change if isinstance(change, str) else ", ".join(f"{key}: {value}" for key, value in change.items())


def _by(run: PastRun) -> str:
    return f"{run.operation} by {run.who}" + (f" in {run.job}" if run.job else "")


def event_message(run: PastRun, deeds: Sequence[Deed]) -> str:
    did = " ".join(f"{group.outcome.capitalize()}: {_steps(group)}." for group in _by_outcome(deeds))
    change = f" Change: {_fit(_said(run.change), _LINE)}" if run.change else ""
    return f"{_fit(did, 3 * _LINE)} Run {run.id}, {_fit(_by(run), _NAME)}.{change}"


def _harmless(data: Any) -> Any:
    if isinstance(data, dict):
        return {printable(key): _harmless(item) for key, item in data.items()}
    if isinstance(data, list):
        return list(map(_harmless, data))
    return printable(data) if isinstance(data, str) else data


def readable(stored: Iterable[Any], at_work: Collection[str]) -> list[PastRun]:
    """Parse the stored runs that can be. One that never recorded its end, and is not `at_work`, was interrupted."""
    runs = []
    for each in stored:
        try:
            run = parse_stored(PastRun, _harmless(asdict(parse_stored(PastRun, each))))
        except Mismatch:
            continue
        if run.outcome == RUNNING and run.id not in at_work:
            parts = [replace(part, outcome=INTERRUPTED) if part.outcome == RUNNING else part for part in run.changes]
            run = replace(run, outcome=INTERRUPTED, changes=parts)
        runs.append(run)
    return runs


def describe(runs: Sequence[PastRun], cluster: str) -> str:
    lines = [f"History of cluster {cluster}, newest first:" if runs else f"Cluster {cluster} has recorded no run."]
    for run in runs:
        until = f", until {run.ended}" if run.ended else ""
        lines.append(f"{run.started} {run.outcome}: {_by(run)}{until} (run {run.id}, plan {run.digest})")
        lines += [f"  Change: {_said(run.change)}"] if run.change else []
        for group in run.changes:
            nodes = [*group.nodes, *([f"{group.more_nodes} more"] if group.more_nodes else [])]
            lines.append(f"  {group.outcome.capitalize()} on {listing(nodes, len(nodes))}: {_steps(group)}")
    return "\n".join(lines)
