"""Which cluster a host belongs to, and what the cluster is called."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w

FIRST, OTHER = Certificate("11" * 32), Certificate("22" * 32)
ROTATED = {"id": FIRST.digest, "authorities": [FIRST.digest, w.CA.digest]}


def with_state(world, state):
    return w.with_state(world, **state)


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


def named(name, wanted):
    world = w.remembering(w.cluster(cluster=wanted, confirm=w.ANY_CONSENT))
    for host in world.hosts:
        world = w.with_facts(world, host.alias, record=replace(host.facts.record, cluster_name=name))
    return w.with_state(world, name=name)


def test_an_existing_cluster_takes_its_name_with_no_restart_and_only_once():
    result = plan(w.cluster(cluster="prod"), "cluster")
    assert result.steps[0].action.state["name"] == "prod" and not any(step.disruptive for step in result.steps)
    assert {step.action.record["cluster_name"] for step in result.steps[1:]} == {"prod"}
    assert not plan(named("prod", "prod"), "cluster").steps
    assert named("prod", "prod").confirmation == "prod-abababab"


@pytest.mark.parametrize("wanted", ["staging", ""])
@pytest.mark.parametrize(
    "operation",
    ["cluster", "join", "node", "backup", "restore", "reset", "maintain", "renew_certificates", "repair_etcd"],
)
def test_another_name_is_refused_by_every_operation_and_with_the_api_down(operation, wanted):
    for world in (named("prod", wanted), w.without_api(named("prod", wanted))):
        assert "is of cluster prod" in w.refusal(plan(world, operation))


def test_a_run_with_only_new_hosts_gives_no_existing_cluster_a_name():
    world = w.with_host(w.cluster(cluster="staging"), w.blank("cp4"))
    assert "none of its nodes is in this run" in w.refusal(plan(w.limited(world, "cp4"), "cluster"))
    assert not plan(w.limited(world, "cp1", "cp2", "cp3", "cp4"), "cluster").refusals
