"""Each kubeadm writes its ConfigMaps, the modules change them, and that kubeadm reads them again."""

import os
import subprocess

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._api import cluster_config, kubelet_config
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import config_map_path, connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import removed_apis
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.cluster import same_cluster_config, to_neutral

from lab import binaries
from tests.integration.control_plane import ADVERTISED

HASH = "kubeadm.kubernetes.io/component-config.hash"
# Text that a careless serialiser would hand to Go as a boolean, a number or a date.
AWKWARD = ["on", "y", "N", "0640", "089", "1e3", "0o17", "1_000", "1.30", "", "null", "2024-01-01", "1:30", "a: #b"]


def kubeadm_in(root, cluster, *arguments):
    """Run kubeadm with `root` as its whole file system, because it writes to fixed paths."""
    command = [binaries.kubernetes(cluster.version) / "kubeadm", "--rootfs", root, *arguments]
    as_root = ["unshare", "--map-root-user"] if os.geteuid() else []
    done = subprocess.run([*as_root, *command], env={"PATH": os.defpath}, capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stderr
    assert "unmarshal" not in done.stderr
    assert "unknown field" not in done.stderr


def downloaded_by_kubeadm(cluster, root):
    """The kubelet configuration that an upgrade would put on a node. Getting it reads both ConfigMaps."""
    for folder in ("etc/kubernetes", "var/lib/kubelet"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    # Some releases take the node's name from the kubeconfig that they are given.
    (root / "etc/kubernetes/kubelet.conf").write_text(cluster.new_kubeconfig("system:node:cp1", "system:masters"))
    (root / "var/lib/kubelet/instance-config.yaml").write_text("containerRuntimeEndpoint: unix:///cri.sock\n")
    (root / "var/lib/kubelet/config.yaml").touch()
    (root / "var/lib/kubelet/kubeadm-flags.env").write_text(
        'KUBELET_KUBEADM_ARGS="--container-runtime-endpoint=unix:///cri.sock"\n'
    )
    kubeadm_in(root, cluster, "upgrade", "node", "phase", "kubelet-config", "--kubeconfig=/etc/kubernetes/kubelet.conf")
    return yaml.safe_load((root / "var/lib/kubelet/config.yaml").read_text())


def rendered_by_kubeadm(cluster, root):
    """The API server's container, as kubeadm makes it from the stored text."""
    init = {
        "apiVersion": f"kubeadm.k8s.io/{cluster.api}",
        "kind": "InitConfiguration",
        "localAPIEndpoint": {"advertiseAddress": ADVERTISED},
        "nodeRegistration": {"name": "cp1", "criSocket": "unix:///cri.sock"},
    }
    (root / "stored.yaml").write_text(f"{yaml.safe_dump(init)}---\n{cluster_config.read_text(cluster.client)}")
    kubeadm_in(root, cluster, "init", "phase", "control-plane", "apiserver", "--config=/stored.yaml")
    return yaml.safe_load((root / "etc/kubernetes/manifests/kube-apiserver.yaml").read_text())["spec"]["containers"][0]


@pytest.mark.parametrize(
    ("version", "gate", "api", "name"),
    [
        ("1.34.3", None, "v1beta4", "kubelet-config"),
        ("1.30.3", None, "v1beta3", "kubelet-config"),
        pytest.param("1.25.3", None, "v1beta3", "kubelet-config", marks=pytest.mark.slow),
        pytest.param("1.24.3", None, "v1beta3", "kubelet-config", marks=pytest.mark.slow),
        pytest.param("1.24.3", True, "v1beta3", "kubelet-config", marks=pytest.mark.slow),
        pytest.param("1.24.3", False, "v1beta3", "kubelet-config-1.24", marks=pytest.mark.slow),
        pytest.param("1.22.4", None, "v1beta3", "kubelet-config-1.22", marks=pytest.mark.slow),
        pytest.param("1.21.2", None, "v1beta2", "kubelet-config-1.21", marks=pytest.mark.slow),
        ("1.23.6", None, "v1beta3", "kubelet-config-1.23"),
        ("1.23.6", True, "v1beta3", "kubelet-config"),
        ("1.23.6", False, "v1beta3", "kubelet-config-1.23"),
    ],
)
def test_kubeadm_reads_what_the_modules_wrote(start_cluster, tmp_path, version, gate, api, name):
    cluster = start_cluster(version)
    cluster.reset(**({} if gate is None else {"featureGates": {"UnversionedKubeletConfigMap": gate}}))
    original = cluster.module("cluster_config_info")
    assert original["api_version"] == f"kubeadm.k8s.io/{api}"
    assert cluster_config.read(connect(cluster.kubeconfig, backend="official")) == original["config"]
    info = cluster.module("kubelet_config_info")
    assert (info["name"], info["write_name"], info["stale"]) == (name, name, [])
    assert info["role"] == info["role_binding"] == f"kubeadm:{name}"
    as_node = connect(cluster.kubeconfig_for({"token": "node"}), patience=0)
    assert kubelet_config.read_text(as_node)[0] == name
    signed = cluster.client.get(config_map_path(name))["metadata"]["annotations"][HASH]

    flags = {f"flag-{index}": value for index, value in enumerate(AWKWARD)}
    volume = {"name": "audit", "hostPath": "/audit", "mountPath": "/audit"}
    patch = {"apiServer": {"extraArgs": {**flags, "--profiling": False}, "extraVolumes": [volume]}}
    assert cluster.module("cluster_config", patch=patch)["api_version"] == original["api_version"]
    assert cluster.module("kubelet_config", patch={"maxPods": 200, "providerID": "1e3"}, without="")["name"] == name
    assert cluster.client.get(config_map_path(name))["metadata"]["annotations"][HASH] == signed

    downloaded = downloaded_by_kubeadm(cluster, tmp_path)
    assert (downloaded["maxPods"], downloaded["providerID"]) == (200, "1e3")
    container = rendered_by_kubeadm(cluster, tmp_path)
    assert {"--profiling=false", *(f"--{flag}={value}" for flag, value in flags.items())} <= set(container["command"])
    assert {"name": "audit", "mountPath": "/audit"} in container["volumeMounts"]

    undo = {"apiServer": {"extraArgs": dict.fromkeys([*flags, "profiling"]), "extraVolumes": {"audit": None}}}
    _before, after = cluster_config.patch(connect(cluster.kubeconfig, backend="official"), undo)
    assert same_cluster_config(to_neutral(after), to_neutral(original["config"]))


@pytest.fixture
def versioned(start_cluster):
    cluster = start_cluster("1.23.6")
    cluster.reset()
    return cluster


def test_an_api_server_tells_which_removed_apis_it_was_asked_for(versioned):
    for path in ("batch/v1beta1/cronjobs", "autoscaling/v2beta2/horizontalpodautoscalers"):
        versioned.client.get(f"/apis/{path}")
    metrics = versioned.client.text("/metrics")
    found = {each.name: each.removed_release for each in removed_apis.in_metrics(metrics, range(24, 26))}
    assert found["batch/v1beta1/cronjobs"] == "1.25" and not any("v2beta2" in name for name in found)
    assert removed_apis.in_metrics(metrics, range(24, 25)) == []


def test_migration_gives_nodes_the_new_name_and_survives_pruning(versioned):
    untouched = versioned.snapshot()
    assert versioned.module("kubelet_config", migrate=True, prune=True, check=True)["changed"]
    assert versioned.snapshot() == untouched
    assert versioned.module("kubelet_config", migrate=True, prune=True)["changed"]
    assert not versioned.module("kubelet_config", migrate=True, prune=True)["changed"]
    as_node = versioned.kubeconfig_for({"token": "node"})
    assert connect(as_node).get(config_map_path("kubelet-config"))
    info = versioned.module("kubelet_config_info", kubeconfig=as_node, api_timeout=0)
    assert info["name"] == "kubelet-config"
    assert "stale" not in info


def test_a_stale_unversioned_copy_does_not_hide_a_write(versioned, tmp_path):
    kubelet_config.migrate(versioned.client)
    stale = yaml.safe_dump({**kubelet_config.read(versioned.client).config, "maxPods": 50, "podsPerCore": 5})
    versioned.client.merge_patch(config_map_path("kubelet-config"), {"data": {"kubelet": stale}})
    assert downloaded_by_kubeadm(versioned, tmp_path)["maxPods"] == 50
    result = versioned.module("kubelet_config", patch={"maxPods": 200})
    assert (result["name"], result["stale"]) == ("kubelet-config-1.23", ["kubelet-config"])
    assert "podsPerCore" not in result["config"]
    assert downloaded_by_kubeadm(versioned, tmp_path)["maxPods"] == 200
    assert versioned.module("kubelet_config", prune=True)["pruned"] == ["kubelet-config"]
    assert kubelet_config.read(versioned.client).config == result["config"]


def test_the_versioned_name_is_pruned_with_its_rbac_once_the_gate_is_on(versioned, tmp_path):
    assert versioned.module("cluster_config", patch={"featureGates": {"UnversionedKubeletConfigMap": True}})["changed"]
    assert versioned.module("kubelet_config", migrate=True, prune=True, check=True)["pruned"] == ["kubelet-config-1.23"]
    result = versioned.module("kubelet_config", migrate=True, prune=True, patch={"maxPods": 200})
    assert (result["name"], result["pruned"], result["stale"]) == ("kubelet-config", ["kubelet-config-1.23"], [])
    assert not [path for path in versioned.snapshot() if path.endswith("1.23")]
    assert downloaded_by_kubeadm(versioned, tmp_path)["maxPods"] == 200
