"""From kubeadm_pod_network and a cluster, to charts and refusals."""

import json
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import dig, flatten
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.pod_network import (
    DaemonSet,
    PodNetworkReport,
    Release,
)
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import presets
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.charts import merged, read_charts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.pod_network import charts, rules, situation
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import charts as archives
from tests.schema import make
from tests.unit.plugin_utils._plan import worlds as w

V4, V6 = "10.7.0.0/16", "fd00:7::/56"
PROXY = DaemonSet("kube-system", "kube-proxy", "kube-proxy:v1.34.3", False, "")
NO_PROXY = {"stored": {"proxy": {"disabled": True}}, "daemon_sets": []}
KEYS = {"cilium": "kube-system/cilium", "calico": "tigera-operator/calico", "flannel": "kube-flannel/flannel"}


def report(pods=V4, stored=None, nodes=("cp1", "w1"), daemon_sets=(PROXY,), **more):
    config = {
        "apiVersion": "kubeadm.k8s.io/v1beta4",
        "kind": "ClusterConfiguration",
        "kubernetesVersion": "v1.34.3",
        "controlPlaneEndpoint": "127.0.0.1:7443",
        "networking": {"podSubnet": pods} if pods else {},
        **(stored or {}),
    }
    found = [w.node(name, addresses=[w.address(name)], control_plane=name == "cp1") for name in nodes]
    return make(PodNetworkReport, cluster_config=json.dumps(config), nodes=found, daemon_sets=list(daemon_sets), **more)


class Run:
    def __init__(self, name, *entries, hosts=("cp1", "w1"), inventory=None, changes=True, **cluster):
        stated = {"version": "1.34.3", "pod_network": name, "charts": list(entries), **(inventory or {})}
        variables = Variables({f"kubeadm_{key}": value for key, value in stated.items()})
        self.intent = read_cluster_intent(variables, self.read)
        assert variables.problems == []
        listed = read_charts(variables, self.read, presets.charts_of(name))
        self.situation = situation.of_cluster(self.intent, report(**cluster), hosts, changes=changes)
        self.charts = charts.complete(presets.named(name), listed, self.situation)
        self.own = next((each for each in self.charts if each.name == name), None)
        verdict = rules.judge(self.intent, listed, self.situation)
        self.refusal, self.warning = " ".join(verdict.refusals), " ".join(verdict.warnings)

    @staticmethod
    def read(name, _where):
        return archives.archive(name.removesuffix(".tgz"))


def installed(name, version, values=None, *, ours=True):
    return {"releases": {KEYS[name]: Release(name, version, values or {}, ours)}}


def test_cilium_gets_all_that_it_needs_without_kube_proxy():
    run = Run("cilium", pods=f"{V4},{V6}", hosts=["cp1"], nodes=["cp1"], **NO_PROXY)
    wanted = {"kubeProxyReplacement": True, "k8sServiceHost": "127.0.0.1", "k8sServicePort": "7443"}
    assert wanted.items() <= run.own.values.items() and not run.refusal
    assert [
        dig(run.own.values, *path) for path in (("ipam", "mode"), ("ipv6", "enabled"), ("operator", "replicas"))
    ] == [*("kubernetes", True, 1)]
    assert not {*wanted, "ipv6"} & Run("cilium").own.values.keys()
    assert run.intent.firewall_ports == ("4240/tcp", "8472/udp") and run.intent.kernel_modules == ("vxlan",)


@pytest.mark.parametrize("pods", [V4, V6, f"{V4},{V6}", f"{V6}, {V4}"])
def test_the_pod_ranges_are_the_clusters(pods):
    v4, v6 = (each if each in pods else "" for each in (V4, V6))
    flannel, calico = Run("flannel", pods=pods).own.values, Run("calico", pods=pods).own.values
    assert (flannel["podCidr"], flannel.get("podCidrv6", "")) == (v4, v6)
    assert [pool["cidr"] for pool in dig(calico, "installation", "calicoNetwork", "ipPools")] == [
        *filter(None, (v4, v6))
    ]


def test_calicos_data_plane_follows_kube_proxy():
    def plane(**cluster):
        return dig(Run("calico", **cluster).own.values, "installation", "calicoNetwork", "linuxDataplane")

    nftables = {"inventory": {"kube_proxy_configuration": {"mode": "nftables"}}}
    assert (plane(), plane(kube_proxy_config="mode: nftables"), plane(**NO_PROXY)) == (None, "Nftables", "BPF")
    assert (plane(**nftables), plane(**nftables, changes=False), plane(daemon_sets=[])) == ("Nftables", None, "BPF")


def test_the_endpoint_is_the_one_that_the_run_leaves():
    def endpoint(**more):
        values = Run("cilium", **{**NO_PROXY, **more}).own.values
        return values["k8sServiceHost"], values["k8sServicePort"]

    moving = {"inventory": {"virtual_ip": "fd00::9"}}
    assert endpoint(**moving) == ("fd00::9", "7443") and endpoint(**moving, changes=False) == ("127.0.0.1", "7443")
    assert endpoint(stored={"controlPlaneEndpoint": ""}) == (w.address("cp1"), "6443")


def test_one_node_counts_the_inventory_and_the_cluster():
    def replicas(**more):
        return dig(Run("cilium", **more).own.values, "operator", "replicas")

    assert replicas(nodes=["cp1"]) is None and replicas(hosts=["cp1"]) is None
    assert replicas(inventory={"remove": ["w1"]}) == 1


def test_an_entry_is_merged_over_the_preset_whose_charts_go_first():
    other = {"name": "app", "chart": "1.0.0.tgz"}
    login = {"username": "me", "password": "pw"}
    entry = {"name": "calico", "repo": "oci://mirror/charts", "values": {"whisker": {"enabled": True}}, **login}
    crds, calico, app = Run("calico", other, {**entry, "wait": [{"kind": "A", "name": "b"}]}).charts
    assert (crds.chart, crds.password, crds.version) == (
        "oci://mirror/charts/crd.projectcalico.org.v1",
        "pw",
        "v3.32.1",
    )
    assert calico.values["whisker"]["enabled"] and not calico.values["goldmane"]["enabled"]
    assert [each["kind"] for each in calico.awaits] == ["TigeraStatus", "A"]
    assert [(each.is_network, bool(each.namespace_labels)) for each in (crds, calico, app)] == [
        *((True, True), (True, True), (False, False))
    ]
    assert [each.name for each in Run("calico", {"name": "calico", "version": "v3.31.2"}).charts] == ["calico"]
    local = Run("flannel", {"name": "flannel", "chart": "0.27.1.tgz"}).own
    assert (local.key, local.version, local.repo, bool(local.archive)) == (KEYS["flannel"], "0.27.1", "", True)


def test_what_is_installed_stays_until_the_inventory_says_otherwise():
    theirs = installed("cilium", "1.18.2", {"ipam": {"mode": "cluster-pool"}}, ours=False)
    run = Run("cilium", pods="", **theirs)
    assert (run.own.version, run.own.values, run.refusal) == ("1.18.2", {"ipam": {"mode": "cluster-pool"}}, "")
    run = Run("cilium", {"name": "cilium", "version": "1.19.6", "values": {"rollOutCiliumPods": True}}, **theirs)
    assert (run.own.version, run.own.values["rollOutCiliumPods"], run.refusal) == ("1.19.6", True, "")


def test_someone_elses_values_are_not_dropped_unasked():
    values = {"encryption": {"enabled": True}}
    theirs = installed("cilium", "1.20.0", values, ours=False)
    assert "encryption.enabled" in Run("cilium", **theirs).refusal
    assert not Run("cilium", {"name": "cilium", "values": values}, **theirs).refusal
    assert not Run("cilium", **installed("cilium", "1.20.0", values)).refusal


TREES = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.dictionaries(st.sampled_from(["operator", "ipam", "mode", "replicas", "a"]), inner, min_size=1),
    max_leaves=5,
).filter(lambda tree: isinstance(tree, dict))


@settings(max_examples=40)
@given(st.sampled_from(presets.NAMES), st.sampled_from([V4, V6, f"{V4},{V6}"]), st.booleans(), st.booleans(), TREES)
def test_the_users_values_win_and_a_second_run_changes_nothing(name, pods, is_alone, lacks_proxy, values):
    nodes = ["cp1"] if is_alone else ["cp1", "w1"]
    cluster = {"pods": pods, "hosts": nodes, "nodes": nodes, **(NO_PROXY if lacks_proxy else {})}
    first = Run(name, {"name": name, "values": values}, **cluster)
    assert all(flatten(first.own.values)[path] == value for path, value in flatten(values).items())
    assert "$" not in json.dumps(first.own.values) and merged(first.own.values, values) == first.own.values
    now = installed(name, first.own.version, first.own.values)
    assert Run(name, {"name": name, "values": values}, **cluster, **now).charts == first.charts


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("cilium", "1.18.2", "1.20.0", "latest patch of 1.19"),
        ("cilium", "1.20.0", "1.18.2", "latest patch of 1.19"),
        ("cilium", "1.19.6", "1.20.0", ""),
        ("cilium", "1.15.0", "", "from 1.16 on"),
        ("cilium", "1.20.0", "2.0.0", "fits versions 1.x"),
        ("calico", "v3.30.1", "v3.33.0", "latest patch of 3.31"),
        ("calico", "v3.29.1", "v3.32.1", ""),
        ("flannel", "v0.24.0", "v0.28.9", ""),
    ],
)
def test_a_forbidden_change_of_version_is_refused(name, old, new, said):
    refusal = Run(name, {"name": name, "version": new}, **installed(name, old)).refusal
    assert said in refusal and bool(said) == bool(refusal)


def agent(name, namespace="kube-system", release="", image="a:v1.18.2@sha256:00"):
    return {"daemon_sets": [PROXY, DaemonSet(namespace, name, image, True, release)]}


@pytest.mark.parametrize(
    ("name", "cluster", "said"),
    [
        ("cilium", installed("calico", "v3.32.1"), "another pod network: release tigera-operator/calico"),
        ("routed", installed("flannel", "v0.28.9"), "another pod network"),
        ("routed", agent("calico-node"), "DaemonSet kube-system/calico-node"),
        ("flannel", {"has_routes": True}, "ballast-routes"),
        ("flannel", agent("antrea-agent"), "DaemonSet kube-system/antrea-agent"),
        ("flannel", agent("kube-multus-ds"), ""),
        ("calico", agent("calico-node"), "would be a second one"),
        ("cilium", agent("cilium", "cilium", "cilium/cilium"), "of release cilium/cilium"),
        ("cilium", agent("cilium"), "state its version and values"),
        ("flannel", NO_PROXY, "no kube-proxy"),
        ("cilium", {"pods": ""}, "needs a podSubnet"),
        ("calico", NO_PROXY, ""),
        ("calico", {**NO_PROXY, **installed("calico", "v3.31.2")}, "on loopback"),
    ],
)
def test_a_network_that_does_not_fit_the_cluster_is_refused(name, cluster, said):
    refusal = Run(name, **cluster).refusal
    assert said in refusal and bool(said) == bool(refusal)


def test_a_cni_that_kubectl_installed_is_taken_over_at_a_stated_version():
    assert not Run("cilium", {"name": "cilium", "version": "1.18.2"}, **agent("cilium")).refusal
    assert "cannot go straight" in Run("cilium", {"name": "cilium", "version": "1.20.0"}, **agent("cilium")).refusal


def test_a_second_cni_among_the_charts_is_refused():
    assert "second CNI" in Run("flannel", {"name": "c", "chart": "oci://a/cilium", "version": "1.20.0"}).refusal


def test_an_untested_pair_of_versions_is_a_warning_when_either_changes():
    old = installed("cilium", "1.18.2")
    assert "1.30 to 1.33" in Run("cilium", {"name": "cilium", "version": "1.18.2"}).warning
    assert not Run("cilium", **old).warning and Run("cilium", inventory={"version": "1.35.0"}, **old).warning


def test_a_kubernetes_that_cannot_take_the_chart_is_refused():
    old = {"inventory": {"version": "1.30.3"}}
    assert "needs Kubernetes 1.31" in Run("calico", **old).refusal
    assert not Run("calico", {"name": "calico", "version": "v3.30.1"}, **old).refusal


def test_adopt_names_a_preset_only_if_that_changes_nothing():
    first = Run("cilium")
    ours = Run("cilium", **installed("cilium", "1.19.1", first.own.values)).situation
    assert rules.for_adoption(ours).preset == "cilium"
    other = rules.for_adoption(replace(ours, **installed("cilium", "1.19.1", {"a": 1})))
    assert not other.preset and "release kube-system/cilium" in other.warnings[0]
