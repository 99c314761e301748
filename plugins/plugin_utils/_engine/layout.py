"""Turn a plan's stages into Ansible tasks, with no I/O.

A stage is one task for the play: each host carries its own lane as a loop, and `throttle` is the width. So tasks do not
grow with the number of nodes, and a slow node holds back no other. Only hooks, which are the user's own tasks, need a
stage cut into batches.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from ...module_utils._base.text import listing
from .._plan.plan import Lane, Stage, Step
from .._plan.report import shared_title

Item = dict[str, Any]


class Entry(NamedTuple):
    """A step, and its place in the run."""

    step: Step
    # Such as `3/27`.
    position: str
    # The step before it in its lane.
    follows: str | None
    # For the first of a lane: which of `Layout.barriers` must be done.
    barrier: str | None
    # The node whose turn it begins, and whether the run may pause instead.
    turn: str = ""
    may_pause: bool = False


@dataclass
class Layout:
    """Builds the tasks. `playing` holds the play's hosts in the order in which a throttled task takes them."""

    playing: Sequence[str]
    total: int
    # Steps are known by this prefix and their number.
    prefix: str = ""
    last_number: int = 0
    # For the role: each task's `kind`, `title` and `width`, and under its `wave` what each host does in it.
    tasks: list[Item] = field(default_factory=list)
    work: dict[str, dict[str, list[Item]]] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    barriers: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._rank = {host: rank for rank, host in enumerate(self.playing)}
        self._lane_ends: list[str] = []
        self._titles: dict[str, None] = {}
        self._last_rank = 0

    def add(self, stages: Sequence[Stage]) -> Layout:
        for stage in stages:
            has_hooks = any(step.hook for lane in stage.lanes for step in lane.steps)
            for batch in stage.batches() if has_hooks else [stage]:
                self._add_batch(batch)
        return self

    def _add_batch(self, batch: Stage) -> None:
        barrier = f"{self.prefix}{self.last_number + 1}"
        self.barriers[barrier], self._lane_ends = self._lane_ends, []
        parts = [self._parts(lane, barrier) for lane in batch.lanes]
        carriers = [self._carrier(lane, index) for index, lane in enumerate(batch.lanes)]
        for index, side_by_side in enumerate(zip_longest(*parts, fillvalue=[])):
            work: dict[str, list[Item]] = {}
            for carrier, items in zip(carriers, side_by_side, strict=True):
                if items:
                    work.setdefault(carrier, []).extend(items)
            self._add_task("hooks" if index % 2 else "steps", work, batch.width)

    def _carrier(self, lane: Lane, index: int) -> str:
        """Choose the host that runs a node's steps. A node outside the play is reached by delegation."""
        return lane.node if lane.node in self._rank else self.playing[index % len(self.playing)]

    def _parts(self, lane: Lane, barrier: str) -> list[list[Item]]:
        """Split a node's work into steps and hooks, in turn. A hook's step has an item on either side of it."""
        parts: list[list[Item]] = [[]]
        follows = None
        for step in lane.steps:
            self.last_number += 1
            key = f"{self.prefix}{self.last_number}"
            entry = Entry(step, f"{self.last_number}/{self.total}", follows, None if follows else barrier)
            begins_turn = lane.is_turn and not follows
            self.entries[key] = entry._replace(turn=lane.node, may_pause=lane.may_pause) if begins_turn else entry
            item = {"step": key, "host": step.host, "title": shared_title(step, lane.node)}
            if step.hook:
                parts[-1].append(item)
                about = {"node": step.hook.node, "restarts": list(step.hook.restarts), "title": item["title"]}
                parts += [[{**about, "file": path, "of_step": key} for path in step.hook.files], []]
            parts[-1].append(item)
            follows = key
        self._lane_ends.append(str(follows))
        return parts

    def _add_task(self, kind: str, work: dict[str, list[Item]], width: int) -> None:
        """Add a task. Nodes that go one at a time share one for as long as their order is that of the play."""
        ranks = [self._rank[host] for host in work]
        last = self.tasks[-1] if self.tasks else {}
        if not (kind == last.get("kind") == "steps" and width == last["width"] == 1 and min(ranks) >= self._last_rank):
            self.tasks.append({"kind": kind, "wave": f"{self.prefix}{len(self.tasks) + 1}", "width": width})
            self._titles = {}
        task, self._last_rank = self.tasks[-1], max(ranks)
        for host, items in work.items():
            self.work.setdefault(task["wave"], {}).setdefault(host, []).extend(items)
            self._titles.update(dict.fromkeys(item["title"] for item in items))
        title = listing(self._titles, 3)
        task["title"] = title[0].upper() + title[1:]


def tasks_by_host(
    first: str, playing: Sequence[str], tasks: list[Item], work: Mapping[str, Iterable[str]]
) -> dict[str, list[Item]]:
    """Give each host only the tasks in which it has work, since Ansible prints a line for each that it skips.

    The `first` host in the role gets them all: Ansible hears it first, and orders included files as it hears of them.
    """
    own = defaultdict(list)
    for task in tasks:
        for host in {first, *work[task["wave"]]} if "wave" in task else playing:
            own[host].append(task)
    return dict(own)
