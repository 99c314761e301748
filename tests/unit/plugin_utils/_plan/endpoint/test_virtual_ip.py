"""A virtual IP is taken only where nobody else has it."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.endpoint import CheckVirtualIp
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import ConfigureBalancer
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.state import State
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.backup import Backup
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.view import Stored
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.endpoint.test_endpoint_move import FLOATING, LOCAL, at

ANSWERED = {"address": FLOATING, "holders": ["the machine with hardware address 02:00:00:00:00:09"]}


def configured(world, result, *aliases):
    """Those hosts run the balancers that the plan gave them last."""
    for step in result.steps:
        for service in ("haproxy", "keepalived"):
            text = getattr(step.action, service, None)
            if text and (not aliases or step.host in aliases):
                state = {service: {"config": text, "running": True, "reload_owed": False}}
                world = w.with_facts(world, step.host, balancer={**w.host(world, step.host).facts.balancer, **state})
    return world


def drill(**intent):
    cluster = {"kubernetesVersion": "v1.34.3", "controlPlaneEndpoint": f"{FLOATING}:7443"}
    backup = Backup(Stored(cluster, state=State(virtual_ip=FLOATING)), w.CA, datetime(2026, 1, 1, tzinfo=UTC))
    return replace(w.new("cp7", "cp8", restore_from="prod.tar.gz", confirm=w.ANY_CONSENT, **intent), backup=backup)


STARTS = [
    (w.new("cp1", "cp2", "w1", virtual_ip=FLOATING), "cluster"),
    (w.new("cp1", "cp2", virtual_ip=FLOATING), "load_balancer"),
    (at(LOCAL, virtual_ip=FLOATING), "cluster"),
    (drill(), "restore"),
]


@pytest.mark.parametrize(("world", "operation"), STARTS)
def test_each_host_asks_just_before_its_keepalived_first_gets_the_address(world, operation):
    result = plan(world, operation)

    for host in world.control_planes:
        own = [step.action for step in result.steps if step.host == host.alias]
        first = next(number for number, action in enumerate(own) if getattr(action, "keepalived", None))
        peers = [w.address(each.alias) for each in world.control_planes if each is not host]
        assert own[first - 1] == CheckVirtualIp(FLOATING, peers, restoring=operation == "restore")
        assert not any(isinstance(action, CheckVirtualIp) for action in own[first:])
    assert_all_arrive(result)


@pytest.mark.parametrize(("world", "operation"), STARTS)
def test_an_address_that_answers_or_cannot_be_asked_for_is_refused(world, operation):
    def refusal(**probe):
        asked = w.with_facts(world, world.control_planes[0].alias, virtual_ip={**ANSWERED, **probe})
        return w.refusal(plan(asked, operation))

    assert "in use by the machine with hardware address 02:00:00:00:00:09" in refusal()
    assert ("If this is a drill" in refusal()) == (operation == "restore")
    assert "Cannot tell whether the virtual IP" in refusal(holders=Unreadable("eth0 does no ARP"))


def test_a_restore_asks_before_it_touches_anything():
    assert {type(step.action) for step in plan(drill(), "restore").waves[0]} == {CheckVirtualIp}


@pytest.mark.parametrize("alias", ["w1", "etcd1", "cp2"])
def test_no_hosts_own_address_can_be_the_virtual_ip(alias):
    world = w.new("cp1", "cp2", "w1", "etcd1", virtual_ip=FLOATING)
    world = w.with_facts(world, alias, virtual_addresses={f"{FLOATING}/12": "br-lan"})
    assert f"in use by {alias}," in w.refusal(plan(world, "cluster"))


def test_nor_a_members_or_a_nodes():
    assert "in use by w1," in w.refusal(plan(at(LOCAL, virtual_ip=w.address("w1")), "cluster"))
    world = at(f"{FLOATING}:7443", {"virtual_ip": FLOATING})
    world = w.with_view(world, nodes={**world.view.nodes, "w9": w.node("w9", "v1.33.4", addresses=[FLOATING])})
    assert "in use by Node w9," in w.refusal(plan(world, "load_balancer"))


def test_a_build_resumes_while_one_of_its_hosts_holds_the_address():
    world = w.new("cp1", "cp2", virtual_ip=FLOATING)
    world = w.with_facts(configured(world, plan(world, "cluster"), "cp1"), "cp2", virtual_ip=ANSWERED)
    world = w.with_facts(world, "cp1", virtual_addresses={f"{FLOATING}/32": "eth0"})

    assert [step.host for step in w.doing(plan(world, "cluster"), CheckVirtualIp)] == ["cp2"]


def test_a_cluster_that_holds_it_has_nothing_to_do_and_only_a_newcomer_asks():
    world = at(f"{FLOATING}:7443", {"virtual_ip": FLOATING}, virtual_ip=FLOATING)
    world = configured(world, plan(world, "cluster"))
    assert w.outline(plan(world, "cluster")) == []

    result = plan(w.with_host(world, w.blank("cp4", virtual_ip=ANSWERED)), "cluster")

    assert [step.host for step in w.doing(result, CheckVirtualIp)] == ["cp4"]
    assert len(w.doing(result, ConfigureBalancer)) == 4


def test_someone_elses_keepalived_is_refused():
    theirs = {"keepalived": {"config": None, "foreign": True, "running": False, "reload_owed": False}}
    world = w.with_facts(w.new("cp1", virtual_ip=FLOATING), "cp1", balancer=theirs)
    assert "cp1 has a configuration of its own for keepalived" in w.refusal(plan(world, "cluster"))
