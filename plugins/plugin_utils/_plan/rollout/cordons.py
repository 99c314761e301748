"""The steps around a drain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....module_utils._actions.cluster import DrainNodes, UncordonNodes
from ....module_utils._actions.marks import Evictions
from ....module_utils._cluster.drain import explain_overlap
from ....module_utils._cluster.local_data import SAFE_TO_EVICT
from .. import consent
from ..draft import Draft
from ..plan import Leftover, Step
from . import steering

_ACT, _KIND = "drain", "StatefulSet/"


def leftover_name(node: str) -> str:
    return f"cordon of {node}"


def _uncordon_step(draft: Draft, action: UncordonNodes) -> Step:
    return Step(draft.gateway(), action, clears=leftover_name(*action.nodes))


def _watches(draft: Draft) -> bool:
    return "applications" not in draft.intent.waive_proofs


def return_steps(draft: Draft, node: str, hooks: Sequence[Step], *, after_maintenance: bool) -> list[Step]:
    """Uncordon a node, and wait for the workloads that left it. They may need its hooks first."""
    patience = draft.intent.drain_timeout if _watches(draft) else 0
    action = UncordonNodes([node], for_run=True, after_maintenance=after_maintenance)
    last = _uncordon_step(draft, replace(action, timeout=patience))
    if not (hooks and patience):
        return [last, *hooks]
    first = _uncordon_step(draft, replace(action, keeps_watch=True))
    return [first, *hooks, replace(last, title=f"wait for the workloads of {node}")]


def _check_pods(draft: Draft, node: str) -> None:
    for obstacle in draft.obstacles.get(node, []):
        if obstacle.overlap and not draft.intent.drain_bypass_budgets:
            draft.plan.refuse(explain_overlap(node, obstacle.pod, obstacle.overlap))
        if name := obstacle.stateful_set:
            consent.require(
                draft,
                _ACT,
                _KIND + name,
                f"StatefulSet {name} has only emptyDir storage, so a drain deletes the data of its pods.",
                otherwise=f'If they can do without it, annotate them with {SAFE_TO_EVICT}: "true".',
            )


def _consented(draft: Draft, node: str) -> list[str]:
    """List the StatefulSets whose data may go. All with consent count, since a pod may move here meanwhile."""
    needed = (obstacle.stateful_set for obstacle in draft.obstacles.get(node, []))
    return sorted({*needed, *_given(draft)} - {""})


def _given(draft: Draft) -> list[str]:
    return sorted(subject.removeprefix(_KIND) for subject in consent.given(draft, _ACT))


def evictions(draft: Draft) -> Evictions:
    """Return the terms for a taint. Only the step finds out which pods that evicts."""
    intent, entry = draft.intent, consent.entry_for(draft, _ACT, _KIND)
    return Evictions(intent.drain_bypass_budgets, intent.drain_unmanaged_pods, _given(draft), entry)


def drain_step(draft: Draft, node: str, *, for_maintenance: bool = False, returns: bool = True) -> Step:
    _check_pods(draft, node)
    intent, consented = draft.intent, _consented(draft, node)
    action = DrainNodes(
        [node],
        timeout=intent.drain_timeout,
        bypass_budgets=intent.drain_bypass_budgets,
        delete_unmanaged=intent.drain_unmanaged_pods,
        for_run=True,
        for_maintenance=for_maintenance,
        delete_emptydir_of=consented,
        watches=returns and _watches(draft),
    )
    reason = f"may delete the emptyDir data of StatefulSet {', '.join(consented)}" if consented else ""
    cordon = Leftover(leftover_name(node), (_uncordon_step(draft, UncordonNodes([node], for_run=True)),))
    return Step(draft.gateway(), action, reason=reason, leaves=cordon, clears=cordon.name if for_maintenance else "")


def lift_stale_cordons(draft: Draft) -> None:
    """Lift an earlier run's cordons and taints, so that a resumed drain has somewhere to put its pods."""
    names = sorted(
        name for name, node in draft.nodes.items() if node.cordoned_by_us and name not in draft.intent.remove
    )
    if names:
        draft.plan.add(Step(draft.gateway(), UncordonNodes(names, for_run=True)))
    draft.plan.add(steering.sweep_step(draft))
