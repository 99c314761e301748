"""Changing configuration in place: control-plane nodes one by one, then workers in batches."""

from __future__ import annotations

from dataclasses import replace

from ....module_utils._base import layout
from ....module_utils._change import gate_rules
from ..._model.world import Host
from .. import diffs, unreadable
from ..draft import Draft
from ..membership.roster import Standing
from ..rollout import gates
from ..steps import Step, batches, listing
from . import node_changes, quota, shared_settings
from .delta import Delta
from .goals import Goal

_PROVED_BY = {"cluster": set(layout.STATIC_PODS), "kubelet": {layout.KUBELET}}


def check(draft: Draft, goal: Goal, deltas: dict[str, Delta]) -> None:
    shared_settings.check(draft, goal)
    node_changes.check_keys(draft, deltas)
    leaving = {host.name for host in draft.hosts(Standing.LEAVING, anywhere=True)}
    if draft.api_servers.keys() <= leaving and not all(_can_prove(draft, goal, kind) for kind in _PROVED_BY):
        draft.plan.refuse(
            "The shared configuration changes while every control-plane node is removed, so no node could try the "
            "change first. Replace the nodes in one run, and change the configuration in another."
        )
    for host in draft.hosts(Standing.MEMBER):
        delta = deltas.get(host.alias)
        if delta is None:
            continue
        node_changes.check_identity(draft, host, delta)
        if layout.ETCD in delta.replace and goal.version == draft.stored.version:
            etcd = host.facts.components[layout.ETCD]
            node_changes.check_etcd_step(draft, host, *map(node_changes.etcd_version, (etcd.live, etcd.goal)))
        for name, verdict in delta.verdicts.items():
            if verdict.edits and name not in delta.replace and goal.version == draft.stored.version:
                fields = listing(map(diffs.field_name, verdict.edits))
                draft.plan.warn(
                    f"{host.alias}: someone edited {name} ({fields}). That stays until a change would erase it."
                )
        for name in [] if gate_rules.AGENTS & delta.touched else sorted(delta.down - delta.touched):
            draft.plan.warn(
                f"{host.alias}: {name} is not healthy, though its files are as they should be. Look at its log."
            )


def node_steps(draft: Draft, goal: Goal, deltas: dict[str, Delta]) -> list[tuple[Host, Step]]:
    """Broken nodes first: their repair makes room for the others."""
    found = []
    for host in draft.hosts(Standing.MEMBER):
        if host.alias not in deltas:
            continue
        # A kubelet may lag behind the static pods, and each is rendered at its own version.
        versions = {name: component.version for name, component in host.facts.components.items()}
        for version in sorted(set(versions.values()), reverse=True):
            components = [name for name in versions if versions[name] == version]
            delta = deltas[host.alias]
            if version != max(versions.values()):
                delta = Delta(delta.verdicts, replace=delta.replace, down=delta.down, reasons=delta.reasons)
            step = node_changes.reconfiguration_step(draft, host, delta, replace(goal, version=version), components)
            found += [(host, step)] if step else []
    return sorted(found, key=lambda pair: gates.turn_of(draft, pair[0]))


def _touched(step: Step) -> set[str]:
    touched = {*step.args["replace"], *step.args["restart"]}
    return touched | {layout.API_SERVER} if layout.ETCD in touched else touched


def plan_rollout(draft: Draft, goal: Goal, deltas: dict[str, Delta], *, written: bool = False) -> None:
    """`written` says that earlier steps see to kubeadm-config and the kubelet's ConfigMap."""
    steps = node_steps(draft, goal, deltas)
    disruptive = [(host, step) for host, step in steps if step.disruptive]
    workers = [pair for pair in disruptive if not pair[0].control_plane]
    groups = [[pair] for pair in disruptive if pair[0].control_plane]
    groups += batches(workers, draft.intent.batch_size(sum(not node.control_plane for node in draft.nodes.values())))
    unwritten = [] if written else [kind for kind in _PROVED_BY if _can_prove(draft, goal, kind)]
    draft.plan.add(*(step for _host, step in steps if not step.disruptive))
    if quota.is_exceeded(draft):  # nothing can be written until every member has room
        for group in [group for group in groups if _is_part_of_cure(*group[0])]:
            _roll(draft, group)
            groups.remove(group)
        draft.plan.add(quota.clearing_step(draft))
    for group in groups:
        _roll(draft, group)
        proved = [
            kind for kind in unwritten if any(_PROVED_BY[kind] & set(step.args["replace"]) for _host, step in group)
        ]
        draft.plan.add(*(shared_settings.write_step(draft, goal, kind) for kind in proved))
        unwritten = [kind for kind in unwritten if kind not in proved]
    draft.plan.add(
        *(
            shared_settings.write_step(draft, goal, kind)
            for kind in [*unwritten, "kube_proxy"]
            if kind != "kube_proxy" or _is_whole(draft)
        )
    )
    draft.shared = goal if written or _is_whole(draft) else draft.shared


def _is_part_of_cure(host: Host, step: Step) -> bool:
    return host.control_plane and (layout.ETCD in _touched(step) or step.args["repair"])


def _roll(draft: Draft, group: list[tuple[Host, Step]]) -> None:
    hosts = [host for host, _step in group]
    for host, step in group:
        if host.control_plane:
            gates.pass_gate(draft, host, _touched(step))
    draft.add_hooks("before_change", hosts)
    draft.plan.add(*(step for _host, step in group))
    draft.add_hooks("after_change", hosts)


def _is_whole(draft: Draft) -> bool:
    return any(host.control_plane for host in draft.hosts(Standing.MEMBER, Standing.LEAVING))


def _can_prove(draft: Draft, goal: Goal, kind: str) -> bool:
    """A shared change is written only by a run that has a node to try it on."""
    hosts = draft.hosts(Standing.MEMBER)
    return any(host.control_plane or kind == "kubelet" for host in hosts) or not shared_settings.changes(goal, kind)


def plan_repairs(draft: Draft, deltas: dict[str, Delta]) -> None:
    """No host that answers has an API server up. Nodes without etcd go together, as it may need several back."""
    steps = [pair for pair in node_steps(draft, draft.goal, deltas) if pair[0].control_plane and pair[1].disruptive]
    if not steps:
        draft.plan.refuse(unreadable.why_down(draft.world))
        return
    check(draft, draft.goal, deltas)
    gates.learn_members_from_hosts(draft)
    together = [(host, step) for host, step in steps if _waits_for_a_quorum(draft, host, step)]
    draft.plan.add(*(step for _host, step in together))
    for host, step in together:
        gates.count_as_restarted(draft, host, _touched(step))
    for host, step in (pair for pair in steps if pair not in together):
        if not (draft.plan.waves and gates.is_put_off(draft, host, _touched(step))):
            gates.pass_gate(draft, host, _touched(step))
            draft.plan.add(step)
    draft.plan.warn("The API is down, so only control-plane nodes are repaired. Run again afterwards.")


def _waits_for_a_quorum(draft: Draft, host: Host, step: Step) -> bool:
    """A member that runs, and only lacks its peers, is the last working one. It goes once they are back."""
    starts_etcd = layout.ETCD in _touched(step) or layout.ETCD not in host.facts.processes
    return host.facts.has_etcd and gates.is_out(draft, host) and starts_etcd
