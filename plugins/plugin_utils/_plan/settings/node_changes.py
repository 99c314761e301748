"""Turning a node's delta into a step, behind the gates that keep the API serving."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ....module_utils._actions.action import plain
from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, Tree, dig, flatten, nest
from ....module_utils._pki.keyrings import PLAIN
from ....module_utils._schema.parsing import known
from ..._model.world import Host, facts_of
from .. import consent, diffs
from ..draft import Draft
from ..hosts import runtime_change, runtime_versions
from ..membership.roster import Membership
from ..plan import Step
from ..rollout import gates
from ..rollout.roll import Turn
from . import key_safety, kubelet_rules, layers, quota
from .delta import Delta, delta_of, kept_edits, recipe, record_fields
from .goals import Goal

# Copied to a node only for when the API is down, and so never the reason for a step.
_RECORDED_IN_PASSING = ("owned", "id", "authorities", "layers")
_IDENTITY_FLAGS = {
    layout.API_SERVER: ("advertise-address", "secure-port", "service-cluster-ip-range", "etcd-prefix"),
    layout.ETCD: ("name", "data-dir", "initial-advertise-peer-urls"),
    layout.CONTROLLER_MANAGER: ("cluster-cidr", "service-cluster-ip-range"),
}


def member_deltas(draft: Draft, goal: Goal) -> dict[str, Delta]:
    """Compare each member of this run with the goal, by alias."""
    deltas, everyone = {}, list(facts_of(draft.world.hosts))
    can_drain = draft.world.view is not None and not quota.is_exceeded(draft)
    for host in draft.machines(Membership.MEMBER):
        try:
            if host.facts.render_error:
                raise BallastError(host.facts.render_error)
            # No pod leaves a node whose kubelet is down.
            is_stuck = host.name in draft.nodes and layout.KUBELET in host.facts.seen_down()
            held = host if can_drain and not is_stuck else runtime_versions.held_back(host)
            if held is not host:
                draft.plan.warn(
                    f"{host.alias} cannot be drained now, so it keeps its containerd. Run again afterwards."
                )
            deltas[host.alias] = delta_of(held, goal, draft.etcd_is_healthy(host))
            runtime_change.choose_pulls(deltas[host.alias].runtime, host, everyone)
        except BallastError as error:
            draft.plan.refuse(f"{host.alias} cannot take the configuration. {error}")
    return deltas


def check_drift(draft: Draft, host: Host, delta: Delta, replaced: Collection[str]) -> list[str]:
    """Check the edits that a replacement would keep or erase, and return their diff lines."""
    lines, mode = [], draft.intent.on_drift
    for name in sorted(replaced):
        edits = delta.verdicts[name].edits
        if edits and mode == "stop":
            found = "; ".join(diffs.field_line(name, path, goal, live) for path, (live, goal) in edits.items())
            draft.plan.refuse(
                f"{host.alias}: someone edited {layout.config_path(name)}, and the change would erase that: {found}. "
                "Put the edit in the inventory, or set kubeadm_on_drift to keep or overwrite."
            )
        for path, (live, goal) in edits.items():
            kept = f"= {name} {diffs.field_name(path)} (edited on the node; kept)"
            lines.append(
                kept if mode == "keep" else diffs.field_line(name, path, live, goal, "edited on the node; overwritten")
            )
    return lines


def check_identity(draft: Draft, host: Host, delta: Delta) -> None:
    for name, verdict in delta.verdicts.items():
        for flag in _IDENTITY_FLAGS.get(name, ()):
            if (FLAGS, flag) in verdict.needed and (FLAGS, flag) not in verdict.overruled:
                line = diffs.field_line(name, (FLAGS, flag), *verdict.needed[FLAGS, flag])
                draft.plan.refuse(
                    f"{host.alias}: {line} would change what the node or cluster is. Put the old value back."
                )
    if "hostname-override" in delta.kubelet_flags and delta.kubelet_flags["hostname-override"] != host.name:
        draft.plan.refuse(
            f"{host.alias}: --hostname-override would rename Node {host.name}. Remove it from "
            "kubeadm_kubelet_extra_args."
        )
    if delta.reissue and "ca" not in host.facts.ca_keys:
        draft.plan.refuse(
            f"{host.alias} has no CA key, so its certificate cannot get other names. Have your CA issue it first."
        )


def _no_longer_encrypted(before: key_safety.Keys, after: key_safety.Keys) -> list[str]:
    resources = sorted({*(before.encryption or {}), *after.encryption}) if after.encryption is not None else []
    return [each for each in resources if before.for_resource(each)[0] != PLAIN == after.for_resource(each)[0]]


def check_keys(draft: Draft, deltas: dict[str, Delta]) -> None:
    states, stranded, changing = [], [], False
    for host in draft.hosts(Membership.MEMBER, anywhere=True):
        if layout.API_SERVER in host.facts.components:
            delta = deltas.get(host.alias)
            # Without a change that erases them, edits stay whatever the mode.
            erases = delta and layout.API_SERVER in delta.replace and draft.intent.on_drift == "overwrite"
            kept = kept_edits(delta, [layout.API_SERVER], "overwrite" if erases else "keep") if delta else {}
            edits = nest([*flatten(kept).items(), *flatten(host.intent.flag_edits).items()]).get(layout.API_SERVER, {})
            before, after, changes = key_safety.keys_of(host.facts, host.intent, edits)
            states += [before, after] if delta else [before]
            changing |= bool(delta) and changes
            for resource in _no_longer_encrypted(before, after) if delta and changes else ():
                harm = f"This turns encryption at rest off: {resource} are written to etcd in plain text."
                consent.require(draft, "stop-encryption", resource, harm, otherwise="To keep it, leave a key first.")
            stranded += key_safety.stranded(before, after, known(host.facts.census) or {}) if delta and changes else []
    for conflict in (key_safety.conflicts(states) or stranded) if changing else []:
        draft.plan.refuse(conflict)


def rendering(draft: Draft, host: Host, goal: Goal, kept: Tree, components: Collection[str]) -> ChangeNode:
    """Make the change that renders these components anew."""
    record = {"kept": kept, **draft.world.identity_fields}
    return gates.guarded(draft, host, ChangeNode(recipe(host, goal, kept), replace=sorted(components), record=record))


def with_rest_of_delta(change: ChangeNode, host: Host, delta: Delta, goal: Goal) -> ChangeNode:
    """Add the parts of a delta that no rendering brings about."""
    if kubelet_rules.asks_for_a_certificate(host, delta.kubelet_flags):  # which is approved only afterwards
        change = replace(change, waived=[*change.waived, "logs"])
    return replace(
        change,
        restart=sorted(delta.restart),
        files=delta.files,
        kubelet_flags=delta.kubelet_flags,
        reissue_serving_certificate=delta.reissue,
        runtime=delta.runtime.programs,
        pulls=delta.runtime.pulls,
        record={**record_fields(host, goal), **change.record},
    )


class Planned(NamedTuple):
    host: Host
    change: ChangeNode
    step: Step

    def turn(self, *, drains: bool = False, has_hooks: bool = True) -> Turn:
        return Turn.of(self.host, self.step, self.change.restarts, drains=drains, has_hooks=has_hooks)


def reconfiguration(draft: Draft, host: Host, delta: Delta, goal: Goal, components: Collection[str]) -> Planned | None:
    """Plan a node's change, if it needs one. `components` are those that run the goal's version."""
    replaced = sorted(delta.replace.intersection(components))
    lines = [
        *(line for name in replaced for line in delta.verdicts[name].lines(name)),
        *check_drift(draft, host, delta, replaced),
        *delta.lines,
    ]
    kept = kept_edits(delta, replaced, draft.intent.on_drift)
    change = with_rest_of_delta(rendering(draft, host, goal, kept, replaced), host, delta, goal)
    stale = [name for name in components if name not in replaced and delta.verdicts[name].record_is_stale]
    if host.control_plane or host.etcd_only:
        repair = bool(change.restarts) and gates.takes_nothing_away(draft, host, change.restarts)
    else:
        repair = not delta.down.isdisjoint(change.restarts)
    change = replace(change, remember=sorted(stale), repair=repair)
    title = delta.title if layout.API_SERVER in components else ""
    if title:
        change = replace(change, recipe=replace(change.recipe, trial=str(delta.trial or "")))
    if change.disrupts or delta.files or host.facts.pending_restarts is not None:
        step = Step(host.alias, change, title=title, reason=listing(delta.reasons, 4), diff=tuple(lines))
        return Planned(host, change, step)
    outdated = layers.are_outdated(host.facts.record.layers, host.intent.layers) or any(
        (plain(getattr(host.facts.record, name)) or None) != (value or None)
        for name, value in change.record.items()
        if name not in _RECORDED_IN_PASSING
    )
    # An etcd host's record is all that says whether the inventory still owns any of etcd's settings.
    outdated |= host.etcd_only and bool(
        dig(host.facts.record.cluster, "etcd") and not dig(change.recipe.cluster, "etcd")
    )
    step = Step(host.alias, change, title="record what the inventory owns")
    return Planned(host, change, step) if outdated or stale else None
