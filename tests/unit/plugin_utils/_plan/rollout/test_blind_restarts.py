"""Whatever mix of parts is healthy, down or unreadable, no plan takes away what the cluster depends on.

The test knows what is really up, and shows the planner only what a survey would.
"""

from dataclasses import dataclass, replace
from datetime import timedelta

from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode, RenewKubelet
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import Phase, event, given, settings
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import worlds as w

ETCD, API, SCHEDULER, KUBELET, CONTAINERD = "etcd", "kube-apiserver", "kube-scheduler", "kubelet", "containerd"
EDITS = [
    {},
    {"cluster_configuration": w.flags(v="2")},
    {"cluster_configuration": w.flags("etcd", x="1")},
    {"cluster_configuration": w.flags("scheduler", v="2")},
    {"kubelet_configuration": {"maxPods": 9}},
    {"version": Version(1, 33, 5)},
    {"version": Version(1, 34, 3)},
    {"renew_all": True},
]


def mostly(usual, *rare):
    return st.sampled_from([usual] * 3 * len(rare) + list(rare))


@dataclass
class Machine:
    stopped: set
    # These run, but their probe times out.
    mute: set
    reachable: bool
    expired: bool
    other_runtime_setting: bool
    embedded_certificate: bool


machines = st.builds(
    Machine,
    mostly((), [API], [SCHEDULER], [KUBELET], [CONTAINERD], [ETCD], [ETCD, API, SCHEDULER], [ETCD, API, KUBELET]).map(
        set
    ),
    mostly((), [API], [ETCD], [ETCD, API]).map(set),
    mostly(True, False) | st.just(True),
    mostly(False, True),
    mostly(False, True),
    mostly(False, True),
)


class Truth:
    def __init__(self, found):
        self.machines = {f"cp{number}": machine for number, machine in enumerate(found, 1)}

    def voters(self, without=None):
        return [name for name, machine in self.machines.items() if ETCD not in machine.stopped and name != without]

    def has_quorum(self, without=None):
        return 2 * len(self.voters(without)) > len(self.machines)

    def votes(self, name):
        return self.has_quorum() and name in self.voters()

    def serves(self, name):
        return self.votes(name) and API not in self.machines[name].stopped

    def shows(self, world, readable, members_readable):
        members = [
            w.etcd_member(name, healthy=self.votes(name) and ETCD not in each.mute)
            for name, each in self.machines.items()
        ]
        world = w.with_view(w.remembering(world), etcd=members if members_readable else None)
        for name, machine in self.machines.items():
            world = self._host(world, name, machine)
        witnesses = [name for name, machine in self.machines.items() if self.serves(name) and machine.reachable]
        return world if readable and witnesses else replace(world, view=None)

    def _host(self, world, name, machine):
        if not machine.reachable:
            return w.with_host(world, replace(w.host(world, name), observed=None, problem="it is unreachable"))
        expires = world.now + timedelta(days=-1 if machine.expired else 300)
        world = w.with_intent(world, name, containerd={"oom_score": 1} if machine.other_runtime_setting else {})
        return w.with_facts(
            world,
            name,
            processes={pod: [] for pod in w.host(world, name).facts.processes if pod not in machine.stopped},
            api_ready=self.serves(name) and API not in machine.mute,
            etcd_ready=self.votes(name) and ETCD not in machine.mute,
            unanswered=sorted(machine.mute - machine.stopped),
            kubelet_running=KUBELET not in machine.stopped,
            containerd={"version": "2.2.0", "running": CONTAINERD not in machine.stopped, "config": ""},
            certificates=dict.fromkeys(("apiserver", "etcd-peer"), Certificate("x", expires=expires)),
            kubelet_certificate_embedded=machine.embedded_certificate,
        )

    def take(self, wave):
        restarts = {}
        for step in wave:
            action = step.action
            names = [*action.replace, *action.restart] if isinstance(action, ChangeNode) else []
            names += [KUBELET] if isinstance(action, RenewKubelet) else []
            if step.host in self.machines and names:
                restarts.setdefault(step.host, set()).update(names, [API] if ETCD in names else [])
        for name, touched in restarts.items():
            running = touched - self.machines[name].stopped
            endangers_etcd = self.votes(name) and running & {ETCD, KUBELET, CONTAINERD}
            endangers_api = self.serves(name) and running
            if endangers_etcd or endangers_api:
                event("a working node is disturbed")
                assert list(restarts) == [name], "together with another"
                # One or two members cannot do without any, and the plan warns of that.
                assert self.has_quorum(without=name) or len(self.machines) < 3, "while etcd depends on it"
            if endangers_api and len(self.machines) > 1:
                assert any(self.serves(other) for other in self.machines if other != name), "the last API server"
        for name, touched in restarts.items():
            machine = self.machines[name]
            machine.stopped -= touched | ({ETCD, API, SCHEDULER} if touched & {KUBELET, CONTAINERD} else set())


@settings(max_examples=1000, phases=[Phase.generate])
@given(
    st.sampled_from([1, 2, 3, 3, 3, 4, 5]).flatmap(lambda size: st.lists(machines, min_size=size, max_size=size)),
    st.sampled_from(EDITS),
    mostly(True, False),
    mostly(True, False),
)
def test_no_serving_node_is_disturbed_beside_another_or_while_the_rest_cannot_carry_the_cluster(
    found, edit, readable, members_readable
):
    stored = {"etcd": {"local": {"imageTag": "3.5.21-0"}}}
    world = Truth(found).shows(
        w.cluster(len(found), 1, stored=stored, max_unavailable="100%", **edit), readable, members_readable
    )
    for operation in ("cluster", "renew_certificates"):
        truth = Truth([replace(machine, stopped=set(machine.stopped)) for machine in found])
        for wave in plan(world, operation).waves:
            truth.take(wave)
