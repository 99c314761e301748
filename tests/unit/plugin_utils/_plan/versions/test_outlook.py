from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import NEWEST_KNOWN_MINOR
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.versions.test_upgrade import upgrade

OLD = {"name": "example.org/v1beta1/things", "removed_release": "1.34"}
QUIET = {"cp1": [], "cp2": [], "cp3": []}
DOWN = Unreadable("no answer.")
KNOWN, NEXT = f"1.{NEWEST_KNOWN_MINOR}", f"1.{NEWEST_KNOWN_MINOR + 1}"


def warnings(**outlook):
    """What the findings add. They never stop the upgrade."""
    result = plan(w.with_view(upgrade(), outlook=outlook), "cluster")
    assert result.waves
    usual = plan(upgrade(), "cluster").warnings
    return [each for each in result.warnings if each not in usual]


def test_nothing_is_said_of_a_clean_cluster():
    assert warnings(removals={"requested": QUIET}, daemon_sets={"kube-system/kube-proxy": "kube-proxy:v1.33.4"}) == []


def test_an_api_is_named_once_with_the_servers_that_were_asked():
    (said,) = warnings(removals={"requested": {**QUIET, "cp2": [OLD], "cp3": [OLD]}})
    assert "on cp2 and cp3 for example.org/v1beta1/things, which Kubernetes 1.34 drops" in said


def test_an_api_server_that_is_silent_or_was_not_found_is_unknown():
    silent, absent = warnings(removals={"requested": {"cp1": [], "cp2": DOWN}})
    assert "not known" in silent and "cp2" in silent and silent.endswith("no answer.")
    assert "not known" in absent and "cp3" in absent


def test_releases_and_manifests_are_named():
    removals = {"requested": QUIET, "recorded": {"a/b": [OLD], "a/c": DOWN}, "listed": {"kubeadm_manifests": [OLD]}}
    release, damaged, manifest = warnings(removals=removals)
    assert "Helm release a/b has example.org" in release and "kubeadm_manifests: it has example.org" in manifest
    assert "not known whether Helm release a/c" in damaged


def test_manifests_with_a_mistake_are_unknown():
    world = w.with_view(upgrade(), outlook={"removals": {"requested": QUIET}}, manifests=DOWN)
    assert any("not known whether kubeadm_manifests" in each for each in plan(world, "upgrade").warnings)


def test_each_part_that_cannot_be_read_is_unknown():
    said = warnings(removals=dict.fromkeys(("requested", "recorded", "listed"), DOWN), webhooks=DOWN, daemon_sets=DOWN)
    assert len(said) == 5 and all(each.startswith("It is not known whether") for each in said)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"nodes": []}, "no ready pod"),
        ({"nodes": ["w1", "w1"]}, "only on w1, so a drain takes it away. Run"),
        ({"nodes": ["w1"], "covers_own_pods": True}, "its own new pods"),
        ({"nodes": ["w1", "w2"]}, "if they do not answer"),
        ({"nodes": None}, "if they do not answer"),
    ],
)
def test_a_webhook_is_named_with_its_weakness(fields, expected):
    (said,) = warnings(webhooks=[{"name": "a.example.org", "configuration": "gate", "resources": ["pods"], **fields}])
    assert "a.example.org of gate" in said and expected in said


@pytest.mark.parametrize(
    ("key", "image", "expected"),
    [
        ("any/cilium", "mirror:5000/cilium/cilium:v1.18.2@sha256:ab", "1.30 to 1.33, and not on 1.34.3"),
        ("kube-system/calico-node", "calico/node:v3.29.1", "1.29 to 1.32, and not on 1.34.3"),
        ("kube-system/cilium", "cilium@sha256:ab", "not known whether cilium, which"),
        ("kube-system/cilium", "cilium:v1.99.0", "not known whether cilium v1.99.0"),
        ("kube-system/cilium", "cilium:v1.19.3", None),
        ("kube-flannel/kube-flannel-ds", "flannel:v0.28.9", None),
    ],
)
def test_a_running_cni_is_judged_whoever_installed_it(key, image, expected):
    assert [expected in each for each in warnings(daemon_sets={key: image})] == ([True] if expected else [])


def modern(running, to):
    world = upgrade(running, to, stored={"etcd": {"local": {"imageTag": "3.7.0-0"}}})
    for host in world.hosts:
        world = w.with_facts(world, host.alias, containerd={"version": "2.3.4", "running": True, "config": ""})
    return world


def test_an_upgrade_to_an_unknown_minor_needs_the_consent_that_names_it():
    world = modern(f"{KNOWN}.1", f"{NEXT}.0")

    def confirmed(*entries):
        return plan(replace(world, intent=replace(world.intent, confirm=entries)), "cluster")

    code = world.confirmation
    for wrong in ((), (code,), (f"{code}:upgrade:{KNOWN}",)):
        assert w.refusal(confirmed(*wrong)).endswith(f"kubeadm_confirm={code}:upgrade:{NEXT}")
    assert confirmed(f"{code}:upgrade:{NEXT}").waves


def test_a_patch_of_an_unknown_minor_or_a_new_cluster_on_it_only_warns():
    patch = modern(f"{NEXT}.0", f"{NEXT}.1")
    for world in (patch, replace(w.new("cp1"), intent=replace(w.new().intent, version=patch.intent.version))):
        result = plan(world, "cluster")
        assert result.waves and any("newer than this release knows" in each for each in result.warnings)


def test_an_upgrade_to_the_newest_known_minor_needs_no_consent():
    assert plan(modern(f"1.{NEWEST_KNOWN_MINOR - 1}.4", f"{KNOWN}.1"), "cluster").waves
