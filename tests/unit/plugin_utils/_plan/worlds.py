"""Worlds for the planner. Only its inputs are made up here; what kubeadm renders is checked on the lab."""

import json
from dataclasses import asdict, replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import dig
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import Lease, Node
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.etcd import Member
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import check_patch, parse_stored
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.state import State
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import ClusterIntent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.facts import Component, Facts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.view import Stored, View
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.world import Host, Role, World
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.settings.goals import Goal

from tests.schema import changed, make

CA = Certificate("ab" * 32)
ENDPOINT = "api.example.org:6443"
OTHER_KEYS = {"/sa.pub": ["sa"], "/sa.key": ["sa"]}
WORD = "kubernetes-abababab"


class AnyConsent:
    """For kubeadm_confirm, in a test that is about something else."""

    def __contains__(self, entry):
        return True

    def __iter__(self):
        return iter(())


ANY_CONSENT = AnyConsent()


def consents(plan):
    """What its refusal says to paste."""
    return tuple(refusal(plan).rpartition("kubeadm_confirm=")[2].split(","))


def address(alias):
    number = int(alias.lstrip("cpwetd"))
    return f"172.{16 + 'cwe'.index(alias[0])}.{number // 250}.{number % 250 + 1}"


def blank(alias, **facts):
    found = {"identity": Identity(alias, ""), "machine_id": alias, "addresses": {f"{address(alias)}/12": "eth0"}}
    found |= {"free_bytes": 1 << 40, "has_yaml": True, "resolves": True}
    return Host(
        alias,
        frozenset({{"c": Role.CONTROL_PLANE, "w": Role.WORKER, "e": Role.ETCD}[alias[0]]}),
        observed=make(Facts, **found | facts),
    )


def tree(name, cluster, kubelet):
    if name == layout.KUBELET:
        return kubelet
    section = dig(cluster, *layout.CONFIG_SECTIONS[name]) or {}
    keys = {"service-account-key-file": "/sa.pub", "service-account-signing-key-file": "/sa.key"}
    flags = {**(keys if name == layout.API_SERVER else {}), **section.get("extraArgs", {})}
    return {
        "flags": flags,
        "spec": {
            "containers": {name: {"image": f"etcd:{section.get('imageTag', '3.5.21-0')}" if name == "etcd" else name}}
        },
    }


def member(alias, goal, version, kubelet_version):
    control_plane = alias.startswith("cp")
    components = {}
    for name in [*(layout.STATIC_PODS if control_plane else ()), layout.KUBELET]:
        live = tree(name, goal.stored.cluster, goal.stored.kubelet)
        wanted = tree(name, goal.config("cluster"), goal.config("kubelet"))
        components[name] = Component(kubelet_version if name == layout.KUBELET else version, live, live, wanted, wanted)
    return blank(
        alias,
        identity=Identity(alias, address(alias)),
        ca=CA,
        kubelet_certificate=Certificate("k"),
        certificates={"apiserver": Certificate("a")} if control_plane else {},
        ca_keys=list(layout.AUTHORITIES) if control_plane else [],
        kubelet_running=True,
        api_ready=control_plane,
        components=components,
        processes={name: [] for name in components if name != layout.KUBELET},
        keys=OTHER_KEYS,
        record={"format": 1},
    )


def etcd_member(alias, **fields):
    found = {"id": alias, "name": alias, "peer_url": f"https://{address(alias)}:2380", "healthy": True}
    return make(Member, **found | fields)


def node(name, kubelet_version="", machine_id="", addresses=(), **fields):
    found = {"name": name, "kubelet_version": kubelet_version, "machine_id": machine_id, "addresses": list(addresses)}
    return make(Node, **{**found, "ready": True, **fields})


def cluster(control_planes=3, workers=2, running="1.33.4", kubelets=None, stored=None, owned=None, **intent):
    """A healthy cluster, and an inventory that differs from it by `intent`."""
    version = Version.parse(running)
    wanted = ClusterIntent(**{"version": version, **intent})
    base = {"kubernetesVersion": version.tag, "controlPlaneEndpoint": ENDPOINT}
    config = Stored(merge_patch(base, stored or {}), state=State(owned=owned or {}))
    aliases = sorted([*(f"cp{n + 1}" for n in range(control_planes)), *(f"w{n + 1}" for n in range(workers))])
    lagging = {alias: Version.parse((kubelets or {}).get(alias, running)) for alias in aliases}
    hosts = tuple(member(alias, Goal(wanted, config, version), version, lagging[alias]) for alias in aliases)
    nodes = {
        alias: node(alias, lagging[alias].tag, alias, [address(alias)], control_plane=alias.startswith("cp"))
        for alias in aliases
    }
    members = [etcd_member(alias) for alias in aliases if alias.startswith("cp")]
    return World(wanted, hosts, make(View, stored=config, ca=CA, nodes=nodes, etcd=members, lease=Lease("", -1)))


def with_etcd_hosts(world, aliases=("etcd1", "etcd2", "etcd3")):
    """The same cluster, as if it had been built with dedicated etcd hosts."""
    endpoints = tuple(layout.client_url(address(alias)) for alias in aliases)
    stored, version = world.view.stored, world.view.stored.version
    built = Goal(replace(ClusterIntent(version), etcd_endpoints=endpoints), stored, version)
    state = State(owned=built.all_owned(), etcd_hosts=True)
    world = with_view(world, stored=replace(stored, cluster=built.config("cluster"), state=state), etcd=None)
    authority = {"etcd-ca": Certificate("ee" * 32)}
    for each in world.control_planes:
        components = {name: found for name, found in each.facts.components.items() if name != layout.ETCD}
        server, flag = components[layout.API_SERVER], {"flags": {"etcd-servers": ",".join(endpoints)}}
        components[layout.API_SERVER] = Component(
            version, *(merge_patch(each, flag) for each in (server.live, server.base, server.goal, server.unpatched))
        )
        processes = {name: [] for name in components if name != layout.KUBELET}
        certificates = {**each.facts.certificates, **authority}
        world = with_facts(world, each.alias, components=components, processes=processes, certificates=certificates)
    had, goal = built.on_etcd_host(), Goal(world.intent, stored, version).on_etcd_host()
    trees = {
        name: [tree(name, each.config("cluster"), each.config("kubelet")) for each in (had, had, goal, goal)]
        for name in (layout.ETCD, layout.KUBELET)
    }
    for alias in aliases:
        found = blank(
            alias,
            identity=Identity(alias, address(alias)),
            certificates={**authority, "etcd-peer": Certificate("p")},
            ca_keys=["etcd-ca"],
            kubelet_running=True,
            etcd_ready=True,
            etcd_members=list(map(etcd_member, aliases)),
            components={name: Component(version, *each) for name, each in trees.items()},
            processes={layout.ETCD: []},
            programs={"kubeadm": str(version)},
            record={"etcd_only": True, "cluster": had.config("cluster"), "kubelet": had.config("kubelet")},
        )
        world = with_host(world, found)
    return world


def new(*aliases, **intent):
    return World(ClusterIntent(Version(1, 34, 3), **intent), tuple(map(blank, sorted(aliases))))


def with_host(world, host):
    others = [other for other in world.hosts if other.alias != host.alias]
    return replace(world, hosts=tuple(sorted([*others, host], key=lambda each: each.alias)))


def host(world, alias):
    return next(each for each in world.hosts if each.alias == alias)


def with_facts(world, alias, **facts):
    return with_host(world, replace(host(world, alias), observed=changed(host(world, alias).facts, **facts)))


def with_intent(world, alias, **fields):
    return with_host(world, replace(host(world, alias), intent=replace(host(world, alias).intent, **fields)))


def with_view(world, **fields):
    return replace(world, view=changed(world.view, **fields))


def with_state(world, **fields):
    """The cluster's state has just these fields."""
    return with_view(world, stored=replace(world.view.stored, state=make(State, **fields)))


def with_manifests(world, **fields):
    return with_view(world, manifests=changed(world.view.manifests, **fields))


def patched(found, patch):
    """A state or a record after a merge patch, as its node would store and read it."""
    check_patch(type(found), patch)
    stored = json.loads(json.dumps(asdict(found)).replace('"from_"', '"from"'))
    return parse_stored(type(found), merge_patch(stored, json.loads(json.dumps(patch))))


def edited(world, alias, name, **flags):
    components = host(world, alias).facts.components
    live = merge_patch(components[name].live, {"flags": flags})
    return with_facts(world, alias, components={**components, name: replace(components[name], live=live)})


def dead(world, alias):
    world = with_host(world, replace(host(world, alias), observed=None, problem="it is unreachable"))
    nodes = {**world.view.nodes, alias: replace(world.view.nodes[alias], ready=False, silent=True)}
    return with_view(
        world,
        nodes=nodes,
        etcd=[replace(each, healthy=each.healthy and each.name != alias) for each in world.view.etcd],
    )


def remembering(world):
    """The control-plane nodes have recorded the shared configuration, which stands in for a missing view."""
    stored = world.view.stored
    record = {"format": 1, "cluster": stored.cluster, "kubelet": stored.kubelet}
    for each in world.control_planes:
        world = with_facts(world, each.alias, record=record) if each.observed else world
    return world


def without_api(world):
    """No view, and every control-plane host that answers shows its API server down."""
    for each in world.control_planes:
        world = with_facts(world, each.alias, api_ready=False) if each.observed else world
    return replace(world, view=None)


def limited(world, *aliases):
    return replace(
        world,
        hosts=tuple(
            each
            if each.alias in aliases
            else replace(each, in_play=False, observed=each.observed if each.control_plane else None)
            for each in world.hosts
        ),
    )


def flags(component="apiServer", **values):
    section = {"extraArgs": {name.replace("_", "-"): value for name, value in values.items()}}
    return {"etcd": {"local": section}} if component == "etcd" else {component: section}


def outline(plan):
    assert plan.refusals == []
    return [" | ".join(f"{step.host}: {step.title}" for step in wave) for wave in plan.waves]


def doing(plan, *kinds):
    return [step for step in plan.steps if isinstance(step.action, kinds)]


def refusal(plan):
    assert plan.waves == []
    assert plan.refusals
    return "\n".join(plan.refusals)


def asking(world, **servers):
    """Each control-plane node's kubelet asks its own API server, unless another is named."""
    for host in world.control_planes:
        server = servers.get(host.alias, f"{address(host.alias)}:6443")
        world = with_facts(world, host.alias, servers={"kubelet.conf": f"https://{server}"})
    return world
