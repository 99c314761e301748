"""Which nodes are the first to try a change, and so get the proofs that take longer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ....module_utils._base import layout
from ....module_utils._base.trees import dig
from ..._model.world import Host
from ..draft import Draft
from ..rollout import gates
from .delta import Delta
from .node_changes import Planned


def arrange(draft: Draft, changes: Sequence[Planned], deltas: Mapping[str, Delta]) -> list[Planned]:
    """Order the changes, and mark the first of each kind and pool. A leader proves a controller, so it goes first."""
    named = draft.world.view.leaders if draft.world.view else {}
    seen = [host for host in draft.world.control_planes if host.observed]
    leaders = {pod: host for pod, name in named.items() for host in seen if name and host.facts.hostname == name}

    def leads(each: Planned) -> int:
        return sum(host is each.host for pod, host in leaders.items() if pod in each.change.restarts)

    arranged, tried = [], set()
    for each in sorted(changes, key=lambda each: (gates.turn_of(draft, each.host), -leads(each))):
        changed = tuple(line for line in each.step.diff if not line.startswith("="))  # a kept edit is nothing new
        pool = "" if each.host.facts.has_static_pods else each.host.intent.pool
        kind = (each.host.control_plane, pool, each.step.title, changed)
        if kind not in tried and _can_prove(each, deltas[each.host.alias]) and each.step.diff:
            tried.add(kind)
            each = _as_first(draft, each, leaders, deltas[each.host.alias])
        arranged.append(each)
    return arranged


def _can_prove(planned: Planned, delta: Delta) -> bool:
    """Whether a node is sound enough to try a change. Its controllers may be down after an API restart."""
    only_controllers = delta.down <= {layout.CONTROLLER_MANAGER, layout.SCHEDULER}
    return not planned.change.repair or (planned.host.facts.api_ready and only_controllers)


def _as_first(draft: Draft, planned: Planned, leaders: dict[str, Host], delta: Delta) -> Planned:
    host, restarts = planned.host, planned.change.restarts
    elsewhere = {pod: leader for pod, leader in leaders.items() if pod in restarts and leader is not host}
    if elsewhere and all(_has_the_change(leader, pod, delta) for pod, leader in elsewhere.items()):
        return planned
    for pod, leader in elsewhere.items() if "workload" not in draft.intent.waive_proofs else ():
        draft.plan.warn(
            f"{pod} on {host.alias} becomes the leader to test the change, so the one on {leader.alias} exits and "
            "starts again."
        )
    change = replace(planned.change, first=True)
    return Planned(host, change, replace(planned.step, action=change))


def _has_the_change(leader: Host, pod: str, delta: Delta) -> bool:
    """Whether the leader has the change already, as after an interrupted rollout or one under --limit."""
    live = leader.facts.live_config(pod)
    needed = delta.verdicts[pod].needed
    return not delta.files and all(dig(live, *path) == goal for path, (_live, goal) in needed.items())
