"""Labels and taints go through the rollout."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.marks import ForeseeMarks, JudgeMarks, MarkNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._config import node_marks
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.test_checks import DISK, WEB, failing
from tests.unit.plugin_utils._plan.test_digest import on_hosts

LABEL, EVICTS = {"labels": {"a": "b"}}, {"taints": [{"key": "a", "effect": "NoExecute"}]}


def on_workers(world, **fields):
    for host in world.hosts:
        world = world if host.control_plane else w.with_intent(world, host.alias, **fields)
    return world


def test_a_label_goes_by_pool_with_one_step_for_each_node():
    world = w.with_intent(on_hosts(**LABEL)(w.cluster(1, 4, max_unavailable="2")), "w4", pool="canary")
    result = plan(world, "cluster")
    assert [[lane.node for lane in stage.lanes] for stage in result.stages] == [["cp1"], ["w4"], ["w1"], ["w2", "w3"]]
    assert all(lane.is_turn and lane.may_pause for stage in result.stages for lane in stage.lanes)
    assert [(type(step.action), step.disruptive) for step in result.steps] == [(MarkNode, False)] * 5


def test_a_node_that_is_out_holds_back_only_a_taint_that_evicts():
    world = w.dead(w.cluster(1, 3, max_unavailable="1"), "w3")
    assert w.doing(plan(on_hosts(checks=(DISK,))(on_workers(world, **LABEL)), "cluster"), MarkNode)
    assert "w3 is out already" in w.refusal(plan(w.with_intent(world, "w1", **EVICTS), "cluster"))


def test_the_end_result_is_judged_first_unless_that_is_waived():
    first, *_rest = plan(on_workers(w.cluster(), **EVICTS), "cluster").steps
    assert list(first.action.marks) == ["w1", "w2"] and isinstance(first.action, ForeseeMarks)
    assert not w.doing(plan(on_workers(w.cluster(waive_proofs=("placement",)), **EVICTS), "cluster"), ForeseeMarks)


def test_a_workers_commands_run_on_it_while_its_marks_are_on_trial():
    world = w.with_intent(w.cluster(), "w1", **LABEL, checks=(DISK, WEB), soak=5)
    before, mark, _grant, after, keep, _revoke = plan(world, "cluster").steps
    assert [step.host for step in (before, mark, after, keep)] == ["w1", "cp1", "w1", "cp1"]
    assert (mark.action.checks.listed, after.action.checks.listed, after.action.checks.soak) == ([WEB], [DISK, WEB], 5)
    assert keep.clears == mark.leaves.name
    tried = simulation.after(world, mark)
    assert simulation.after(tried, *mark.leaves.undo).view.nodes == world.view.nodes
    (judge,) = w.doing(plan(failing(tried, "w1", DISK), "cluster"), JudgeMarks)
    assert judge.action.is_after and DISK in judge.action.checks.listed, (
        "what it broke does not pass for broken already"
    )


def test_objects_and_the_soak_need_no_step_on_the_worker():
    (step,) = plan(w.with_intent(w.cluster(), "w1", **LABEL, checks=(WEB,), soak=5), "cluster").steps
    assert (step.action.checks.listed, step.action.checks.soak, step.action.stays_on_trial) == ([WEB], 5, False)


@pytest.mark.parametrize("checks", [(), (DISK,)])
def test_a_run_that_is_killed_anywhere_resumes_and_then_has_nothing_to_do(checks):
    world = on_workers(w.cluster(1, 2), **LABEL, **EVICTS, checks=checks)
    assert_all_arrive(plan(world, "cluster"))
    for step in plan(world, "cluster").steps:
        world = rest = simulation.after(world, step)
        for each in plan(world, "cluster").steps:
            rest = simulation.after(rest, each)
        assert w.outline(plan(rest, "cluster")) == []
        assert [rest.view.nodes[name].taints for name in ("w1", "w2")] == [EVICTS["taints"]] * 2


def test_marks_that_are_there_already_are_only_recorded():
    world = w.with_intent(w.cluster(), "w1", **LABEL)
    world = w.with_view(world, nodes={**world.view.nodes, "w1": replace(world.view.nodes["w1"], **LABEL)})
    assert w.outline(plan(world, "cluster")) == ["cp1: record labels and taints of w1"]


PAIRS = st.dictionaries(st.sampled_from("abc"), st.sampled_from(["", "1"]))
TAINTS = PAIRS.map(lambda pairs: [{"key": key, "value": value, "effect": "NoExecute"} for key, value in pairs.items()])
WANTED = st.fixed_dictionaries({"labels": PAIRS, "taints": TAINTS, "reserved": st.just(["r"]), "lift": st.booleans()})


@settings(max_examples=50, derandomize=True)
@given(PAIRS, TAINTS, WANTED, WANTED, WANTED)
def test_an_undo_goes_back_to_what_was_last_kept_and_leaves_what_others_set(labels, taints, old, first, second):
    start = node_marks.converge(node_marks.Marks(labels, taints, {}), **old)
    tried = node_marks.on_trial(node_marks.on_trial(start, first), second)
    back = node_marks.undone(tried._replace(labels={**tried.labels, "theirs": "x"}))
    assert (back.labels, back.owned) == ({**start.labels, "theirs": "x"}, start.owned)
    assert sorted(back.taints, key=node_marks.taint_id) == sorted(start.taints, key=node_marks.taint_id)
    assert node_marks.kept(tried).labels == node_marks.converge(start, **second).labels


def test_the_plan_says_when_a_taint_would_bypass_budgets():
    world, term = w.cluster(drain_bypass_budgets=True), "Drains bypass PodDisruptionBudgets."
    assert [term in plan(on_workers(world, **each), "cluster").terms for each in (LABEL, EVICTS)] == [False, True]
