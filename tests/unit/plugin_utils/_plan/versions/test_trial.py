"""Upgrades that can be taken back: trials, the stage of emulation in every upgrade, and patch releases."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import SaveBackup, UnpackBackup
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import JoinNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.upgrade import CheckTrial
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.emulation import PODS
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.checks import Check
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import NO_VERSION
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption, status

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._operations.test_recovery import with_backup
from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.versions.test_upgrade import PINNED, upgrade

OLD, NEW = Version(1, 33, 4), Version(1, 34, 3)
GATES = {"Young": "ALPHA", "Grown": "BETA"}
CONTROL_PLANES = ("cp1", "cp2", "cp3")


def edit(world, **intent):
    return simulation.observed_again(replace(world, intent=replace(world.intent, **intent)))


def run(world, until=""):
    """Carry a plan out, or the part of it up to the step that begins with `until`."""
    result = plan(world, "cluster")
    assert result.refusals == []
    for step in result.steps:
        world = simulation.observed_again(simulation.after(world, step))
        if until and f"{step.host}: {step.title}".startswith(until):
            break
    return world


def asking(*versions, **options):
    return w.with_view(upgrade(*versions, upgrade_trial=True, **options), gate_stages=GATES)


def stages(world):
    return [w.host(world, alias).facts.components["kube-apiserver"].trial for alias in CONTROL_PLANES]


def changes(world, operation="cluster"):
    return [f"{step.host}: {step.title}" for step in w.doing(plan(world, operation), ChangeNode)]


@pytest.fixture(scope="module")
def tried():
    return run(w.asking(asking()))


def test_a_trial_replaces_three_pods_on_each_node_and_nothing_else(tried):
    result = plan(asking(), "upgrade")
    assert w.outline(result) == [
        " | ".join(f"{alias}: check that 1.33.4 and 1.34.3 both take its settings" for alias in CONTROL_PLANES),
        "cp1: save a backup to /var/lib/ballast/before-upgrade.db",
        "cp1: record the trial of 1.34.3",
        *(f"{alias}: try 1.34.3, emulating 1.33" for alias in CONTROL_PLANES),
    ]
    step = w.doing(result, ChangeNode)[0]
    assert (step.action.restarts, step.action.source, step.action.first) == (list(PODS), None, True)
    assert "+ kube-scheduler --emulated-version: 1.33" in step.diff
    assert (stages(tried), tried.view.stored.version) == ([NEW] * 3, OLD)
    assert_all_arrive(result)


@pytest.mark.parametrize("operation", ["cluster", "upgrade", "reconfigure", "join"])
def test_a_second_run_does_nothing(tried, operation):
    result = plan(tried, operation)
    assert (w.outline(result), result.warnings, result.pending) == ([], [], [])


def test_a_flag_in_a_trial_is_put_to_both_versions_and_keeps_the_trial(tried):
    world = edit(tried, cluster_configuration=w.flags(v="2"))
    assert len(w.doing(plan(world, "reconfigure"), CheckTrial)) == 3
    assert changes(world) == [f"{alias}: restart kube-apiserver" for alias in CONTROL_PLANES]
    assert stages(run(world)) == [NEW] * 3


def test_nodes_join_at_the_old_version_and_a_control_plane_node_joins_the_trial(tried):
    for world in (tried, asking()):
        world = w.with_host(w.with_host(world, w.blank("cp4")), w.blank("w3"))
        joins = {step.host: step.action.recipe for step in w.doing(plan(world, "cluster"), JoinNode)}
        assert {host: (each.version, each.trial) for host, each in joins.items()} == {
            "cp4": (OLD, "1.34.3"),
            "w3": (OLD, ""),
        }
    halfway = w.with_host(run(asking(), "cp1: try"), w.blank("cp4"))
    assert "some API servers in a trial and some not" in w.refusal(plan(halfway, "join"))


def test_going_back_names_the_stateful_sets_and_needs_no_check_to_hold(tried):
    world = w.with_view(edit(tried, version=OLD), rewritten_stateful_sets=["a/db"])
    check = Check("web", command=("true",))
    broken = w.with_facts(w.with_intent(world, "w1", checks=(check,)), "w1", failed_proofs={check.key: "No."})
    result = plan(world, "upgrade")
    assert w.outline(result) == [
        *(f"{alias}: go back from 1.34.3 to 1.33.4" for alias in CONTROL_PLANES),
        "cp1: record that the trial is over",
    ]
    assert "- kube-apiserver --emulation-forward-compatible: true" in result.steps[0].diff
    assert result.warnings[0].endswith("in the trial: a/db.")
    assert (
        "could not be read" in plan(w.with_view(world, rewritten_stateful_sets=Unreadable("")), "cluster").warnings[0]
    )
    assert len(changes(broken)) == 3
    assert changes(world, "reconfigure") == []
    assert (stages(run(world)), w.outline(plan(run(world), "cluster"))) == ([None] * 3, [])


def test_a_trial_that_keeps_the_api_down_is_taken_back(tried):
    world = w.without_api(w.remembering(edit(tried, version=OLD)))
    for alias in CONTROL_PLANES:
        world = w.with_facts(world, alias, etcd_ready=True)
    assert changes(world) == [f"{alias}: go back from 1.34.3 to 1.33.4" for alias in CONTROL_PLANES]


def test_but_not_once_the_node_whose_record_stands_in_has_gone_on(tried):
    world = w.remembering(run(edit(tried, upgrade_trial=False), "cp1: upgrade"))
    record = w.host(world, "cp1").facts.record
    world = w.with_facts(world, "cp1", record=replace(record, cluster={**record.cluster, "kubernetesVersion": NEW.tag}))
    world = w.without_api(world)
    for alias in CONTROL_PLANES:
        world = w.with_facts(world, alias, etcd_ready=True)
    assert stages(world) == [None, NEW, NEW]
    assert not [title for title in changes(world) if "go back" in title]


def test_adopt_keeps_the_trial(tried):
    shared = adoption.describe_cluster(tried).shared
    assert (shared["version"], shared["upgrade_trial"]) == ("1.34.3", True)


def test_a_node_that_is_not_seen_may_have_gone_on(tried):
    world = edit(tried, version=OLD)
    world = w.with_host(world, replace(w.host(world, "cp3"), observed=None, problem="it is unreachable"))
    assert "unknown whether cp3 still emulates 1.33" in w.refusal(plan(world, "cluster"))


def test_a_change_of_mind_halfway_moves_only_the_nodes_that_had_moved(tried):
    assert changes(edit(run(asking(), "cp1: try"), version=OLD)) == ["cp1: go back from 1.34.3 to 1.33.4"]
    halfway_back = run(edit(tried, version=OLD), "cp1: go back")
    assert w.outline(plan(edit(halfway_back, version=NEW), "cluster"))[1:] == ["cp1: try 1.34.3, emulating 1.33"]


def test_going_on_drops_all_emulation_first_and_marks_the_point_of_no_return(tried):
    world = edit(tried, upgrade_trial=False)
    result = plan(world, "cluster")
    assert changes(world)[:3] == [
        f"{alias}: upgrade the control plane from 1.33.4 to 1.34.3" for alias in CONTROL_PLANES
    ]
    assert [step for step in result.steps if "point of no return" in step.reason] == w.doing(result, ChangeNode)[:1]
    assert w.doing(result, SaveBackup) and result.warnings == []
    done = run(world)
    assert (stages(done), done.view.stored.version, done.view.stored.state.trial) == ([None] * 3, NEW, None)

    past = run(world, "cp1: upgrade the control plane")
    assert "there is no downgrade" in w.refusal(plan(edit(past, version=OLD), "cluster"))
    assert "cp1 is past the point of no return" in w.refusal(plan(edit(past, upgrade_trial=True), "cluster"))
    assert status.assess(past)["trial"] is None


def test_a_restore_brings_back_the_stage_of_its_backup(tried):
    def restored(world, stored):
        unpacks = w.doing(plan(with_backup(world, stored=stored), "restore"), UnpackBackup)
        return {(step.action.node.recipe.version, step.action.node.recipe.trial) for step in unpacks}

    assert restored(tried, tried.view.stored) == restored(upgrade(), tried.view.stored) == {(OLD, "1.34.3")}
    assert restored(tried, upgrade().view.stored) == {(OLD, "")}


def test_status_says_since_when_and_both_ways_out(tried):
    world = w.with_state(
        tried, **{**vars(tried.view.stored.state), "trial": {"from_": "1.33.4", "to": "1.34.3", "since": 86400}}
    )
    for found in map(status.assess, (world, edit(world, version=NO_VERSION, upgrade_trial=False))):
        assert found["trial"] == {"from": "1.33.4", "to": "1.34.3", "since": "1970-01-02T00:00:00Z"}
        assert (found["nodes"][0]["api_server"]["version"], found["nodes"][0]["pending"]) == ("1.34.3", [])
    text = status.describe(found)
    assert "to go back, with kubeadm_version 1.33.4" in text and "without kubeadm_upgrade_trial" in text
    assert status.assess(upgrade())["trial"] is None


def with_flags(component="apiServer", **flags):
    return asking(stored={**PINNED, **w.flags(component, **flags)})


def with_own_image(world):
    components = w.host(world, "cp2").facts.components
    own = {"spec": {"containers": {"kube-scheduler": {"image": "mine"}}}}
    scheduler = replace(components["kube-scheduler"], live=own, base=own, goal=own)
    return w.with_facts(world, "cp2", components={**components, "kube-scheduler": scheduler})


UNSAFE = {
    "1.31 cannot emulate 1.30": asking("1.30.3", "1.31.4"),
    "the alpha feature gate Young": with_flags("scheduler", feature_gates="Grown=true, kube:Young=true"),
    "feature gate AllAlpha": with_flags(feature_gates="AllAlpha=true"),
    "the alpha API a.k8s.io/v1alpha1": with_flags(runtime_config=["b/v1beta1=true", "a.k8s.io/v1alpha1"]),
    "the alpha API api/all": with_flags(runtime_config="api/all=true"),
    "feature gate Novel, which only one of the two": with_flags(feature_gates="Novel=false"),
    "metrics do not tell": w.with_view(with_flags(feature_gates="Grown=true"), gate_stages=Unreadable("")),
    "its own --emulated-version": with_flags(emulated_version="1.33"),
    "kube-scheduler on cp2 has an image of your own": with_own_image(asking()),
    "does not name the node's own API server": w.with_facts(asking(), "cp1", servers={"scheduler.conf": "https://a:1"}),
    "1.36 needs etcd 3.6.0 or later": asking("1.35.4", "1.36.4", stored={}),
}


@pytest.mark.parametrize("reason", UNSAFE)
def test_an_unsafe_trial_is_refused_and_such_an_upgrade_says_that_it_cannot_be_undone(reason):
    assert reason in w.refusal(plan(UNSAFE[reason], "cluster"))
    result = plan(edit(UNSAFE[reason], upgrade_trial=False), "cluster")
    assert result.steps and not [step for step in result.steps if step.title.startswith("try")]
    assert "cannot be undone" in " ".join(result.warnings)


def test_so_is_one_of_more_than_a_minor_or_without_its_images_or_too_new_for_a_kubelet():
    assert "more than one minor version after 1.32" in w.refusal(plan(asking("1.32.3"), "cluster"))
    lacking = w.with_facts(asking(), "cp1", mirror={"releases": {"1.34.3": {"missing_images": ["a:v1.34.3"]}}})
    assert "lacks a:v1.34.3" in w.refusal(plan(lacking, "cluster"))
    assert "would be too old" in w.refusal(plan(w.dead(asking(kubelets={"w1": "1.30.3"}), "w1"), "cluster"))


def test_what_is_off_or_beta_or_deleted_in_the_same_run_is_no_obstacle():
    assert changes(with_flags(feature_gates="Young=false,Grown=true", runtime_config="api/all=true,api/alpha=false"))
    owned = {"cluster": [["apiServer", "extraArgs", "feature-gates"]]}
    assert changes(asking(stored={**PINNED, **w.flags(feature_gates="Young=true")}, owned=owned))


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("failing", ["cp2", "cp3"])
def test_a_failure_in_the_first_stage_of_an_upgrade_takes_every_node_back(failing, begun):
    world = run(upgrade(), "cp1: try") if begun else upgrade()
    for step in plan(world, "cluster").steps:
        if step.leaves and step.host == failing:
            break
        world = simulation.after(world, step)
    assert stages(world)[0] == NEW and step.leaves.undo[0].host == failing
    for undo in step.leaves.undo:
        world = simulation.after(world, undo)
    assert stages(world) == [None] * 3
    assert w.outline(plan(edit(world, version=OLD), "cluster")) == []
    assert bool(step.clears) == (failing == "cp3")


def test_that_stage_comes_before_the_etcd_hosts_which_are_the_point_of_no_return():
    steps = w.doing(plan(w.with_etcd_hosts(upgrade(cluster_configuration=PINNED)), "cluster"), ChangeNode)
    assert [step.host for step in steps[:4]] == [*CONTROL_PLANES, "etcd1"]
    assert [step.host for step in steps if "point of no return" in step.reason] == ["etcd1"]


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (upgrade(control_planes=1), "a second outage"),
        (w.limited(upgrade(), "cp1"), "cp2 and cp3 is not in this run"),
        (upgrade(cluster_configuration=w.flags(v="2")), "the settings of cp1 change in the same run"),
        (upgrade("1.34.3", "1.35.4"), "1.35 has never been seen to emulate 1.34"),
        (w.with_facts(upgrade(), "cp2", api_ready=False), "cp2 needs a repair"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upgrade_without_that_stage_says_why(world, reason):
    result = plan(world, "cluster")
    assert reason in next(warning for warning in result.warnings if "cannot be undone" in warning)
    assert "point of no return" in w.doing(result, ChangeNode)[0].reason


def test_a_patch_release_is_taken_back_with_its_kubelets():
    world = upgrade("1.34.3", "1.34.0", control_planes=1, workers=1)
    assert [step.title for step in plan(world, "upgrade").steps if "1.34.0" in step.title][2:] == [
        "downgrade the control plane from 1.34.3 to 1.34.0",
        "move ConfigMaps, RBAC and add-ons to 1.34.0",
        *["downgrade the kubelet from 1.34.3 to 1.34.0"] * 2,
    ]
    assert w.outline(plan(run(world), "cluster")) == []


def test_after_a_change_of_mind_a_kubelet_that_never_moved_still_gets_its_settings():
    halfway = run(upgrade("1.34.3", "1.34.0"), "cp1: downgrade")
    world = run(edit(halfway, version=NEW, kubelet_configuration={"maxPods": 9}))
    assert w.outline(plan(world, "cluster")) == []
    assert w.host(world, "cp1").facts.components["kubelet"].live == {"maxPods": 9}
