"""Which cluster a host belongs to, and what the cluster is called."""

from dataclasses import replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plan import worlds as w

FIRST, OTHER = Certificate("11" * 32), Certificate("22" * 32)
ROTATED = {"id": FIRST.digest, "authorities": [FIRST.digest, w.CA.digest]}


def with_state(world, state):
    return w.with_view(world, stored=replace(world.view.stored, state=state))


def test_a_cluster_without_an_id_keeps_its_word_and_gets_one_only_with_its_next_change():
    assert w.cluster().confirmation == "kubernetes-abababab"
    assert w.outline(plan(w.cluster(), "cluster")) == []
    result, own = (
        plan(w.cluster(cluster_configuration=w.flags(v="2")), "cluster"),
        {"id": w.CA.digest, "authorities": [w.CA.digest]},
    )
    assert [step.action.state.items() >= own.items() for step in w.doing(result, WriteSettings)] == [True]
    assert [step.action.record.items() >= own.items() for step in w.doing(result, ChangeNode)] == [True] * 3


def test_the_word_and_the_members_outlive_the_first_ca():
    world = w.with_facts(with_state(w.cluster(), ROTATED), "w1", ca=FIRST)
    assert world.confirmation == "kubernetes-11111111"
    assert w.outline(plan(world, "cluster")) == []


def test_without_the_state_the_records_tell():
    world = w.with_facts(w.cluster(), "cp2", record=ROTATED)
    assert world.confirmation == w.without_api(world).confirmation == "kubernetes-11111111"


def test_a_host_with_another_id_is_foreign_though_it_holds_the_same_ca():
    world = w.with_facts(w.cluster(), "w1", record={"id": OTHER.digest, "authorities": [OTHER.digest, w.CA.digest]})
    assert "w1 belongs to another cluster" in w.refusal(plan(world, "cluster"))


def test_a_record_that_outlived_a_reset_by_hand_does_not_make_a_host_ours():
    world = w.with_facts(w.cluster(), "w1", ca=OTHER, record={"id": w.CA.digest, "authorities": [w.CA.digest]})
    assert "w1 belongs to another cluster" in w.refusal(plan(world, "cluster"))
