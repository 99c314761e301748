"""maintain: its order, its refusals, and that no interruption makes a host reboot twice or not at all."""

from collections import Counter
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import maintenance
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import DrainNodes, UncordonNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.record import Maintenance
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import worlds as w

HOOKS = {"maintenance": ["patch.yml"]}


def asking(world, **intent):
    for host in world.hosts:
        world = w.with_intent(world, host.alias, **intent)
    return world


def with_node(world, name, **fields):
    return w.with_view(world, nodes={**world.view.nodes, name: replace(world.view.nodes[name], **fields)})


def titles(result, alias):
    return [step.title for stage in result.stages for lane in stage.lanes if lane.node == alias for step in lane.steps]


def rebooted(result):
    assert result.refusals == []
    return [step.host for step in w.doing(result, maintenance.Reboot)]


def test_a_control_plane_nodes_turn():
    hooks = {**HOOKS, "before_change": ["a.yml"], "after_change": ["b.yml"]}
    assert titles(plan(asking(w.cluster(), hooks=hooks), "maintain"), "cp2") == [
        *("note that its maintenance is due", "record that after_change must still run", "run the before_change hooks"),
        *("drain cp2", "record which proofs pass", "leave the balancers, and hand over etcd's leadership"),
        *("run the maintenance hooks", "reboot if that is needed", "wait until it is back"),
        *("prove that it works as before", "uncordon cp2", "run the after_change hooks"),
        *("wait for the workloads of cp2", "record that its maintenance is done"),
    ]


def test_without_tasks_only_a_host_that_needs_a_reboot_is_disturbed():
    assert plan(w.cluster(), "maintain").steps == []
    assert rebooted(plan(w.with_facts(w.cluster(), "w2", needs_reboot=True), "maintain")) == ["w2"]
    assert plan(asking(w.with_facts(w.cluster(), "w2", needs_reboot=True), reboot="never"), "maintain").steps == []


def test_an_etcd_host_goes_singly_behind_the_gate_and_is_not_drained():
    result = plan(asking(w.with_etcd_hosts(w.cluster(workers=0)), reboot="always"), "maintain")
    assert rebooted(result) == ["cp1", "cp2", "cp3", "etcd1", "etcd2", "etcd3"]
    assert {stage.width for stage in result.stages[1:]} == {1}
    assert [step.action.nodes for step in w.doing(result, DrainNodes)] == [["cp1"], ["cp2"], ["cp3"]]


def test_a_limit_holds():
    assert rebooted(plan(w.limited(asking(w.cluster(), reboot="always"), "cp2", "w2"), "maintain")) == ["cp2", "w2"]


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (w.dead(w.cluster(), "cp3"), "etcd member cp3 is unhealthy"),
        (w.dead(w.cluster(), "w2"), "w2 is out already"),
        (with_node(w.dead(w.cluster(max_unavailable="2"), "w2"), "w2", in_maintenance=True), "w2 has not returned"),
        (w.limited(with_node(w.cluster(), "w2", in_maintenance=True), "w1"), "w2 is out already"),
        (w.with_facts(w.cluster(), "w1", pending_restarts=["kubelet"]), "A change of w1 was interrupted"),
        (w.without_api(w.cluster()), "No API server answers"),
        (w.with_view(w.cluster(), drain_obstacles=[{"node": "w1", "pod": "a/b", "budget": "a/c"}]), "never allows"),
    ],
)
def test_refusals(world, reason):
    assert reason in w.refusal(plan(asking(world, reboot="always"), "maintain"))


def test_a_check_that_cannot_tell_is_refused_until_the_inventory_decides():
    world = w.with_facts(w.cluster(), "w1", needs_reboot=Unreadable("It cannot say."))
    assert "w1: It cannot say." in w.refusal(plan(world, "maintain"))
    assert rebooted(plan(w.with_intent(world, "w1", reboot="always"), "maintain")) == ["w1"]
    assert rebooted(plan(w.with_intent(world, "w1", reboot="never"), "maintain")) == []


@pytest.mark.parametrize(
    ("intent", "kernel"), [({}, ""), ({"kernel": "6.1.0-9"}, "6.1.0-9"), ({"reboot": "never"}, "any")]
)
def test_the_host_is_told_which_kernel_to_return_on(intent, kernel):
    result = plan(asking(w.cluster(1, 0), hooks=HOOKS, **intent), "maintain")
    (proof,) = w.doing(result, maintenance.ProveReturn)
    assert kernel in proof.reason
    assert {step.action.kernel for step in (proof, *w.doing(result, maintenance.Reboot))} == {kernel}


def test_no_other_playbook_lifts_its_cordon():
    assert plan(with_node(w.cluster(), "w1", in_maintenance=True), "cluster").steps == []


def after(world, step, boots, began):
    """What the hosts and the Nodes show once a step has run."""
    action, record = step.action, w.host(world, step.host).facts.record
    entry = record.maintenance
    if isinstance(action, DrainNodes | UncordonNodes):
        return with_node(world, action.nodes[0], in_maintenance=isinstance(action, DrainNodes))
    if isinstance(action, maintenance.EnterRound):
        entry = Maintenance(action.round or began, maintenance.DUE)
    elif isinstance(action, maintenance.BeginMaintenance) and entry.stage == maintenance.DUE:
        entry = replace(entry, stage=maintenance.TASKS, boot_id=boots[step.host])
    elif isinstance(action, maintenance.NoteTasksDone):
        entry = replace(entry, stage=maintenance.REBOOT)
    elif isinstance(action, maintenance.Reboot) and entry.boot_id == boots[step.host]:
        assert world.view.nodes[step.host].in_maintenance
        assert sum(node.in_maintenance for node in world.view.nodes.values()) == 1
        boots[step.host] += 1
        entry = replace(entry, stage=maintenance.REBOOTING)
    elif isinstance(action, maintenance.EndRound):
        record, entry = replace(record, maintained=[*record.maintained, entry.round]), None
    return w.with_facts(world, step.host, record=replace(record, maintenance=entry))


@given(st.lists(st.integers(1, 25), max_size=8), st.sampled_from(["", "2027-01"]), st.sampled_from([{}, HOOKS]))
def test_wherever_runs_are_killed_every_host_reboots_exactly_once(kills, name, hooks):
    world, boots = asking(w.cluster(maintenance=name), reboot="always", hooks=hooks), Counter()
    for began, done in enumerate([*kills, 1000], 1):
        result = plan(world, "maintain")
        assert result.refusals == []
        for step in result.steps[:done]:
            world = after(world, step, boots, float(began))
        if done >= len(result.steps):
            break

    assert boots == dict.fromkeys(world.view.nodes, 1)
    assert not any(node.in_maintenance for node in world.view.nodes.values())
    assert len(rebooted(plan(world, "maintain"))) == (0 if name else 5)
