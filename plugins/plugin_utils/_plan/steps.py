"""A plan: waves of steps, or the reasons to refuse."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

# Stands in a step's arguments for a value that is filled in only when the step runs.
LATE = "<filled in at run time>"


@dataclass(frozen=True)
class Step:
    host: str
    title: str
    # A module, or an errand of the controller's. None for a step that only runs `hooks`.
    module: str | None
    args: dict[str, Any] = field(default_factory=dict)
    reason: str = ""
    diff: tuple[str, ...] = ()
    hooks: tuple[str, ...] = ()
    # The node that the step is about, if that is not the host it runs on.
    subject: str = ""
    disruptive: bool = False
    provisional: bool = False
    # If the host does not answer, warn and go on.
    optional: bool = False
    # A debt that starting this step incurs, and one that finishing it pays. `Plan.cleanup` pays after a failure.
    opens: str = ""
    closes: str = ""
    # Whether a node's drain must, or must not, have been put off for the step to run.
    if_deferred: tuple[str, bool] | None = None
    # Two steps of one host may name the same job: the first ends at the progress line `until`, the second at its end.
    job: str = ""
    until: str = ""


@dataclass
class Plan:
    # The steps of one wave run side by side, except those on the same host.
    waves: list[list[Step]] = field(default_factory=list)
    cleanup: dict[str, list[Step]] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # What this operation, or this --limit, leaves undone.
    pending: list[str] = field(default_factory=list)
    # The user has confirmed the loss, so the lock needs no majority of the control-plane hosts.
    survivors_suffice: bool = False

    def add(self, *steps: Step | None) -> None:
        wave = [step for step in steps if step]
        if wave:
            self.waves.append(wave)

    def refuse(self, message: str) -> None:
        self.refusals.append(message)

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    @property
    def steps(self) -> list[Step]:
        return [step for wave in self.waves for step in wave]

    @property
    def digest(self) -> str:
        """Covers what the steps do, and not paths on the controller, which differ between checkouts."""
        digest = hashlib.sha256()
        for step in self.steps:
            args = {name: value for name, value in step.args.items() if name != "local_path"}
            digest.update(json.dumps([step.host, step.title, step.module, args, step.diff], sort_keys=True).encode())
        return digest.hexdigest()[:16]


def listing(names: Iterable[str], limit: int = 6) -> str:
    names = list(names)
    shown = names if len(names) <= limit else [*names[: limit - 1], f"{len(names) - limit + 1} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def batches(items: Sequence[Any], size: int) -> list[list[Any]]:
    """One alone goes first, to prove the change."""
    rest = [list(items[start : start + size]) for start in range(1, len(items), size)]
    return [[items[0]], *rest] if items else []
