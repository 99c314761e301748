"""A plan as people read it, and as AWX keeps it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._actions.addons import DeliverAddons
from ...module_utils._actions.change import ChangeNode
from ...module_utils._base.errors import redact
from ...module_utils._base.text import listing
from .diffs import INDENT
from .plan import Lane, Plan, Stage, Step
from .rollout import estimates

_LONGEST_BLOCK, _MOST_NODES = 60, 12
_CUT_SHORT = re.compile(r"and \d+ more")


def shared_title(step: Step, node: str) -> str:
    """Return the title without its node's name, so that nodes which do the same can share a line."""
    return re.sub(rf"( for| of)? {re.escape(node)}$", "", step.title)


@dataclass
class _Page:
    """A plan's text. The lines under a file or an object appear once, however many nodes get them."""

    with_diff: bool
    in_full: bool
    is_cut: bool = False
    _seen: set[tuple[str, ...]] = field(default_factory=set)

    def _diff(self, diff: Sequence[str]) -> list[str]:
        blocks: list[list[str]] = []
        for line in diff:
            if blocks and line.startswith(INDENT):
                blocks[-1].append(line)
            else:
                blocks.append([line])
        return [line for block in blocks for line in self._block(block)]

    def _block(self, block: list[str]) -> list[str]:
        if block[1:] and tuple(block) in self._seen:
            return [f"{block[0]} (as above)"]
        self._seen.add(tuple(block))
        if self.in_full or len(block) <= _LONGEST_BLOCK:
            return block
        self.is_cut = True
        return [*block[:_LONGEST_BLOCK], f"{INDENT}({len(block) - _LONGEST_BLOCK} more lines)"]

    def _step(self, label: str, who: str, title: str, step: Step) -> list[str]:
        diff = self._diff(step.diff) if self.with_diff else []
        says_why = step.reason and not (diff and isinstance(step.action, ChangeNode | DeliverAddons))
        self.is_cut |= bool(says_why and _CUT_SHORT.search(step.reason))
        return [
            f"{label:>4} {who}: {title}{' (provisional)' if step.provisional else ''}",
            *(f"       {line}" for line in [*([step.reason] if says_why else []), *diff]),
        ]

    def stage(self, stage: Stage, first: int) -> list[str]:
        if len(stage.lanes) == 1:
            numbered = enumerate(stage.lanes[0].steps, first)
            return [line for number, step in numbered for line in self._step(f"{number}.", step.host, step.title, step)]
        alike: dict[tuple[Any, ...], list[Lane]] = {}
        for lane in stage.lanes:
            key = tuple(
                (shared_title(step, lane.node), step.reason, self.with_diff and step.diff) for step in lane.steps
            )
            alike.setdefault(key, []).append(lane)
        pace = f", {stage.width} at a time" if stage.width < len(stage.lanes) else ""
        label = f"{first}-{first + sum(len(lane.steps) for lane in stage.lanes) - 1}."
        lines: list[str] = []
        for lanes in alike.values():
            self.is_cut |= len(lanes) > _MOST_NODES and not self.in_full
            who = listing((lane.node for lane in lanes), len(lanes) if self.in_full else _MOST_NODES) + pace
            for step in lanes[0].steps:
                lines += self._step("" if lines else label, who, shared_title(step, lanes[0].node), step)
        return lines


def describe(plan: Plan, cluster: str, *, with_diff: bool, in_full: bool = False, first: int = 1) -> str:
    """Write a plan as text, numbering its steps from `first`."""
    subject, page = f"cluster {cluster}" if cluster else "a new cluster", _Page(with_diff, in_full)
    lines = [
        f"Plan for {subject}, digest {plan.digest}:"
        if plan.stages
        else f"Nothing to do for {subject}. Plan digest {plan.digest}."
    ]
    for index, stages in enumerate(filter(None, plan.rounds)):
        lines += ["Then it reads the cluster and plans again, so the rest is provisional:"] if index else []
        for stage in stages:
            lines += page.stage(stage, first)
            first += sum(len(lane.steps) for lane in stage.lanes)
    lines += plan.terms
    if any(step.provisional for step in plan.steps):
        lines.append("Provisional steps get their exact files from the new kubeadm, once it is installed.")
    if page.is_cut:
        lines.append("Some of this is cut short. `--diff -v` shows all of it.")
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
        "estimated_seconds": round(sum(estimates.shares(plan))),
        "terms": plan.terms,
        "warnings": list(map(redact, plan.warnings)),
        "pending": list(map(redact, plan.pending)),
    }
