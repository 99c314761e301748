"""The content of kubeadm_plan_dest: the plans of one or more clusters, as JSON or Markdown."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...module_utils._base.errors import redact
from .._model.secrets import Secrets
from .._plan import report
from .._plan.plan import Plan
from .._plan.rollout import estimates
from . import markdown

# Of the JSON. A field may be added without a new version.
VERSION = 1
_MOST_IN_MARKDOWN = 40
_REST = "The JSON plan has all of it."


@dataclass(frozen=True)
class ClusterPlan:
    """What a run has come to for one cluster. It holds no secret."""

    # kubeadm_cluster, or empty.
    name: str
    operation: str
    # planned, unchanged, refused, or unplanned while the run has not got that far.
    outcome: str = "unplanned"
    # The confirmation code.
    cluster: str = ""
    digest: str | None = None
    estimated_seconds: int = 0
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    # The steps as text, each shorter than the last, with what it leaves out.
    outlines: list[tuple[str, str]] = field(default_factory=list)

    def with_plan(self, plan: Plan, cluster: str, secrets: Secrets) -> ClusterPlan:
        data = report.as_data(plan)
        digest = data.pop("digest")
        forms = (
            (True, True, ""),
            (True, False, "Long diffs and lists of nodes are cut short, to fit a comment."),
            (False, False, "The diffs are left out, and long lists of nodes cut short, to fit a comment."),
        )
        outlines = [
            (secrets.scrub(report.outline(plan, with_diff=with_diff, in_full=in_full)[0]), note)
            for with_diff, in_full, note in forms
        ]
        return replace(
            self,
            outcome="planned" if plan.stages else "unchanged",
            cluster=secrets.scrub(cluster),
            digest=digest,
            outlines=outlines,
            **secrets.scrub_data(data),
        )

    def with_refusals(self, reasons: Sequence[str], secrets: Secrets) -> ClusterPlan:
        return replace(self, outcome="refused", refusals=[secrets.scrub(redact(reason)) for reason in reasons])


def render(dest: str, plans: Sequence[ClusterPlan]) -> str:
    return as_markdown(plans) if dest.lower().endswith(".md") else as_json(plans)


def as_json(plans: Sequence[ClusterPlan]) -> str:
    clusters = [{name: value for name, value in vars(each).items() if name != "outlines"} for each in plans]
    return json.dumps({"version": VERSION, "clusters": clusters}, indent=2) + "\n"


def as_markdown(plans: Sequence[ClusterPlan]) -> str:
    by_interest = sorted(range(len(plans)), key=lambda index: plans[index].outcome == "unchanged")
    parts = [part for index in sorted(by_interest[:_MOST_IN_MARKDOWN]) for part in _section(plans[index])]
    if left_out := [plans[index].outcome for index in by_interest[_MOST_IN_MARKDOWN:]]:
        counts = ", ".join(f"{left_out.count(outcome)} {outcome}" for outcome in sorted(set(left_out)))
        parts.append(f"**More clusters are left out, to fit a comment: {counts}. {_REST}**")
    return markdown.comment(parts, _REST)


def _section(plan: ClusterPlan) -> list[str | markdown.Quotation]:
    name = plan.name or plan.cluster
    subject = f"cluster {markdown.name(name)}" if name else "the cluster"
    count, operation = len(plan.steps), markdown.name(plan.operation)
    heading, summary = {
        "planned": (
            "Plan",
            f"Digest `{plan.digest}`. Operation {operation} has {count} step{'s' * (count != 1)}. "
            f"Estimated time: {estimates.in_words(plan.estimated_seconds)}.",
        ),
        "unchanged": ("Nothing to do", f"Digest `{plan.digest}`. Operation {operation} has no step."),
        "refused": ("Refused", f"Operation {operation} was refused, and nothing was changed."),
        "unplanned": ("No plan", f"Operation {operation} has not got as far as a plan. See the run's output."),
    }[plan.outcome]
    lists = {"Why": plan.refusals, "Warnings": plan.warnings, "Terms": plan.terms, "Left pending": plan.pending}
    return [
        f"### {heading} for {subject}\n\n{summary}",
        *(markdown.Quotation(title, [("\n".join(lines), "")]) for title, lines in lists.items() if lines),
        *([markdown.Quotation("Steps", plan.outlines, is_diff=True)] if count else []),
    ]
