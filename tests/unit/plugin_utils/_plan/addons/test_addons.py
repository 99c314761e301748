"""When the user's objects are applied or pruned, and when kubeadm's add-ons change."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.addons import (
    DeliverAddons,
    PatchAddon,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.upgrade import FinishHop
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.addons import ObjectChange
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.secrets import Secrets
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.versions.test_upgrade import upgrade

LAYERS = {"kubeadm_manifests": "a"}
CHANGE = {"object": "ConfigMap a/b", "new": True, "fields": []}
PATCH = {"target": "corednsdeployment", "type": "strategic", "patch": {"spec": {"replicas": 3}}}


def dropping(layers=(), *, manifest_layers=LAYERS, holds_data=False, kept="", created=True, **intent):
    dropped = {"key": "k", "object": "Thing a/b", "holds_data": holds_data, "kept": kept, "created": created}
    world = w.cluster(manifest_layers=manifest_layers, **{"prune_manifests": True, **intent})
    return w.with_view(world, manifests={"dropped": [dropped], "layers": list(layers)})


def with_release(world, **more):
    """Release a/r is dropped too, and `more` is said of the dropped object."""
    release = {"key": "a/r", "object": "release a/r", "holds_data": True, "kept": "", "created": True}
    world = w.with_manifests(world, dropped=[replace(world.view.manifests.dropped[0], **more)])
    return w.with_view(world, charts={"dropped": [release], "listed": ["a/listed"]})


def patched(world, patch=PATCH):
    for host in world.control_planes:
        world = w.with_intent(world, host.alias, patches=(patch,))
    return w.with_view(world, addons=["coredns"])


@pytest.mark.parametrize(
    ("world", "warning"),
    [
        (dropping(prune_manifests=False), "still in the cluster: Thing a/b. kubeadm_prune_manifests would"),
        (dropping(manifest_layers={}), "kubeadm_manifests is undefined, so nothing is deleted"),
        (dropping([["kubeadm_manifests__cni", "b"]]), "kubeadm_manifests__cni is undefined"),
        (dropping(kept="Pod a/c needs it"), "Thing a/b is no longer in kubeadm_manifests, but stays: Pod a/c needs it"),
    ],
    ids=["not asked for", "undefined", "a layer is missing", "needed"],
)
def test_what_is_no_longer_listed_may_only_be_reported(world, warning):
    result = plan(world, "cluster")
    assert (result.steps, result.refusals) == ([], [])
    assert warning in result.warnings[0]


def test_a_missing_layer_stays_on_record_through_other_changes():
    layers = [["kubeadm_manifests__cni", "b"]]
    (step,) = plan(w.with_manifests(dropping(layers), changes=[CHANGE]), "cluster").steps
    assert (step.action.layers, step.action.prune) == (layers, [])


def test_pruning_shows_in_the_plan_and_data_needs_a_confirmation():
    (step,) = plan(dropping(), "cluster").steps
    assert (step.action.prune, step.diff, step.disruptive) == (["k"], ("- Thing a/b",), True)
    needed = w.consents(plan(dropping(holds_data=True, confirm=(w.WORD,)), "cluster"))
    assert [entry.split(":")[:2] for entry in needed] == [[w.WORD, "prune"]]
    assert plan(dropping(holds_data=True, confirm=needed), "cluster").steps


def test_an_empty_source_holds_back_objects_and_releases_and_says_how_to_go_on():
    world = with_release(dropping(holds_data=True, chart_layers={"kubeadm_charts": ""}))
    result = plan(w.with_manifests(world, empty=["Entry 2"]), "cluster")
    assert (result.steps, result.refusals) == ([], [])
    assert ["Entry 2 holds no object" in each and "take it out" in each for each in result.warnings] == [True, True]


@pytest.mark.parametrize(("holders", "goes"), [(["a/r"], True), (["a/listed"], False), (["a/listed", "a/r"], False)])
def test_an_object_goes_only_after_every_release_that_needs_it(holders, goes):
    world = dropping(kept="a release needs it", chart_layers={"kubeadm_charts": ""}, confirm=w.ANY_CONSENT)
    steps = plan(with_release(world, holders=holders), "cluster").steps
    assert [step.action.prune for step in steps] == [["a/r", *["k"] * goes]]


def test_two_claims_on_one_object_are_refused_on_a_new_cluster_too():
    assert "has two" in w.refusal(
        plan(w.with_manifests(w.cluster(manifests="a"), conflicts=["It has two."]), "cluster")
    )

    def refusal(*later):
        listed = (ObjectChange(**CHANGE), ObjectChange(**{**CHANGE, "fields": list(later)}))
        return " ".join(plan(replace(w.new("cp1", manifests="a"), first_manifests=listed), "cluster").refusals)

    assert "ConfigMap a/b is in kubeadm_manifests twice" in refusal([["data", "a"], None, "1"])
    assert refusal() == refusal([["metadata", "annotations", "ballast.kubeadm/overrides"], None, "true"]) == ""


def test_an_interrupted_change_is_taken_up_though_nothing_differs():
    world = w.with_manifests(w.cluster(waive_proofs=("dns",)), interrupted=True)
    (step,) = plan(world, "cluster").steps
    assert (step.reason, step.action.waived) == ("an interrupted change is finished, or undone", ("dns",))


@pytest.mark.parametrize(("secret", "shown"), [("release other", "1 -> 2"), ("release r", "[hidden] -> [hidden]")])
def test_a_charts_objects_are_shown_with_values_only_if_it_has_no_secret(secret, shown):
    of_chart = {"new": False, "fields": [], "releases": ["a/r"]}
    changes = [
        {"object": "release a/r", "new": False, "fields": [], "remark": "its objects have drifted"},
        {**of_chart, "object": "ConfigMap a/b", "fields": [[["data", "a"], "1", "2"]]},
        {**of_chart, "object": "Role a/old", "goes": True},
    ]
    world = w.with_state(w.with_view(w.cluster(charts="a"), charts={"changes": changes}), secret_fields=[])
    world = replace(world, secrets=Secrets(fields={secret: frozenset({"values.a"})}))
    (step,) = w.doing(plan(world, "cluster"), DeliverAddons)
    assert step.reason == "release a/r would change; Role a/old would be deleted"
    assert step.diff == (
        "~ release a/r (its objects have drifted)",
        "~ ConfigMap a/b",
        f"    ~ data.a: {shown}",
        "- Role a/old (the chart no longer has it)",
    )


@pytest.mark.parametrize("prune", [True, False])
def test_what_cannot_be_checked_stops_only_a_run_that_prunes(prune):
    unchecked = with_release(dropping(kept="it cannot be checked", prune_manifests=prune), error="HTTP 503")
    unread = w.with_view(w.cluster(prune_manifests=prune), charts=Unreadable("HTTP 503"))
    for result in (plan(unchecked, "cluster"), plan(unread, "cluster")):
        assert ("HTTP 503" in w.refusal(result)) if prune else (result.warnings and not result.refusals)


def test_a_run_for_a_worker_applies_nothing_to_the_whole_cluster():
    world = w.with_manifests(w.cluster(manifests="a"), changes=[CHANGE])
    assert w.doing(plan(w.limited(world, "cp2"), "cluster"), DeliverAddons)
    result = plan(w.limited(world, "w1"), "cluster")
    assert result.steps == [] and "wait for a run with a control-plane host" in result.warnings[0]


def test_a_refused_dry_run_blocks_nothing_and_objects_come_last():
    world = w.cluster(manifests="a", cluster_configuration=w.flags(a="1"))
    result = plan(w.with_manifests(world, changes=[{**CHANGE, "error": "no webhook"}]), "cluster")
    assert [step.title for step in result.steps][-2:] == ["restart kube-apiserver", "apply kubeadm_manifests"]
    assert "no webhook" in result.warnings[0]


def test_a_workload_that_never_became_ready_is_awaited_again():
    (step,) = plan(w.with_view(w.cluster(manifests="a"), manifests={"unready": ["Job a/b"]}), "cluster").steps
    assert step.reason == "Job a/b is awaited"


def test_customisations_follow_each_hop():
    world = w.with_view(patched(upgrade("1.32.3", manifests="a")), manifests={"kubeadms": ["Deployment coredns"]})
    steps = plan(world, "upgrade").steps
    hops = [index for index, step in enumerate(steps) if isinstance(step.action, FinishHop)]
    assert [(steps[at].action.addon_patches, steps[at + 1].action.only_kubeadms) for at in hops] == [
        ([PATCH], True)
    ] * 2


def test_a_patch_of_an_add_on_lands_once_and_its_deletion_too():
    def with_state(world, digest):
        return w.with_state(world, addon_patches={"coredns": digest})

    (step,) = w.doing(plan(patched(w.cluster()), "cluster"), PatchAddon)
    assert step.diff == ("+ strategic patch of corednsdeployment spec.replicas: 3",)
    assert not w.doing(plan(with_state(patched(w.cluster()), step.action.digest), "cluster"), PatchAddon)
    (step,) = w.doing(plan(with_state(w.with_view(w.cluster(), addons=["coredns"]), "a"), "cluster"), PatchAddon)
    assert step.action.patches == []


def test_patches_of_add_ons_must_agree_and_be_known_to_kubeadm():
    assert "differ between cp1 and cp3" in w.refusal(
        plan(w.with_intent(patched(w.cluster()), "cp3", patches=()), "cluster")
    )
    world = patched(w.cluster(), {**PATCH, "target": "kubeproxydaemonset"})
    assert "1.33 takes no kubeproxydaemonset patch" in w.refusal(plan(world, "cluster"))


def test_another_registry_is_a_disruption_that_the_plan_names():
    world = w.cluster(cluster_configuration={"dns": {"imageRepository": "example.org"}})
    (step,) = w.doing(plan(world, "cluster"), WriteSettings)
    assert step.disruptive and "new images" in step.title


def test_objects_and_charts_are_one_last_step_on_a_new_cluster():
    world = replace(
        w.new("cp1", manifests="a", charts="b"), first_charts=(ObjectChange(**{**CHANGE, "object": "release a/b"}),)
    )
    assert plan(world, "cluster").steps[-1].title == "apply kubeadm_manifests and kubeadm_charts"


@pytest.mark.parametrize("left", [LAYERS, {}], ids=["beside another layer", "as the only layer"])
def test_a_consent_that_names_a_deleted_layer_lets_its_objects_go(left):
    recorded, consent = [["kubeadm_manifests__app", "b"]], f"{w.WORD}:drop-layer:kubeadm_manifests__app"

    held_back = plan(dropping(recorded, manifest_layers=left), "cluster")
    assert held_back.steps == [] and f"add {consent} to kubeadm_confirm" in held_back.warnings[0]

    (step,) = plan(dropping(recorded, manifest_layers=left, confirm=(consent,)), "cluster").steps
    assert step.diff == ("- Thing a/b",) and "kubeadm_manifests__app" not in dict(step.action.layers)


def test_a_value_that_a_chart_renders_at_random_is_shown_but_does_not_change_the_digest():
    def planned(value):
        change = {**CHANGE, "new": False, "fields": [[["data", "roll"], "old", value]], "releases": ["a/r"]}
        return plan(w.with_view(w.cluster(charts="digest"), charts={"changes": [change]}), "cluster")

    one, other = planned("one"), planned("other")
    assert (one.digest, one.steps[0].diff != other.steps[0].diff) == (other.digest, True)


def test_the_plan_names_the_source_of_helm_only_for_charts():
    charts = plan(w.with_view(w.cluster(charts="digest"), charts={"changes": [CHANGE]}), "cluster")
    manifests = plan(w.with_manifests(w.cluster(manifests="digest"), changes=[ObjectChange(**CHANGE)]), "cluster")
    assert charts.terms == [f"Helm comes from {charts.steps[0].action.mirror}."]
    assert manifests.steps and manifests.terms == []
