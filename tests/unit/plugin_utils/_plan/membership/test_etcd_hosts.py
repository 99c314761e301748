"""Dedicated etcd hosts."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import ETCD_CA
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import StartEtcd
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import (
    InitCluster,
    JoinNode,
    StartMember,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.world import Role
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status

from tests.unit.plugin_utils._operations import test_recovery as recovery
from tests.unit.plugin_utils._plan import worlds as w

HOSTS = ("etcd1", "etcd2", "etcd3")
FLAG = w.flags("etcd", snapshot_count="9000")


def cluster(**intent):
    return w.with_etcd_hosts(w.cluster(control_planes=2, workers=1, **intent))


def urls(*aliases):
    return [f"https://{w.address(alias)}:2379" for alias in aliases]


def without(world, alias):
    world = w.with_host(world, replace(w.host(world, alias), observed=None, problem="it is unreachable"))
    for other in (other for other in HOSTS if other != alias):
        world = w.with_facts(world, other, etcd_members=[w.etcd_member(each, healthy=each != alias) for each in HOSTS])
    return world


def disruptions(result):
    assert result.refusals == []
    return [f"{step.host}: {step.title}" for step in result.steps if step.disruptive]


def test_etcd_comes_first_and_gets_the_local_settings_that_the_api_servers_must_not_see():
    result = plan(w.new("cp1", "cp2", "w1", *HOSTS, cluster_configuration=FLAG), "cluster")

    assert disruptions(result)[:3] == ["etcd1: found etcd", "etcd2: join etcd", "etcd3: join etcd"]
    members, (init,) = w.doing(result, StartMember), w.doing(result, InitCluster)
    assert [list(step.action.endpoints) for step in members] == [[], urls("etcd1"), urls("etcd1", "etcd2")]
    assert all(step.action.recipe.cluster["etcd"] == FLAG["etcd"] for step in members)
    assert list(init.action.recipe.cluster["etcd"]) == ["external"]
    assert init.action.recipe.cluster["etcd"]["external"]["endpoints"] == urls(*HOSTS)
    given = {
        step.host for step in w.doing(result, StartMember, InitCluster, JoinNode) if step.action.etcd_ca == ETCD_CA
    }
    assert given == {"etcd2", "etcd3", "cp1", "cp2"}


def test_a_settled_cluster_needs_nothing_and_has_no_problem():
    assert w.outline(plan(cluster(), "cluster")) == []
    found = status.assess(cluster())
    assert (found["problems"], found["tolerates_failures"]) == ([], 1)


def test_a_flag_restarts_the_members_singly_and_no_api_server():
    assert w.outline(plan(cluster(cluster_configuration=FLAG), "cluster")) == [
        f"{each}: restart etcd" for each in HOSTS
    ]


def test_a_setting_for_pods_leaves_the_etcd_hosts_alone():
    result = plan(cluster(kubelet_configuration={"maxPods": 99}), "cluster")
    assert {step.host for step in w.doing(result, ChangeNode)} == {"cp1", "cp2", "w1"}


def test_an_unhealthy_member_closes_the_gate_for_the_others_but_not_for_the_api_servers():
    assert "etcd member etcd1 is unhealthy" in w.refusal(
        plan(without(cluster(cluster_configuration=FLAG), "etcd1"), "cluster")
    )
    assert len(disruptions(plan(without(cluster(cluster_configuration=w.flags(v="2")), "etcd1"), "cluster"))) == 2


@pytest.mark.parametrize("is_dead", [True, False])
def test_a_dead_member_goes_before_its_replacement_and_a_live_one_once_the_api_servers_have_moved(is_dead):
    world = w.with_host(cluster(remove=("etcd1",)), w.blank("etcd4"))

    result = plan(without(world, "etcd1") if is_dead else world, "cluster")

    leave, move = ["etcd2: take etcd1 out of etcd"], [f"{each}: restart kube-apiserver" for each in ("cp1", "cp2")]
    assert disruptions(result) == (
        [*leave, "etcd4: join etcd", *move] if is_dead else ["etcd4: join etcd", *move, *leave, "etcd1: wipe the node"]
    )
    assert w.doing(result, ChangeNode)[0].action.recipe.cluster["etcd"]["external"]["endpoints"] == urls(
        *HOSTS[1:], "etcd4"
    )


def test_the_only_member_that_an_api_server_knows_stays():
    world = w.with_host(w.with_etcd_hosts(w.cluster(remove=("etcd1",)), ["etcd1"]), w.blank("etcd2"))
    assert disruptions(plan(world, "cluster"))
    assert "the API server on cp3 knows no other member" in w.refusal(
        plan(w.limited(world, "cp1", "cp2", "etcd1", "etcd2"), "cluster")
    )


def test_a_wiped_host_returns_only_on_request():
    assert disruptions(plan(w.with_host(cluster(), w.blank("etcd1")), "cluster")) == []
    assert disruptions(plan(w.with_host(cluster(rejoin=("etcd1",)), w.blank("etcd1")), "cluster")) == [
        "etcd2: take etcd1 out of etcd",
        "etcd1: join etcd",
    ]


def test_in_every_hop_they_go_before_the_api_servers_and_are_never_drained():
    result = plan(cluster(version=Version(1, 35, 1), upgrade_path=(Version(1, 34, 3),)), "cluster")
    assert result.refusals == []
    for stages, version in zip(result.rounds, ("1.34.3", "1.35.1"), strict=True):
        steps = [step for stage in stages for lane in stage.lanes for step in lane.steps if step.provisional]
        assert [step.host for step in steps[:4]] == [*HOSTS, "cp1"]
        assert all(step.title.endswith(version) for step in steps[:4])
    assert not [step for step in result.steps if "drain etcd" in step.title]


def test_a_restore_covers_them_and_points_the_api_servers_at_where_they_are_now():
    world = recovery.with_backup(cluster())
    world = replace(world, backup=replace(world.backup, etcd_ca=w.host(world, "etcd2").facts.certificates["etcd-ca"]))
    world = w.with_host(
        replace(world, hosts=tuple(each for each in world.hosts if each.alias != "etcd1")), w.blank("etcd4")
    )
    assert "etcd1 is not in this run" in w.refusal(plan(world, "restore"))

    for alias in HOSTS[1:]:
        world = w.with_facts(world, alias, etcd_members=None)
    started = {step.host: step.action for step in w.doing(plan(world, "restore"), StartEtcd)}

    assert sorted(started["etcd4"].members) == ["etcd2", "etcd3", "etcd4"]
    assert started["cp1"].node.recipe.cluster["etcd"]["external"]["endpoints"] == urls("etcd2", "etcd3", "etcd4")


def wiped_control_plane():
    return replace(w.new("cp1"), hosts=(w.blank("cp1"), *cluster().etcd_hosts))


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (w.with_host(w.cluster(), w.blank("etcd1")), "kube_etcd is for a new cluster"),
        (replace(cluster(), hosts=tuple(each for each in cluster().hosts if not each.etcd_only)), "kube_etcd is empty"),
        (
            w.with_host(w.new("cp1"), replace(w.blank("cp1"), roles=frozenset({Role.ETCD, Role.CONTROL_PLANE}))),
            "is no Node",
        ),
        (w.with_facts(cluster(), "etcd1", certificates={"etcd-ca": Certificate("other")}), "its etcd has another CA"),
        (w.new("cp1", "etcd1", cluster_configuration={"etcd": {"external": {"endpoints": ["a"]}}}), "Choose one"),
        (w.limited(w.new("cp1", *HOSTS), "cp1", "etcd1"), "needs every host of kube_etcd"),
        (wiped_control_plane(), "etcd data of an earlier cluster"),
        (w.with_host(cluster(version=Version(1, 34, 3)), w.blank("etcd4")), "in the middle of an upgrade"),
    ],
)
def test_refusals(world, reason):
    assert reason in w.refusal(plan(world, "cluster"))


def test_an_interrupted_build_goes_on_with_the_members_that_it_has():
    world = w.with_host(w.with_host(wiped_control_plane(), w.blank("etcd3")), w.blank("etcd2"))
    world = w.with_facts(world, "etcd1", etcd_members=[w.etcd_member("etcd1")], etcd_is_empty=True)
    assert [step.host for step in w.doing(plan(world, "cluster"), StartMember)] == ["etcd2", "etcd3"]


def test_wiping_them_needs_a_confirmation_even_without_a_control_plane():
    assert "kubeadm_confirm=etcd-eeeeeeee" in w.refusal(plan(wiped_control_plane(), "reset"))


@pytest.mark.parametrize(("hosts", "is_warned"), [((), False), (("cp1",), False), (("cp1", "other"), True)])
def test_kubesprays_group_gets_a_warning_where_it_differs_from_the_control_plane(hosts, is_warned):
    result = plan(replace(w.new("cp1"), kubespray_etcd=frozenset(hosts)), "cluster")
    assert ("Group etcd" in str(result.warnings)) == is_warned


def test_they_need_no_cluster_configuration_and_a_dropped_one_is_forgotten():
    def without_variable(**intent):
        return w.with_etcd_hosts(w.cluster(undefined=frozenset({"cluster_configuration"}), **intent))

    def having_had_one(world):
        record = w.patched(w.host(world, "etcd1").facts.record, {"cluster": {"etcd": {"local": {"dataDir": "/a"}}}})
        return w.with_facts(world, "etcd1", record=record)

    assert w.outline(plan(without_variable(), "cluster")) == []
    needed = w.consents(plan(having_had_one(without_variable()), "cluster"))
    (step,) = plan(having_had_one(without_variable(confirm=needed)), "cluster").steps
    assert (step.host, step.disruptive, "etcd" in step.action.recipe.cluster) == ("etcd1", False, False)
