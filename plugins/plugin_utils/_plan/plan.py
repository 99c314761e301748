"""A plan: rounds of stages of lanes of steps, or the reasons to refuse."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from ...module_utils._actions.action import Action, plain

# A path on the controller differs between checkouts, and the digests of layers with the spelling of the inventory.
# `peers` and `seen` are addresses that a step checks against, and change whenever a host gains one.
_WITHOUT_EFFECT = ("local_path", "timeout", "layers", "peers", "seen")


class Hook(NamedTuple):
    """The user's task files for one moment."""

    files: tuple[str, ...]
    node: str
    # The components that are about to restart, or just have.
    restarts: tuple[str, ...] = ()
    # Each file's name and a digest of what it does, once the plan is made.
    contents: tuple[str, ...] = ()


class Consent(NamedTuple):
    """An entry that kubeadm_confirm must hold, what is lost by it, and how to avoid that."""

    entry: str
    harm: str
    otherwise: str


class Leftover(NamedTuple):
    """What a step puts in place for a while, such as a token, and the steps that remove it after a failure."""

    name: str
    undo: tuple[Step, ...]
    # No one step clears it, but a plan that ends has removed it piece by piece.
    goes_with_the_plan: bool = False


@dataclass(frozen=True)
class Step:
    """An action on a host, with what the plan says about it. A hook runs first, and needs no action."""

    host: str
    action: Action | None
    _keywords: KW_ONLY
    title: str = ""
    reason: str = ""
    diff: tuple[str, ...] = ()
    # What the digest covers in place of `diff`, where that may differ each time.
    stable_diff: tuple[str, ...] | None = None
    hook: Hook | None = None
    # Its files are rendered by a kubeadm that the host does not have yet.
    provisional: bool = False
    # If the host does not answer, warn and go on.
    optional: bool = False
    leaves: Leftover | None = None
    # The name of a leftover that is gone, or is meant to stay, once this step has succeeded.
    clears: str = ""
    # Two steps of one host may name the same job: the first ends at the progress line `until`, the second at its end.
    job: str = ""
    until: str = ""

    def __post_init__(self) -> None:
        if self.action and not self.title:
            object.__setattr__(self, "title", self.action.title)

    @property
    def disruptive(self) -> bool:
        return bool(self.action and self.action.disrupts)


class Lane(NamedTuple):
    """One node's steps, in order. Each runs on the host that it needs."""

    # The inventory's name for the node, or the Node's own if it has none.
    node: str
    steps: tuple[Step, ...]
    # It begins a node's turn in a rollout.
    is_turn: bool = False
    # The cluster can stay as it is before this lane.
    may_pause: bool = False


class Stage(NamedTuple):
    """Lanes that run side by side, `width` at a time and in any order."""

    lanes: tuple[Lane, ...]
    width: int

    def batches(self) -> list[Stage]:
        return [
            Stage(self.lanes[start : start + self.width], self.width) for start in range(0, len(self.lanes), self.width)
        ]


@dataclass
class Plan:
    # After each round but the last, the run observes and plans again. So only the first round runs as it stands here.
    rounds: list[list[Stage]] = field(default_factory=lambda: [[]])
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    consents: list[Consent] = field(default_factory=list)
    # What this operation, or this --limit, leaves undone.
    pending: list[str] = field(default_factory=list)
    # The overrides and sources that its steps work with.
    terms: list[str] = field(default_factory=list)
    # For the digest: what a reference stands for, where its own name would change with a mere comment.
    meanings: dict[str, str] = field(default_factory=dict)
    # The user has confirmed the loss, so the lock needs no majority of the control-plane hosts.
    survivors_suffice: bool = False
    # Rounds that follow, though nothing of them can be planned yet.
    unknown_rounds: int = 0

    def add(self, *steps: Step | None) -> None:
        """Add a stage in which all hosts work at once."""
        by_host: dict[str, list[Step]] = {}
        for step in filter(None, steps):
            by_host.setdefault(step.host, []).append(step)
        self.add_lanes([Lane(host, tuple(own)) for host, own in by_host.items()], len(by_host))

    def add_lanes(self, lanes: Sequence[Lane], width: int) -> None:
        lanes = [lane for lane in lanes if lane.steps]
        if lanes:
            self.rounds[-1].append(Stage(tuple(lanes), min(width, len(lanes))))

    def again(self) -> None:
        """End a round, because what follows depends on what it did."""
        if self.rounds[-1]:
            self.rounds.append([])

    def revise(self, change: Callable[[Step], Step]) -> None:
        """Change every step, those that clean up after a failure too."""

        def revised(step: Step) -> Step:
            leftover = step.leaves and step.leaves._replace(undo=tuple(map(change, step.leaves.undo)))
            return change(replace(step, leaves=leftover) if leftover else step)

        self.rounds = [
            [
                stage._replace(
                    lanes=tuple(lane._replace(steps=tuple(map(revised, lane.steps))) for lane in stage.lanes)
                )
                for stage in stages
            ]
            for stages in self.rounds
        ]

    def refuse(self, message: str) -> None:
        self.refusals.append(message)

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    @property
    def stages(self) -> list[Stage]:
        return [stage for stages in self.rounds for stage in stages]

    @property
    def steps(self) -> list[Step]:
        """List the steps in the order of their numbers."""
        return [step for stage in self.stages for lane in stage.lanes for step in lane.steps]

    @property
    def waves(self) -> list[list[Step]]:
        """Group the steps that would run at the same moment, if all took equally long."""
        return [
            list(filter(None, steps))
            for stage in self.stages
            for batch in stage.batches()
            for steps in zip_longest(*(lane.steps for lane in batch.lanes))
        ]

    @property
    def digest(self) -> str:
        """Hash what the steps do, their hooks, and how many go at a time."""
        digest = hashlib.sha256()
        for stage in self.stages:
            digest.update(str(stage.width).encode())
            for step in (step for lane in stage.lanes for step in lane.steps):
                fields = _effect(plain(step.action, lambda reference: self.meanings.get(reference, reference)) or {})
                hook = step.hook and (step.hook.contents, step.hook.restarts)
                diff = step.diff if step.stable_diff is None else step.stable_diff
                digest.update(json.dumps([step.host, step.title, fields, diff, hook], sort_keys=True).encode())
        return digest.hexdigest()[:16]


def _effect(fields: dict[str, Any]) -> dict[str, Any]:
    """Drop an action's fields that decide nothing about what becomes of the cluster."""
    if "pulls" in fields:  # one that is not stated is of whichever image runs at the moment
        fields = {**fields, "pulls": [each for each in fields["pulls"] if each["is_stated"]]}
    return {
        name: _effect(value) if name in ("record", "state") else value
        for name, value in fields.items()
        if name not in _WITHOUT_EFFECT and (name != "checks" or value)
    }
