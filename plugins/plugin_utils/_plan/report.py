"""A plan as people read it, and as AWX keeps it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._actions.addons import DeliverAddons
from ...module_utils._actions.change import ChangeNode
from ...module_utils._actions.cluster import UpdateNodes
from ...module_utils._base.errors import redact
from ...module_utils._base.text import listing
from .diffs import INDENT
from .plan import Lane, Plan, Stage, Step
from .rollout import estimates

_LONGEST_BLOCK, _MOST_NODES = 60, 12
# Up to so many nodes are easier to read one by one.
_FEW_NODES = 3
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

    def _names(self, nodes: Sequence[str]) -> str:
        self.is_cut |= len(nodes) > _MOST_NODES and not self.in_full
        return listing(nodes, len(nodes) if self.in_full else _MOST_NODES)

    def _by_mark(self, diff: Sequence[str]) -> Sequence[str]:
        """Give a label or taint that many Nodes get one line."""
        found = [re.fullmatch(r"(\S) (\S+) ((?:label|taint) .*)", line) for line in diff]
        if not all(found):
            return diff
        nodes: dict[tuple[str, str], list[str]] = {}
        for sign, node, mark in (each.groups() for each in found if each):
            nodes.setdefault((sign, mark), []).append(node)
        if all(len(names) <= _FEW_NODES for names in nodes.values()):
            return diff
        return [f"{sign} {self._names(names)} {mark}" for (sign, mark), names in nodes.items()]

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
        diff = list(self._by_mark(diff)) if isinstance(step.action, UpdateNodes) else diff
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
        alike: dict[tuple[tuple[str, object], ...], list[Lane]] = {}
        for lane in stage.lanes:
            key = [(shared_title(step, lane.node), self._details(step)) for step in lane.steps]
            if len(stage.lanes) > _FEW_NODES:  # then they share each step that they can, though another differs
                key = [(title.replace(f" {lane.node} is ", " the node is "), None) for title, _details in key]
            alike.setdefault(tuple(key), []).append(lane)
        pace = f", {stage.width} at a time" if stage.width < len(stage.lanes) else ""
        label = f"{first}-{first + sum(len(lane.steps) for lane in stage.lanes) - 1}."
        lines: list[str] = []
        for shared, lanes in alike.items():
            for index, (title, _details) in enumerate(shared):
                for step, nodes in self._same((lane.steps[index], lane.node) for lane in lanes):
                    lines += self._step("" if lines else label, self._names(nodes) + pace, title, step)
        return lines

    def _details(self, step: Step) -> object:
        return step.reason, step.provisional, self.with_diff and step.diff

    def _same(self, steps: Iterable[tuple[Step, str]]) -> Iterable[tuple[Step, list[str]]]:
        """Group the nodes for which a step reads the same."""
        groups: dict[object, tuple[Step, list[str]]] = {}
        for step, node in steps:
            groups.setdefault(self._details(step), (step, []))[1].append(node)
        return groups.values()


def outline(plan: Plan, *, with_diff: bool, in_full: bool = False, first: int = 1) -> tuple[str, bool]:
    """Write the steps as text, numbered from `first`. Also say whether any of it is cut short."""
    page, lines = _Page(with_diff, in_full), []
    for index, stages in enumerate(filter(None, plan.rounds)):
        lines += ["Then it reads the cluster and plans again, so the rest is provisional:"] if index else []
        for stage in stages:
            lines += page.stage(stage, first)
            first += sum(len(lane.steps) for lane in stage.lanes)
    return redact("\n".join(lines)), page.is_cut


def describe(plan: Plan, cluster: str, *, with_diff: bool, in_full: bool = False, first: int = 1) -> str:
    """Write a plan as text, numbering its steps from `first`."""
    subject = f"cluster {cluster}" if cluster else "a new cluster"
    steps, is_cut = outline(plan, with_diff=with_diff, in_full=in_full, first=first)
    lines = (
        [f"Plan for {subject}, digest {plan.digest}:", steps]
        if plan.stages
        else [f"Nothing to do for {subject}. Plan digest {plan.digest}."]
    )
    lines += plan.terms
    if any(step.provisional for step in plan.steps):
        lines.append("Provisional steps get their exact files from the new kubeadm, once it is installed.")
    if is_cut:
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
                # As one text, since a private key spans lines.
                "diff": redact("\n".join(step.diff)).split("\n") if step.diff else [],
            }
            for number, wave in enumerate(plan.waves, 1)
            for step in wave
        ],
        "estimated_seconds": round(sum(estimates.shares(plan))),
        "terms": list(map(redact, plan.terms)),
        "warnings": list(map(redact, plan.warnings)),
        "pending": list(map(redact, plan.pending)),
    }
