"""A plan as people read it, and as AWX keeps it."""

from __future__ import annotations

from typing import Any

from ...module_utils._base.errors import redact
from .steps import Plan, Step, listing


def _lines(number: int, wave: list[Step], with_diff: bool) -> list[str]:
    """Hosts that do the same thing share a line."""
    groups: dict[tuple[Any, ...], list[Step]] = {}
    for step in wave:
        groups.setdefault((step.title, step.reason, step.diff), []).append(step)
    lines: list[str] = []
    for steps in groups.values():
        step = steps[0]
        remarks = ["provisional"] if step.provisional else []
        remarks += ["only if its drain was put off"] if step.if_deferred and step.if_deferred[1] else []
        label = f"{number:3}." if not lines else "    "
        lines.append(
            f"{label} {listing((each.host for each in steps), 12)}: {step.title}"
            + "".join(f" ({remark})" for remark in remarks)
        )
        lines += (
            [f"       {step.reason}"]
            if step.reason and not (with_diff and step.diff and step.module == "node_change")
            else []
        )
        lines += [f"       {line}" for line in step.diff] if with_diff else []
    return lines


def describe(plan: Plan, cluster: str, *, with_diff: bool) -> str:
    subject = f"cluster {cluster}" if cluster else "a new cluster"
    if plan.waves:
        lines = [f"Plan for {subject}, digest {plan.digest}:"]
        lines += [line for number, wave in enumerate(plan.waves, 1) for line in _lines(number, wave, with_diff)]
    else:
        lines = [f"Nothing to do for {subject}. Plan digest {plan.digest}."]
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
