"""The steps around a drain."""

from __future__ import annotations

from collections.abc import Sequence

from ..draft import Draft
from ..steps import Step, listing


def _debt(names: Sequence[str]) -> str:
    return f"cordon-{names[0]}"


def uncordon_step(draft: Draft, names: Sequence[str], if_deferred: tuple[str, bool] | None = None) -> Step:
    args = {"nodes": list(names), "state": "schedulable", "for_run": True}
    return Step(
        draft.gateway(), f"uncordon {listing(names)}", "node_drain", args, closes=_debt(names), if_deferred=if_deferred
    )


def drain_step(draft: Draft, names: Sequence[str], if_deferred: tuple[str, bool] | None = None) -> Step:
    intent = draft.intent
    args = {
        "nodes": list(names),
        "for_run": True,
        "timeout": intent.drain_timeout,
        "bypass_budgets": intent.drain_bypass_budgets,
        "delete_unmanaged": intent.drain_unmanaged_pods,
    }
    draft.plan.cleanup.setdefault(_debt(names), []).append(uncordon_step(draft, names))
    return Step(
        draft.gateway(),
        f"drain {listing(names)}",
        "node_drain",
        args,
        disruptive=True,
        opens=_debt(names),
        if_deferred=if_deferred,
    )


def release_stale_cordons(draft: Draft) -> None:
    """First, so that a resumed drain has somewhere to put its pods."""
    names = sorted(
        name for name, node in draft.nodes.items() if node.cordoned_by_us and name not in draft.intent.remove
    )
    if names:
        draft.plan.add(uncordon_step(draft, names))
