"""A plan as people read it, and as AWX keeps it."""

from __future__ import annotations

import re
from typing import Any

from ...module_utils._actions.host import ChangeNode
from ...module_utils._base.errors import redact
from ...module_utils._base.text import listing
from .plan import Lane, Plan, Stage, Step


def shared_title(step: Step, node: str) -> str:
    """The title without its node's name, so that nodes which do the same can share a line."""
    return re.sub(rf"( for| of)? {re.escape(node)}$", "", step.title)


def _step_lines(label: str, who: str, title: str, step: Step, with_diff: bool) -> list[str]:
    says_why = step.reason and not (with_diff and step.diff and isinstance(step.action, ChangeNode))
    details = [*([step.reason] if says_why else []), *(step.diff if with_diff else ())]
    return [
        f"{label:>4} {who}: {title}{' (provisional)' if step.provisional else ''}",
        *(f"       {line}" for line in details),
    ]


def _stage_lines(stage: Stage, first: int, with_diff: bool) -> list[str]:
    if len(stage.lanes) == 1:
        numbered = enumerate(stage.lanes[0].steps, first)
        return [
            line
            for number, step in numbered
            for line in _step_lines(f"{number}.", step.host, step.title, step, with_diff)
        ]
    alike: dict[tuple[Any, ...], list[Lane]] = {}
    for lane in stage.lanes:
        key = tuple((shared_title(step, lane.node), step.reason, step.diff) for step in lane.steps)
        alike.setdefault(key, []).append(lane)
    pace = f", {stage.width} at a time" if stage.width < len(stage.lanes) else ""
    label = f"{first}-{first + sum(len(lane.steps) for lane in stage.lanes) - 1}."
    lines: list[str] = []
    for lanes in alike.values():
        who = listing((lane.node for lane in lanes), 12) + pace
        for step in lanes[0].steps:
            lines += _step_lines("" if lines else label, who, shared_title(step, lanes[0].node), step, with_diff)
    return lines


def describe(plan: Plan, cluster: str, *, with_diff: bool, first: int = 1) -> str:
    """`first` is the number of the first step."""
    subject = f"cluster {cluster}" if cluster else "a new cluster"
    lines = [
        f"Plan for {subject}, digest {plan.digest}:"
        if plan.stages
        else f"Nothing to do for {subject}. Plan digest {plan.digest}."
    ]
    for index, stages in enumerate(filter(None, plan.rounds)):
        lines += ["Then it observes and plans again, so the rest is provisional:"] if index else []
        for stage in stages:
            lines += _stage_lines(stage, first, with_diff)
            first += sum(len(lane.steps) for lane in stage.lanes)
    if any(step.provisional for step in plan.steps):
        lines.append("Provisional steps are rendered by the new kubeadm when their turn comes.")
    if plan.pending:
        lines += ["Still pending after this run:", *(f"  - {line}" for line in plan.pending)]
    return redact("\n".join(lines))


def as_data(plan: Plan) -> dict[str, Any]:
    return {
        "digest": plan.digest,
        "steps": [
            {
                "wave": number,
                "host": step.host,
                "title": step.title,
                "reason": redact(step.reason),
                "diff": list(map(redact, step.diff)),
            }
            for number, wave in enumerate(plan.waves, 1)
            for step in wave
        ],
        "warnings": plan.warnings,
        "pending": plan.pending,
    }
