"""The one rollout, which every operation that disturbs nodes goes through.

Broken nodes go first. Control-plane nodes go singly, each behind the gate. Then, pool by pool, one worker goes alone,
as proof, and the others zone by zone, as far as kubeadm_max_unavailable allows. A node's lane is: hooks, drain, its own
steps, uncordon, hooks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from ....module_utils._actions.cluster import UpdateNodes
from ....module_utils._base.text import listing
from ..._model.world import Host
from ..draft import Draft
from ..plan import Lane, Step
from . import cordons, gates, hooks
from .pools import Pools
from .steering import Steering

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
    # It only gets files, labels or taints that evict nothing, so nodes that are out do not hold it back.
    stays_up: bool = False
    # Its own steps evict some pods, and end the steering.
    evicts: bool = False

    @classmethod
    def of(
        cls, host: Host, step: Step, restarts: Sequence[str], *, drains: bool = False, has_hooks: bool = True
    ) -> Turn:
        return cls(host.name, host.facts.has_static_pods, lambda: [step], host, restarts, drains, has_hooks)


class Pauses(Enum):
    """Before which turns of a rollout a run may pause, because the cluster can stay like that for days."""

    ANYWHERE = auto()
    # Not between two control-plane nodes.
    AROUND_THE_CONTROL_PLANE = auto()
    BEFORE_THE_FIRST = auto()
    NOWHERE = auto()


def roll(
    draft: Draft,
    turns: Iterable[Turn],
    *,
    once_proved: Callable[[Turn], Iterable[Step | None]] | None = None,
    pauses: Pauses = Pauses.ANYWHERE,
) -> None:
    """Plan the nodes' updates in a safe order. `once_proved` gives the steps that follow a node which went alone."""
    ordered = sorted(turns, key=lambda turn: gates.turn_of(draft, turn.host) if turn.host and not turn.leaves else ())
    control_planes = [turn for turn in ordered if turn.control_plane]
    steering = Steering(draft, (turn.name for turn in ordered if turn.drains or turn.evicts))
    numbers = count()

    def next_lane(turn: Turn) -> Lane:
        is_later = next(numbers) > 0
        is_held = {
            Pauses.ANYWHERE: False,
            Pauses.AROUND_THE_CONTROL_PLANE: is_later and turn.control_plane,
            Pauses.BEFORE_THE_FIRST: is_later,
            Pauses.NOWHERE: True,
        }[pauses]
        return Lane(_alias(turn), (), is_turn=True, may_pause=not is_held and _can_rest(draft))

    def alone(turn: Turn) -> None:
        lane = next_lane(turn)
        for part in [*_steps(draft, turn, steering), []]:
            if isinstance(part, list):
                draft.plan.add_lanes([lane], 1)
                draft.plan.add(*part)
                lane = Lane(lane.node, ())
            else:
                lane = lane._replace(steps=(*lane.steps, part))
        draft.plan.add(*(once_proved(turn) if once_proved else ()))

    def in_lanes(group: list[Turn], width: int, pools: Pools) -> None:
        for turn in group[:1]:
            alone(turn)
        for zone in _grouped(group[1:], pools.zone_of if width > 1 else lambda _name: "").values():
            lanes = [
                next_lane(turn)._replace(steps=tuple(s for s in _steps(draft, turn, steering) if isinstance(s, Step)))
                for turn in zone
            ]
            draft.plan.add_lanes(lanes, width)

    for turn in control_planes:
        alone(turn)
    if workers := [turn for turn in ordered if not turn.control_plane]:
        _roll_workers(draft, workers, in_lanes)


def _grouped(turns: Iterable[Turn], key: Callable[[str], str]) -> dict[str, list[Turn]]:
    groups: dict[str, list[Turn]] = {}
    for turn in turns:
        groups.setdefault(key(turn.name), []).append(turn)
    return groups


def _roll_workers(draft: Draft, turns: list[Turn], in_lanes: Callable[[list[Turn], int, Pools], None]) -> None:
    pools, out = Pools(draft), _unavailable_workers(draft)
    pools.check_order()
    turns = sorted(turns, key=lambda turn: pools.rank(pools.of(turn.name)))
    for pool, group in _grouped((turn for turn in turns if turn.name in out), pools.of).items():
        in_lanes(group, pools.budget(pool), pools)
    working = [turn for turn in turns if turn.name not in out]
    going_out = [turn for turn in working if not turn.stays_up]
    _keep_zones_apart(draft, pools, going_out, taken={turn.name for turn in turns if turn.host})
    out = _unavailable_workers(draft)
    for pool, group in _grouped(working, pools.of).items():
        budget, still_out = pools.budget(pool), pools.counted_in(pool, out)
        if len(still_out) >= budget and not all(turn.leaves or turn.stays_up for turn in group):
            draft.plan.refuse(
                f"{listing(turn.name for turn in group)} cannot be disturbed: {listing(still_out)} is out already, "
                f"and kubeadm_max_unavailable allows {budget}{f' in pool {pool}' if pool else ''}. Repair or remove "
                "that first, or raise the limit."
            )
        in_lanes(group, max(budget - len(still_out), 1), pools)


def _keep_zones_apart(draft: Draft, pools: Pools, working: list[Turn], taken: set[str]) -> None:
    """Let no worker go while one of another zone is out. One that this rollout may bring back is waited for."""
    zones = {turn.name: pools.zone_of(turn.name) for turn in working if not turn.leaves and pools.zone_of(turn.name)}
    due = set(zones.values())
    in_the_way = sorted(name for name in _unavailable_workers(draft) if (own := pools.zone_of(name)) and due - {own})
    down = {host.name for host in draft.world.hosts if in_the_way and host.observed and draft.down_on(host)}
    if lasting := [
        name for name in in_the_way if name not in taken or name in down or draft.nodes[name].in_maintenance
    ]:
        theirs = set(map(pools.zone_of, lasting))
        draft.plan.refuse(
            f"{listing(name for name, zone in zones.items() if theirs - {zone})} cannot be disturbed: "
            f"{listing(lasting)} is out already, in zone {listing(sorted(theirs))}, and nodes of two zones are never "
            "out together. Repair or remove that first."
        )
    elif in_the_way:
        wait = UpdateNodes(await_ready=in_the_way, timeout=draft.intent.ready_timeout)
        title = f"wait for {listing(in_the_way)} to be Ready"
        draft.plan.add(Step(draft.gateway(), wait, title=title, reason="another zone is next"))
        for name in in_the_way:
            draft.count_as_back_from_maintenance(name)


def _can_rest(draft: Draft) -> bool:
    """Whether the steps so far leave no rescue or join half done, and etcd at no even size on its way to another."""
    found = draft.world.etcd or []
    is_rescue = draft.world.view is None or any(member.alarms for member in found)
    is_resizing = len(draft.etcd) % 2 == 0 and len(draft.etcd) != len(found)
    return not (is_rescue or is_resizing or draft.unmarked)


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


def _steps(draft: Draft, turn: Turn, steering: Steering) -> list[Step | list[Step]]:
    body, host = turn.body(), turn.host
    is_held = turn.ends_maintenance is not None
    # Before the gate, which counts this node as repaired, and so as a way to the API.
    drain = (
        cordons.drain_step(draft, turn.name, for_maintenance=is_held, returns=not turn.leaves) if turn.drains else None
    )
    steer = steering.before_drain(turn.name)
    before: list[Step | None] = []
    after: list[Step | None] = []
    if host and turn.restarts:
        (gates.pass_gate if turn.control_plane else gates.count_as_restarted)(draft, host, turn.restarts)
        before, after = hooks.around_change(host, turn.restarts) if turn.has_hooks else ([], [])
    if turn.leaves:
        # Without the host, its hooks are those of a member, and run there.
        stand_in = host or draft.host_named(draft.gateway())
        before, after = ([hooks.step(stand_in, name, node=turn.name)] for name in ("before_remove", "after_remove"))
    elif turn.drains:
        after = [*cordons.return_steps(draft, turn.name, list(filter(None, after)), after_maintenance=is_held)]
    return [part for part in (*before, steer, drain, *body, *after, turn.ends_maintenance) if part]
