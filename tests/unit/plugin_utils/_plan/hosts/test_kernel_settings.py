"""Only what a cluster needs of a host counts as drift, and that is mended, refused or reported."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import maintenance
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import MendKernel, PrepareHost
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning.drift import Needs
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import worlds as w

FORWARD, BRIDGE = "net.ipv4.ip_forward", "net.bridge.bridge-nf-call-iptables"
HARDENING, PODS = "/etc/sysctl.d/99-hardening.conf", "10.244.0.0/16"
OFF_AT_BOOT = {"now": "1", "at_boot": "0", "file": HARDENING}
HARDENED = {"cni_plugins": ["flannel"], "sysctls": {BRIDGE: OFF_AT_BOOT}}
IPVS = ["ip_vs", "ip_vs_rr", "ip_set", "nf_conntrack"]


def cluster(kernel, proxy=None, addons=("kube-proxy",), **intent):
    world = w.cluster(1, 1, stored={"networking": {"podSubnet": PODS}}, **intent)
    world = w.with_view(world, addons=list(addons), stored=replace(world.view.stored, kube_proxy=proxy or {}))
    return w.with_facts(world, "w1", kernel=kernel)


def mended(world, operation="cluster"):
    result = plan(world, operation)
    assert result.refusals == []
    return [step.action.lacking for step in w.doing(result, MendKernel)]


def problems(world):
    return [line for line in status.assess(world)["problems"] if line.startswith("w1: ")]


def test_a_file_that_turns_a_sysctl_off_at_boot_is_in_the_plan_and_in_status():
    world, cause = cluster(HARDENED), f"{HARDENING} turns {BRIDGE} off at boot"
    assert [(step.title, step.reason) for step in plan(world, "cluster").steps] == [(f"set {BRIDGE}", cause)]
    assert problems(world) == [f"w1: {cause}. Run the cluster playbook."]
    assert mended(world, "node") == [Needs([BRIDGE], [])]
    assert mended(w.limited(world, "cp1")) == mended(world, "renew_certificates") == mended(world, "remove") == []


def test_maintain_mends_before_the_reboot_and_looks_again_after_it():
    result = plan(w.with_intent(cluster(HARDENED), "w1", reboot="always"), "maintain")
    steps = w.doing(result, MendKernel, maintenance.BeginMaintenance, maintenance.ProveReturn)
    assert isinstance(steps[0].action, MendKernel)
    assert [step.action.needs.sysctls for step in steps[1:]] == [[FORWARD, BRIDGE]] * 2


@pytest.mark.parametrize(
    ("kernel", "file"),
    [
        ({"sysctls": {FORWARD: {**OFF_AT_BOOT, "file": "/etc/ufw/sysctl.conf", "is_final": True}}}, "ufw/sysctl.conf"),
        ({"cni_plugins": ["bridge"], "modules": {"blacklisted": {"br_netfilter": "/etc/cis.conf"}}}, "cis.conf"),
    ],
)
def test_what_no_file_can_overrule_is_refused_with_a_way_out(kernel, file):
    assert f"out of /etc/{file}, or set kubeadm_prepare_nodes to false" in w.refusal(plan(cluster(kernel), "cluster"))


@pytest.mark.parametrize(
    "world",
    [
        cluster({"cni_plugins": ["calico"], "sysctls": {BRIDGE: OFF_AT_BOOT, FORWARD: {"now": "1"}}, "modules": {}}),
        cluster({**HARDENED, "modules": {}}, addons=()),
        cluster(
            {"cni_plugins": ["bridge"], "sysctls": {BRIDGE: {"now": "1"}}, "modules": {"built_in": "br_netfilter"}}
        ),
        cluster({"sysctls": {"net.ipv6.conf.all.forwarding": {**OFF_AT_BOOT, "now": "0"}}}),
        cluster({"modules": {"loaded": " ".join([*IPVS, "overlay"])}}, {"mode": "ipvs"}),
        cluster({"modules": {"disabled": {"overlay": "/a"}}}, {"mode": "ipvs"}, addons=()),
        cluster({"forward_drops": [{"family": 4}]}),
        cluster({"swap": True}, kubelet_configuration={"failSwapOn": False}),
        w.with_facts(cluster({"swap": True}), "w1", kubelet_flags={"fail-swap-on": "false"}),
        w.with_facts(cluster({"swap": True}), "w1", foreign_kubelet_flags={"fail-swap-on": {"value": "false"}}),
        w.with_facts(cluster({"swap": True}), "w1", kubelet_drop_ins={"/a.conf": "failSwapOn: false"}),
    ],
)
def test_what_the_cluster_does_not_need_is_no_drift(world):
    assert (mended(world), problems(world)) == ([], [])


@pytest.mark.parametrize(
    ("world", "title"),
    [
        (cluster({"swap": True}), "turn swap off"),
        (cluster({"swap_at_boot": {"a.swap": "/etc/fstab"}}), "turn swap off"),
        (cluster({"sysctls": {FORWARD: {"now": "1"}}}), f"set {FORWARD}"),
        (cluster({"cni_plugins": ["calico"], "sysctls": {FORWARD: {"now": "0"}}}), f"set {FORWARD}"),
        (cluster({"cni_plugins": ["bridge"], "modules": {"loaded": "br_netfilter"}}), "load module br_netfilter"),
        (cluster({"modules": {}}, kernel_modules=("vxlan",)), "load module vxlan"),
        (cluster({"modules": {"loaded": "nf_conntrack"}}, {"mode": "nftables"}), "load module nf_tables"),
        (cluster({"forward_drops": [{"family": 4}]}, pod_network="routed"), f"accept {PODS} in chain FORWARD"),
    ],
)
def test_what_it_needs_is(world, title):
    assert [step.title for step in w.doing(plan(world, "cluster"), MendKernel)] == [title]


def test_the_modules_of_ipvs_come_before_a_switch_to_it_and_to_each_new_node():
    assert mended(cluster({"modules": {}}, kube_proxy_configuration={"mode": "ipvs"}))[0].modules == IPVS
    world = w.with_host(cluster({}, {"mode": "ipvs", "ipvs": {"scheduler": "lc"}}), w.blank("w2"))
    step = w.doing(plan(world, "cluster"), PrepareHost)[0]
    assert {"ip_vs", "ip_vs_lc", "ip_set", "br_netfilter"} <= set(step.action.kernel.modules) and "ipset" in step.reason


@pytest.mark.parametrize(("drops", "forwarded"), [([], []), ([{"family": 6}], []), ([{"family": 4}], [PODS])])
def test_only_a_newcomer_that_drops_forwarded_packets_gets_rules(drops, forwarded):
    world = w.with_facts(w.new("cp1", pod_network="routed"), "cp1", kernel={"forward_drops": drops})
    assert list(w.doing(plan(world, "cluster"), PrepareHost)[0].action.kernel.forwarded) == forwarded


def test_a_newcomer_that_forbids_br_netfilter_joins_unless_its_siblings_need_it():
    newcomer = w.blank("w2", kernel={"modules": {"disabled": {"br_netfilter": "/a.conf"}}})
    result = plan(w.with_host(cluster({"cni_plugins": ["cilium-cni"]}), newcomer), "cluster")
    assert w.doing(result, PrepareHost)[0].action.kernel.modules == ["overlay"]
    assert "/a.conf keeps" in w.refusal(plan(w.with_host(cluster({"cni_plugins": ["flannel"]}), newcomer), "cluster"))


SYSCTLS = st.fixed_dictionaries(
    {"now": st.sampled_from("01"), "at_boot": st.sampled_from(["", "0", "1"]), "is_final": st.booleans()}
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.fixed_dictionaries({FORWARD: SYSCTLS, BRIDGE: SYSCTLS}), st.booleans())
def test_status_and_the_plan_agree_and_an_unprepared_host_is_only_reported(sysctls, swap):
    world = cluster({"cni_plugins": ["bridge"], "sysctls": sysctls, "swap": swap})
    result, untouched = plan(world, "cluster"), plan(w.with_intent(world, "w1", prepare=False), "cluster")
    assert (untouched.steps, untouched.refusals) == ([], [])
    assert bool(problems(world)) == bool(result.steps or result.refusals) == ("left to you" in str(untouched.warnings))


def test_role_node_needs_no_control_plane():
    assert w.outline(plan(w.new("w1"), "node")) == ["w1: prepare the host"]
    assert "no host in group kube_control_plane" in w.refusal(plan(w.new("w1"), "cluster"))


@pytest.mark.parametrize(
    ("mount", "warns"),
    [
        ("/etc/kubernetes/admin.conf", True),
        ("/etc/kubernetes/", True),
        ("/etc/kubernetes/pki/ca.crt", False),
        ("/", False),
    ],
)
@pytest.mark.parametrize("operation", ["renew_certificates", "cluster"])
def test_a_static_pod_that_keeps_a_renewed_certificate_is_named(operation, mount, warns):
    world = w.cluster(workers=0, renew_all=True, version=Version(1, 33, 4 + (operation == "cluster")))
    held = w.host(world, "cp1").facts.certificates
    pods = {"/vip.yaml": {"host_paths": [mount]}}
    world = w.with_facts(world, "cp1", other_manifests=pods, certificates={**held, "admin.conf": held["apiserver"]})
    said = [line for line in plan(world, operation).warnings if line.startswith("cp1: the static pod in /vip.yaml")]
    assert ["/etc/kubernetes/admin.conf" in line for line in said] == [True] * warns


def test_a_new_node_gets_the_modules_that_all_its_siblings_load_but_for_drivers():
    world = w.with_host(w.cluster(1, 2), w.blank("w3", kernel={"modules": {"built_in": "overlay br_netfilter"}}))
    for alias, names in (("w1", ["iscsi_tcp", "nvidia", "rbd"]), ("w2", ["iscsi_tcp", "nvidia"])):
        world = w.with_facts(world, alias, kernel={"modules": {"at_boot": names, "loaded": " ".join(names)}})

    result = plan(world, "cluster")

    (step,) = w.doing(result, PrepareHost)
    assert ", load module iscsi_tcp, " in step.reason and "rbd" not in step.reason
    assert "w3 would join without kernel module nvidia, which w1 and w2 load at boot" in " ".join(result.warnings)
