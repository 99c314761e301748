"""Roughly how long a plan takes. A run corrects this by its own pace."""

from __future__ import annotations

import math

from ....module_utils._actions.change import ChangeNode
from ....module_utils._actions.marks import MarkNode
from ....module_utils._base import layout
from ..plan import Plan, Step

# By the action's name. The downloads, drains and reboots are guesses, since they depend on the site.
_SECONDS = {
    "AwaitReboot": 90,
    "DeliverAddons": 20,
    "DrainNodes": 15,
    "FetchRuntime": 15,
    "FetchVersions": 30,
    "FinishHop": 20,
    "InitCluster": 25,
    "JoinNode": 15,
}
_RESTART, _PER_STATIC_POD, _OTHER = 8, 8, 2


def _seconds(step: Step) -> float:
    action = step.action
    if isinstance(action, ChangeNode) and action.disrupts:
        return _RESTART + _PER_STATIC_POD * len(set(action.restarts).intersection(layout.STATIC_PODS))
    if isinstance(action, MarkNode) and action.evicts:
        return _SECONDS["DrainNodes"]
    return _SECONDS.get(type(action).__name__, _RESTART if step.disruptive else _OTHER)


def shares(plan: Plan) -> list[float]:
    """Return the seconds that each step adds to the run, in the order of their numbers."""
    found: list[float] = []
    for stage in plan.stages:
        part = math.ceil(len(stage.lanes) / stage.width) / len(stage.lanes)
        found += [part * _seconds(step) for lane in stage.lanes for step in lane.steps]
    return found


def in_words(seconds: float) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return f"about {hours} h {minutes} min" if hours else f"about {minutes} min"
