"""Changing configuration in place: control-plane nodes one by one, then workers in batches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._change import gate_rules
from ..._model.world import Host
from .. import diffs, unreadable
from ..certificates import serving
from ..draft import Draft
from ..hosts import runtime, runtime_change, runtime_rules, runtime_versions
from ..membership.roster import Membership
from ..plan import Step
from ..rollout import gates
from ..rollout.roll import Pauses, Turn, all_at_once, roll
from ..versions import etcd_minors, hops
from . import kubelet_rules, node_changes, overrides, quota, shared_settings, trials
from .delta import Delta, recipe
from .goals import Goal
from .node_changes import Planned

_PROVED_BY = {"cluster": set(layout.STATIC_PODS), "kubelet": {layout.KUBELET}}


def check(draft: Draft, goal: Goal, deltas: dict[str, Delta]) -> None:
    shared_settings.check(draft, goal)
    node_changes.check_keys(draft, deltas)
    overrides.check(draft, goal, draft.hosts(Membership.MEMBER))
    if draft.intent.waive_proofs and any(delta.touched for delta in deltas.values()):
        draft.plan.warn(f"Proof {listing(draft.intent.waive_proofs, len(layout.PROOFS))} is waived.")
    leaving = {host.name for host in draft.hosts(Membership.LEAVING, anywhere=True)}
    if draft.api_servers.keys() <= leaving and not all(_can_prove(draft, goal, kind) for kind in _PROVED_BY):
        draft.plan.refuse(
            "The shared configuration changes while every control-plane node is removed, so no node could try the "
            "change first. Replace the nodes in one run, and change the configuration in another."
        )
    for host in draft.machines(Membership.MEMBER):
        delta = deltas.get(host.alias)
        if delta is None:
            continue
        node_changes.check_identity(draft, host, delta)
        _check_runtime(draft, goal, host, delta)
        kubelet_rules.check_member(draft, goal, host, delta.kubelet_flags)
        if layout.ETCD in delta.replace and goal.version == draft.stored.version:
            _check_etcd(draft, host, goal)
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


def _check_runtime(draft: Draft, goal: Goal, host: Host, delta: Delta) -> None:
    change = delta.runtime
    runtime_rules.warn_if_unprepared(draft, host)
    if change.config is not None:
        runtime_rules.check(draft, host, change.config)
    if change.registries and host.facts.containerd and host.intent.prepare:
        runtime_rules.check_hosts_dir(draft, host, change.config or runtime.current_config(host.facts))
    for registry in change.unproved:
        draft.plan.warn(
            f"The change for registry {registry} is unproved, since no node runs an image of it. To have it proved, "
            "name a test_image in kubeadm_registries."
        )
    if change.programs:
        runtime_versions.check_move(draft, host)
        kubelet = host.facts.components.get(layout.KUBELET)
        runtime_versions.check_fit(draft, host, kubelet.version if kubelet else goal.version)
    if _drains(draft, host, delta):
        hops.check_drain(draft, host.name)


def _drains(draft: Draft, host: Host, delta: Delta) -> bool:
    """Whether a node loses every pod, and can be drained first. One whose agents are down lets no pod go."""
    return layout.SHIMS in delta.restart and host.name in draft.nodes and not gate_rules.AGENTS & delta.down


def _check_etcd(draft: Draft, host: Host, goal: Goal) -> None:
    etcd = host.facts.components[layout.ETCD]
    old, new = map(etcd_minors.version_in, (etcd.live, etcd.goal))
    etcd_minors.check_step(draft, host, new, {**etcd_minors.versions(draft), host.name: old})
    if old and new and old.series != new.series:
        etcd_minors.check_flags(draft, host, recipe(host, goal), new)


def _changes(draft: Draft, goal: Goal, deltas: dict[str, Delta]) -> list[Planned]:
    found = []
    for host in draft.machines(Membership.MEMBER):
        if host.alias not in deltas:
            continue
        # A kubelet may lag behind the static pods, and each is rendered at its own version.
        versions = {name: component.version for name, component in host.facts.components.items()}
        for version in sorted(set(versions.values()), reverse=True):
            components = [name for name in versions if versions[name] == version]
            delta = deltas[host.alias]
            if version != max(versions.values()):
                parts = ("replace", "down", "reasons", "trial", "title")
                delta = Delta(delta.verdicts, **{name: getattr(delta, name) for name in parts})
            found.append(node_changes.reconfiguration(draft, host, delta, replace(goal, version=version), components))
    return list(filter(None, found))


def _turns(draft: Draft, changes: Sequence[Planned], deltas: dict[str, Delta]) -> list[Turn]:
    """Make one update for each node, though it has two changes while its kubelet lags."""
    by_alias: dict[str, list[Planned]] = {}
    for each in changes:
        by_alias.setdefault(each.host.alias, []).append(each)

    def turn(own: list[Planned]) -> Turn:
        restarts = [name for each in own for name in each.change.restarts]
        host, flags = own[0].host, {name: value for each in own for name, value in each.change.kubelet_flags.items()}
        asks = layout.KUBELET in restarts and kubelet_rules.asks_for_a_certificate(host, flags)
        steps = [each.step for each in own]
        drains = _drains(draft, host, deltas[host.alias])
        return replace(
            own[0].turn(drains=drains),
            body=lambda: [*steps, serving.step(draft, [host]) if asks else None],
            restarts=restarts,
        )

    return list(map(turn, by_alias.values()))


def plan_rollout(draft: Draft, goal: Goal, deltas: dict[str, Delta], *, written: bool = False) -> None:
    """Roll the changes out. `written` says that earlier steps write kubeadm-config and kubelet-config."""
    changes = _changes(draft, goal, deltas)
    unwritten = [] if written else [kind for kind in _PROVED_BY if _can_prove(draft, goal, kind)]

    def write_what_is_proved(turn: Turn) -> list[Step | None]:
        replaced = {name for each in changes if each.host is turn.host for name in each.change.replace}
        proved = [kind for kind in unwritten if _PROVED_BY[kind] & replaced and turn.name in draft.nodes]
        unwritten[:] = [kind for kind in unwritten if kind not in proved]
        return [shared_settings.write_step(draft, goal, kind) for kind in proved]

    hosts = [host for host in draft.machines(Membership.MEMBER) if host.alias in deltas]
    draft.plan.add(*(runtime_change.fetch_step(host, deltas[host.alias].runtime) for host in hosts))
    quiet = [each for each in changes if not each.change.disrupts]
    draft.plan.add(*(each.step for each in quiet if not each.change.files))
    roll(draft, [replace(each.turn(), stays_up=True) for each in quiet if each.change.files])
    disruptive = trials.arrange(draft, [each for each in changes if each.change.disrupts], deltas)
    if quota.is_exceeded(draft):  # nothing can be written until every member has room
        roll(draft, _turns(draft, [each for each in disruptive if _makes_room_in_etcd(each)], deltas))
        draft.plan.add(quota.clearing_step(draft))
        disruptive = [each for each in disruptive if not _makes_room_in_etcd(each)]
    moves_minor = any(_moves_etcd_minor(each) or deltas[each.host.alias].title for each in disruptive)
    pauses = Pauses.AROUND_THE_CONTROL_PLANE if moves_minor else Pauses.ANYWHERE
    roll(draft, _turns(draft, disruptive, deltas), once_proved=write_what_is_proved, pauses=pauses)
    kinds = [*unwritten, *(["kube_proxy"] if _has_control_plane(draft) else [])]
    draft.plan.add(*(shared_settings.write_step(draft, goal, kind) for kind in kinds))
    if written or _has_control_plane(draft):
        draft.share(goal)


def _moves_etcd_minor(planned: Planned) -> bool:
    if layout.ETCD not in planned.change.replace:
        return False
    etcd = planned.host.facts.components[layout.ETCD]
    old, new = map(etcd_minors.version_in, (etcd.live, etcd.goal))
    return bool(old and new and old.series != new.series)


def _makes_room_in_etcd(planned: Planned) -> bool:
    return planned.host.facts.has_static_pods and (layout.ETCD in planned.change.restarts or planned.change.repair)


def _has_control_plane(draft: Draft) -> bool:
    return any(host.control_plane for host in draft.hosts(Membership.MEMBER, Membership.LEAVING))


def _can_prove(draft: Draft, goal: Goal, kind: str) -> bool:
    """Whether this run has a node to try a shared change on. Only then is that written."""
    hosts = draft.hosts(Membership.MEMBER)
    return any(host.control_plane or kind == "kubelet" for host in hosts) or not shared_settings.changes(goal, kind)


def plan_repairs(draft: Draft, deltas: dict[str, Delta]) -> None:
    """Repair the control plane with no API up. Nodes whose etcd is down go together: it may need several."""
    changes = [
        each for each in _changes(draft, draft.goal, deltas) if each.host.facts.has_static_pods and each.change.restarts
    ]
    if not changes:
        draft.plan.refuse(unreadable.why_down(draft.world))
        return
    check(draft, draft.goal, deltas)
    gates.learn_members_from_hosts(draft)
    together = [each for each in changes if _waits_for_a_quorum(draft, each)]
    singly = sorted(
        (each for each in changes if each not in together), key=lambda each: gates.turn_of(draft, each.host)
    )
    all_at_once(draft, [each.turn() for each in together])
    for each in singly:
        if not (draft.plan.stages and gates.is_put_off(draft, each.host, each.change.restarts)):
            roll(draft, [each.turn(has_hooks=False)])  # the user's hooks may need the API
    moves = draft.world.intent.version != draft.stored.version or any(delta.title for delta in deltas.values())
    was_upgrading = moves and any(each.host.facts.pending_restarts is not None for each in changes)
    # What follows cannot be planned yet, so an approval cannot cover it.
    if was_upgrading and "upgrade" in draft.parts and not draft.intent.expect_plan:
        draft.plan.unknown_rounds = max(draft.intent.version.minor - draft.stored.version.minor, 1)
        draft.plan.warn("The API is down in mid-upgrade. Once it is back, this run plans the rest and goes on.")
    else:
        draft.plan.warn("The API is down, so only control-plane nodes are repaired. Run again afterwards.")


def _waits_for_a_quorum(draft: Draft, planned: Planned) -> bool:
    """Whether its etcd must start with the others. One that runs, and only lacks peers, goes afterwards."""
    facts = planned.host.facts
    starts_etcd = layout.ETCD in planned.change.restarts or layout.ETCD not in facts.processes
    return facts.has_etcd and gates.is_out(draft, planned.host) and starts_etcd
