"""What became of each cluster of a run, and what the run says of several."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

# The run ended before the cluster's turn.
SKIPPED = "skipped"
_CONSENTS = re.compile(r"set kubeadm_confirm=(\S+)$")


@dataclass(frozen=True)
class ClusterResult:
    """One cluster's part in a run. It is plain data, and `ending.conclude` hides its secrets."""

    # kubeadm_cluster. Empty if there is none, or if the run was refused before it had told its clusters apart.
    name: str
    # As kubeadm_outcome, or SKIPPED. A report such as `status` leaves its cluster `unchanged`.
    outcome: str
    # Why it fails the run.
    failure: str = ""
    # Why it was skipped.
    reason: str = ""
    # The artifacts of these names, where a run on it alone would publish them. A refusal is in plan["refusals"].
    plan: dict[str, Any] | None = None
    status: dict[str, Any] | None = None
    diagnosis: dict[str, Any] | None = None
    history: list[dict[str, Any]] | None = None
    backup: str | None = None


def outcome_of(results: Sequence[ClusterResult]) -> str:
    """Return the whole run's kubeadm_outcome. `refused` still promises that nothing was changed."""
    found = {each.outcome for each in results}
    if "stopped" in found or {"refused", "changed"} <= found:
        return "stopped"
    if "refused" in found:
        return "refused"
    if SKIPPED in found:
        return "stopped" if any(each.failure for each in results) else "paused"
    return next(each for each in ("paused", "changed", "planned", "unchanged") if each in found)


def approval_of(results: Sequence[ClusterResult]) -> str:
    """Return the kubeadm_expect_plan that approves these plans, or nothing unless every cluster has one."""
    digests = [f"{each.name}:{each.plan['digest']}" for each in results if each.plan and "refusals" not in each.plan]
    return ",".join(digests) if len(digests) == len(results) else ""


def artifacts(results: Sequence[ClusterResult]) -> dict[str, Any]:
    approval = approval_of(results)
    return {
        "kubeadm_outcome": outcome_of(results),
        "kubeadm_fleet": list(map(asdict, results)),
        **({"kubeadm_plan": {"digest": approval}} if approval else {}),
    }


def _counted(things: Collection[Any], word: str) -> str:
    return f"{len(things) or 'no'} {word}{'' if len(things) == 1 else 's'}"


def _line(result: ClusterResult) -> str:
    if result.status is not None:
        found = result.status
        facts = [found["version"], _counted(found["nodes"], "host"), _counted(found["problems"], "problem")]
        return ", ".join(filter(None, facts))
    if result.history is not None:
        return _counted(result.history, "recorded run")
    if result.reason:
        return f"{result.outcome}, since {result.reason}"
    if result.failure:
        first = ((result.plan or {}).get("refusals") or [result.failure])[0]
        return f"{result.outcome}. {first.splitlines()[0]}"
    if result.diagnosis:
        archive = result.diagnosis["archive"]
        return _counted(result.diagnosis["causes"], "likely cause") + (f", saved {archive}" if archive else "")
    if result.backup:
        return f"saved {result.backup}"
    if result.plan and result.outcome in ("planned", "changed"):
        return f"{result.outcome}, {_counted(result.plan['steps'], 'step')}, digest {result.plan['digest']}"
    return result.outcome


def describe(results: Sequence[ClusterResult], confirmed: Collection[str] = ()) -> str:
    """Write one line for each cluster, after what to paste for the next run. `confirmed` has the consents given."""
    lines = []
    # Each refusal names only its own cluster's.
    refusals = (reason for each in results for reason in (each.plan or {}).get("refusals", []))
    asked = [entry for found in map(_CONSENTS.search, refusals) if found for entry in found[1].split(",")]
    if asked:
        lines.append(f"For all clusters of this run, set kubeadm_confirm={','.join(sorted({*confirmed, *asked}))}")
    if outcome_of(results) == "planned" and (approval := approval_of(results)):
        lines.append(f"To run just these plans, set kubeadm_expect_plan={approval}")
    return "\n".join([*lines, *(f"Cluster {each.name}: {_line(each)}" for each in results)])


def failure_of(results: Sequence[ClusterResult]) -> str:
    return "\n".join(f"Cluster {each.name}: {each.failure}" for each in results if each.failure)
