"""Moving the endpoint, and importing Kubespray's nodes."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.endpoint import CheckEndpoint, StopBalancers
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import ConfigureBalancer
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import JoinNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._plan import worlds as w

LOCAL, FLOATING = "127.0.0.1:7443", "172.16.9.9"


def at(endpoint, state=None, control_planes=3, **intent):
    world = w.cluster(
        control_planes, 1, stored={"controlPlaneEndpoint": endpoint or None}, **{"confirm": w.ANY_CONSENT, **intent}
    )
    world = w.with_view(w.with_state(world, **state or {}), api_callers=[])
    shared = f"https://{endpoint or w.address('cp1') + ':6443'}"
    for host in world.hosts:
        own = f"https://{w.address(host.alias)}:6443"
        servers = {"admin.conf": shared, "scheduler.conf": own} if host.control_plane else {}
        names = frozenset({host.alias, w.address(host.alias), endpoint.partition(":")[0]})
        certificates = {"apiserver": Certificate("a", names=names)} if host.control_plane else {}
        world = w.with_facts(world, host.alias, servers={**servers, "kubelet.conf": shared}, certificates=certificates)
    return world


def stated(endpoint, **more):
    return {"cluster_configuration": {"controlPlaneEndpoint": endpoint, **more}}


def positions(result, kind, test=lambda _action: True):
    return [number for number, step in enumerate(result.steps) if isinstance(step.action, kind) and test(step.action)]


def test_every_node_has_called_the_new_endpoint_before_any_turns_to_it_and_the_old_one_stops_last():
    result = plan(at(LOCAL, virtual_ip=FLOATING), "cluster")

    turns = positions(result, ChangeNode, lambda action: action.repoint)
    assert len(turns) == 4
    assert positions(result, CheckEndpoint)[3] < turns[0]
    assert (
        turns[-1]
        < positions(result, WriteSettings, lambda action: action.patches)[0]
        < positions(result, StopBalancers)[0]
    )
    assert [(step.host, step.action.services) for step in w.doing(result, StopBalancers)] == [("w1", ["haproxy"])]
    both, alone = (step.action.haproxy for step in w.doing(result, ConfigureBalancer) if step.host == "cp1")
    assert (f"bind {LOCAL},*:7443\n" in both, "bind *:7443\n" in alone) == (True, True)
    assert {name for step in w.doing(result, ChangeNode) for name in step.action.restarts} == {"kubelet"}
    assert_all_arrive(result)


def test_two_virtual_ips_float_side_by_side():
    result = plan(at(f"{FLOATING}:7443", {"virtual_ip": FLOATING}, virtual_ip="172.16.9.10"), "cluster")

    both, alone = (step.action.keepalived for step in w.doing(result, ConfigureBalancer) if step.host == "cp1")
    assert (both.count("vrrp_instance"), alone.count("vrrp_instance"), FLOATING in alone) == (2, 1, False)


@pytest.mark.parametrize(("listed", "reissues"), [([], 2), (["api.example.org"], 1)])
def test_the_old_name_stays_only_while_it_is_listed(listed, reissues):
    result = plan(at(w.ENDPOINT, **stated("new.example.org:6443", apiServer={"certSANs": listed})), "cluster")

    first, *later = (
        step.action for step in w.doing(result, ChangeNode) if step.host == "cp1" and "issue" in step.title
    )
    assert first.recipe.cluster["apiServer"]["certSANs"] == ["api.example.org", "new.example.org"]
    assert 1 + len(later) == reissues


def test_a_virtual_ip_outlives_its_variable_until_another_endpoint_is_stated():
    floating = (f"{FLOATING}:7443", {"virtual_ip": FLOATING})

    assert not w.doing(plan(at(*floating), "cluster"), CheckEndpoint, StopBalancers)
    assert w.doing(plan(at(*floating, **stated(LOCAL)), "cluster"), CheckEndpoint)[0].action.server.endswith(LOCAL)
    assert not w.doing(plan(at(*floating, **stated("api.example.org:7443")), "cluster"), StopBalancers)


def test_consent_to_one_thing_does_not_move_the_endpoint():
    def world(**intent):
        layers = {"kubeadm_manifests": ""}
        found = at(f"{FLOATING}:7443", {"virtual_ip": FLOATING}, prune_manifests=True, manifest_layers=layers, **intent)
        dropped = {"key": "k", "object": "Namespace old", "holds_data": True, "created": True, "kept": ""}
        return w.with_view(found, manifests={"dropped": [dropped], "layers": []})

    pruning = w.consents(plan(world(confirm=()), "cluster"))
    result = plan(world(confirm=pruning), "cluster")

    assert w.outline(result) and not w.doing(result, CheckEndpoint, StopBalancers)
    moving = plan(world(confirm=pruning, **stated(LOCAL)), "cluster")
    assert f"{w.WORD}:move-endpoint:{LOCAL}" in w.consents(moving)


def test_the_field_keeps_its_value_when_the_inventory_only_stops_stating_it():
    result = plan(at(LOCAL, {"owned": {"cluster": [["controlPlaneEndpoint"]]}}, confirm=()), "cluster")

    (write,) = (step.action for step in w.doing(result, WriteSettings) if step.action.patches)
    assert (write.patches, write.owned) == ({"cluster": {"controlPlaneEndpoint": LOCAL}}, {"cluster": []})
    assert not w.doing(result, ChangeNode, StopBalancers)


def test_an_unfinished_move_turns_back_without_a_confirmation():
    world = at(w.ENDPOINT, {"moving": [[w.ENDPOINT, ""], [LOCAL, ""]]}, confirm=())
    result = plan(w.with_facts(world, "w1", servers={"kubelet.conf": f"https://{LOCAL}"}), "cluster")

    assert [(step.host, step.action.server) for step in w.doing(result, ChangeNode) if step.action.repoint] == [
        ("w1", f"https://{w.ENDPOINT}")
    ]
    assert len(w.doing(result, StopBalancers)) == 4
    assert "still to move" in w.refusal(plan(world, "join"))


def test_one_node_gets_an_endpoint_and_then_company():
    world = w.with_host(at("", control_planes=1, virtual_ip=FLOATING), w.blank("cp2"))

    result = plan(world, "cluster")

    assert [step.action.repoint for step in w.doing(result, ChangeNode) if step.action.repoint] == [
        ["admin.conf"],
        ["kubelet.conf"],
    ]
    assert len(result.rounds) == 2
    assert w.doing(result, JoinNode)[0].action.endpoint == f"{FLOATING}:7443"


@pytest.mark.parametrize(
    ("world", "message"),
    [
        (at(LOCAL, confirm=(), **stated(w.ENDPOINT)), f"kubeadm_confirm={w.WORD}"),
        (w.limited(at(LOCAL, **stated(w.ENDPOINT)), "cp1", "cp2", "cp3"), "w1 is not in this run"),
        (at(LOCAL, **stated(f"{w.address('cp2')}:6443")), "one control-plane node's own"),
        (at(LOCAL, virtual_ip=FLOATING, **stated(w.ENDPOINT)), "Unset one of the two"),
        (at(LOCAL, version=Version(1, 34, 3), **stated(w.ENDPOINT)), "cannot be upgraded in the run"),
        (w.with_facts(at(LOCAL, **stated(w.ENDPOINT)), "cp2", ca_keys=[]), "cp2 has no CA key"),
    ],
)
def test_what_would_strand_a_node_is_refused(world, message):
    assert message in w.refusal(plan(world, "cluster"))


def test_a_dead_node_can_be_removed_in_mid_move():
    world = w.dead(at(w.ENDPOINT, {"moving": [[w.ENDPOINT, ""], [LOCAL, ""]]}, remove=("cp3",), **stated(LOCAL)), "cp3")

    result = plan(world, "cluster")

    assert "cp1: take cp3 out of etcd" in w.outline(result)
    assert all(LOCAL in step.action.haproxy for step in w.doing(result, ConfigureBalancer))


def test_a_half_removed_node_goes_before_a_move():
    world = at(LOCAL, {"removed": ["cp3"]}, remove=("cp3",), virtual_ip=FLOATING)

    result = plan(w.with_facts(world, "cp3", api_ready=False), "cluster")

    assert "cp1: take cp3 out of etcd" in w.outline(result)
    assert not positions(result, ChangeNode)


def from_kubespray(**intent):
    world = at(f"{w.address('cp1')}:6443", **intent)
    for host in world.hosts:
        world = w.with_facts(
            world, host.alias, from_kubespray=True, kubespray_balancer="" if host.control_plane else "/a"
        )
    return world


def test_kubesprays_nodes_are_described_and_left_alone_until_that_is_confirmed():
    described = adoption.describe_cluster(from_kubespray()).shared["cluster_configuration"]

    assert described == {"controlPlaneEndpoint": LOCAL, "dns": {"disabled": True}}
    assert "Kubespray's layout" in w.refusal(plan(from_kubespray(confirm=()), "cluster"))
    assert "Kubespray's layout" in w.refusal(plan(from_kubespray(), "upgrade"))


def test_they_are_imported_one_by_one_and_lose_their_balancer_once_nothing_uses_it():
    result = plan(from_kubespray(**stated(LOCAL)), "cluster")

    assert [line.partition(":")[0] for line in w.outline(result) if "kubeadm's layout" in line] == [
        "cp1",
        "cp2",
        "cp3",
        "w1",
    ]
    assert [(step.host, step.action.static_pod) for step in w.doing(result, StopBalancers)] == [("w1", "/a")]
