from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import UpdateNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.etcd import RemoveMember
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import (
    ConfigureBalancer,
    PrepareHost,
    UpdateRecord,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import InitCluster, JoinNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.network import CheckPorts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.endpoint import balancer_files
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w


def actions(world, operation="cluster"):
    result = plan(world, operation)
    assert result.refusals == []
    return [(step.host, type(step.action)) for step in result.steps]


def join_of(world, alias):
    return next(step.action for step in w.doing(plan(world, "cluster"), JoinNode) if step.host == alias)


def test_workers_join_together_and_control_planes_one_at_a_time():
    waves = plan(w.new("cp1", "cp2", "cp3", "w1", "w2"), "cluster").waves
    joins = [[step.host for step in wave if step.title.startswith(("create", "join"))] for wave in waves]
    assert list(filter(None, joins)) == [["cp1"], ["cp2", "w1", "w2"], ["cp3"]]


def test_the_next_member_enters_etcd_once_the_last_one_votes():
    result = plan(w.new("cp1", "cp2", "cp3"), "cluster")
    head, last, tail = w.doing(result, JoinNode)
    assert (head.host, head.until, last.host, last.until) == ("cp2", "its etcd member votes", "cp3", "")
    assert (tail.host, tail.job, tail.until, tail.clears) == ("cp2", head.job, "", head.leaves.name)
    assert w.outline(result)[-3:] == [
        "cp3: join the control plane | cp2: finish its join",
        "cp1: revoke the join credentials",
        "cp1: set labels and taints for cp2 and cp3",
    ]
    assert [type(step.action) for step in head.leaves.undo] == [UpdateRecord, RemoveMember]


@pytest.mark.parametrize(
    "world",
    [
        w.with_intent(w.new("cp1", "cp2", "cp3"), "cp2", hooks={"after_join": ["a.yml"]}),
        w.with_intent(w.new("cp1", "cp2", "cp3"), "cp3", hooks={"before_join": ["a.yml"]}),
        w.with_host(w.with_host(w.cluster(remove=("cp1",)), w.blank("cp4")), w.blank("cp5")),
    ],
)
def test_a_join_ends_before_hooks_or_a_removal(world):
    assert [step.until for step in w.doing(plan(world, "cluster"), JoinNode)] == ["", ""]


def test_only_hosts_with_nothing_to_install_are_prepared_during_init():
    programs = dict.fromkeys(("kubeadm", "kubelet", "kubectl"), "1.34.3")
    world = w.with_facts(w.new("cp1", "w1", "w2"), "w2", programs=programs)
    _ports, first, second, *_rest = plan(world, "cluster").stages
    assert {lane.node for lane in first.lanes} == {"cp1", "w1"}
    assert [(step.host, type(step.action)) for lane in second.lanes for step in lane.steps] == [
        ("cp1", InitCluster),
        ("w2", PrepareHost),
        ("w2", ConfigureBalancer),
    ]


def test_a_blank_host_that_sorts_first_joins_the_existing_cluster():
    found = actions(w.with_host(w.cluster(), w.blank("cp0")))
    assert ("cp0", JoinNode) in found
    assert not any(kind is InitCluster for _, kind in found)


def test_init_waits_for_every_control_plane_host():
    world = w.with_host(w.new("cp1", "cp2"), replace(w.blank("cp2"), observed=None, problem="it is unreachable"))
    assert "cp2 did not answer and may hold one" in w.refusal(plan(world, "cluster"))


def test_a_cluster_whose_api_is_down_is_never_initialised_again():
    world = w.with_host(w.without_api(w.cluster()), w.blank("cp0"))
    assert "its API does not answer" in w.refusal(plan(world, "cluster"))


def test_etcd_data_without_a_ca_is_not_overwritten():
    assert "holds etcd data" in w.refusal(plan(w.with_facts(w.new("cp1", "cp2"), "cp2", has_etcd_data=True), "cluster"))


def test_two_certificate_authorities_stop_the_run():
    assert "cp2 belongs to another cluster" in w.refusal(
        plan(w.with_facts(w.cluster(), "cp2", ca=Certificate("cd" * 32)), "cluster")
    )


@pytest.mark.parametrize("endpoint", [f"{w.address('cp1')}:6443", "cp1:6443", None])
def test_a_second_control_plane_needs_a_stable_endpoint(endpoint):
    world = w.cluster(1, stored={"controlPlaneEndpoint": endpoint})
    assert "needs a stable endpoint" in w.refusal(plan(w.with_host(world, w.blank("cp2")), "cluster"))
    assert ("w3", JoinNode) in actions(w.with_host(world, w.blank("w3")))


@pytest.mark.parametrize(
    ("intent", "problem"),
    [
        ({"address": "172.20.0.9"}, "does not have its kubeadm_node_address"),
        ({"name": "cp1"}, "share the node name cp1"),
        ({"address": w.address("cp1")}, "share the address"),
    ],
)
def test_names_and_addresses_must_be_the_hosts_own(intent, problem):
    assert problem in w.refusal(plan(w.with_intent(w.new("cp1", "w1"), "w1", **intent), "cluster"))


def test_the_virtual_ip_is_no_candidate_for_a_hosts_address_and_cannot_be_one():
    world = w.new("cp1", virtual_ip="172.16.9.9")
    floating = w.with_facts(world, "cp1", addresses={"172.16.9.9/32": "eth0", f"{w.address('cp1')}/12": "eth0"})
    config = balancer_files.keepalived({"172.16.9.9": "eth0"}, w.address("cp1"), [], selinux=False)
    ours = {"keepalived": {"config": config, "running": True, "reload_owed": False}}
    assert ("cp1", InitCluster) in actions(w.with_facts(floating, "cp1", balancer=ours))
    assert "would use the virtual IP" in w.refusal(plan(w.new("cp1", virtual_ip=w.address("cp1")), "cluster"))


def test_overlapping_pod_and_service_ranges_are_refused():
    world = w.new("cp1", cluster_configuration={"networking": {"podSubnet": "10.100.0.0/16"}})
    assert "overlaps the pod subnet" in w.refusal(plan(world, "cluster"))


def test_a_newer_joiner_is_refused_before_any_token_unless_we_may_install_the_right_version():
    world = w.with_host(w.cluster(), w.blank("w3", programs=dict.fromkeys(("kubeadm", "kubelet", "kubectl"), "1.34.3")))
    (preparation,) = w.doing(plan(world, "join"), PrepareHost)
    assert "install Kubernetes 1.33.4 from packages in place of 1.34.3" in preparation.reason
    assert "kubeadm is 1.34.3" in w.refusal(plan(w.with_intent(world, "w3", prepare=False), "join"))


def test_a_limited_run_works_through_a_healthy_member_and_touches_no_other_worker():
    world = w.limited(w.with_host(w.dead(w.cluster(), "cp1"), w.blank("w3")), "w3")
    assert {host for host, action in actions(world) if action is not CheckPorts} == {"cp2", "w3"}
    assert plan(world, "cluster").pending[-2:] == [
        "w1 and w2: outside --limit, and not looked at",
        "cp1: skipped, since it could not be read",
    ]


def test_a_dead_member_blocks_its_replacement_until_it_is_named():
    world = w.with_host(w.dead(w.cluster(), "cp3"), w.blank("cp4"))
    assert "etcd member cp3" in w.refusal(plan(world, "cluster"))
    found = actions(replace(world, intent=replace(world.intent, remove=("cp3",))))
    assert found.index(("cp1", RemoveMember)) < found.index(("cp4", JoinNode))


@pytest.mark.parametrize(("name", "said"), [("", "never started"), ("cp4", "has not caught up")])
def test_an_abandoned_learner_is_withdrawn_and_its_host_starts_over(name, said):
    world = w.with_host(w.cluster(), w.blank("cp4", ca=w.CA, record={"unfinished": "join"}))
    world = w.with_view(world, etcd=[*world.view.etcd, w.etcd_member("cp4", name=name, learner=True, healthy=False)])
    assert said in next(step.reason for step in plan(world, "cluster").steps if not isinstance(step.action, CheckPorts))
    assert join_of(world, "cp4").start_over


def test_a_half_joined_node_that_votes_is_finished_and_never_reset():
    world = w.with_facts(w.cluster(), "cp3", record={"unfinished": "join"})
    assert not join_of(world, "cp3").start_over
    assert not any(kind is RemoveMember for _, kind in actions(world))


def test_a_reinstalled_host_is_only_reported():
    world = w.with_host(w.cluster(), w.blank("w1"))
    assert plan(world, "cluster").waves == []
    assert "add w1 to kubeadm_rejoin" in plan(world, "cluster").warnings[0]
    assert join_of(replace(world, intent=replace(world.intent, rejoin=("w1",))), "w1").start_over


def test_a_stale_nodes_route_goes_before_its_host_joins_and_could_take_that_subnet():
    world = w.cluster(rejoin=("w1",), stored={"networking": {"podSubnet": "10.244.0.0/16"}})
    world = w.with_view(world, routes={"routes": {"10.244.3.0/24": "172.16.1.1"}})
    steps = plan(w.with_host(world, w.blank("w1")), "cluster").steps
    first = next(step.action for step in steps if isinstance(step.action, UpdateNodes | JoinNode))
    assert (first.delete, first.pod_subnet) == (["w1"], "10.244.0.0/16")


def test_a_token_left_by_a_killed_run_is_revoked():
    assert w.outline(plan(w.with_view(w.cluster(), leftover_tokens=True), "cluster")) == [
        "cp1: revoke the join credentials"
    ]


def test_init_alone_says_what_is_pending():
    result = plan(w.new("cp1", "cp2"), "init")
    assert {step.host for step in result.steps} == {"cp1"}
    assert result.pending == ["cp2: join the control plane"]


@pytest.mark.parametrize(
    ("confirm", "allowed"), [("", False), ("kubernetes-00000000", False), ("kubernetes-abababab", True)]
)
def test_reset_needs_the_clusters_own_word(confirm, allowed):
    result = plan(w.cluster(confirm=(confirm,)), "reset")
    assert len(result.steps) == (5 if allowed else 0)
    assert allowed or "kubeadm_confirm=kubernetes-abababab" in w.refusal(result)


def test_a_cluster_that_answered_is_never_founded_again_though_its_only_host_could_not_be_read():
    world = w.with_host(w.dead(w.cluster(1, 0), "cp1"), w.blank("cp2"))
    assert "No control-plane host of the inventory has a ready API server" in w.refusal(plan(world, "cluster"))


def test_a_host_that_is_not_prepared_is_told_of_api_servers_only_if_there_are_any():
    first = w.refusal(plan(w.with_intent(w.new("cp1"), "cp1", prepare=False), "cluster"))
    assert "the cluster is to be built on 1.34.3" in first and "API servers" not in first
    later = w.with_intent(w.with_host(w.cluster(), w.blank("w3")), "w3", prepare=False)
    assert "the API servers run 1.33.4" in w.refusal(plan(later, "cluster"))
