"""Objects pass between kubectl, manifests and charts, and each has one owner."""

import random

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import (
    revisions,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError

from tests.e2e.harness import resource
from tests.integration.addons import (
    CLAIMS,
    DEFAULT,
    DEFINITIONS,
    claim,
    config_map,
    definition,
    release,
    secret,
    workload,
)
from tests.integration.control_plane import CONFIG_MAPS
from tests.variants import slow_after


def timer(name, **pod):
    """A workload that needs no controller to be ready."""
    job = workload("Job", name)["spec"]
    job["template"]["spec"].update(pod)
    return resource("batch/v1", "CronJob", name, spec={"schedule": "@daily", "jobTemplate": {"spec": job}})


@pytest.mark.parametrize(("taker", "server_side"), [("manifest", False), ("manifest", True), ("chart", False)])
def test_what_kubectl_applied_comes_to_match_and_keeps_what_others_set(addons, taker, server_side):
    name = f"{taker}-{server_side}".lower()
    path = f"/apis/batch/v1/namespaces/default/cronjobs/{name}"
    old = timer(name, initContainers=[{"name": "old", "image": "a"}])
    addons.kubectl_apply(old, secret(name, stringData={"a": "1", "b": "2"}), server_side=server_side)
    addons.write(path, {"metadata": {"annotations": {"theirs": "1"}}}, "operator")
    objects, before = [timer(name), secret(name, stringData={"a": "1"})], addons.uid(path)
    entries = objects if taker == "manifest" else [release(name, *objects)]
    (change,) = (each for each in addons.changes(*entries) if each.object.startswith("CronJob"))
    assert {field[0][5] for field in change.fields if field[0][0] == "spec"} == {"initContainers"}

    addons.run(*entries)

    live = addons.client.get(path)
    assert "initContainers" not in live["spec"]["jobTemplate"]["spec"]["template"]["spec"]
    assert live["metadata"]["annotations"]["theirs"] == "1" and addons.is_settled(*entries)
    assert list(addons.client.get(f"{DEFAULT}/secrets/{name}")["data"]) == ["a"]
    addons.run(prune=True)
    assert addons.uid(path) == before


def test_the_rest_of_kubeadms_own_object_stays_whoever_wrote_it(addons):
    whole = config_map("kube-proxy", "kube-system", kubeadms="1")
    addons.kubectl_apply(whole)
    addons.run({**whole, "data": {"ours": "2"}})
    assert addons.client.get(f"{CONFIG_MAPS}/kube-proxy")["data"] == {"kubeadms": "1", "ours": "2"}
    addons.client.delete(f"{CONFIG_MAPS}/kube-proxy")


def test_a_cni_goes_from_its_manifest_to_its_chart_and_back_with_pruning_on(addons):
    space = resource("v1", "Namespace", "flannel")
    role = resource("rbac.authorization.k8s.io/v1", "ClusterRole", "flannel", rules=[])
    objects = [space, role, config_map("settings", "flannel", a="1")]
    paths = ["/api/v1/namespaces/flannel", "/apis/rbac.authorization.k8s.io/v1/clusterroles/flannel"]
    paths.append(f"{paths[0]}/configmaps/settings")
    addons.run(*objects)
    before, chart = list(map(addons.uid, paths)), {**release("flannel", *objects), "namespace": "flannel"}
    assert not addons.dropped(chart)
    assert "taken over from kubeadm_manifests" in [each.remark for each in addons.changes(chart)]

    for entries in ([chart], objects):
        addons.run(*entries, prune=True)
        assert list(map(addons.uid, paths)) == before and addons.is_settled(*entries) and not addons.dropped(*entries)

    assert "annotations" not in addons.client.get(paths[2])["metadata"]
    assert not revisions.history(addons.client, "flannel/flannel")
    assert [each.kept for each in addons.dropped().values()] == ["", "", ""]


@pytest.mark.parametrize("first", ["giver", "taker"])
def test_what_moves_from_one_chart_to_another_keeps_its_uid(addons, first):
    old, new, items = f"old-{first}", f"new-{first}", [claim(first), config_map(first, a="1")]
    paths = [f"{CLAIMS}/{first}", f"{DEFAULT}/configmaps/{first}"]
    addons.run(release(old, *items, config_map(f"{old}-dropped")))
    before, entries = (
        list(map(addons.uid, paths)),
        [release(old), release(new, *items)][:: 1 if first == "giver" else -1],
    )

    addons.run(*entries, prune=True)

    assert all(before) and list(map(addons.uid, paths)) == before and addons.is_settled(*entries)
    assert not addons.uid(f"{DEFAULT}/configmaps/{old}-dropped")


ONE, TWO = config_map("twice", a="1"), config_map("twice", a="2")


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ([ONE, TWO], "twice, and the two differ"),
        ([ONE, release("p", ONE)], "both entry 1 of kubeadm_manifests and release default/p"),
        ([release("p", ONE), release("q", ONE)], "both release default/p and release default/q"),
    ],
)
def test_two_entries_that_claim_one_object_are_refused_before_anything_changes(addons, entries, said):
    assert said in addons.plan(*entries)[0].conflicts[0]
    with pytest.raises(BallastError, match=said):
        addons.run(*entries, config_map("bystander"))
    assert not any(addons.uid(f"{DEFAULT}/configmaps/{name}") for name in ("twice", "bystander"))


def test_a_later_entry_wins_if_it_says_so_or_has_won_already(addons):
    first, later = (config_map("layered", a=value) for value in "12")
    addons.run(first, first)
    addons.run(later)
    objects = addons.plan(first, later)[0]
    assert not objects.conflicts and "ballast.kubeadm/overrides" in objects.doubts[0]

    later = config_map("layered", a="3")
    later["metadata"]["annotations"] = {"ballast.kubeadm/overrides": "true"}
    addons.run(first, later)

    assert addons.client.get(f"{DEFAULT}/configmaps/layered")["data"] == {"a": "3"}


@pytest.mark.parametrize("major", [3, 4])
def test_an_object_of_a_release_that_is_not_listed_is_never_taken(addons, major):
    item = config_map(f"theirs-{major}", a="1")
    addons.by_hand("install", f"stranger-{major}", major=major, objects=[item])
    for entry in (item, release("thief", item)):
        with pytest.raises(BallastError, match=f"belongs to Helm release default/stranger-{major}"):
            addons.run(entry)


def test_an_object_is_checked_again_when_its_turn_to_be_pruned_comes(addons):
    item, path = config_map("late", a="1"), f"{DEFAULT}/configmaps/late"
    addons.run(item, workload("Job", "goes-first"))

    def meanwhile(line):
        if line.startswith("deleting"):
            marks = {"meta.helm.sh/release-name": "latecomer", "meta.helm.sh/release-namespace": "default"}
            addons.write(path, {"metadata": {"annotations": marks, "labels": {"app.kubernetes.io/managed-by": "Helm"}}})
            addons.by_hand("install", "latecomer", objects=[item])

    result = addons.run(prune=True, progress=meanwhile)

    assert addons.uid(path) and "release default/latecomer needs it" in result["unproved"][0]


def test_definitions_that_move_to_a_charts_crds_and_a_namespace_that_it_lives_in_are_not_pruned(addons):
    addons.run(definition("pots"), definition("pans"), resource("v1", "Namespace", "home"))
    entry = {"name": "kitchen", "chart": "crds.tgz", "namespace": "home"}
    for _run in range(2):
        assert [each.kept for each in addons.dropped(entry).values()] == ["ConfigMap home/kitchen needs it"]
        addons.run(entry, prune=True)
    assert all(addons.uid(f"{DEFINITIONS}/{plural}.example.org") for plural in ("pots", "pans"))


@pytest.mark.parametrize("seed", slow_after(1, range(2)))
def test_objects_that_move_at_random_are_never_missing_and_nothing_unrecorded_is_deleted(addons, seed):
    chance, charts = random.Random(seed), [f"random-{seed}-{each}" for each in "ab"]
    names = {f"random-{seed}-{number}": ("configmaps", "secrets")[number % 2] for number in range(8)}
    uids, theirs = {}, set()

    def item(name):
        data = {key: chance.choice(["MQ==", "Mg=="]) for key in chance.sample("abc", 2)}
        return config_map(name, **data) if names[name] == "configmaps" else secret(name, data=data)

    def live(name):
        return addons.client.find(f"{DEFAULT}/{names[name]}/{name}")

    for _round in range(5):
        owners = {name: chance.choice([None, "kubectl", "manifest", *charts]) for name in names}
        items = {name: item(name) for name in names}
        by = {owner: [items[name] for name in names if owners[name] == owner] for owner in ("manifest", *charts)}
        if applied := [name for name in names if owners[name] == "kubectl"]:
            theirs |= {name for name in applied if not live(name)}
            addons.kubectl_apply(*(items[name] for name in applied), server_side=chance.random() < 0.5)
        entries = [*by["manifest"], *(release(name, *by[name]) for name in chance.sample(charts, 2) if by[name])]
        uids = {name: found["metadata"]["uid"] for name in names if (found := live(name))}

        addons.run(*entries, prune=chance.random() < 0.6 or ())

        for name in names:
            found, is_listed = live(name), owners[name] not in (None, "kubectl")
            if is_listed or name in theirs:
                assert found and found["metadata"]["uid"] == uids.get(name, found["metadata"]["uid"]), name
            if is_listed:
                assert found["data"] == items[name]["data"], name
        assert not addons.run(*entries)["changed"]
