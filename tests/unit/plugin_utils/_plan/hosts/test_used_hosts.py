"""Hosts that had a life before."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import ConfigureBalancer, PrepareHost
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w

CRI = "io.containerd.grpc.v1.cri"
CONTAINERD, CRI_O = "unix:///run/containerd/containerd.sock", "unix:///run/crio/crio.sock"
FLAG = "container-runtime-endpoint"
BRIDGES = {"172.30.0.1/16": "br-0123456789ab", "172.31.0.1/16": "docker0", "192.0.2.5/24": "br-mgmt"}


def planned(intent=None, **facts):
    return plan(w.with_intent(w.with_facts(w.new("cp1"), "cp1", **facts), "cp1", **intent or {}), "cluster")


def preparation(intent=None, **facts):
    found = planned(intent, **facts)
    assert found.refusals == []
    return w.doing(found, PrepareHost)[0]


def containerd(config="version = 2", version="1.7.24", **imports):
    return {"version": version, "running": True, "config": config, "imports": imports}


@pytest.mark.parametrize("socket", [CONTAINERD, "unix:///var/run/containerd/containerd.sock", CONTAINERD[7:]])
def test_containerd_is_installed_and_repaired_under_any_spelling_of_its_socket(socket):
    assert preparation({"kubelet_flags": {FLAG: socket}}).action.containerd
    identity, stopped = Identity("w1", w.address("w1"), cri_socket=socket), {**containerd(), "running": False}
    world = w.with_facts(w.cluster(), "w1", identity=identity, containerd=stopped)
    assert w.outline(plan(world, "cluster")) == ["w1: restart containerd"]


def test_a_sole_runtime_is_used_and_among_several_the_inventory_must_choose():
    sole = preparation(cri_sockets=[CRI_O]).action
    assert (sole.node.cri_socket, sole.containerd) == (CRI_O, None)
    assert "cp1 runs several container runtimes" in w.refusal(planned(cri_sockets=[CONTAINERD, CRI_O]))
    assert preparation({"kubelet_flags": {FLAG: CRI_O}}, cri_sockets=[CONTAINERD, CRI_O]).action.node == sole.node


def test_a_bridges_address_is_guessed_only_where_there_is_no_other_but_can_always_be_named():
    assert preparation(virtual_addresses=BRIDGES).action.node.address == w.address("cp1")
    assert preparation(addresses={}, virtual_addresses=BRIDGES).action.node.address == "192.0.2.5"
    assert preparation({"address": "172.30.0.1"}, virtual_addresses=BRIDGES).action.node.address == "172.30.0.1"
    assert "no usable address" in w.refusal(planned(addresses={}, virtual_addresses={"172.31.0.1/16": "docker0"}))


def test_swap_that_would_return_is_in_the_plan():
    assert "turn swap off" in preparation(kernel={"swap_at_boot": {"a.swap": "/etc/fstab"}}).reason
    assert "swap" not in preparation().reason


def test_a_python_that_the_distributions_pyyaml_would_not_reach_is_named():
    assert "/usr/bin/python3.12, which lacks" in w.refusal(
        planned(has_yaml=False, foreign_python="/usr/bin/python3.12")
    )
    assert "PyYAML" not in preparation(foreign_python="/usr/bin/python3.12").reason


def test_what_the_repositories_lack_is_refused_before_a_build_and_an_upgrade():
    untrusted = {"releases": {"1.34.3": {"refusal": "It is not trusted."}}}
    assert w.refusal(planned(mirror=untrusted)) == "cp1: It is not trusted."
    upgrade = w.with_facts(w.cluster(version=Version(1, 34, 3)), "w1", mirror=untrusted)
    assert w.refusal(plan(upgrade, "cluster")) == "w1: It is not trusted."
    assert "It expires." in planned(mirror={"releases": {"1.34.3": {"warning": "It expires."}}}).warnings


@pytest.mark.parametrize("selinux", [False, True])
def test_keepalived_runs_systemctl_only_where_no_policy_forbids_it(selinux):
    world = w.with_facts(w.new("cp1", virtual_ip="172.16.9.9"), "cp1", selinux=selinux)
    assert ("/bin/systemctl" in w.doing(plan(world, "cluster"), ConfigureBalancer)[0].action.keepalived) != selinux


@pytest.mark.parametrize(
    ("found", "intent", "cause"),
    [
        (containerd("[plugins.cri]\nsandbox_image = 'a'"), {}, "short plugin name cri"),
        (containerd("disabled_plugins = ['cri', 'btrfs']"), {}, "short plugin name btrfs"),
        (containerd("version = 3"), {}, "containerd 1.7.24 cannot read"),
        (containerd(), {"containerd": {"plugins": {"io.containerd.cri.v1.images": {"a": 1}}}}, "would ignore"),
        (
            containerd(f"version = 2\n[plugins.'{CRI}'.registry.mirrors.a]\nendpoint = ['b']"),
            {"registry_mirrors": {"a": ["https://b.example"]}},
            "registry.mirrors beside registry.config_path",
        ),
        (containerd(gpu=f"[plugins.'{CRI}']\nenable_cdi = true"), {}, "gpu replaces all of containerd's settings"),
    ],
)
def test_a_configuration_that_containerd_would_reject_or_ignore_is_refused(found, intent, cause):
    assert cause in w.refusal(planned(intent, containerd=found))


@pytest.mark.parametrize(
    "found",
    [
        containerd("disabled_plugins = ['cri']"),
        containerd("version = 3", "2.1.9", gpu=f"[plugins.'{CRI}']\nenable_cdi = true"),
        containerd(gpu=f"[plugins.'{CRI}'.containerd.runtimes.runc.options]\nSystemdCgroup = true"),
        containerd(other="[metrics]\naddress = 'a'"),
    ],
)
def test_a_configuration_that_works_is_taken_over(found):
    assert preparation(containerd=found).action.containerd["version"] >= 2


def test_a_members_configuration_is_judged_only_when_it_changes():
    world = w.with_facts(w.cluster(), "w1", containerd=containerd("[plugins.cri]\nsandbox_image = 'a'"))
    assert w.outline(plan(world, "cluster")) == []
    world = w.with_intent(world, "w1", registry_mirrors={"a": ["https://b.example"]})
    assert "w1: /etc/containerd/config.toml or the inventory has the short" in w.refusal(plan(world, "cluster"))
