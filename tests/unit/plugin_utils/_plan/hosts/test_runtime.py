"""containerd's version, configuration and registries in a plan. tests/integration asks the real one what they mean."""

import base64
import json
import tomllib
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import build, plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import DrainNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import PrepareHost
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.upgrade import FetchRuntime
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import dig, flatten, nest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import DEFAULT_CONTAINERD, RUNC, Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.toml import dump_toml
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime.names import IMAGES, OLD, RUNTIME, path_in
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import HostIntent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.registries import Registry
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.hosts import registries, runtime, runtime_change
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given, settings
from hypothesis import strategies as st

from lab import runtimes
from tests.unit.plugin_utils._plan import worlds as w

V = Version.parse
RUNC_HANDLER = (*OLD, "containerd", "runtimes", "runc")
# As the first release wrote it.
BUILT = {
    ("version",): 2,
    (*OLD, "sandbox_image"): "registry.k8s.io/pause:3.10",
    (*OLD, "cni", "bin_dir"): "/opt/cni/bin",
    (*RUNC_HANDLER, "runtime_type"): "io.containerd.runc.v2",
    (*RUNC_HANDLER, "options", "SystemdCgroup"): True,
}
PAUSE = {"registry.k8s.io": "registry.k8s.io/pause:3.10"}


def text(fields):
    return dump_toml(nest(fields.items()))


def everywhere(world, found="1.7.24", wanted=None, config=BUILT, runtime=None, **intent):
    for host in world.hosts:
        facts = {"version": found, "running": True, "config": text(config)}
        world = w.with_facts(world, host.alias, containerd=facts, runtime=runtime or {})
        world = w.with_intent(world, host.alias, containerd_version=wanted and V(wanted), **intent)
    return world


def titles(found, alias):
    assert found.refusals == []
    return [step.title for stage in found.stages for lane in stage.lanes if lane.node == alias for step in lane.steps]


def written(step):
    (entry,) = (entry for entry in step.action.files if entry.dest == layout.CONTAINERD_CONFIG)
    return tomllib.loads(base64.b64decode(entry.content.removeprefix("base64:")).decode())


def drained(found):
    return sorted(name for step in w.doing(found, DrainNodes) for name in step.action.nodes)


# Versions


@pytest.mark.parametrize("operation", ["cluster", "reconfigure", "upgrade"])
def test_another_minor_is_fetched_everywhere_and_then_drains_one_node_at_a_time(operation):
    found = plan(everywhere(w.cluster(), wanted="2.1.9"), operation)
    assert [type(step.action) for step in found.waves[0]] == [FetchRuntime] * 5
    assert drained(found) == ["cp1", "cp2", "cp3", "w1", "w2"] and all(len(wave) == 1 for wave in found.waves[1:])
    first, *_others, last = w.doing(found, ChangeNode)
    assert set(first.action.restart) == {*layout.RESTARTABLE, layout.SHIMS} and first.action.peers
    assert (last.title, last.diff) == (
        "install containerd 2.1.9",
        ("~ containerd release: 1.7.24 from a package -> 2.1.9",),
    )
    assert "does not test going from containerd 1.7 straight to 2.1" in found.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "is_pinned", "steps", "drains", "warning"),
    [
        ("1.7.24", None, False, 0, False, ""),
        ("2.1.9", "2.1.9", True, 0, False, ""),
        ("1.7.24", "1.7.24", False, 1, False, ""),
        ("2.1.5", "2.1.9", True, 1, False, ""),
        ("2.1.9", "2.2.2", True, 1, True, ""),
        ("1.7.24", "2.3.4", False, 1, True, ""),
        ("2.0.6", "2.2.2", True, 1, True, "does not test"),
        ("2.1.9", "2.1.5", True, 1, True, "goes back"),
        ("2.1.9", "1.7.24", True, 1, True, "goes back"),
    ],
)
def test_what_each_hop_takes(old, new, is_pinned, steps, drains, warning):
    world = everywhere(w.cluster(), old, runtime={"is_pinned": is_pinned})
    found = plan(w.with_intent(world, "w1", containerd_version=new and V(new)), "cluster")
    assert (len(w.doing(found, ChangeNode)), bool(drained(found))) == (steps, drains)
    assert [warning in each for each in found.warnings] == ([True] if warning else [])


@pytest.mark.parametrize("asks_own_server", [False, True])
def test_with_an_upgrade_each_node_is_drained_once_and_the_runtime_comes_before_the_kubelet(asks_own_server):
    world = w.cluster(version=V("1.34.3"))
    world = everywhere(
        w.asking(world) if asks_own_server else world, wanted="2.1.9", containerd=nest([((*OLD, "a"), 1)])
    )
    found = plan(world, "cluster")
    assert drained(found) == ["cp1", "cp2", "cp3", "w1", "w2"]
    assert len(w.doing(found, FetchRuntime)) == 5
    for alias in ("cp1", "w1"):
        own = [step.action for step in w.doing(found, ChangeNode) if step.host == alias]
        *earlier, swap, kubelet = own
        assert swap.runtime and not swap.renders and kubelet.source
        assert [each for each in own if layout.CONTAINERD in each.restart] == [swap]
        assert swap.record["containerd"] and not any("containerd" in each.record for each in earlier)


def test_a_killed_swap_that_the_inventory_gave_up_is_taken_back_before_the_kubelets_upgrade():
    world = w.with_facts(
        everywhere(w.cluster(version=V("1.34.3"))), "w1", pending_restarts=["containerd", layout.SHIMS]
    )
    back, kubelet = (step.action for step in w.doing(plan(world, "cluster"), ChangeNode) if step.host == "w1")
    assert (layout.SHIMS in back.restart, back.source, layout.SHIMS in kubelet.restart) == (True, None, False)


@pytest.mark.parametrize("target", ["1.33.4", "1.34.3"])
def test_an_etcd_host_gets_it_too_without_a_drain(target):
    found = plan(everywhere(w.with_etcd_hosts(w.cluster(version=V(target))), wanted="2.1.9"), "cluster")
    (swap,) = (step.action for step in w.doing(found, ChangeNode) if step.host == "etcd1" and step.action.runtime)
    assert swap.restarts == [layout.ETCD, layout.KUBELET, layout.CONTAINERD] and "etcd1" not in drained(found)


def test_kubernetes_1_36_needs_containerd_2_and_a_low_patch_level_is_only_a_warning():
    world = w.cluster(running="1.35.5", version=V("1.36.1"))
    assert "Set kubeadm_containerd_version to 2.2.0 or later" in w.refusal(plan(everywhere(world), "cluster"))
    low = plan(everywhere(world, wanted="2.1.9"), "cluster")
    assert low.refusals == [] and any("recommends containerd 2.2.0" in each for each in low.warnings)
    back = everywhere(w.cluster(running="1.36.1"), "2.3.4", "1.7.28")
    assert "kubelet 1.36 cannot talk to" in w.refusal(plan(back, "cluster"))


@pytest.mark.parametrize(
    ("verdict", "cause"),
    [
        ({"objection": "It would ignore that."}, "w1: It would ignore that."),
        ({"missing": ["https://a/b"]}, "there is no https://a/b"),
        ({"deprecations": {"cri-registry-configs": "A.", "runtime-v1": "B."}}, "w1 uses runtime-v1"),
    ],
)
def test_what_containerd_says_beforehand_refuses_the_plan(verdict, cause):
    world = w.with_facts(everywhere(w.cluster(), wanted="2.1.9"), "w1", runtime={"verdict": verdict})
    found = plan(world, "cluster")
    assert cause in w.refusal(found) and len(found.refusals) == 1


def test_containerd_is_asked_only_when_something_changes():
    def question(**terms):
        host = w.host(everywhere(w.cluster(), **terms), "w1")
        return json.loads(runtime_change.question(host.intent, host.facts) or "null")

    assert question() is None
    assert question(wanted="2.1.9")["programs"]["version"] == "2.1.9"
    assert question(containerd=nest([((*RUNTIME, "a"), 1)]))["keys"] == [[*OLD, "a"]]


def test_a_killed_swap_resumes_without_a_drain_that_could_not_end_and_no_swap_begins_without_the_api():
    world = everywhere(w.cluster(), wanted="2.1.9")
    killed = w.with_facts(world, "w1", kubelet_running=False, pending_restarts=["containerd", layout.SHIMS, "kubelet"])
    assert titles(plan(killed, "cluster"), "w1") == ["fetch and check containerd 2.1.9", "install containerd 2.1.9"]
    blind = w.with_facts(w.without_api(w.remembering(world)), "cp1", kubelet_running=False)
    assert [step.action.runtime for step in w.doing(plan(blind, "cluster"), ChangeNode)] == [None]


SWAPPING = {"pending_restarts": [*layout.RESTARTABLE, layout.SHIMS]}


@pytest.mark.parametrize("has_api", [True, False])
def test_a_killed_swap_is_not_refused_for_the_room_that_it_took_or_for_what_the_new_daemon_says(has_api):
    world = w.remembering(everywhere(w.cluster(1, 0), wanted="2.1.9"))
    verdict = {"deprecations": {"cri-cni-bin-dir": "A."}}
    world = w.with_facts(world, "cp1", **SWAPPING, free_bytes=400 << 20, runtime={"verdict": verdict})
    assert "install containerd 2.1.9" in titles(plan(world if has_api else w.without_api(world), "cluster"), "cp1")


@pytest.mark.parametrize("operation", ["cluster", "renew_certificates"])
def test_no_other_change_begins_on_a_node_in_mid_swap(operation):
    world = w.with_facts(everywhere(w.cluster(version=V("1.34.3"), renew_all=True), wanted="2.1.9"), "cp1", **SWAPPING)
    assert "interrupted on cp1" in w.refusal(plan(world, operation))
    assert "install containerd 2.1.9" in titles(plan(world, "reconfigure"), "cp1")


def test_a_node_that_cannot_be_drained_is_repaired_with_the_containerd_and_the_file_that_it_has():
    world = everywhere(w.cluster(), wanted="2.1.9", containerd={"version": 3})
    found = plan(w.with_facts(world, "w1", kubelet_running=False), "cluster")
    (repair,) = (step.action for step in w.doing(found, ChangeNode) if step.host == "w1")
    assert (repair.runtime, repair.restarts) == (None, [layout.KUBELET])
    assert "w1 cannot be drained now" in " ".join(found.warnings)


@pytest.mark.parametrize(("running", "facts"), [("1.36.1", {}), ("1.33.4", {"mirror": {"lacks_containerd": True}})])
def test_a_cluster_on_the_pinned_default_takes_a_node(running, facts):
    world = everywhere(w.cluster(1, 1, running=running), str(DEFAULT_CONTAINERD), runtime={"is_pinned": True})
    assert plan(w.with_host(world, w.blank("w2", **facts)), "cluster").refusals == []


@pytest.mark.parametrize(("waived", "images"), [((), ["a.example/b:1"]), (("pulls",), [])])
def test_a_new_node_pulls_the_test_images_unless_that_is_waived(waived, images):
    given = {"a.example": Registry(test_image="a.example/b:1")}
    world = w.with_intent(w.new("cp1", waive_proofs=waived), "cp1", registries=given)
    assert w.doing(plan(world, "cluster"), PrepareHost)[0].action.test_images == images


def test_the_digest_does_not_depend_on_which_image_happens_to_run():
    def planned(image):
        mirrors = {"a.example": ["https://b.example"]}
        return plan(
            everywhere(w.cluster(1, 0), runtime={"images": {"a.example": image}}, registry_mirrors=mirrors), "cluster"
        )

    one, other = planned("a.example/b:1"), planned("a.example/b:2")
    assert (one.digest, one.steps != other.steps) == (other.digest, True)


@pytest.mark.parametrize(
    ("facts", "kubernetes", "expected"),
    [
        ({}, "1.34.3", None),
        ({"mirror": {"lacks_containerd": True}}, "1.34.3", str(DEFAULT_CONTAINERD)),
        ({}, "1.36.1", str(DEFAULT_CONTAINERD)),
        ({"mirror": {"lacks_containerd": True}, "cri_sockets": ["unix:///run/crio/crio.sock"]}, "1.34.3", None),
    ],
)
def test_a_blank_host_gets_the_pinned_release_only_where_no_package_would_do(facts, kubernetes, expected):
    world = w.with_facts(w.new("cp1"), "cp1", **facts)
    found = plan(replace(world, intent=replace(world.intent, version=V(kubernetes))), "cluster")
    action = w.doing(found, PrepareHost)[0].action
    assert (action.runtime and action.runtime.version) == expected
    assert plain(build(PrepareHost, json.loads(json.dumps(plain(action))))) == plain(action)


def test_the_lab_serves_every_runc_of_the_table():
    assert set(map(str, RUNC.values())) <= set(runtimes.RUNC_TAGS)


# The configuration


def founded(config=None, version="1.7.24", early="", **intent):
    found = {"version": version, "config": text(config)} if config else None
    host = w.blank("w1", containerd=found, runtime={"early_config": early})
    return runtime.founding_config(HostIntent(**intent), host.facts, "systemd")[0]


def test_a_configuration_that_is_there_before_containerd_is_kept():
    assert founded(early='\ufeffversion = 2\r\nroot = "/data"\r\n')["root"] == "/data"


@pytest.mark.parametrize(
    ("theirs", "version", "expected"),
    [
        ({("version",): 2, (*OLD, "cni", "bin_dir"): "/usr/libexec/cni/"}, "1.7.24", {"bin_dir": "/opt/cni/bin"}),
        ({("version",): 2, (*OLD, "cni", "bin_dir"): "/srv/cni"}, "1.7.24", {"bin_dir": "/srv/cni"}),
        ({("version",): 3, (*RUNTIME, "cni", "bin_dir"): "/usr/libexec/cni"}, "2.1.9", {"bin_dirs": ["/opt/cni/bin"]}),
        ({("version",): 3, (*RUNTIME, "cni", "bin_dirs"): ["/usr/lib/cni"]}, "2.1.9", {"bin_dirs": ["/opt/cni/bin"]}),
    ],
)
def test_a_distributions_folder_for_cni_plugins_gives_way(theirs, version, expected):
    assert dig(founded(theirs, version), *path_in(theirs["version",], (*OLD, "cni"))) == expected


def test_a_handler_gets_the_driver_and_leaves_whole():
    gpu = (*OLD, "containerd", "runtimes", "gpu")
    own = {(*gpu, "options", "BinaryName"): "crun", (*OLD, "containerd", "default_runtime_name"): "gpu"}
    record = {"format": 1, "containerd": sorted(map(list, own))}
    world = everywhere(w.cluster(1, 0), config=BUILT | own, containerd=nest(own.items()))
    (step,) = w.doing(plan(w.with_facts(world, "cp1", record=record), "cluster"), ChangeNode)
    assert dig(written(step), *gpu, "options") == {"BinaryName": "crun", "SystemdCgroup": True}

    world = everywhere(w.cluster(1, 0), config=flatten(written(step)))
    (step,) = w.doing(plan(w.with_facts(world, "cp1", record=record), "cluster"), ChangeNode)
    assert written(step) == nest(BUILT.items())


@pytest.mark.parametrize(
    ("version", "own"),
    [
        ("1.7.24", {(*OLD, "restrict_oom_score_adj"): True}),
        ("2.1.9", {(*OLD, "restrict_oom_score_adj"): True}),
        ("2.1.9", {(*IMAGES, "max_concurrent_downloads"): 9}),
    ],
)
def test_what_an_earlier_release_wrote_is_no_change(version, own):
    config = BUILT | own | {(*OLD, "registry", "config_path"): layout.CONTAINERD_HOSTS_DIR}
    mirrors = {"docker.io": ["https://a.example", "http://b.example/v2"]}
    world = everywhere(w.cluster(1, 0), version, config=config, containerd=nest(own.items()), registry_mirrors=mirrors)
    host = w.host(world, "cp1")
    assert runtime.changes(host.facts, runtime.member_config(host.intent, host.facts, "systemd")) == {}
    assert runtime.owned_settings(host.intent, host.facts) == sorted(map(list, own))
    entry = '[host."{}"]\ncapabilities = ["pull", "resolve"]\n'
    assert registries.files(host.intent, host.facts)[0].text == "\n".join(map(entry.format, mirrors["docker.io"]))


SETTINGS = st.dictionaries(
    st.sampled_from(
        [
            (*OLD, "sandbox_image"),
            (*OLD, "max_concurrent_downloads"),
            (*OLD, "enable_selinux"),
            (*OLD, "cni", "bin_dir"),
            (*OLD, "containerd", "snapshotter"),
            (*OLD, "containerd", "runtimes", "gpu", "options", "BinaryName"),
            (*OLD, "containerd", "runtimes", "gpu", "sandbox_mode"),
            (*OLD, "registry", "configs", "a", "auth", "auth"),
            ("root",),
        ]
    ),
    st.sampled_from("ab"),
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(SETTINGS, SETTINGS, st.sampled_from([2, 3]), st.sampled_from([2, 3]), st.sampled_from(["2.1.9", "1.7.24"]))
def test_the_names_make_no_difference_their_settings_stay_and_a_second_run_changes_nothing(
    theirs, own, file_version, names, target
):
    def after(version, config, names, record=()):
        host = w.blank(
            "w1", containerd={"version": version, "config": dump_toml(config)}, record={"containerd": [*record]}
        )
        intent = HostIntent(containerd=nest((path_in(names, path), each) for path, each in own.items()))
        intent = replace(intent, containerd_version=V(target))
        return runtime.member_config(intent, host.facts, "systemd"), runtime.owned_settings(intent, host.facts)

    start = {"version": file_version, **nest((path_in(file_version, path), each) for path, each in theirs.items())}
    config, record = after("2.1.9", start, names)
    assert (config, record) == after("2.1.9", start, 5 - names) == after(target, config, names, record)
    assert config["version"] == (file_version if target == "2.1.9" else 2)
    for path, value in (theirs | own).items():
        assert dig(config, *path_in(config["version"], path)) == value


# Registries

MIRRORED = {
    "registry_mirrors": {"registry.k8s.io": ["https://m.example/team"]},
    "registries": {"m.example": Registry("PEM", "some-user", "some-password")},
}


def test_a_registry_changes_one_node_at_a_time_with_a_pull_and_shows_no_login():
    world = w.with_facts(everywhere(w.cluster(), **MIRRORED), "w2", runtime={"images": PAUSE})
    found = plan(world, "cluster")
    assert [len(wave) for wave in found.waves] == [1] * 5 and found.warnings == []
    step = found.steps[0]
    (pull,) = build(ChangeNode, json.loads(json.dumps(plain(step.action)))).pulls
    assert (pull.image, pull.logins, list(pull.mirrors)) == (
        PAUSE["registry.k8s.io"],
        ["m.example"],
        ["https://m.example/team"],
    )
    assert dig(written(step), *OLD, "registry", "configs", "m.example", "auth", "password") == "some-password"
    assert {entry.mode for entry in step.action.files} == {0o600}
    assert "some-" not in repr([(step.title, step.reason, step.diff) for step in found.steps])


def test_a_mirror_alone_restarts_nothing_and_without_an_image_it_is_unproved():
    config = BUILT | {(*OLD, "registry", "config_path"): layout.CONTAINERD_HOSTS_DIR}
    terms = {"config": config, "registry_mirrors": MIRRORED["registry_mirrors"]}
    proved = plan(everywhere(w.cluster(1, 2), runtime={"images": PAUSE}, **terms), "cluster")
    assert w.outline(proved) == [f"{alias}: write files, and prove them by a pull" for alias in ("cp1", "w1", "w2")]
    (warning,) = plan(everywhere(w.cluster(), **terms), "cluster").warnings
    assert "registry registry.k8s.io is unproved" in warning
    stated = {"m.example": Registry(test_image="registry.k8s.io/a:1")}
    assert plan(everywhere(w.cluster(), registries=stated, **terms), "cluster").steps[0].action.pulls[0].is_stated


def test_a_login_goes_with_its_entry_and_one_in_a_url_or_for_docker_hub_is_where_containerd_looks():
    mirrors, hub = {"a.example": ["https://me:p%40ss@m.example"]}, {"docker.io": Registry("", "you", "word")}
    config = founded(BUILT, registry_mirrors=mirrors, registries=hub)
    assert dig(config, *OLD, "registry", "configs") == {
        "m.example": {"auth": {"username": "me", "password": "p@ss"}},
        "registry-1.docker.io": {"auth": {"username": "you", "password": "word"}},
    }
    found = {"version": "1.7.24", "config": dump_toml(config)}
    facts = w.blank("w1", containerd=found, record={"logins": ["m.example", "registry-1.docker.io"]}).facts
    assert dig(runtime.member_config(HostIntent(), facts, "systemd"), *OLD, "registry", "configs") is None


def test_a_ca_that_lies_in_certs_d_is_named():
    listed, found = (f"{layout.CONTAINERD_HOSTS_DIR}/{host}/ca.crt" for host in ("m.example", "registry.k8s.io"))
    intent = HostIntent(files=(File(listed, ""),), registry_mirrors=MIRRORED["registry_mirrors"])
    (file,) = registries.files(intent, w.blank("w1", runtime={"authorities": [found]}).facts)
    hosts = tomllib.loads(file.text)
    assert (hosts["ca"], hosts["host"]["https://m.example/v2/team"]["ca"]) == ([found], [listed, found])


def test_a_folder_that_would_hide_the_mirrors_is_mended_or_refused():
    def planned(folder):
        config = BUILT | {(*OLD, "registry", "config_path"): folder}
        return plan(everywhere(w.cluster(1, 0), "2.1.9", config=config, **MIRRORED), "cluster")

    mended = written(planned(f"{layout.CONTAINERD_HOSTS_DIR}:/etc/docker/certs.d").steps[0])
    assert dig(mended, *OLD, "registry", "config_path") == layout.CONTAINERD_HOSTS_DIR
    assert "looks for mirrors and CAs in /srv" in w.refusal(planned("/srv"))
