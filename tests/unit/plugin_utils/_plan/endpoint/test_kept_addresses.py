"""An address of the API stays served for as long as a pod calls it."""

import re
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.endpoint import StopBalancers
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.api_callers import UNKNOWN, WITHDRAWN
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.endpoint.wanted import may_move
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.endpoint.test_endpoint_move import FLOATING, LOCAL, at, from_kubespray, stated
from tests.unit.plugin_utils._plan.endpoint.test_virtual_ip import configured

OLD, POD = "localhost:6443", "pod kube-system/calico-node-x"
KEPT = {"kept": [[OLD, ""]]}


def called(world, *addresses, **more):
    return w.with_view(world, api_callers=[{"caller": POD, "address": each, **more} for each in addresses])


def with_stored(world, state=None, **cluster):
    stored = world.view.stored
    patched = replace(stored, cluster=merge_patch(stored.cluster, cluster), state=w.patched(stored.state, state or {}))
    return w.with_view(world, stored=patched)


def naming(world, *names):
    for host in world.control_planes:
        serving = host.facts.certificates["apiserver"]
        certificates = {"apiserver": replace(serving, names=serving.names | set(names))}
        world = w.with_facts(world, host.alias, certificates=certificates)
    return with_stored(world, apiServer={"certSANs": list(names)})


def binds(result, alias):
    texts = (getattr(step.action, "haproxy", None) for step in result.steps if step.host == alias)
    return [re.search(r"listen api\n +bind (.*)", text)[1] for text in texts if text and "listen api" in text]


def noted(result, key="kept"):
    return [step.action.state[key] for step in w.doing(result, WriteSettings) if key in step.action.state]


@pytest.fixture
def imported():
    world = called(naming(at(LOCAL, KEPT), "localhost"), OLD)
    return configured(world, plan(world, "cluster"))


@pytest.mark.parametrize("address", [OLD, "127.0.0.1:6443", UNKNOWN])
def test_an_import_hands_the_port_that_the_cni_calls_over_to_haproxy(address):
    result = plan(called(naming(from_kubespray(**stated(LOCAL)), "localhost", "127.0.0.1"), address), "cluster")

    assert w.outline(result)[0] == f"cp1: note that the API stays served at {OLD}"
    assert POD in result.steps[0].diff[0]
    assert [(step.host, step.action.ports) for step in w.doing(result, StopBalancers)] == [("w1", [6443])]
    assert (binds(result, "w1"), binds(result, "cp1")) == ([LOCAL, f"{LOCAL},127.0.0.1:6443"], [LOCAL])
    assert noted(result) == [KEPT["kept"]]
    assert_all_arrive(result)


def test_so_it_does_where_the_pods_cannot_be_listed():
    result = plan(w.with_view(from_kubespray(**stated(LOCAL)), api_callers=None), "cluster")
    assert (noted(result), binds(result, "w1")[-1]) == ([KEPT["kept"]], f"{LOCAL},127.0.0.1:6443")


def test_kube_proxy_counts_only_where_no_move_repoints_it():
    def result(**intent):
        world = called(naming(from_kubespray(**intent), "127.0.0.1"), "127.0.0.1:6443", follows=True)
        return plan(w.with_host(world, w.blank("w2")), "cluster")

    assert (noted(result(**stated(LOCAL))), binds(result(**stated(LOCAL)), "w2")) == ([], [LOCAL])
    assert (binds(result(), "w1"), binds(result(), "w2")) == ([], ["127.0.0.1:6443"])


def test_a_new_node_serves_it_too_and_otherwise_there_is_nothing_to_do(imported):
    assert w.outline(plan(imported, "cluster")) == []
    assert not may_move(imported.intent, imported.view.stored)
    assert binds(plan(w.with_host(imported, w.blank("w2")), "join"), "w2") == [f"{LOCAL},127.0.0.1:6443"]


def test_it_is_let_go_of_once_nothing_calls_it(imported):
    result = plan(called(imported, LOCAL), "cluster")

    assert w.outline(result) == ["w1: reload haproxy", "cp1: note that no old address of the API is kept"]
    assert (binds(result, "w1"), result.steps[0].reason) == ([LOCAL], f"nothing calls {OLD} any more")


def test_but_not_while_that_is_unknown_or_a_node_is_out_of_reach(imported):
    for world in (
        w.with_view(imported, api_callers=None),
        called(imported, UNKNOWN),
        w.limited(called(imported), "cp1"),
    ):
        assert w.outline(plan(world, "cluster")) == []


def test_nor_with_the_api_down_or_the_record_deleted(imported):
    assert w.outline(plan(w.without_api(w.remembering(imported)), "load_balancer")) == []
    result = plan(w.with_view(with_stored(imported, {"kept": None}), api_callers=None), "cluster")
    assert w.outline(result) == [f"cp1: note that the API stays served at {OLD}"]


def test_after_its_config_map_is_emptied_it_stays_until_the_pods_have_restarted(imported):
    running = called(imported, WITHDRAWN, started="2026-01-01T00:00:00Z")
    first = plan(running, "cluster")
    assert (noted(first), POD in str(first.warnings)) == ([], True)

    waiting = with_stored(running, first.steps[0].action.state)
    assert w.outline(plan(waiting, "cluster")) == []
    assert noted(plan(called(waiting, WITHDRAWN, started="2026-01-02T00:00:00Z"), "cluster")) == [None]


def test_its_name_cannot_leave_the_certificate(imported):
    world = replace(imported, intent=replace(imported.intent, cluster_configuration={"apiServer": {"certSANs": ["a"]}}))
    assert f"would not have the name localhost, but {OLD} is used by {POD}" in w.refusal(plan(world, "cluster"))


@pytest.mark.parametrize(
    ("old", "virtual_ip", "is_ours"), [(LOCAL, "", True), (f"{FLOATING}:7443", FLOATING, True), (w.ENDPOINT, "", False)]
)
def test_a_move_from_an_address_in_use_is_refused_until_its_name_is_listed_and_then_keeps_it(old, virtual_ip, is_ours):
    name, new = old.partition(":")[0], "new.example.org:6443"

    def world(**more):
        found = at(old, {"virtual_ip": virtual_ip}, **stated(new, **more))
        return called(configured(found, plan(at(old, {"virtual_ip": virtual_ip}), "cluster")), old)

    assert may_move(world().intent, world().view.stored)
    assert f"{old} is used by {POD}. List that name in apiServer.certSANs" in w.refusal(plan(world(), "cluster"))
    assert "Cannot tell which pods" in w.refusal(plan(w.with_view(world(), api_callers=None), "cluster"))
    assert bool(w.doing(plan(called(world()), "cluster"), StopBalancers)) == is_ours

    result = plan(world(apiServer={"certSANs": [name]}), "cluster")

    assert w.outline(result) and not w.doing(result, StopBalancers)
    assert noted(result) == ([[[old, virtual_ip]]] if is_ours else [])
    assert f"- certificate name {name}" not in [line for step in result.steps for line in step.diff]


def test_an_old_virtual_ip_stops_once_nothing_calls_it():
    world = naming(at(w.ENDPOINT, {"kept": [[f"{FLOATING}:7443", FLOATING]]}), FLOATING)
    world = configured(world, plan(called(world, f"{FLOATING}:7443"), "cluster"))

    stops = w.doing(plan(world, "cluster"), StopBalancers)

    assert [step.action.services for step in stops] == [["keepalived", "haproxy"]] * 3
