"""What would not land, or not as written, is refused or put right by the plan."""

import tomllib
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.hosts import runtime
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.settings import layers
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.settings.goals import Goal
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption, status
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w

CRI = "io.containerd.grpc.v1.cri"
EXTRA = {"max-pods": {"value": "40", "source": "/etc/default/kubelet", "late": True}}


def overridden(world):
    return w.with_facts(world, "w1", foreign_kubelet_flags=EXTRA)


def test_a_file_restarts_whatever_its_host_says_reads_it():
    world = w.with_intent(w.cluster(), "cp2", files=(File("/policy", "digest"),))
    world = w.with_facts(world, "cp2", readers={"/policy": ["kube-apiserver"]})
    assert w.outline(plan(world, "cluster")) == ["cp2: restart kube-apiserver"]


@pytest.mark.parametrize(
    "world",
    [
        w.cluster(kubelet_configuration={"maxPods": 200}),
        w.with_intent(w.cluster(), "w1", kubelet_flags={"max-pods": "150"}),
        w.new("cp1", "w1", kubelet_configuration={"maxPods": 200}),
    ],
    ids=["field", "flag", "blank host"],
)
def test_a_flag_from_elsewhere_on_the_host_is_named(world):
    assert "w1: --max-pods in /etc/default/kubelet overrides" in w.refusal(plan(overridden(world), "cluster"))


def test_an_override_that_agrees_or_is_about_something_else_blocks_nothing():
    for config in ({"maxPods": 40}, {"podPidsLimit": 5000}):
        assert w.outline(plan(overridden(w.cluster(kubelet_configuration=config)), "cluster"))


def test_status_and_adopt_name_an_override():
    world = overridden(w.cluster(kubelet_configuration={"maxPods": 200}))
    assert "w1 fails proof settings. --max-pods in /etc/default/kubelet" in "".join(status.assess(world)["problems"])
    assert "--max-pods from /etc/default/kubelet" in "".join(
        adoption.describe_cluster(overridden(w.cluster())).warnings
    )


def test_a_kubelet_drop_in_and_a_containerd_import_are_overrides_too():
    world = w.cluster(kubelet_configuration={"maxPods": 200})
    world = w.with_facts(world, "w1", kubelet_drop_ins={"/etc/kubelet.d/a.conf": "maxPods: 40"})
    imports = {"/etc/containerd/conf.d/a.toml": f'[plugins."{CRI}"]\nother = 1'}
    world = w.with_facts(
        world, "w2", containerd={"version": "1.7.24", "running": True, "config": "", "imports": imports}
    )
    world = w.with_intent(world, "w2", containerd={"plugins": {CRI: {"max_concurrent_downloads": 9}}})
    said = w.refusal(plan(world, "cluster"))
    assert "w1: /etc/kubelet.d/a.conf overrides" in said and "w2: /etc/containerd/conf.d/a.toml overrides" in said


def test_a_containerd_setting_that_goes_gets_our_own_value_back():
    config = f"""version = 2
    [plugins."{CRI}"]
    sandbox_image = "theirs"
    max_concurrent_downloads = 9
    containerd.runtimes.runc.options.SystemdCgroup = false"""
    owned = [
        ["plugins", CRI, *path]
        for path in (
            ["sandbox_image"],
            ["max_concurrent_downloads"],
            ["containerd", "runtimes", "runc", "options", "SystemdCgroup"],
        )
    ]
    host = w.blank("w1", containerd={"version": "1.7.24", "config": config}, record={"containerd": owned}, pause="ours")
    expected = config.replace("theirs", "ours").replace("false", "true").replace("max_concurrent_downloads = 9", "")
    expected += '\ncontainerd.runtimes.runc.runtime_type = "io.containerd.runc.v2"'
    assert runtime.member_config(host.intent, host.facts, "systemd") == tomllib.loads(expected)


@pytest.mark.parametrize("owned", [[], [["clusterCIDR"]]])
def test_an_empty_value_that_kubeadm_fills_in_is_left_to_it(owned):
    world = w.cluster(
        stored={"networking": {"podSubnet": "10.244.0.0/16"}},
        owned={"kube_proxy": owned},
        kube_proxy_configuration={"clusterCIDR": "", "bindAddress": ""},
    )
    stored = replace(world.view.stored, kube_proxy={"clusterCIDR": "10.244.0.0/16", "bindAddress": "0.0.0.0"})
    assert Goal(world.intent, stored, stored.version).config("kube_proxy") == stored.kube_proxy


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("cgroup-driver", "systemd"),
        ("pod-manifest-path", "/elsewhere"),
        ("node-ip", "172.17.0.99"),
        ("cluster-domain", "example.org"),
        ("root-dir", "/data"),
    ],
)
def test_a_frozen_setting_is_refused_as_a_kubelet_flag(flag, value):
    world = w.with_intent(w.cluster(), "w1", kubelet_flags={flag: value})
    assert "w1: the kubelet's" in w.refusal(plan(world, "cluster"))


def test_a_cluster_domain_that_dns_does_not_serve_is_refused_on_members_and_blank_hosts():
    for world in (w.cluster, lambda **intent: w.new("cp1", **intent)):
        assert "clusterDomain" in w.refusal(plan(world(kubelet_configuration={"clusterDomain": "a.org"}), "cluster"))


def test_server_tls_bootstrap_lets_only_the_proof_of_logs_give_way():
    result = plan(w.cluster(kubelet_configuration={"serverTLSBootstrap": True}), "cluster")
    assert {tuple(step.action.waived) for step in w.doing(result, ChangeNode)} == {("logs",)}


SANS, OTHER = "kubeadm_cluster_configuration__sans", "kubeadm_cluster_configuration__other"


def with_layers(now):
    world = w.cluster(layers={"cluster": now})
    state = {"layers": {"cluster": layers.to_record({SANS: "1", OTHER: "2"})}}
    return w.with_state(world, **state)


def test_a_lost_layer_is_refused_and_an_emptied_or_renamed_one_is_not():
    assert f"{SANS} owns settings in the cluster, but is now undefined" in w.refusal(
        plan(with_layers({OTHER: "2"}), "cluster")
    )
    for now in ({OTHER: "2", SANS: ""}, {OTHER: "2", f"{SANS}2": "1"}):
        assert w.outline(plan(with_layers(now), "cluster")) == [
            "cp1: record which fields of kubeadm-config the inventory owns"
        ]
    assert w.outline(plan(with_layers({OTHER: "2", SANS: "1"}), "cluster")) == []


@pytest.mark.parametrize("others", [{OTHER: "2"}, {}], ids=["beside another layer", "as the only layer"])
def test_a_consent_that_names_a_deleted_layer_takes_its_settings_back_in_one_run(others):
    def reverted(*confirm):
        undefined = frozenset() if others else frozenset({"cluster_configuration"})
        owned, intent = {"cluster": [["apiServer", "extraArgs", "v"]]}, {"undefined": undefined, "confirm": confirm}
        world = w.cluster(stored=w.flags(v="2"), owned=owned, layers={"cluster": others}, **intent)
        recorded = {"cluster": layers.to_record({SANS: "1", **others})}
        return w.with_state(world, owned=owned, layers=recorded)

    (consent,) = w.consents(plan(reverted(), "cluster"))
    assert consent == f"{w.WORD}:drop-layer:{SANS}"
    assert w.refusal(plan(reverted(f"{w.WORD}:drop-layer:{OTHER}"), "cluster"))

    world = reverted(consent)
    for step in plan(world, "cluster").steps:
        world = simulation.after(world, step)

    assert "apiServer" not in world.view.stored.cluster or not world.view.stored.cluster["apiServer"].get("extraArgs")
    settled = simulation.observed_again(replace(world, intent=replace(world.intent, confirm=())))
    assert w.outline(plan(settled, "cluster")) == []


def test_that_consent_also_resumes_a_run_that_has_forgotten_the_layer_but_not_its_labels():
    world = w.cluster(confirm=(f"{w.WORD}:drop-layer:kubeadm_node_labels__a",))
    node = replace(world.view.nodes["w1"], labels={"a": "b"}, owned={"labels": ["a"]})
    world = w.with_intent(w.with_view(world, nodes={**world.view.nodes, "w1": node}), "w1", undefined={"node_labels"})
    assert w.outline(plan(world, "cluster"))[1:] == ["cp1: set labels and taints of w1"]


@given(st.dictionaries(st.sampled_from(["a", "a__x", "a__y", "b", "b__x"]), st.sampled_from(["", "1", "2"])))
def test_what_was_just_recorded_is_neither_lost_nor_outdated(digests):
    recorded = layers.to_record(digests)
    assert not layers.lost(recorded, digests) and not layers.are_outdated(recorded, digests)
    for layer, digest in recorded:
        assert layer in layers.lost(recorded, {f"{layer[0]}__new": digest + "changed"})


@pytest.mark.parametrize(
    "intent",
    [
        {"cluster_configuration": w.flags(advertise_address=w.address("cp1"))},
        {"cluster_configuration": w.flags("etcd", listen_peer_urls=f"https://{w.address('cp1')}:2380")},
        {"cluster_configuration": w.flags("etcd", name="cp1")},
        {"kubelet_configuration": {"address": w.address("cp1")}},
        {"kube_proxy_configuration": {"hostnameOverride": "cp1"}},
    ],
)
def test_a_shared_setting_that_names_one_host_is_refused(intent):
    assert "names cp1, but cp2 and cp3 would get it too" in w.refusal(
        plan(w.new("cp1", "cp2", "cp3", **intent), "cluster")
    )
    assert plan(w.new("cp1", **intent), "cluster").waves


def test_a_service_on_one_host_is_only_a_warning():
    result = plan(w.cluster(cluster_configuration=w.flags(oidc_issuer_url="https://cp1:5556")), "cluster")
    assert result.waves and "depend on that one host" in "".join(result.warnings)


def test_the_leader_goes_first_and_only_the_first_node_gets_the_long_proofs():
    world = w.with_facts(w.cluster(cluster_configuration=w.flags("scheduler", v="2")), "cp3", hostname="cp3")
    result = plan(w.with_view(world, leaders={"kube-scheduler": "cp3"}), "cluster")
    steps = w.doing(result, ChangeNode)
    assert [(step.host, step.action.first) for step in steps] == [("cp3", True), ("cp1", False), ("cp2", False)]
    assert not result.warnings
    limited = plan(w.limited(w.with_view(world, leaders={"kube-scheduler": "cp3"}), "cp1"), "cluster")
    assert "kube-scheduler on cp1 becomes the leader" in "".join(limited.warnings)


def test_a_node_that_keeps_an_edit_deposes_no_leader():
    world = w.cluster(cluster_configuration=w.flags("scheduler", v="2"), on_drift="keep")
    world = w.with_facts(w.edited(world, "cp2", "kube-scheduler", a="1"), "cp3", hostname="cp3")
    steps = w.doing(plan(w.with_view(world, leaders={"kube-scheduler": "cp3"}), "cluster"), ChangeNode)
    assert [step.host for step in steps if step.action.first] == ["cp3"]


def test_status_lists_failed_proofs_unless_they_are_waived():
    def problems(**intent):
        world = w.with_facts(w.cluster(**intent), "w1", failed_proofs={"dns": "No names."})
        return status.assess(w.with_view(world, proofs={"nodes": {"w2": {"failures": {"logs": "No log."}}}}))[
            "problems"
        ]

    assert problems() == ["w1 fails proof dns. No names.", "w2 fails proof logs. No log."]
    assert problems(waive_proofs=("dns", "logs")) == []
