"""The one rollout, which every operation that disturbs nodes goes through.

Broken nodes go first. Control-plane nodes go singly, each behind the gate. Then one worker goes alone, as proof, and
the others as far as kubeadm_max_unavailable allows. A node's lane is: hooks, drain, its own steps, uncordon, hooks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ....module_utils._base.text import listing
from ..._model.world import Host
from ..draft import Draft
from ..plan import Lane, Step
from . import cordons, gates, hooks

# A list inside stands for steps on many hosts at once, which only a control-plane node's turn may have.
Body = Sequence[Step | list[Step] | None]


@dataclass(frozen=True)
class Turn:
    """What a rollout does to one node."""

    name: str
    # Or a dedicated etcd host.
    control_plane: bool
    # Asked for when the turn has come, so that it sees the cluster as the turns before it leave it.
    body: Callable[[], Body]
    # None for a node that is removed without its host.
    host: Host | None = None
    restarts: Sequence[str] = ()
    drains: bool = False
    has_hooks: bool = True
    # It does not come back, so it keeps its cordon and has the hooks of a removal.
    leaves: bool = False
    # The step that ends a maintenance, after all else. Until then, the node stays cordoned even if the run fails.
    ends_maintenance: Step | None = None

    @classmethod
    def of(
        cls, host: Host, step: Step, restarts: Sequence[str], *, drains: bool = False, has_hooks: bool = True
    ) -> Turn:
        return cls(host.name, host.facts.has_static_pods, lambda: [step], host, restarts, drains, has_hooks)


def roll(
    draft: Draft, turns: Iterable[Turn], *, once_proved: Callable[[Turn], Iterable[Step | None]] | None = None
) -> None:
    """Plan the nodes' updates in a safe order. `once_proved` gives the steps that follow a node which went alone."""

    def alone(turn: Turn) -> None:
        lane: list[Step] = []
        for part in [*_steps(draft, turn), []]:
            if isinstance(part, list):
                draft.plan.add_lanes([Lane(_alias(turn), tuple(lane))], 1)
                draft.plan.add(*part)
                lane = []
            else:
                lane.append(part)
        draft.plan.add(*(once_proved(turn) if once_proved else ()))

    def in_lanes(group: list[Turn], width: int) -> None:
        for turn in group[:1]:
            alone(turn)
        lanes = [
            Lane(_alias(turn), tuple(step for step in _steps(draft, turn) if isinstance(step, Step)))
            for turn in group[1:]
        ]
        draft.plan.add_lanes(lanes, width)

    ordered = sorted(turns, key=lambda turn: gates.turn_of(draft, turn.host) if turn.host and not turn.leaves else ())
    for turn in (turn for turn in ordered if turn.control_plane):
        alone(turn)
    workers = [turn for turn in ordered if not turn.control_plane]
    if not workers:
        return
    budget, out = (
        draft.intent.batch_size(sum(not node.control_plane for node in draft.nodes.values())),
        _unavailable_workers(draft),
    )
    in_lanes([turn for turn in workers if turn.name in out], budget)
    working, still_out = [turn for turn in workers if turn.name not in out], sorted(_unavailable_workers(draft))
    if len(still_out) >= budget and not all(turn.leaves for turn in working):
        draft.plan.refuse(
            f"{listing(turn.name for turn in working)} cannot be disturbed: {listing(still_out)} is out already, and "
            f"kubeadm_max_unavailable allows {budget}. Repair or remove that first, or raise the limit."
        )
    in_lanes(working, max(budget - len(still_out), 1))


def all_at_once(draft: Draft, turns: Sequence[Turn]) -> None:
    """Restart broken control-plane nodes together, since etcd may need several back before any is healthy."""
    draft.plan.add(*(step for turn in turns for step in turn.body() if isinstance(step, Step)))
    for turn in turns:
        if turn.host:
            gates.count_as_restarted(draft, turn.host, turn.restarts)


def _alias(turn: Turn) -> str:
    return turn.host.alias if turn.host else turn.name


def _unavailable_workers(draft: Draft) -> set[str]:
    """Name the workers that are not Ready, in maintenance or partly down, and that no step so far brings back."""
    hosts = {host.name: host for host in draft.world.hosts if host.observed}

    def is_out(name: str, ready: bool) -> bool:
        if name not in hosts or not hosts[name].facts.seen_down():
            return not ready
        return bool(draft.down_on(hosts[name]))

    staying = (node for node in draft.nodes.values() if not node.control_plane and node.name not in draft.intent.remove)
    return {node.name for node in staying if node.in_maintenance or is_out(node.name, node.ready)}


def _steps(draft: Draft, turn: Turn) -> list[Step | list[Step]]:
    body, host = turn.body(), turn.host
    is_held = turn.ends_maintenance is not None
    # Before the gate, which counts this node as repaired, and so as a way to the API.
    drain = cordons.drain_step(draft, turn.name, for_maintenance=is_held) if turn.drains else None
    before: list[Step | None] = []
    after: list[Step | None] = []
    if host and turn.restarts:
        (gates.pass_gate if turn.control_plane else gates.count_as_restarted)(draft, host, turn.restarts)
        before, after = hooks.around_change(host, turn.restarts) if turn.has_hooks else ([], [])
    if turn.leaves:
        # Without the host, its hooks are those of a member, and run there.
        stand_in = host or draft.host_named(draft.gateway())
        before, after = ([hooks.step(stand_in, name, node=turn.name)] for name in ("before_remove", "after_remove"))
    uncordon = (
        cordons.uncordon_step(draft, turn.name, after_maintenance=is_held) if turn.drains and not turn.leaves else None
    )
    return [part for part in (*before, drain, *body, uncordon, *after, turn.ends_maintenance) if part]
