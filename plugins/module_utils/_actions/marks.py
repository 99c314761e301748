"""Actions that change a member's labels and taints. Until a change is kept, its Node holds the way back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from .._api.client import Client
from .._base.errors import BallastError
from .._base.trees import Tree
from .._change.checking import Checking
from .._cluster import drain, nodes, placement
from .._config import node_marks
from .._config.node_marks import Marks
from .._host import access
from .._host.jobs import Progress
from .._proofs.applications import Workloads
from .._proofs.proof import Proving
from .._schema.checks import Checks
from .action import Action, Result


@dataclass(frozen=True)
class ForeseeMarks(Action):
    marks: Mapping[str, Tree]
    # Nodes that this run removes, and that no pod can count on.
    leaving: Sequence[str] = ()

    title = "prove that the new labels and taints leave every pod a place"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        found = {node["metadata"]["name"]: node for node in client.items(nodes.PATH)}
        old = {name: node_marks.undone(nodes.marks_of(found[name])) for name in self.marks if name in found}
        changes = {name: (marks, node_marks.converge(marks, **self.marks[name])) for name, marks in old.items()}
        placement.require_of_all(client, changes, self.leaving)
        return {"changed": False}


@dataclass(frozen=True)
class Evictions:
    """As in DrainNodes."""

    bypass_budgets: bool = False
    delete_unmanaged: bool = False
    delete_emptydir_of: Sequence[str] = ()
    # What a StatefulSet's name follows, in the entry of kubeadm_confirm that adds it to those.
    consent: str = ""


@dataclass(frozen=True)
class _Marking(Action):
    node: str
    evictions: Evictions
    # Of the drain.
    timeout: float

    uses_only_the_api = True
    needs_lock = True

    def _write(self, client: Client, change: Callable[[Marks], Marks], progress: Progress) -> bool:
        """Change the marks. Kubernetes would delete pods for a NoExecute taint past any budget, so they go first."""
        now = nodes.read_marks(client, self.node)
        taints, terms = node_marks.evicting(now, change(now)), self.evictions
        if not taints:
            return nodes.mark(client, self.node, change)
        draining = drain.Drain(
            client,
            self.timeout,
            terms.bypass_budgets,
            terms.delete_unmanaged,
            progress,
            for_run=True,
            delete_emptydir_of=terms.delete_emptydir_of,
            consent=terms.consent,
        )
        try:
            draining.make_way_for(self.node, taints)
            return nodes.mark(client, self.node, change)
        finally:
            drain.uncordon(client, self.node, for_run=True)


@dataclass(frozen=True)
class UndoMarks(_Marking):
    @property
    def title(self) -> str:
        return f"put back the labels and taints of {self.node}"

    def run(self, progress: Progress) -> Result:
        return {"changed": self._write(access.admin(), node_marks.undone, progress)}


@dataclass(frozen=True)
class MarkNode(_Marking):
    """Set one node's labels and taints, judge them, and undo them if they fail."""

    wanted: Tree
    # It has a new NoExecute taint.
    evicts: bool = False
    waived: Sequence[str] = ()
    checks: Checks | None = None
    # Later steps judge it too, and keep it.
    stays_on_trial: bool = False

    @property
    def title(self) -> str:
        return f"{'evict pods, and ' if self.evicts else ''}set labels and taints of {self.node}"

    @property
    def disrupts(self) -> bool:
        return self.evicts

    # The plan's terms name these two.
    @property
    def bypass_budgets(self) -> bool:
        return self.evicts and self.evictions.bypass_budgets

    @property
    def delete_unmanaged(self) -> bool:
        return self.evicts and self.evictions.delete_unmanaged

    def run(self, progress: Progress) -> Result:
        client, checking = access.admin(), Checking(self.checks, progress)
        found = nodes.read_marks(client, self.node)
        before, is_resumed = node_marks.undone(found), node_marks.is_on_trial(found)
        after = node_marks.converge(before, **self.wanted)

        def prove() -> None:
            if placement.NAME not in self.waived:
                placement.require_of(client, self.node, before, after)

        # What an interrupted attempt broke must not pass for broken already.
        owed = [each.key for each in self.checks.listed] if self.checks and is_resumed else []
        checking.record(owed, mends=is_resumed)
        # Who waives `placement` means pods to go.
        watched = [] if placement.NAME in self.waived else [Workloads(lambda: client, self.node)]
        proving = Proving(watched, self.waived, progress)
        proving.record()
        try:
            prove()
            changed = self._write(client, partial(node_marks.on_trial, wanted=self.wanted), progress)
            prove()  # a pod may have come meanwhile
            proving.require(watched)
            checking.require(prove)
        except Exception as error:  # whatever it is, the node must not keep what was not proved
            raise self._undone(client, error, checking, progress) from None
        if self.evicts:
            nodes.steer(client, self.node, away=False)
        if not self.stays_on_trial:
            nodes.mark(client, self.node, node_marks.kept)
        return {"changed": changed or is_resumed, "unproved": checking.warnings}

    def _undone(self, client: Client, error: Exception, checking: Checking, progress: Progress) -> BallastError:
        said = str(error) if isinstance(error, BallastError) else f"Unexpected {error!r}."
        try:
            if not self._write(client, node_marks.undone, progress):
                return BallastError(f"{said}\nThe labels and taints of {self.node} were not changed.")
        except BallastError as obstacle:
            return BallastError(
                f"{said}\nThe change is NOT undone, and the next run judges it again. {obstacle}", rolled_back=False
            )
        advice = checking.after_undo() or "Remove the cause, then run again."
        return BallastError(f"{said}\nThe change was undone. {advice}", rolled_back=True)


@dataclass(frozen=True)
class JudgeMarks(Action):
    """Run the checks on a node that may not change its own marks."""

    checks: Checks
    is_after: bool = False

    @property
    def title(self) -> str:
        return f"run the checks {'with the new' if self.is_after else 'before changing its'} labels and taints"

    def run(self, progress: Progress) -> Result:
        checking = Checking(self.checks, progress)
        if not self.is_after:
            checking.record()
            return {"changed": False, "unproved": checking.warnings}
        checking.resume(())
        try:
            checking.require(lambda: None)
        except BallastError as error:
            raise BallastError(
                f"{error}\nThe run now puts back its labels and taints. Remove the cause, then run again."
            ) from None
        return {"changed": False, "unproved": checking.warnings}


@dataclass(frozen=True)
class KeepMarks(Action):
    node: str

    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"keep the labels and taints of {self.node}"

    def run(self, progress: Progress) -> Result:
        return {"changed": nodes.mark(access.admin(), self.node, node_marks.kept)}
