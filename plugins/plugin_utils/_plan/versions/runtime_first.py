"""Another containerd in the course of a Kubernetes upgrade. It is the first step after a node's first drain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ....module_utils._actions.action import plain
from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ..._model.world import Host
from ..draft import Draft
from ..hosts import host_files, registries, runtime_change
from ..plan import Step
from ..rollout import gates
from ..rollout.roll import Turn
from ..settings.delta import Delta


def _files(host: Host, *, of_registries_done: bool, others_done: bool) -> Tree:
    """Return the files that the inventory owns once only one of the two steps is done."""
    old, new = plain(host.facts.record.files), host_files.record_of(host.intent)
    theirs, others = (new if is_done else old for is_done in (of_registries_done, others_done))
    return {
        **{path: entry for path, entry in others.items() if not registries.is_their_file(path)},
        **{path: entry for path, entry in theirs.items() if registries.is_their_file(path)},
    }


class RuntimeFirst:
    def __init__(self, draft: Draft, deltas: Mapping[str, Delta]) -> None:
        self._draft = draft
        # An interrupted swap counts, even if it is only to be taken back.
        self._changes = {
            alias: delta.runtime
            for alias, delta in deltas.items()
            if delta.runtime.programs or layout.SHIMS in delta.restart
        }
        self._due = set(self._changes)
        # What is left for the upgrade's own steps.
        self.deltas = {alias: (alias in self._due and delta.rest) or delta for alias, delta in deltas.items()}

    def fetch_step(self, host: Host) -> Step | None:
        change = self._changes.get(host.alias)
        return runtime_change.fetch_step(host, change) if change else None

    def unrecorded(self, host: Host, change: ChangeNode) -> ChangeNode:
        """Keep a step that comes earlier from recording what is not done yet."""
        if host.alias not in self._due:
            return change
        later = runtime_change.record_fields(host)
        record = {name: value for name, value in change.record.items() if name not in later}
        return replace(change, record={**record, "files": _files(host, of_registries_done=False, others_done=True)})

    def take(self, host: Host, *, others_done: bool) -> Tree | None:
        """Count a host's runtime as changed. Returns what it then records, or None if no change is due."""
        if host.alias not in self._due:
            return None
        self._due.remove(host.alias)
        files = _files(host, of_registries_done=True, others_done=others_done)
        return {**runtime_change.record_fields(host), "files": files}

    def turn(self, host: Host, record: Tree | None, step: Step, change: ChangeNode, *, drains: bool) -> Turn:
        """Make the turn of `step`, with the runtime's own before it if there is a `record` for that."""
        if record is None:
            return Turn.of(host, step, change.restarts, drains=drains)
        own = self._changes[host.alias]
        first = ChangeNode(
            change.recipe,
            restart=sorted({*own.restart, *(host.facts.pending_restarts or [])}),
            files=own.entries,
            record=record,
            runtime=own.programs,
            pulls=own.pulls,
            renders=False,
        )
        first = gates.guarded(self._draft, host, first)
        steps = [Step(host.alias, first, reason=listing(own.reasons, 4), diff=tuple(own.lines)), step]
        restarts = [name for name in layout.RESTARTABLE if name in (*first.restarts, *change.restarts)]
        return replace(Turn.of(host, step, restarts, drains=drains), body=lambda: steps)
