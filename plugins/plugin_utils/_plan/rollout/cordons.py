"""The steps around a drain."""

from __future__ import annotations

from ....module_utils._actions.cluster import DrainNodes, UncordonNodes
from ..draft import Draft
from ..plan import Leftover, Step


def leftover_name(node: str) -> str:
    return f"cordon of {node}"


def uncordon_step(draft: Draft, node: str, *, after_maintenance: bool = False) -> Step:
    return Step(draft.gateway(), UncordonNodes([node], True, after_maintenance), clears=leftover_name(node))


def drain_step(draft: Draft, node: str, *, for_maintenance: bool = False) -> Step:
    intent = draft.intent
    action = DrainNodes(
        [node],
        timeout=intent.drain_timeout,
        bypass_budgets=intent.drain_bypass_budgets,
        delete_unmanaged=intent.drain_unmanaged_pods,
        for_run=True,
        for_maintenance=for_maintenance,
    )
    cordon = Leftover(leftover_name(node), (uncordon_step(draft, node),))
    return Step(draft.gateway(), action, leaves=cordon, clears=cordon.name if for_maintenance else "")


def lift_stale_cordons(draft: Draft) -> None:
    """First, so that a resumed drain has somewhere to put its pods."""
    names = sorted(
        name for name, node in draft.nodes.items() if node.cordoned_by_us and name not in draft.intent.remove
    )
    if names:
        draft.plan.add(Step(draft.gateway(), UncordonNodes(names, for_run=True)))
