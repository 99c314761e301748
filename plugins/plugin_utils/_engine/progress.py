"""Track how far a run has got, and write the summary at its end."""

from __future__ import annotations

import time
from collections import defaultdict
from enum import Enum
from typing import NamedTuple

from ...module_utils._base.text import listing
from .._plan.plan import Plan
from .._plan.report import shared_title
from .._plan.rollout import estimates
from .workspace import Workspace

_TELL_EVERY = 60


class Outcome(Enum):
    """What became of a step. The value heads its part of the summary."""

    CHANGED = "Changed"
    UNCHANGED = "Found done"
    SKIPPED = "Skipped, with a warning"
    UNDONE = "Undone"
    FAILED = "Failed"
    PENDING = "Pending"

    @property
    def lets_the_run_go_on(self) -> bool:
        return self in (Outcome.CHANGED, Outcome.UNCHANGED, Outcome.SKIPPED)


class Pace(NamedTuple):
    """The estimate for each step from this round on, when the round began, and when the run last said how far it is."""

    shares: list[float]
    began: float
    told: float


def outcome_of(run: Workspace, key: str) -> Outcome:
    return run.outcome[key].get() or Outcome.PENDING


def steps_before_this_round(run: Workspace) -> int:
    return run.round_ended.get() or 0


def expect(run: Workspace, plan: Plan) -> None:
    """Record the steps to come. The plan of a later round replaces those that were provisional."""
    earlier = (run.expected.get() or [])[: steps_before_this_round(run)]
    lanes = [lane for stage in plan.stages for lane in stage.lanes]
    run.expected.put(earlier + [(lane.node, shared_title(step, lane.node)) for lane in lanes for step in lane.steps])
    run.round_ends.put(len(earlier) + sum(len(lane.steps) for stage in plan.rounds[0] for lane in stage.lanes))
    run.left_out.put(plan.pending)
    run.pace.put(Pace(estimates.shares(plan), time.monotonic(), time.monotonic()))


def line_if_due(run: Workspace, number: int) -> str:
    """Say how far a long run is as this step begins, at most once a minute."""
    pace, now = run.pace.read(), time.monotonic()
    if now - pace.told < _TELL_EVERY:
        return ""
    run.pace.put(pace._replace(told=now))
    index = number - 1 - steps_before_this_round(run)
    behind, ahead = sum(pace.shares[:index]), sum(pace.shares[index:])
    # The estimate counts as a minute of evidence, so that one slow first step does not decide.
    left = ahead * (now - pace.began + _TELL_EVERY) / (behind + _TELL_EVERY)
    return (
        f"Progress: at step {number} of {len(run.expected.read())} after {(time.time() - run.started) / 60:.0f} min, "
        f"with {estimates.in_words(left)} to go."
    )


def outcomes(run: Workspace) -> list[tuple[str, str, Outcome]]:
    """Return each step's node and title, and what became of it."""
    expected = enumerate(run.expected.get() or [], 1)
    return [(node, title, outcome_of(run, str(number))) for number, (node, title) in expected]


def is_finished(run: Workspace, *, steps: int | None = None) -> bool:
    return bool(run.expected) and all(outcome.lets_the_run_go_on for *_step, outcome in outcomes(run)[:steps])


def is_paused(run: Workspace) -> bool:
    """Whether the run has paused, and every node that it had begun has ended well."""
    if not run.paused or run.failed:
        return False
    keys = map(str, range(steps_before_this_round(run) + 1, run.round_ends.read() + 1))
    unfinished = [key for key in keys if not outcome_of(run, key).lets_the_run_go_on]
    begun = (key for key in unfinished if run.began_at[key] or run.outcome[run.step[key].read().follows or ""])
    return not any(begun)


def summary(run: Workspace) -> str:
    steps = outcomes(run)
    nodes: dict[Outcome, dict[str, dict[str, None]]] = {outcome: defaultdict(dict) for outcome in Outcome}
    for node, title, outcome in steps:
        nodes[outcome][title][node] = None
    done = sum(outcome.lets_the_run_go_on for *_step, outcome in steps)
    lines = [f"Summary: {done} of {len(steps)} steps done in {time.time() - run.started:.0f} s."]
    for outcome in (outcome for outcome in Outcome if nodes[outcome] and outcome is not Outcome.UNCHANGED):
        by_nodes = defaultdict(list)
        for title, names in nodes[outcome].items():
            by_nodes[listing(names)].append(title)
        lines += [f"  {outcome.value} on {names}: {'; '.join(titles)}" for names, titles in by_nodes.items()]
    lines += [f"  Pending: {line}" for line in run.left_out.get() or []]
    last = f"Paused, since {run.paused.read()}. Run again to go on." if is_paused(run) else "Run again to resume."
    return "\n".join([*lines, *([last] if done < len(steps) else [])])
