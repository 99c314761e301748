"""Which nodes prove their pod network, and against which."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import JoinNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.pod_network import PlaceProbePods, TryPodNetwork
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w


def proving(world, operation="cluster"):
    found = plan(world, operation)
    assert found.refusals == []
    placed = [(step.host, step.action.targets) for step in w.doing(found, PlaceProbePods)]
    return placed, [step.host for step in w.doing(found, TryPodNetwork)]


def joining(*aliases, **cluster):
    world = w.cluster(**cluster)
    for alias in aliases:
        world = w.with_host(world, w.blank(alias))
    return world


@pytest.mark.parametrize("operation", ["cluster", "join"])
def test_each_new_node_tries_an_old_control_plane_node_and_an_old_worker(operation):
    assert proving(joining("cp4", "w3"), operation) == ([("cp1", ["cp1", "w1"])], ["cp4", "w3"])


def test_a_node_that_is_down_is_no_target():
    assert proving(w.dead(joining("w3"), "w1")) == ([("cp1", ["cp1", "w2"])], ["w3"])


def test_in_a_new_cluster_they_try_the_first_node_and_each_other():
    assert proving(w.new("cp1", "w1", "w2", pod_network="routed")) == ([("cp1", ["cp1", "w2"])], ["w1", "w2"])


@pytest.mark.parametrize(
    "world",
    [w.new("cp1", "w1"), w.new("cp1", pod_network="routed"), joining("w3", waive_proofs=("pod-network",))],
    ids=["no network", "one node", "waived"],
)
def test_nothing_is_proved_or_owed_where_it_cannot_or_must_not_be(world):
    assert proving(world) == ([], [])
    assert not any(step.action.record.get("owes_network_proof") for step in w.doing(plan(world, "cluster"), JoinNode))


def test_a_proof_that_failed_or_was_cut_short_is_made_by_the_next_run():
    (join,) = w.doing(plan(joining("w3"), "cluster"), JoinNode)
    world = w.with_facts(
        w.cluster(workers=3), "w3", record={"format": 1, "owes_network_proof": join.action.record["owes_network_proof"]}
    )
    assert proving(world) == ([("cp1", ["cp1", "w1"])], ["w3"])
