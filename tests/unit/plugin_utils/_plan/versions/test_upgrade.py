from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import SaveBackup
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import DrainNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w

PINNED = {"etcd": {"local": {"imageTag": "3.5.21-0"}}}
PATH = tuple(Version(1, minor, 4) for minor in range(23, 38))


def upgrade(running="1.33.4", to="1.34.3", stored=None, **options):
    return w.cluster(
        running=running,
        version=Version.parse(to),
        stored=PINNED if stored is None else stored,
        **{"upgrade_path": PATH, **options},
    )


def changes(world, alias):
    """But for the stage of emulation."""
    steps = w.doing(plan(world, "cluster"), ChangeNode)
    return [step.action for step in steps if step.host == alias and not step.action.recipe.trial]


def test_everything_is_staged_first_and_api_servers_go_before_kubelets():
    assert w.outline(plan(upgrade(control_planes=2, workers=0), "upgrade")) == [
        "cp1: fetch programs and images for 1.34.3 | cp2: fetch programs and images for 1.34.3",
        "cp1: save a backup to /var/lib/ballast/before-upgrade.db",
        "cp1: try 1.34.3, emulating 1.33",
        "cp2: try 1.34.3, emulating 1.33",
        "cp1: upgrade the control plane from 1.33.4 to 1.34.3",
        "cp2: upgrade the control plane from 1.33.4 to 1.34.3",
        "cp1: move ConfigMaps, RBAC and add-ons to 1.34.3",
        "cp1: steer pods away from cp1 and cp2",
        *(f"cp1: {title}" for title in ("drain cp1", "upgrade the kubelet from 1.33.4 to 1.34.3", "uncordon cp1")),
        "cp1: drain cp2",
        "cp2: upgrade the kubelet from 1.33.4 to 1.34.3",
        "cp1: uncordon cp2",
    ]


def test_a_kubelet_that_asks_only_its_own_api_server_moves_in_the_same_restart():
    world = w.asking(upgrade(control_planes=2, workers=0), cp2="127.0.0.1:7443")
    assert w.outline(plan(world, "upgrade"))[4:] == [
        "cp1: drain cp1",
        "cp1: upgrade the control plane from 1.33.4 to 1.34.3, with its kubelet",
        "cp1: uncordon cp1",
        "cp2: upgrade the control plane from 1.33.4 to 1.34.3",
        "cp1: move ConfigMaps, RBAC and add-ons to 1.34.3",
        *("cp1: drain cp2", "cp2: upgrade the kubelet from 1.33.4 to 1.34.3", "cp1: uncordon cp2"),
    ]
    (change,) = changes(world, "cp1")
    assert change.source and len(change.restarts) == 5 and change.renew_certificates


@pytest.mark.parametrize(
    "world",
    [
        w.asking(upgrade(), cp1=f"{w.address('cp2')}:6443"),
        w.limited(w.asking(upgrade()), "cp1"),
        w.asking(upgrade("1.34.0")),
        w.asking(upgrade("1.30.4", "1.31.4")),
        w.with_facts(w.asking(upgrade()), "cp1", api_ready=False),
    ],
    ids=["another's server", "a limit", "a patch release", "a kubeadm without phases", "its server is down"],
)
def test_otherwise_it_waits_for_its_own_turn(world):
    assert changes(world, "cp1")[0].source is None


def test_old_flags_leave_at_the_first_hop_and_new_ones_come_at_the_last():
    owned = {"cluster": [["apiServer", "extraArgs", "old"]]}
    world = upgrade(
        "1.32.3", stored={**PINNED, **w.flags(old="1")}, owned=owned, cluster_configuration=w.flags(new="1")
    )
    seen = [change.recipe.cluster.get("apiServer", {}).get("extraArgs", {}) for change in changes(world, "cp1")]
    assert seen == [{}, {}, {"new": "1"}, {"new": "1"}]


def test_workers_may_skip_the_hops_that_the_skew_policy_allows():
    versions = [
        change.recipe.cluster["kubernetesVersion"]
        for change in changes(upgrade("1.31.4", workers_skip_hops=True), "w1")
    ]
    assert versions == ["v1.34.3"]


def test_a_resumed_upgrade_leaves_finished_nodes_alone():
    result = plan(upgrade("1.34.3", kubelets={"w2": "1.33.4"}), "cluster")
    assert [step.title for step in result.steps if step.disruptive] == [
        "drain w2",
        "upgrade the kubelet from 1.33.4 to 1.34.3",
    ]


def test_a_limit_upgrades_no_kubelet_while_an_api_server_lags():
    assert [line for line in w.outline(plan(w.limited(upgrade(), "cp1", "w1"), "cluster")) if "kubelet" in line] == []
    assert "Kubelets wait" in w.refusal(plan(w.limited(upgrade(), "w1"), "cluster"))


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (upgrade(to="1.32.3"), "there is no downgrade"),
        (upgrade("1.31.4", upgrade_path=()), "Name a release of 1.32 and 1.33 in kubeadm_upgrade_path"),
        (upgrade("1.29.4", "1.30.0"), "erases custom kubelet settings"),
        (w.dead(upgrade("1.30.3"), "w1"), "would be too old for API servers on 1.34"),
        (w.dead(upgrade(), "cp2"), "etcd member cp2 is unhealthy"),
        (w.with_facts(upgrade(), "w1", free_bytes=1 << 20), "1 MiB free"),
        (w.with_facts(upgrade("1.34.3", "1.35.0"), "w1", cgroup_v1=True), "uses cgroup v1"),
        (
            w.with_facts(upgrade(), "w1", containerd={"version": "1.5.9", "running": True, "config": ""}),
            "cannot talk to",
        ),
        (upgrade("1.35.0", "1.36.0"), "needs 3.6.0 or later"),
        (
            upgrade("1.32.3", "1.33.4", cluster_configuration={"featureGates": {"EtcdLearnerMode": True}}),
            "Feature gate EtcdLearnerMode",
        ),
        (
            w.edited(upgrade(), "cp3", "kube-apiserver", **{"encryption-provider-config": "/keys"}),
            "cp3: someone edited",
        ),
        (
            w.with_view(upgrade(), drain_obstacles=[{"node": "w1", "pod": "a/b", "budget": "a/c"}]),
            "a/c never allows pod a/b",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_will_certainly_fail_is_refused(world, reason):
    assert reason in w.refusal(plan(world, "cluster"))


def test_a_version_raised_by_hand_in_the_config_map_is_refused():
    world = upgrade()
    stored = replace(world.view.stored, cluster={**world.view.stored.cluster, "kubernetesVersion": "v1.34.3"})
    assert "no API server runs that" in w.refusal(plan(w.with_view(world, stored=stored), "cluster"))


def test_what_is_only_recommended_is_a_warning():
    world = w.with_facts(upgrade(), "w1", containerd={"version": "1.7.24", "running": True, "config": ""})
    result = plan(world, "cluster")
    assert result.waves
    assert "recommends containerd 1.7.28" in result.warnings[0]


def test_etcd_reaches_a_late_patch_everywhere_before_it_crosses_a_minor():
    titles = [step.title for step in w.doing(plan(upgrade(stored={}), "cluster"), ChangeNode)]
    assert titles[3:7] == [*["upgrade etcd to 3.5.32"] * 3, "upgrade the control plane from 1.33.4 to 1.34.3"]


def test_each_hop_is_a_round_and_only_the_first_fetches():
    world = upgrade("1.32.3")
    first, second = (
        [step.title for stage in stages for lane in stage.lanes for step in lane.steps]
        for stages in plan(world, "cluster").rounds
    )
    assert "fetch programs and images for 1.33.4 and 1.34.3" in first
    assert (first[-2], second[0]) == (
        "upgrade the kubelet from 1.32.3 to 1.33.4",
        "try 1.34.3, emulating 1.33",
    )
    later = plan(replace(upgrade(), later_round=True), "cluster")
    assert [step.title for step in later.steps] == second


def test_reconfigure_never_changes_the_version():
    result = plan(upgrade(), "reconfigure")
    assert result.waves == []
    assert "cp1: upgrade the control plane from 1.33.4 to 1.34.3" in result.pending


@pytest.mark.parametrize(("running", "restarts_etcd"), [("1.33.4", True), ("1.34.0", False)])
def test_a_kubelet_of_another_minor_is_a_change_of_the_control_plane(running, restarts_etcd):
    world = w.cluster(running="1.34.3", kubelets={"cp1": running, "w1": running})
    steps = {step.host: step for step in w.doing(plan(world, "cluster"), ChangeNode)}
    assert ("etcd" in steps["cp1"].action.restart) == restarts_etcd
    assert steps["w1"].action.restart == ["kubelet"]
    assert "cp1 cannot be restarted" in w.refusal(plan(w.dead(world, "cp2"), "cluster"))


@pytest.mark.parametrize("cut_short", ["cp1", "cp2"])
def test_an_upgrade_that_left_a_node_without_etcd_resumes_through_another(cut_short):
    members = [w.etcd_member(name, healthy=name != cut_short) for name in ("cp1", "cp2", "cp3")]
    world = w.with_view(w.asking(upgrade()), etcd=members)
    down = {"api_ready": False, "etcd_ready": False, "processes": {}, "pending_restarts": ["etcd", "kubelet"]}
    snapshot, drain, change = w.doing(
        plan(w.with_facts(world, cut_short, **down), "cluster"), SaveBackup, DrainNodes, ChangeNode
    )[:3]
    assert drain.action.nodes == [change.host] == [cut_short]
    assert cut_short not in (snapshot.host, drain.host)
