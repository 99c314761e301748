"""An operation is one thing that a user asks for. Each is the `OPERATION` of its own file in `_operations`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ...module_utils._base.errors import BallastError
from .draft import Draft

if TYPE_CHECKING:
    from .._engine.task import Task
    from .._model.world import World

_PACKAGE = f"{__name__.rsplit('.', 2)[0]}._operations"


Draft_contra = TypeVar("Draft_contra", bound=Draft, contravariant=True)


@dataclass(frozen=True)
class Phase(Generic[Draft_contra]):
    """One part of an operation. It adds its stages to the draft, or refuses, and does no I/O."""

    title: str
    plan: Callable[[Draft_contra], None]
    # Asked when the phases before it have been planned.
    when: Callable[[Draft_contra], object] = lambda _draft: True
    # If it has work, no other phase follows.
    is_last: bool = False


class InFleet(Enum):
    """How a run takes several clusters. Plans and reports go side by side wherever it takes them at all."""

    IN_TURN = auto()
    # Only for a plan of one round, without hooks.
    SIDE_BY_SIDE = auto()
    NEVER = auto()


@dataclass(frozen=True)
class Operation:
    phases: Sequence[Phase[Any]] = ()
    # A subclass holds what its phases share.
    draft: type[Draft] = Draft
    # In place of a plan, for an operation that changes no host. Returns the task's result.
    report: Callable[[Task, World], dict[str, Any]] | None = None
    # The parts of making the cluster match the inventory that it does. Then it needs kubeadm_version, and
    # what it leaves is listed as pending.
    parts: frozenset[str] = frozenset()
    # Also ask the hosts which certificates they serve, how far etcd's log got, and whether they need a reboot.
    thorough: bool = False
    # Also have etcd's members compare their data.
    compares_etcd: bool = False
    # Also look at what would hinder a drain.
    drains: bool = False
    # Also run the proofs that store nothing.
    proves: bool = False
    # It describes the cluster as it is, and not what the variables would make of it.
    ignores_variables: bool = False
    reads_backup: bool = False
    reads_history: bool = False
    # Also fetch each host's logs and what else may explain a fault, and go on whatever state the cluster is in.
    collects_evidence: bool = False
    # Its runs go into the cluster's history.
    is_recorded: bool = True
    # To kubeadm_metrics_dest, when the run ends.
    writes_metrics: bool = False
    in_fleet: InFleet = InFleet.IN_TURN

    def plan(self, draft: Draft) -> None:
        for phase in self.phases:
            if not draft.has_ended and phase.when(draft):
                phase.plan(draft)
                if phase.is_last:
                    draft.end()


def named(name: str) -> Operation:
    if not name.isidentifier() or not find_spec(f"{_PACKAGE}.{name}"):
        raise BallastError(f"converge_operation is {name!r}, which names no playbook or role of this collection.")
    operation: Operation = import_module(f"{_PACKAGE}.{name}").OPERATION
    return operation
