"""How an approval outlasts a pause.

The plan that goes on is not the tail of the one that paused: it tries a node alone again, for one. So a run that pauses
plans once more, and records that digest as covered, provided that the plan holds nothing new.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from ....module_utils._actions.keys import RefillTokenSecrets, RestartAddons
from ....module_utils._actions.settings import WriteSettings
from ..._model.world import World
from ..draft import Draft
from ..plan import Plan, Step

# Every plan has these until the old key is dropped. A second time, they find their work done.
_REPEATED = (RefillTokenSecrets, RestartAddons)


class Scope(NamedTuple):
    """What a plan may do."""

    # By step, in the plan's order: its title, and its node if it is part of a turn.
    acts: list[tuple[str, str]]
    lines: frozenset[str]
    inventory: object


def _acts(plan: Plan) -> list[tuple[str, str]]:
    lanes = (lane for stage in plan.stages for lane in stage.lanes)
    return [(step.title, lane.node if lane.is_turn else "") for lane in lanes for step in lane.steps]


def _lines(step: Step) -> list[str]:
    return list(map(str, step.diff if step.stable_diff is None else step.stable_diff))


def inventory_of(world: World) -> object:
    return world.intent, [host.intent for host in world.hosts], world.hook_files


def scope_of(world: World, plan: Plan) -> Scope:
    return Scope(_acts(plan), frozenset(line for step in plan.steps for line in _lines(step)), inventory_of(world))


def beyond(scope: Scope, done: Collection[int], rest: Plan) -> list[str]:
    """Describe what `rest` would do that was not still to come. `done` has the indexes of the steps that have run."""
    pending = {act for index, act in enumerate(scope.acts) if index not in done}
    first = Plan(rest.rounds[:1])  # later rounds are provisional in any approval
    return [
        f"{step.host}: {step.title}"
        for step, act in zip(first.steps, _acts(first), strict=True)
        if (step.disruptive and act not in (scope.acts if isinstance(step.action, _REPEATED) else pending))
        or not (step.provisional or all(line in scope.lines or line.startswith("=") for line in _lines(step)))
    ]


def paused_as(world: World, digest: str) -> str:
    """Return the approved digest of the paused plan of which this is the rest, or nothing."""
    paused = world.view.stored.state.paused if world.view else {}
    return paused.get("approved", "") if paused.get("rest") == digest else ""


def record_step(world: World, rest: str) -> Step:
    state = {"paused": {"approved": world.intent.expect_plan, "rest": rest}}
    return Step(Draft(world).gateway(), WriteSettings(state=state), title="record what the approval still covers")


def forget_step(world: World) -> Step:
    return Step(Draft(world).gateway(), WriteSettings(state={"paused": None}), title="record that the pause is over")
