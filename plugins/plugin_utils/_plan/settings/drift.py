"""Telling a needed change from someone's edit, for one component on one node."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....module_utils._base.trees import Path, Tree, dig, flatten, nest
from ....module_utils._config.comparison import changed_fields, fields_of
from ....module_utils._config.components import deciding_field
from ....module_utils._config.merge import merge_patch
from ..._model.facts import Component
from ..diffs import field_line


@dataclass(frozen=True)
class Verdict:
    # Fields that must change, each with its live value and its goal.
    needed: dict[Path, tuple[Any, Any]]
    # The needed ones that someone had edited.
    overruled: frozenset[Path]
    # Someone's edits that a fresh render would erase, each with its live value and its goal.
    edits: dict[Path, tuple[Any, Any]]
    # The edits that earlier runs kept, less those that the inventory has since taken over.
    kept: Tree
    missing: bool
    record_is_stale: bool

    def keeping_edits(self) -> Tree:
        return nest([*flatten(self.kept).items(), *((path, live) for path, (live, _goal) in self.edits.items())])

    def lines(self, component: str) -> list[str]:
        remark = "edited on the node; the inventory wins"
        lines = [
            field_line(component, path, *pair, remark if path in self.overruled else "")
            for path, pair in self.needed.items()
        ]
        return [f"+ {component}: its file is missing or unreadable"] if self.missing else lines


def judge(name: str, component: Component, *, owned: Sequence[Path], flag_edits: Tree, kept: Tree) -> Verdict:
    rendered = fields_of(name, component.goal)

    def fields(tree: Tree) -> dict[Path, Any]:
        """On most nodes, all the versions of a file are one object."""
        return rendered if tree is component.goal else fields_of(name, tree)

    patched = changed_fields(fields(component.unpatched), rendered)
    claims = {*owned, *patched, *flatten(flag_edits)}

    def is_owned(path: Path) -> bool:
        return any(path[:length] in claims for length in range(1, len(path) + 1))

    kept = nest((path, value) for path, value in flatten(kept).items() if not is_owned(path))
    goal_tree = merge_patch(merge_patch(component.goal, flag_edits), kept) if flag_edits or kept else component.goal
    goal, base = fields(goal_tree), fields(component.base)
    asked = changed_fields(base, goal)
    stale = bool(asked) or not component.recorded
    if component.live is None:
        return Verdict({}, frozenset(), {}, kept, missing=True, record_is_stale=stale)
    live = fields(component.live)
    # Shown and kept in the file's own spelling, not in the form that is compared.
    differing = {path: (dig(component.live, *path), dig(goal_tree, *path)) for path in changed_fields(live, goal)}
    needed = {path: pair for path, pair in differing.items() if path in asked or is_owned(path)}
    edited = [deciding_field(path, component.live, goal_tree) for path in differing if path not in needed]
    edits = {path: (dig(component.live, *path), dig(goal_tree, *path)) for path in edited}
    overruled = frozenset(needed.keys() & changed_fields(base, live).keys())
    return Verdict(needed, overruled, edits, kept, missing=False, record_is_stale=stale)
