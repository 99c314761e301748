"""Pools, zones, steering, and where a rollout may pause."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import SteerPods
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.layout import STEERING_TAINT
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import rules, simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.rollout.test_rollout import WORKERS, not_ready, of_five, pace

KUBELET = {"kubelet_configuration": {"maxPods": 9}}


def placed(world, pools="-----", zones="-----"):
    """Each worker gets its letter as its pool, and as its Node's zone."""
    nodes = dict(world.view.nodes)
    for name, pool, zone in zip(WORKERS, pools, zones, strict=True):
        world = w.with_intent(world, name, pool=pool.strip("-"))
        nodes[name] = replace(nodes[name], labels={rules.ZONE: zone} if zone != "-" else {})
    return w.with_view(world, nodes=nodes)


def test_pools_go_in_their_order_each_with_a_first_node_and_its_own_limit():
    world = placed(of_five(**KUBELET, pool_order=("c",), pool_limits={"b": "67%"}), "-bbbc")
    assert pace(world) == [(["w5"], 1), (["w2"], 1), (["w3", "w4"], 2), (["w1"], 1)]
    assert [step.host for step in w.doing(plan(world, "cluster"), ChangeNode) if step.action.first] == [
        *("cp1", "w5", "w2", "w1")
    ]


def test_a_node_that_is_out_counts_in_its_own_pool_only():
    world = w.dead(placed(of_five(**KUBELET, max_unavailable="1"), "aabbc"), "w5")
    assert len(pace(world)) == 4
    assert "allows 1 in pool b" in w.refusal(plan(w.with_intent(world, "w5", pool="b"), "cluster"))


def test_a_misspelt_pool_is_refused_and_an_empty_one_is_not():
    assert "names canry" in w.refusal(plan(placed(of_five(**KUBELET, pool_order=("canry", "a")), "aaaac"), "cluster"))
    assert pace(placed(of_five(**KUBELET, pool_order=("spot", "a")), "aaaaa"))


def test_zones_go_one_after_another_by_the_nodes_label_or_the_inventorys():
    world = w.with_intent(placed(of_five(**KUBELET), zones="xyxy-"), "w5", labels={rules.ZONE: "x"})
    assert pace(world) == [(["w1"], 1), (["w2", "w4"], 2), (["w3", "w5"], 2)]


def test_zones_do_not_change_a_plan_that_takes_one_node_at_a_time():
    world = of_five(**KUBELET, max_unavailable="1")
    assert plan(placed(world, zones="xyxyx"), "cluster").digest == plan(world, "cluster").digest


def test_a_node_that_stays_out_holds_back_the_other_zones_only():
    world = w.dead(placed(of_five(**KUBELET), zones="xyxyx"), "w5")
    assert "w2 and w4 cannot be disturbed: w5 is out already, in zone x" in w.refusal(plan(world, "cluster"))
    assert pace(w.limited(world, "w1", "w3"))


def test_nodes_that_the_rollout_may_bring_back_go_first_and_are_waited_for():
    lines = w.outline(plan(not_ready(placed(of_five(**KUBELET), zones="xyxyx"), "w4", "w5"), "cluster"))
    start = lines.index("cp1: wait for w4 and w5 to be Ready")
    assert [line[:2] for line in lines[start - 2 : start + 2]] == ["w4", "w5", "cp", "w1"]


@given(
    *(st.text(letters, min_size=5, max_size=5) for letters in ("ab-", "xyz-")),
    st.sampled_from(["1", "2", "60%"]),
    st.sets(st.sampled_from(WORKERS), max_size=2),
)
def test_no_plan_exceeds_a_pools_limit_or_has_two_zones_out(pools, zones, limit, dead):
    world = placed(of_five(**KUBELET, pool_limits={"a": limit}), pools, zones)
    for name in dead:
        world = w.dead(world, name)
    result = plan(world, "cluster")
    rules.assert_within_budget(world, result)
    assert (dead and result.refusals) or {step.host for step in result.steps} == {"cp1", *WORKERS} - dead


def test_only_a_rollout_that_drains_several_nodes_steers_and_it_undoes_that():
    (begin,) = w.doing(plan(of_five(version=Version(1, 33, 5)), "cluster"), SteerPods)
    assert set(begin.action.nodes) >= set(WORKERS)
    assert [step.action for step in begin.leaves.undo] == [SteerPods(begin.action.nodes, ends=True)]
    assert not w.doing(plan(of_five(**KUBELET), "cluster"), SteerPods)
    assert not w.doing(plan(of_five(remove=("w2",)), "cluster"), SteerPods)


@pytest.mark.parametrize("operation", ["cluster", "maintain"])
def test_the_taint_of_a_killed_run_is_lifted_and_is_no_drift(operation):
    world = of_five()
    tainted = replace(world.view.nodes["w2"], taints=[{"key": STEERING_TAINT, "effect": "PreferNoSchedule"}])
    world = w.with_view(world, nodes={**world.view.nodes, "w2": tainted})
    assert w.outline(plan(world, operation)) == ["cp1: stop steering pods away from w2"]


def test_no_removal_is_advised_while_etcd_takes_no_writes():
    world = simulation.filled(w.cluster(2, 0, remove=("cp1",)), with_garbage=True)
    world = w.with_host(world, replace(w.host(world, "cp1"), observed=None, problem="it is unreachable"))
    assert "known to be ready. Bring cp1 back first." in w.refusal(plan(world, "repair_etcd"))


def etcd_at(tag):
    return {"etcd": {"local": {"imageTag": tag}}}


@pytest.mark.parametrize(
    ("intent", "held"),
    [
        ({"cluster_configuration": w.flags(v="2")}, []),
        ({"version": Version(1, 33, 5)}, []),
        ({"version": Version(1, 34, 3)}, ["cp2", "cp3"] * 2),
        ({"version": Version(1, 34, 3), "upgrade_trial": True}, ["cp2", "cp3"]),
        ({"cluster_configuration": etcd_at("3.6.5-0")}, ["cp2", "cp3"]),
        ({"version": Version(1, 33, 5), "cluster_configuration": etcd_at("3.6.5-0")}, ["cp2", "cp3"]),
        ({"remove": ("cp2", "cp3")}, ["cp3"]),
        ({"cluster_configuration": {"controlPlaneEndpoint": "new.example.org:6443"}}, None),
    ],
)
def test_a_run_may_pause_only_where_the_cluster_can_stay(intent, held):
    world = w.cluster(stored=etcd_at("3.5.32-0"), confirm=w.ANY_CONSENT, **intent)
    for host in world.hosts if held is None else ():
        world = w.with_facts(world, host.alias, servers={"kubelet.conf": f"https://{w.ENDPOINT}"})
    result = plan(w.with_view(world, api_callers=[]), "cluster")
    turns = [lane for stage in result.rounds[0] for lane in stage.lanes if lane.is_turn]
    assert turns, result.refusals
    assert [lane.node for lane in turns if not lane.may_pause] == (
        [lane.node for lane in turns] if held is None else held
    )


def test_files_that_restart_nothing_are_a_rollout_that_can_pause_and_that_a_dead_worker_does_not_hold_back():
    world = w.dead(w.cluster(1, 3), "w3")
    for alias in ("cp1", "w1", "w2"):
        world = w.with_intent(world, alias, files=(File("/etc/motd", "new", text="new"),))

    found = plan(world, "cluster")

    assert w.outline(found) == ["cp1: write files", "w1: write files", "w2: write files"]
    assert all(lane.may_pause for stage in found.stages for lane in stage.lanes)
