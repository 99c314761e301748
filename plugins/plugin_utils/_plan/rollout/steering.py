"""Steering evicted pods to the nodes that are done, so that few must move twice."""

from __future__ import annotations

from collections.abc import Iterable

from ....module_utils._actions.cluster import SteerPods
from ....module_utils._base.layout import STEERING_TAINT
from ....module_utils._schema.cluster import Node
from ..draft import Draft
from ..plan import Leftover, Step


def _takes_pods(node: Node) -> bool:
    return not (node.control_plane and any(taint["effect"] == "NoSchedule" for taint in node.taints))


class Steering:
    """Taints the nodes that one rollout drains. Each loses the taint with its cordon."""

    def __init__(self, draft: Draft, drained: Iterable[str]) -> None:
        self._draft = draft
        self._names = {name for name in drained if name in draft.nodes and _takes_pods(draft.nodes[name])}
        self._has_begun = False

    def before_drain(self, name: str) -> Step | None:
        if self._has_begun or name not in self._names or len(self._names) < 2:
            return None
        self._has_begun = True
        gateway, names = self._draft.gateway(), sorted(self._names)
        return Step(
            gateway,
            SteerPods(names),
            reason=f"each has taint {STEERING_TAINT}:PreferNoSchedule until it is uncordoned",
            leaves=Leftover("steering", (Step(gateway, SteerPods(names, ends=True)),), goes_with_the_plan=True),
        )


def sweep_step(draft: Draft) -> Step | None:
    """Lift the taints of a run that was killed."""
    names = [name for name, node in draft.nodes.items() if any(each["key"] == STEERING_TAINT for each in node.taints)]
    return Step(draft.gateway(), SteerPods(sorted(names), ends=True), reason="a run left that") if names else None
