"""One node's part in a phase. Every kind that is in that phase shares its restart."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from ....module_utils._actions.action import PUBLIC_KEYS
from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, Tree
from ....module_utils._config.merge import merge_patch
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..plan import Step
from ..rollout.roll import Turn
from ..settings import node_changes
from ..settings.delta import delta_of, kept_edits
from .rotation import ACCEPT, DROP, PHASES, USE, Ring, Rotation, ring_after


def restart(
    draft: Draft, host: Host, names: Sequence[str], patch: Tree | None = None, render: Collection[str] = ()
) -> ChangeNode:
    """Restart `names`. The components in `render` also get `patch`, laid over the shared configuration."""
    goal = replace(draft.goal, stored=replace(draft.stored, cluster=merge_patch(draft.stored.cluster, patch or {})))
    # The static pods come first, and their version may differ from the kubelet's in either direction.
    running = (
        host.facts.components[name].version
        for name in (*layout.STATIC_PODS, layout.KUBELET)
        if name in host.facts.components
    )
    goal = replace(goal, version=next(running, goal.version))
    delta = delta_of(host, goal, True)
    node_changes.check_drift(draft, host, delta, render)
    change = node_changes.rendering(draft, host, goal, kept_edits(delta, render, draft.intent.on_drift), render)
    return replace(change, restart=sorted(set(names)))


def _keys_before_and_after(rotation: Rotation, phase: str, host: Host) -> tuple[Ring, Ring]:
    """Return the host's key names before the phase, and after it."""
    before = after = rotation.rings[host.alias]
    for each in PHASES[: PHASES.index(phase) + 1]:
        before = after
        after = ring_after(each, before, rotation.wanted) if rotation.restarts(each, host) else before
    return before, after


def _flag_changes(rotation: Rotation, phase: str, host: Host) -> bool:
    if not host.facts.is_control_plane or phase == USE:
        return False
    has_it = rotation.has_flag(host)
    if phase == ACCEPT:
        return rotation.flag_in(ACCEPT) and not has_it
    return (has_it or rotation.flag_in(ACCEPT)) and not rotation.flag_in(DROP)


def _lines(kind: str, before: Ring, after: Ring, phase: str) -> list[str]:
    if phase == USE:
        return [f"~ {kind} in use: {before[0]} -> {after[0]}"] if before[0] != after[0] else []
    return [
        *(f"+ {kind} {name} is accepted" for name in after if name not in before),
        *(f"- {kind} {name} is no longer accepted" for name in before if name not in after),
    ]


def turn(draft: Draft, rotations: Sequence[Rotation], phase: str, host: Host) -> Turn | None:
    rings: dict[str, Ring] = {}
    restarts, render, renewals, lines, patch = [], [], [], [], Tree()
    for rotation in (each for each in rotations if host.alias in each.rings):
        (before, after), flag = _keys_before_and_after(rotation, phase, host), rotation.flag
        patch |= rotation.flag_patch(phase)  # no two kinds share a section
        renders = flag is not None and _flag_changes(rotation, phase, host)
        if before == after and not renders and not (phase == USE and rotation.lags(host)):
            continue
        rings[rotation.kind] = after
        restarts += rotation.restarts(phase, host)
        renewals += rotation.renewals(host) if phase == USE else []
        lines += _lines(rotation.kind, before, after, phase)
        if flag and renders:
            render.append(flag.pod)
            values = (None, rotation.flag_value) if phase == ACCEPT else (rotation.flag_value, None)
            lines.append(diffs.field_line(flag.pod, (FLAGS, flag.name), *values))
    if not rings:
        return None
    change = replace(
        restart(draft, host, restarts, patch, render),
        keys=rings,
        public_keys="" if host.facts.is_control_plane else PUBLIC_KEYS,
        renew_certificates=renewals,
    )
    lines += [f"~ certificate {name} is renewed" for name in renewals]
    step = Step(host.alias, change, reason=f"to {phase} keys: {listing(rings)}", diff=tuple(lines))
    return Turn.of(host, step, change.restarts)
