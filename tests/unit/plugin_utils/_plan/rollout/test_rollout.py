"""The one rollout, as each operation that disturbs nodes gets it."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.report import describe

from tests.unit.plugin_utils._plan import worlds as w

WORKERS = ("w1", "w2", "w3", "w4", "w5")


def embedded(world):
    for alias in WORKERS:
        world = w.with_facts(world, alias, kubelet_certificate_embedded=True)
    return world


def not_ready(world, *names):
    return w.with_view(
        world, nodes={name: replace(node, ready=name not in names) for name, node in world.view.nodes.items()}
    )


def pace(world, operation="cluster"):
    """The stages in which workers are disturbed, each as its nodes and its width."""
    result = plan(world, operation)
    assert result.refusals == []
    stages = [
        stage
        for stage in result.stages
        if stage.lanes[0].node in WORKERS and any(step.disruptive for step in stage.lanes[0].steps)
    ]
    return [([lane.node for lane in stage.lanes], stage.width) for stage in stages]


def of_five(**intent):
    return w.cluster(1, 5, **{"max_unavailable": "3", **intent})


@pytest.mark.parametrize(
    ("world", "operation"),
    [
        (of_five(kubelet_configuration={"maxPods": 9}), "reconfigure"),
        (of_five(version=Version(1, 33, 5)), "upgrade"),
        (embedded(of_five()), "renew_certificates"),
        (of_five(remove=WORKERS), "remove"),
    ],
)
def test_one_worker_goes_as_proof_and_the_rest_by_the_budget(world, operation):
    assert pace(world, operation) == [(["w1"], 1), (["w2", "w3", "w4", "w5"], 3)]


def test_a_worker_that_is_out_already_counts_against_the_budget():
    assert pace(w.dead(of_five(kubelet_configuration={"maxPods": 9}), "w5")) == [(["w1"], 1), (["w2", "w3", "w4"], 2)]


def test_with_the_budget_used_up_no_working_worker_is_disturbed():
    world = w.dead(of_five(kubelet_configuration={"maxPods": 9}, max_unavailable="1"), "w5")
    assert "w5 is out already, and kubeadm_max_unavailable allows 1" in w.refusal(plan(world, "cluster"))
    assert pace(replace(world, intent=replace(world.intent, remove=("w5",))))[-1] == (["w2", "w3", "w4"], 1)


def test_a_worker_that_the_change_brings_back_goes_first_and_frees_its_place():
    world = not_ready(of_five(kubelet_configuration={"maxPods": 9}, max_unavailable="1"), "w3")
    assert pace(w.with_facts(world, "w3", kubelet_running=False)) == [(["w3"], 1), (["w1"], 1), (["w2", "w4", "w5"], 1)]


def test_a_cluster_without_a_pod_network_can_still_be_changed():
    world = not_ready(of_five(kubelet_configuration={"maxPods": 9}), "cp1", *WORKERS)
    assert pace(world) == [(["w1"], 1), (["w2", "w3", "w4", "w5"], 3)]


def test_a_lane_has_the_hooks_around_the_drain_and_tells_them_what_restarts():
    hooks = {"before_change": ["before.yml"], "after_change": ["after.yml"]}
    stages = plan(w.with_intent(of_five(version=Version(1, 33, 5)), "w1", hooks=hooks), "cluster").stages
    (steps,) = [stage.lanes[0].steps for stage in stages if stage.lanes[0].node == "w1"]
    assert [(step.host, step.title) for step in steps] == [
        ("w1", "record that after_change must still run"),
        ("w1", "run the before_change hooks"),
        ("cp1", "drain w1"),
        ("w1", "upgrade the kubelet from 1.33.4 to 1.33.5"),
        ("cp1", "uncordon w1"),
        ("w1", "run the after_change hooks"),
        ("cp1", "wait for the workloads of w1"),
    ]
    assert steps[1].hook == (("before.yml",), "w1", ("kubelet",), ())


def test_lanes_that_are_alike_share_their_lines_in_the_plan():
    assert describe(plan(of_five(version=Version(1, 33, 5)), "cluster"), "", with_diff=False).splitlines()[-5:-2] == [
        "17-28. w2, w3, w4 and w5, 3 at a time: drain",
        "     w2, w3, w4 and w5, 3 at a time: upgrade the kubelet from 1.33.4 to 1.33.5 (provisional)",
        "     w2, w3, w4 and w5, 3 at a time: uncordon",
    ]
