"""The digest covers all that a run does, and whatever changes it shows in the plan."""

from dataclasses import fields, replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import ClusterIntent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.world import HookFile
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import report
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import worlds as w

HOOK = "/checkout/hook.yml"
RUNS = {
    "build": (w.new("cp1", "cp2", "w1"), "cluster"),
    "flag": (w.cluster(3, 3, cluster_configuration=w.flags(v="2"), kubelet_configuration={"maxPods": 50}), "cluster"),
    "upgrade": (w.cluster(3, 3, version=Version(1, 34, 3)), "cluster"),
    "join": (w.with_host(w.cluster(), w.blank("w3")), "cluster"),
    "removal": (w.cluster(remove=("w2",)), "cluster"),
    "maintenance": (w.with_intent(w.cluster(), "w1", reboot="always"), "maintain"),
}


def shared(**values):
    return lambda world: replace(world, intent=replace(world.intent, **values))


def on_hosts(**values):
    def edit(world):
        return replace(world, hosts=tuple(replace(each, intent=replace(each.intent, **values)) for each in world.hosts))

    return edit


def hooked(digest, path=HOOK):
    hooks = {name: [path] for name in ("before_join", "before_change", "before_remove", "maintenance")}
    return lambda world: replace(on_hosts(hooks=hooks)(world), hook_files={path: HookFile("hook.yml", digest)})


def with_another_address(world):
    facts = w.host(world, "w1").facts
    return w.with_facts(world, "w1", virtual_addresses={**facts.virtual_addresses, "10.244.9.1/24": "cni0"})


PLAIN = [each for each in fields(ClusterIntent) if isinstance(each.default, int)]
EDITS = {
    **{each.name: shared(**{each.name: True if each.default is False else each.default + 7}) for each in PLAIN},
    "name": shared(cluster="prod"),
    "waived proofs": shared(waive_proofs=("dns",)),
    "width": shared(max_unavailable="2"),
    "drift": shared(on_drift="keep"),
    "routes": shared(pod_network="routed"),
    "keys": shared(keys={"ca": ("initial", "next")}),
    "round": shared(maintenance="2027-01"),
    "consent": shared(confirm=("other",)),
    "respelt layer": shared(layers={"cluster": {"kubeadm_cluster_configuration": "other"}}),
    "mirror": on_hosts(packages_url="https://mirror.example.org"),
    "binaries": on_hosts(install_method="binaries"),
    "preflight": on_hosts(ignore_preflight_errors=("NumCPU",)),
    "label": on_hosts(labels={"a": "b"}),
    "taint": on_hosts(taints=[{"key": "a", "effect": "NoSchedule"}]),
    "kubelet flag": on_hosts(kubelet_flags={"v": "3"}),
    "file": on_hosts(files=(File("/etc/a", "digest", text="a"),)),
    "file's mode": on_hosts(files=(File("/etc/a", "digest", 0o600, text="a", mode_is_stated=True),)),
    "file's restart": on_hosts(files=(File("/etc/a", "digest", text="a", restart=("kubelet",)),)),
    "never reboot": on_hosts(reboot="never"),
    "hook": hooked("one"),
    "rewritten hook": hooked("two"),
    "address": with_another_address,
}


def planned(run, *edits):
    world, operation = RUNS[run]
    for edit in edits:
        world = edit(world)
    result = plan(world, operation)
    text = report.describe(result, "x", with_diff=True, in_full=True).partition("\n")[2]
    return result.digest, text


@pytest.mark.parametrize("run", RUNS)
def test_whatever_changes_the_digest_shows_in_the_plan(run):
    digest, text = planned(run)
    assert text
    unseen = [name for name, edit in EDITS.items() if (found := planned(run, edit))[0] != digest and found[1] == text]
    assert unseen == []


@given(st.sampled_from(sorted(RUNS)), st.lists(st.sampled_from(sorted(EDITS)), min_size=2, max_size=4))
def test_also_beside_other_edits(run, names):
    before, after = (planned(run, *map(EDITS.get, each)) for each in (names[:-1], names))
    assert before[0] == after[0] or before[1] != after[1]


@pytest.mark.parametrize("run", RUNS)
def test_a_hooks_content_counts_and_its_place_does_not(run):
    digest = planned(run, hooked("one"))[0]
    assert planned(run, hooked("two"))[0] != digest == planned(run, hooked("one", "/elsewhere/hook.yml"))[0]


@pytest.mark.parametrize("override", ["drain_bypass_budgets", "drain_unmanaged_pods", "waived proofs", "mirror"])
def test_an_override_counts(override):
    assert planned("upgrade", EDITS[override])[0] != planned("upgrade")[0]


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("edit", ["address", "ready_timeout", "drain_timeout", "consent"])
def test_what_changes_nothing_that_is_done_does_not_count(run, edit):
    asking = shared(kubelet_configuration={"serverTLSBootstrap": True}) if run == "build" else shared()
    assert planned(run, asking, EDITS[edit])[0] == planned(run, asking)[0]


def test_a_hook_that_cannot_be_loaded_stops_only_a_run_that_would_use_it():
    def broken(world):
        return replace(hooked("")(world), hook_files={HOOK: HookFile("hook.yml", "", "It cannot be loaded.")})

    assert w.refusal(plan(broken(RUNS["flag"][0]), "cluster")) == "It cannot be loaded."
    assert not plan(broken(w.cluster()), "cluster").refusals
