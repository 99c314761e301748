"""A model of what each step does, so that the planner can be run again on what an interrupted plan left."""

from dataclasses import replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import quorum
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.facts import Component
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.view import Node
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.settings.goals import Goal

from tests.unit.plan import worlds as w


def observed_again(world):
    """Every host renders the goal anew, from what is stored now."""
    goal = Goal(world.intent, world.view.stored, world.view.stored.version)
    for host in world.hosts:
        if host.observed:
            wanted = {
                name: w.tree(name, goal.config("cluster"), goal.config("kubelet")) for name in host.facts.components
            }
            components = {
                name: replace(component, goal=wanted[name], unpatched=wanted[name])
                for name, component in host.facts.components.items()
            }
            world = w.with_facts(world, host.alias, components=components)
    return world


def only_waits(step):
    """For the end of a job, which goes on by itself."""
    return step.job and not step.until


def after(world, step):
    if (step.if_deferred and step.if_deferred[1]) or only_waits(step):
        return world
    return EFFECTS[step.module](world, step.host, step.args)


def _with_nodes(world, names, **fields):
    nodes = world.view.nodes
    return w.with_view(
        world, nodes={name: replace(node, **fields) if name in names else node for name, node in nodes.items()}
    )


def _with_stored(world, **fields):
    return w.with_view(world, stored=replace(world.view.stored, **fields))


def _written(world, alias, names, args):
    recipe, facts = args["recipe"], w.host(world, alias).facts
    version, components = Version.parse(recipe["cluster"]["kubernetesVersion"]), dict(facts.components)
    for name in names:
        tree = w.tree(name, recipe["cluster"], recipe["kubelet"])
        components[name] = Component(version, tree, tree, tree, tree)
    world = w.with_facts(world, alias, components=components, record={**facts.record, **args["record"]})
    return _with_nodes(world, [alias], kubelet_version=components[layout.KUBELET].version.tag)


def _change(world, alias, args):
    return _written(world, alias, [*args["replace"], *args.get("remember", [])], args)


def _join(world, alias, args):
    version, control_plane = world.view.stored.version, "certificate_key" in args
    joined = w.member(alias, Goal(world.intent, world.view.stored, version), version, version)
    world = w.with_host(world, replace(w.host(world, alias), observed=joined.facts))
    node = Node(alias, version.tag, alias, [w.address(alias)], control_plane=control_plane)
    etcd = [*world.view.etcd, *([w.etcd_member(alias)] if control_plane else [])]
    world = w.with_view(world, nodes={**world.view.nodes, alias: node}, etcd=etcd)
    return _written(world, alias, joined.facts.components, args)


def _settings(world, _alias, args):
    stored = world.view.stored
    patched = {kind: merge_patch(stored.configuration(kind), patch) for kind, patch in args.get("patches", {}).items()}
    return _with_stored(
        world, **patched, state=merge_patch(stored.state, {"owned": args.get("owned", {}), **args.get("state", {})})
    )


def _apply(world, _alias, args):
    return _with_stored(world, cluster={**world.view.stored.cluster, "kubernetesVersion": f"v{args['version']}"})


def _retire(world, alias, _args):
    components = w.host(world, alias).facts.components
    stopped = {
        name: replace(each, live=None) if name.startswith("kube-") else each for name, each in components.items()
    }
    return w.with_facts(world, alias, api_ready=False, components=stopped, processes={layout.ETCD: []})


EFFECTS = {
    "node_prepare": lambda world, _alias, _args: world,
    "upgrade_stage": lambda world, _alias, _args: world,
    "node_change": _change,
    "node_join": _join,
    "node_retire": _retire,
    "cluster_settings": _settings,
    "upgrade_apply": _apply,
    "join_credentials": lambda world, _alias, args: w.with_view(world, leftover_tokens="token" in args),
    "node_drain": lambda world, _alias, args: _with_nodes(world, args["nodes"], cordoned_by_us="state" not in args),
    "node_reset": lambda world, alias, _args: w.with_host(world, w.blank(alias)),
    "etcd_member": lambda world, _alias, args: w.with_view(
        world, etcd=[member for member in world.view.etcd if quorum.address_of(member) != args["address"]]
    ),
    "node_objects": lambda world, _alias, args: w.with_view(
        world, nodes={name: node for name, node in world.view.nodes.items() if name not in args.get("delete", [])}
    ),
}
