"""What differs between minors, of Kubernetes and of etcd, and what real clusters put in an upgrade's way."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import AllowKubeletAccess
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.upgrade import FetchVersions, FinishHop
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import dig
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.versions.test_upgrade import PINNED, changes, upgrade


def pin(tag, **flags):
    return {"etcd": {"local": {"imageTag": tag, **({"extraArgs": flags} if flags else {})}}}


def titles(world, operation="cluster"):
    result = plan(world, operation)
    assert result.refusals == []
    return [step.title for step in result.steps]


def test_each_hop_up_to_the_newest_takes_etcd_through_its_last_patch_release():
    seen = [title for title in titles(upgrade(to="1.37.1", stored={}, control_planes=1)) if title.startswith("upgrade")]
    assert [title for title in seen if "kubelet" not in title] == [
        "upgrade etcd to 3.5.32",
        "upgrade the control plane from 1.33.4 to 1.34.4",
        "upgrade the control plane from 1.34.4 to 1.35.4",
        "upgrade the control plane from 1.35.4 to 1.36.4",
        "upgrade etcd to 3.6.11",
        "upgrade the control plane from 1.36.4 to 1.37.1",
    ]


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (w.limited(upgrade(stored={}), "cp1"), "every member runs 3.5.32 or later, unlike cp2 (3.5.21) and cp3"),
        (upgrade(stored=w.flags("etcd", enable_v2="true")), "etcd 3.6 would not start with --enable-v2"),
        (
            upgrade(stored=pin("3.5.32-0", proxy="on"), to="1.33.4", cluster_configuration=pin("3.6.5-0")),
            "etcd 3.6 would not start with --proxy",
        ),
        (
            upgrade(
                "1.36.4",
                "1.37.1",
                stored=pin("3.6.11-0", **{"experimental-a": "1"}),
                cluster_configuration=pin("3.7.0-0"),
            ),
            "etcd 3.7 would not start with --experimental-a",
        ),
        (
            w.with_facts(upgrade(stored={}), "cp2", mirror={"missing_etcd": {"3.5.32-0": "a/etcd:3.5.32-0"}}),
            "The registry mirror lacks a/etcd:3.5.32-0",
        ),
        (
            w.with_intent(upgrade("1.34.3", "1.35.4"), "w1", kubelet_flags={"pod-infra-container-image": "a"}),
            "w1: kubelet 1.35 has no --pod-infra-container-image",
        ),
        (
            upgrade(
                "1.36.4", "1.37.1", pin("3.7.0-0"), cluster_configuration={"featureGates": {"PublicKeysECDSA": True}}
            ),
            "set encryptionAlgorithm to ECDSA-P256",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_not_start_is_refused(world, reason):
    assert reason in w.refusal(plan(world, "cluster"))


def test_a_flag_that_the_same_run_deletes_does_not_block_etcd():
    owned = {"cluster": [["etcd", "local", "extraArgs", "enable-v2"]]}
    assert titles(upgrade(stored=w.flags("etcd", enable_v2="true"), owned=owned))


def test_the_image_that_etcd_passes_through_is_fetched_first():
    fetches = w.doing(plan(upgrade(stored={}, workers=1), "cluster"), FetchVersions)
    assert [list(step.action.etcd_tags) for step in fetches] == [*[["3.5.32-0"]] * 3, []]


@pytest.mark.parametrize("limit", [(), ("cp1",)])
def test_a_new_pin_holds_etcd_back_from_the_first_hop(limit):
    world = upgrade(to="1.35.4", stored={}, cluster_configuration=PINNED)
    planned = changes(w.limited(world, *limit) if limit else world, "cp1")
    assert {dig(change.recipe.cluster, "etcd", "local", "imageTag") for change in planned} == {"3.5.21-0"}


def test_a_kubelet_is_allowed_cgroup_v1_from_the_hop_that_would_refuse_it():
    world = upgrade("1.33.4", "1.36.4", pin("3.6.8-0"), kubelet_configuration={"failCgroupV1": False, "maxPods": 9})
    assert [change.recipe.kubelet for change in changes(w.with_facts(world, "w1", cgroup_v1=True), "w1")] == [
        {},
        {"failCgroupV1": False},
        {"failCgroupV1": False, "maxPods": 9},
    ]


def test_keys_stay_elliptic_when_their_gate_goes():
    world = upgrade("1.36.4", "1.37.1", {**pin("3.7.0-0"), "featureGates": {"PublicKeysECDSA": True}})
    cluster = changes(world, "cp1")[0].recipe.cluster
    assert (cluster["encryptionAlgorithm"], cluster["featureGates"]) == ("ECDSA-P256", {})


def test_the_new_kubelet_is_asked_about_the_flags_that_it_would_get():
    flags = {"pod-infra-container-image": "a", "deleted": "1", "kept": "1"}
    world = w.with_facts(upgrade("1.34.3", "1.35.4"), "w1", kubelet_flags=flags, record={"kubelet_flags": ["deleted"]})
    world = w.with_intent(world, "w1", kubelet_flags={"added": "1"})
    (fetch,) = (step.action for step in w.doing(plan(world, "cluster"), FetchVersions) if step.host == "w1")
    assert fetch.kubelet_flags == {"1.35.4": {"kept": "1", "added": "1"}}


def test_a_budget_that_an_operator_keeps_is_only_a_warning():
    obstacle = {"node": "w1", "pod": "a/b", "budget": "a/c", "operator": "Cluster"}
    result = plan(w.with_view(upgrade(), drain_obstacles=[obstacle]), "cluster")
    assert result.steps and "the operator of its Cluster" in result.warnings[0]


def test_api_servers_keep_their_way_to_the_kubelets():
    def bindings(world):
        return len(w.doing(plan(world, "cluster"), AllowKubeletAccess))

    world = upgrade("1.33.12", "1.35.5", upgrade_path=(Version(1, 34, 8),))
    steps = w.doing(plan(world, "cluster"), AllowKubeletAccess, ChangeNode)
    steps = [step for step in steps if not step.title.startswith("try")]  # which issues no certificate
    assert (type(steps[0].action), bindings(world)) == (AllowKubeletAccess, 1)
    assert bindings(w.with_view(world, kubelet_access_bound=True)) == bindings(upgrade()) == 0

    newer = w.blank("cp4", programs={"kubeadm": "1.33.12", "kubelet": "1.33.12"})
    assert bindings(w.with_intent(w.with_host(w.cluster(), newer), "cp4", prepare=False)) == 1
    assert bindings(w.with_host(w.cluster(), newer)) == 0


def test_a_coredns_of_the_users_own_is_left_alone_from_the_first_hop():
    world = w.with_view(upgrade("1.32.3", cluster_configuration={"dns": {"disabled": True}}), addons=["coredns"])
    assert [step.action.leave_alone for step in w.doing(plan(world, "cluster"), FinishHop)] == [["coredns"]] * 2


def test_a_lone_node_that_was_killed_in_an_upgrade_is_repaired_and_upgraded_in_one_run():
    def rounds(world):
        world = w.with_facts(w.without_api(w.remembering(world)), "cp1", pending_restarts=["kube-apiserver"])
        result = plan(world, "cluster")
        assert result.steps
        return result.unknown_rounds

    world = upgrade("1.32.3", control_planes=1, workers=0)
    assert rounds(world) == 2
    assert rounds(replace(world, intent=replace(world.intent, expect_plan="a"))) == 0
    assert rounds(w.cluster(control_planes=1, workers=0)) == 0
