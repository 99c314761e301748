"""Stops, and the approval after one. The planner's model of a cluster stands in for what the hosts report."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import planning, progress, sending
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import stops
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.test_checks import DISK, WEB
from tests.unit.plugin_utils._plan.test_digest import on_hosts

CHANGES = {"flag": {"kubelet_configuration": {"maxPods": 9}}, "upgrade": {"version": Version(1, 33, 5)}}


class Modelled:
    def __init__(self, rig):
        self.rig, self.world, self.steps = rig, None, []
        self.after_step = lambda _step: None

    def make(self, change="flag"):
        self.world = w.cluster(1, 4, max_unavailable="3", **CHANGES[change])
        self.rig.groups = {"kube_control_plane": ["cp1"], "kube_node": ["w1", "w2", "w3", "w4"]}
        self.rig.playing = [host.alias for host in self.world.hosts]
        return plan(self.world, "cluster").digest

    def edit(self, **fields):
        self.world = replace(self.world, intent=replace(self.world.intent, **fields))

    def send(self, _task, _run, _key, step, _action):
        self.after_step(step)
        self.world = simulation.after(self.world, step)
        self.steps.append(step)
        return {"changed": True}

    def run(self, **fields):
        """Returns the outcome, and the nodes that were changed."""
        rig, self.steps = self.rig, []
        rig.reset()
        self.edit(**{"max_nodes": None, "stop_after": "", **fields})
        rig.registered["__kubeadm_run"] = rig.phase("begin", operation="cluster")
        last = rig.phase("plan")
        if last["then"] == "act":
            rig.lock(last)
            rig.follow(last)
            rig.follow(last := rig.phase("clean_up"))
            if any(task["kind"] == "again" for task in last["tasks"]):
                rig.phase("open_survey")
                rig.follow(rig.phase("plan"))
            last = rig.phase("end")
        changed = [step.host for step in self.steps if type(step.action).__name__ == "ChangeNode" and step.disruptive]
        return last["stats"]["kubeadm_outcome"], list(dict.fromkeys(changed))


@pytest.fixture
def cluster(rig, monkeypatch):
    found = Modelled(rig)
    monkeypatch.setattr(planning, "gather", lambda _task, _run: simulation.observed_again(found.world))
    monkeypatch.setattr(sending, "send", found.send)
    return found


@pytest.mark.parametrize("change", CHANGES)
def test_one_approval_covers_a_plan_through_several_pauses_and_no_longer(cluster, change):
    digest = cluster.make(change)
    assert cluster.run(expect_plan=digest, max_nodes=2) == ("paused", ["cp1", "w1"])
    assert not any(node.taints or node.cordoned_by_us for node in cluster.world.view.nodes.values())
    assert cluster.run(max_nodes=2) == ("paused", ["w2", "w3"]), cluster.rig.output
    assert cluster.run(max_nodes=1) == ("changed", ["w4"])
    assert cluster.world.view.stored.state.paused == {}


@pytest.mark.parametrize("change", CHANGES)
def test_a_pause_with_checks_and_a_soak_keeps_the_approval_and_revokes_the_token(cluster, change):
    cluster.make(change)
    cluster.world = on_hosts(checks=(DISK, WEB), soak=5)(cluster.world)
    digest = plan(cluster.world, "cluster").digest
    for outcome in (("paused", ["cp1", "w1"]), ("paused", ["w2", "w3"]), ("changed", ["w4"])):
        assert cluster.run(expect_plan=digest, max_nodes=2) == outcome
        assert [step.title for step in cluster.steps if "kubeadm_checks" in step.title][-1].startswith("revoke")


@pytest.mark.parametrize("during_the_run", [False, True])
@pytest.mark.parametrize("what", ["inventory", "cluster"])
def test_an_approval_does_not_cover_what_has_changed_since(cluster, what, during_the_run):
    def change():
        if what == "inventory":
            cluster.edit(drain_bypass_budgets=True, kubelet_configuration={"maxPods": 8})
        else:
            cluster.world = w.with_facts(cluster.world, "cp1", kubelet_running=False)

    digest = cluster.make()
    cluster.after_step = lambda step: during_the_run and step.host == "w1" and change()
    assert cluster.run(expect_plan=digest, max_nodes=2)[0] == "paused"
    assert ("The approval does not cover the rest" in cluster.rig.output) == during_the_run
    change()
    assert cluster.run() == ("refused", [])


def test_a_time_that_has_passed_begins_no_node_and_without_an_approval_nothing_is_recorded(cluster):
    cluster.make()
    assert cluster.run(stop_after="2001-01-01T05:00Z") == ("paused", [])
    assert cluster.world.view.stored.state.paused == {}
    assert cluster.run(stop_after="2h")[0] == "changed"
    assert "Estimated time: about 1 min. The run begins no node after 20" in cluster.rig.output


def test_a_request_waits_until_the_api_servers_have_one_minor_version(cluster):
    cluster.world = w.cluster(3, 1, version=Version(1, 34, 3), stored={"etcd": {"local": {"imageTag": "3.5.21-0"}}})
    cluster.after_step = lambda step: step.disruptive and cluster.rig.run.pause_asked.put("ann")
    assert cluster.run() == ("paused", ["cp1", "cp2", "cp3"])
    servers = [host.facts.components["kube-apiserver"] for host in cluster.world.control_planes]
    assert {server.trial for server in servers} == {Version(1, 34, 3)}
    assert "Going on with cp2 though ann asked for that" in cluster.rig.output


def test_steering_costs_a_run_that_ends_one_step(cluster):
    cluster.make("upgrade")
    assert cluster.run()[0] == "changed"
    assert sum("steer" in step.title for step in cluster.steps) == 1
    assert not any(node.taints for node in cluster.world.view.nodes.values())


def test_a_failure_leaves_no_taint(cluster):
    def fail(step):
        if step.title == "drain w2":
            raise BallastError("It went wrong.")

    cluster.make("upgrade")
    cluster.after_step = fail
    assert cluster.run(max_nodes=3)[0] == "stopped"
    assert not any(node.taints for node in cluster.world.view.nodes.values())


def test_a_pause_holds_for_the_later_batches_of_serial(cluster):
    cluster.make()
    cluster.world = replace(cluster.world, scope="this batch of `serial`")
    assert cluster.run(max_nodes=1) == ("refused", [])
    cluster.after_step = lambda _step: cluster.rig.run.pause_asked.put("ann")
    assert cluster.run()[0] == "paused"
    assert cluster.run() == ("paused", []) and "An earlier batch" in cluster.rig.output


def test_only_a_long_run_says_how_far_it_is(cluster, monkeypatch):
    cluster.make()
    cluster.run(max_nodes=1)
    assert "Progress:" not in cluster.rig.output
    monkeypatch.setattr(progress, "_TELL_EVERY", 1e-9)
    cluster.run()
    assert "Progress: at step 2 of 4 after 0 min, with about 1 min to go." in cluster.rig.output


def test_the_limit_may_differ_between_pools_but_not_within_one(rig):
    rig.groups["kube_node"], rig.playing[3:] = ["w1", "w2"], ["w1", "w2"]
    rig.host_variables["w2"] = {"kubeadm_max_unavailable": "50%"}
    assert "differs between the workers without a pool: 1 on w1; 50% on w2" in rig.survey()["failure"]
    rig.reset()
    rig.host_variables["w2"] = {"kubeadm_max_unavailable": "50%", "kubeadm_pool": "spot"}
    assert "failure" not in rig.survey()
    rig.playing = ["cp1", "w1"]
    world = planning.gather(planning.Task(*rig.action()), rig.run)
    assert (w.host(world, "w2").intent.pool, world.intent.pool_limits) == ("spot", {"": "1"})


@pytest.mark.parametrize(
    ("given", "minutes"),
    [
        *[(600, 10), ("90m", 90), ("1h 30min", 90), ("1.5h", 90), ("\ufeff1d\r\n", 1440)],
        *[("5:00Z", 420), ("23:30+01:00", 30), ("21:50Z", -10), ("2027-03-02 05:00:00+00:00", 420)],
    ],
)
def test_a_stop_is_a_duration_or_the_nearest_such_time(given, minutes):
    started = datetime(2027, 3, 1, 22, tzinfo=UTC).timestamp()
    assert stops.moment(stops.stop_after(given, "x"), started) == started + 60 * minutes


@pytest.mark.parametrize(
    "given", ["soon", "-5m", "25:00", "1h30x", True, [], "5ms", "9" * 40, "1:", "9999-12-31T23:59-23:00"]
)
def test_any_other_stop_is_refused(given):
    with pytest.raises(BallastError, match="Give a duration"):
        stops.stop_after(given, "x")
