"""The virtual IP behind a name changes only by two moves."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._balancer import virtual_ip
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.api_callers import UNKNOWN
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.endpoint.names import endpoint_host
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.endpoint.test_endpoint_move import at, stated
from tests.unit.plugin_utils._plan.endpoint.test_kept_addresses import POD, called, naming, noted, with_stored
from tests.unit.plugin_utils._plan.endpoint.test_virtual_ip import configured

HOST, OLD, NEW = "api.example.org", "172.16.9.9", "172.16.9.10"
NAME = f"{HOST}:7443"


def built(address):
    world = naming(at(NAME, {"virtual_ip": address}), HOST, OLD)
    return configured(world, plan(world, "cluster"))


def asking(world, address, endpoint=NAME, confirm=w.ANY_CONSENT):
    settings = stated(endpoint, apiServer={"certSANs": [HOST, OLD]})
    return replace(world, intent=replace(world.intent, virtual_ip=address, confirm=confirm, **settings))


def floating(world):
    configs = (host.facts.balancer_config("keepalived") for host in world.control_planes)
    return [set(virtual_ip.all_in(each)) for each in configs]


def after(world, step):
    """What a step does to the state, the balancers, the kubeconfigs and the certificates."""
    action, facts = step.action, w.host(world, step.host).facts
    if isinstance(action, WriteSettings):
        return simulation.observed_again(simulation.after(world, step))
    if isinstance(action, ChangeNode) and action.repoint:
        return w.with_facts(world, step.host, servers={**facts.servers, **dict.fromkeys(action.repoint, action.server)})
    if isinstance(action, ChangeNode) and action.reissue_serving_certificate:
        cluster = action.recipe.cluster
        names = {*cluster["apiServer"]["certSANs"], endpoint_host(cluster["controlPlaneEndpoint"])}
        serving = replace(facts.certificates["apiserver"], names=frozenset({*names, step.host, w.address(step.host)}))
        return w.with_facts(world, step.host, certificates={"apiserver": serving})
    texts = {name: text for name in ("haproxy", "keepalived") if (text := getattr(action, name, None))}
    states = {name: {"config": text, "running": True, "reload_owed": False} for name, text in texts.items()}
    return w.with_facts(world, step.host, balancer={**facts.balancer, **states})


def run(world):
    """The world before and after each step."""
    result, worlds = plan(world, "cluster"), [world]
    assert result.refusals == []
    for step in result.steps:
        worlds.append(after(worlds[-1], step))
    return worlds


def assert_served(world, address):
    """Every kubeconfig names an address that floats, and that every certificate has."""
    for url in {url for host in world.hosts for name, url in host.facts.servers.items() if name != "scheduler.conf"}:
        host = endpoint_host(url.removeprefix("https://"))
        assert all(host in each.facts.certificates["apiserver"].names for each in world.control_planes)
        needed = address if host == HOST else host
        assert not needed or all(needed in each for each in floating(world))


@pytest.mark.parametrize("operation", ["cluster", "join", "load_balancer"])
@pytest.mark.parametrize("old", [OLD, ""])
def test_changing_or_adding_it_is_refused(old, operation):
    refusal = w.refusal(plan(asking(built(old), NEW), operation))

    assert f"First set controlPlaneEndpoint to {NEW}:7443" in refusal
    assert (f"set kubeadm_virtual_ip back to {OLD}" if old else "unset kubeadm_virtual_ip") in refusal
    assert plan(asking(built(old), old), operation).refusals == []


def test_so_it_is_where_the_inventory_does_not_state_the_name():
    assert "Move twice" in w.refusal(plan(at(NAME, {"virtual_ip": OLD}, virtual_ip=NEW), "cluster"))


@pytest.mark.parametrize("callers", [[], [NAME]])
@pytest.mark.parametrize("old", [OLD, ""])
def test_the_advice_leads_there_wherever_a_run_is_interrupted(old, callers):
    world = called(built(old), *callers)
    for endpoint, resolved in ((f"{NEW}:7443", old), (NAME, NEW)):
        assert w.consents(plan(asking(world, NEW, endpoint, ()), "cluster")) == (f"{w.WORD}:move-endpoint:{endpoint}",)
        for stopped in run(asking(world, NEW, endpoint)):
            assert_served(stopped, resolved)
            world = run(stopped)[-1]
            assert_served(world, resolved)
            assert (world.view.stored.state.virtual_ip, world.view.stored.state.moving) == (NEW, [])

    assert floating(world) == [{NEW}] * 3
    assert w.outline(plan(world, "cluster")) == w.outline(plan(asking(world, ""), "cluster")) == []


def test_an_interrupted_first_move_turns_back_and_is_no_way_round_the_refusal():
    for stopped in run(asking(called(built(OLD), f"{OLD}:7443"), NEW, f"{NEW}:7443")):
        assert w.refusal(plan(asking(stopped, NEW), "cluster"))
        assert floating(run(asking(stopped, OLD))[-1]) == [{OLD}] * 3


@pytest.mark.parametrize("address", [f"{OLD}:7443", UNKNOWN])
def test_the_old_address_floats_until_its_pods_have_turned(address):
    first = asking(called(built(OLD), address), NEW, f"{NEW}:7443")
    assert "Cannot tell which pods" in w.refusal(plan(w.with_view(first, api_callers=None), "cluster"))
    worlds = run(first)
    assert all(OLD in each for world in worlds for each in floating(world))

    second = asking(worlds[-1], NEW)
    refusal = w.refusal(plan(second, "cluster"))

    assert POD in refusal and f"Point such pods at {NEW}:7443" in refusal
    assert w.refusal(plan(w.with_view(second, api_callers=None), "cluster"))
    assert floating(run(called(second, NAME))[-1]) == [{NEW}] * 3


@pytest.mark.parametrize("recorded", [OLD, None])
def test_an_address_that_floats_already_is_recorded_and_not_replaced(recorded):
    world = with_stored(built(NEW), {"virtual_ip": recorded})
    assert f"Set kubeadm_virtual_ip to {NEW} and run" in w.refusal(plan(asking(world, OLD), "cluster"))
    if recorded:
        assert "not on record" in w.refusal(plan(asking(world, ""), "cluster"))

    assert noted(plan(asking(world, NEW), "cluster"), "virtual_ip") == [NEW]
    done = run(asking(world, NEW))[-1]
    assert (floating(done), w.outline(plan(asking(done, ""), "cluster"))) == ([{NEW}] * 3, [])


def test_a_build_resumes_before_the_address_is_on_record():
    world = at(NAME, control_planes=1, virtual_ip=NEW, **stated(NAME))
    world = configured(world, plan(w.new("cp1", virtual_ip=NEW, **stated(NAME)), "cluster"))
    assert plan(w.with_facts(world, "cp1", record={"unfinished": "init"}), "cluster").refusals == []


def test_with_the_api_down_the_old_address_goes_on_floating():
    world = asking(w.without_api(w.remembering(built(OLD))), NEW)
    assert floating(configured(world, plan(world, "load_balancer"))) == [{OLD, NEW}] * 3


def test_a_url_on_port_443_holds_up_only_a_move_from_that_very_address():
    def result(old):
        return plan(called(at(old, **stated("new.example.org:6443")), f"{HOST}:443", "example.org:443"), "cluster")

    assert f"{HOST}:443 is used by {POD}" in w.refusal(result(f"{HOST}:443"))
    assert result(f"{HOST}:6443").refusals == []
