"""The rules that every plan must keep, judged from its steps alone."""

from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.etcd import RemoveMember
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import (
    JoinNode,
    RetireNode,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version, rules_for

from tests.unit.plugin_utils._plan import simulation

ZONE = "topology.kubernetes.io/zone"


def running_api_servers(world):
    found = {host.alias: host.facts.components.get("kube-apiserver") for host in world.hosts if host.observed}
    return {alias: component.version for alias, component in found.items() if component}


class Cluster:
    """Follows a plan, and checks the rules from the steps alone."""

    def __init__(self, world):
        self.healthy = {member.name: member.healthy for member in world.view.etcd}
        self.api = {**dict.fromkeys(self.healthy, world.view.stored.version), **running_api_servers(world)}
        self.api = {name: version for name, version in self.api.items() if name in self.healthy}
        self.kubelets = {name: Version.parse(node.kubelet_version) for name, node in world.view.nodes.items()}
        self.wiped = set()
        # Their kubelets ask only their own API server.
        self.local = {host.alias for host in world.hosts if host.observed and host.facts.servers}

    def take(self, wave):
        wave = [step for step in wave if not simulation.only_waits(step)]
        touching_etcd = [step for step in wave if self.touches_control_plane(step)]
        assert len(touching_etcd) <= 1
        for step in wave:
            assert step.host not in self.wiped
            getattr(self, type(step.action).__name__, lambda _step: None)(step)
        newest, oldest = max(self.api.values()), min(self.api.values())
        for name, kubelet in self.kubelets.items():
            asked = self.api.get(name, kubelet) if name in self.local else oldest
            assert newest.minor - rules_for(newest).kubelet_skew <= kubelet.minor <= asked.minor
        assert newest.minor - oldest.minor <= 1

    def touches_control_plane(self, step):
        action = step.action
        restarts = isinstance(action, ChangeNode) and (action.replace or action.restart) and step.host in self.healthy
        joins = isinstance(action, JoinNode) and action.certificate_key
        return restarts or joins or isinstance(action, RemoveMember | RetireNode)

    def ChangeNode(self, step):
        action = step.action
        if self.touches_control_plane(step):
            assert all(healthy for name, healthy in self.healthy.items() if name != step.host)
        if {*action.replace, *action.restart} - {"kubelet"}:
            assert action.recipe.version[:2] >= self.api[step.host][:2]
            self.api[step.host] = action.recipe.version
        if action.recipe.trial and "kube-apiserver" in action.replace:
            assert Version.parse(action.recipe.trial).minor == action.recipe.version.minor + 1
        if action.source:
            self.kubelets[step.host] = action.recipe.version

    def Defragment(self, step):
        assert all(healthy for name, healthy in self.healthy.items() if name != step.host)

    def JoinNode(self, step):
        version = self.kubelets[step.host] = step.action.recipe.version
        if step.action.certificate_key:
            assert all(self.healthy.values())
            self.healthy[step.host], self.api[step.host] = True, version

    def RemoveMember(self, step):
        name = step.action.name
        assert step.action.member_id and name in self.healthy
        assert step.host != name and self.healthy[step.host]
        assert 2 * sum(self.healthy.values()) > len(self.healthy)
        del self.healthy[name], self.api[name]
        assert 2 * sum(self.healthy.values()) > len(self.healthy)

    def ResetNode(self, step):
        assert step.host not in self.healthy
        self.wiped.add(step.host)

    def UpdateNodes(self, step):
        for name in step.action.delete:
            self.kubelets.pop(name, None)


def assert_within_budget(world, result):
    workers = {name: node for name, node in world.view.nodes.items() if not node.control_plane}
    out = {name for name, node in workers.items() if not node.ready and name not in world.intent.remove}
    pools = {host.alias: host.intent.pool for host in world.hosts}
    for stage in result.stages:
        changing = [
            lane.node
            for lane in stage.lanes
            if lane.node in workers
            and any(isinstance(step.action, ChangeNode) and step.disruptive for step in lane.steps)
        ]
        if changing:
            (pool,) = {pools[name] for name in changing}
            own = {name for name in workers if pools.get(name, "") == pool}
            assert stage.width + len(out & own) <= world.intent.batch_size(len(own), pool)
            for together in [changing] if stage.width > 1 else [[name] for name in changing]:
                assert len({workers[name].labels.get(ZONE) for name in (*together, *out)} - {None}) <= 1
