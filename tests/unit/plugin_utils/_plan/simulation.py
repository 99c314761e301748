"""A model of what each step does, so that the planner can be run again on what an interrupted plan left."""

from dataclasses import replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import (
    backup,
    change,
    checks,
    cluster,
    etcd,
    etcd_care,
    host,
    marks,
    membership,
    network,
    pod_network,
    settings,
    upgrade,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._config import node_marks
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import emulation
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.facts import Component
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.settings.goals import Goal

from tests.unit.plugin_utils._plan import worlds as w


def _at_stage(name, tree, version, trial):
    return merge_patch(tree, emulation.edit(name, name, version, trial)) if trial else tree


def observed_again(world):
    """Every host renders the goal anew, from what is stored now."""
    goal = Goal(world.intent, world.view.stored, world.view.stored.version)
    shared = goal.config("cluster"), goal.config("kubelet")
    wanted = {name: w.tree(name, *shared) for name in (*layout.STATIC_PODS, layout.KUBELET)}

    def again(each):
        found = each.facts.components if each.observed else {}
        own = {name: _at_stage(name, wanted[name], old.version, old.trial) for name, old in found.items()}
        if all(component.goal == component.unpatched == own[name] for name, component in found.items()):
            return each
        components = {name: replace(old, goal=own[name], unpatched=own[name]) for name, old in found.items()}
        return replace(each, observed=replace(each.facts, components=components))

    return replace(world, hosts=tuple(map(again, world.hosts)))


class StepFailed(Exception):
    """With the advice that the real step gives."""


def is_full(world):
    return any(member.alarms for member in world.view.etcd)


def quota_of(world, alias):
    flags = w.host(world, alias).facts.components[layout.ETCD].live["flags"]
    return int(flags.get("quota-backend-bytes", 2 << 30))


def _with_members(world, fields):
    return w.with_view(world, etcd=[replace(member, **fields(member)) for member in world.view.etcd])


def filled(world, *, with_garbage):
    """etcd has reached the largest quota that any member has, with old revisions or with data that is in use."""
    size = max(quota_of(world, member.name) for member in world.view.etcd) + 1
    use = {"size": size, "in_use": size // 10 if with_garbage else size, "alarms": ["alarm:NOSPACE"]}
    return _with_members(world, lambda _member: {**use, "hash": "same", "leader": False, "client_url": "url"})


def _defragment(world, alias, _action):
    return _with_members(world, lambda member: {"size": member.in_use} if member.name == alias else {})


def _clear_alarm(world, _alias, action):
    if any((member.size or 0) > quota_of(world, member.name) for member in world.view.etcd):
        raise StepFailed(action.advice)
    return _with_members(world, lambda _member: {"alarms": []})


def only_waits(step):
    """For the end of a job, which goes on by itself."""
    return step.job and not step.until


def after(world, step):
    assert not (isinstance(step.action, _WRITING) and is_full(world)), "a full etcd takes no writes"
    return world if only_waits(step) else EFFECTS[type(step.action)](world, step.host, step.action)


def _with_nodes(world, names, **fields):
    nodes = world.view.nodes
    return w.with_view(
        world, nodes={name: replace(node, **fields) if name in names else node for name, node in nodes.items()}
    )


def _with_stored(world, **fields):
    return w.with_view(world, stored=replace(world.view.stored, **fields))


def _written(world, alias, names, action):
    recipe, facts = action.recipe, w.host(world, alias).facts
    components = dict(facts.components)
    for name in names:
        tree = w.tree(name, recipe.cluster, recipe.kubelet)
        trial = Version.parse(recipe.trial) if name in recipe.tried_pods() else None
        tree = _at_stage(name, tree, recipe.version, trial)
        components[name] = Component(recipe.version, tree, tree, tree, tree, trial=trial)
    world = w.with_facts(
        world,
        alias,
        components=components,
        record=w.changed(facts.record, **{name: value for name, value in action.record.items() if value is not None}),
    )
    return _with_nodes(world, [alias], kubelet_version=components[layout.KUBELET].version.tag)


def _change(world, alias, action):
    return _written(world, alias, [*action.replace, *action.remember], action)


def _join(world, alias, action):
    version, control_plane = world.view.stored.version, bool(action.certificate_key)
    joined = w.member(alias, Goal(world.intent, world.view.stored, version), version, version)
    world = w.with_host(world, replace(w.host(world, alias), observed=joined.facts))
    node = w.node(alias, version.tag, alias, [w.address(alias)], control_plane=control_plane)
    etcd = [*world.view.etcd, *([w.etcd_member(alias)] if control_plane else [])]
    world = w.with_view(world, nodes={**world.view.nodes, alias: node}, etcd=etcd)
    return _written(world, alias, joined.facts.components, action)


def _settings(world, _alias, action):
    stored = world.view.stored
    patched = {kind: merge_patch(stored.configuration(kind), patch) for kind, patch in action.patches.items()}
    state = w.patched(stored.state, {"owned": action.owned, **action.state})
    return _with_stored(world, **patched, state=replace(state, removed=sorted({*state.removed, *action.removed})))


def _apply(world, _alias, action):
    return _with_stored(world, cluster={**world.view.stored.cluster, "kubernetesVersion": f"v{action.version}"})


def _retire(world, alias, _action):
    components = w.host(world, alias).facts.components
    stopped = {
        name: replace(each, live=None) if name.startswith("kube-") else each for name, each in components.items()
    }
    return w.with_facts(world, alias, api_ready=False, components=stopped, processes={layout.ETCD: []})


def _network_proved(world, alias, _action):
    return w.with_facts(world, alias, record=replace(w.host(world, alias).facts.record, owes_network_proof=False))


def _steered(world, names, *, away):
    def taints(node):
        others = [each for each in node.taints if each["key"] != layout.STEERING_TAINT]
        return [*others, {"key": layout.STEERING_TAINT, "effect": "PreferNoSchedule"}] if away else others

    nodes = world.view.nodes
    changed = {name: replace(nodes[name], taints=taints(nodes[name])) for name in names if name in nodes}
    return w.with_view(world, nodes={**nodes, **changed})


def _uncordon(world, _alias, action):
    return _steered(_with_nodes(world, action.nodes, cordoned_by_us=False), action.nodes, away=False)


def _marked(world, name, change):
    return _with_nodes(world, [name], **change(world.view.nodes[name].marks)._asdict())


def _mark(world, _alias, action):
    world = _marked(world, action.node, lambda old: node_marks.on_trial(old, action.wanted))
    world = _steered(world, [action.node], away=False) if action.evicts else world
    return world if action.stays_on_trial else _marked(world, action.node, node_marks.kept)


def _nothing(world, _alias, _action):
    return world


_WRITING = (
    *(settings.WriteSettings, cluster.DrainNodes, cluster.UncordonNodes, cluster.UpdateNodes, cluster.SteerPods),
    *(membership.IssueCredentials, membership.JoinNode, upgrade.FinishHop),
)
EFFECTS = {
    etcd_care.Compact: _nothing,
    etcd_care.Defragment: _defragment,
    etcd.ClearSpaceAlarm: _clear_alarm,
    host.PrepareHost: _nothing,
    host.UpdateRecord: _nothing,
    network.CheckPorts: _nothing,
    pod_network.PlaceProbePods: _nothing,
    pod_network.TryPodNetwork: _network_proved,
    pod_network.RemoveProbePods: _nothing,
    upgrade.FetchVersions: _nothing,
    upgrade.FetchRuntime: _nothing,
    upgrade.CheckTrial: _nothing,
    backup.SaveBackup: _nothing,
    checks.GrantReading: _nothing,
    checks.RevokeReading: _nothing,
    marks.ForeseeMarks: _nothing,
    marks.JudgeMarks: _nothing,
    marks.MarkNode: _mark,
    marks.KeepMarks: lambda world, _alias, action: _marked(world, action.node, node_marks.kept),
    marks.UndoMarks: lambda world, _alias, action: _marked(world, action.node, node_marks.undone),
    change.ChangeNode: _change,
    membership.JoinNode: _join,
    membership.RetireNode: _retire,
    settings.WriteSettings: _settings,
    upgrade.FinishHop: _apply,
    membership.IssueCredentials: lambda world, _alias, _action: w.with_view(world, leftover_tokens=True),
    membership.RevokeCredentials: lambda world, _alias, _action: w.with_view(world, leftover_tokens=False),
    cluster.DrainNodes: lambda world, _alias, action: _with_nodes(world, action.nodes, cordoned_by_us=True),
    cluster.UncordonNodes: _uncordon,
    cluster.SteerPods: lambda world, _alias, action: _steered(world, action.nodes, away=not action.ends),
    membership.ResetNode: lambda world, alias, _action: w.with_host(
        world, replace(w.blank(alias), intent=w.host(world, alias).intent)
    ),
    etcd.RemoveMember: lambda world, _alias, action: w.with_view(
        world, etcd=[member for member in world.view.etcd if member.id != action.member_id]
    ),
    cluster.UpdateNodes: lambda world, _alias, action: w.with_view(
        world, nodes={name: node for name, node in world.view.nodes.items() if name not in action.delete}
    ),
}
