"""Our assumptions about what real programs take, reject and render."""

import re
import subprocess
import tempfile

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import coredns
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import kubelet_access
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.documents import dump_json
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed, probes
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import kubeadm
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Recipe, Renderer
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import fitness

from lab import binaries
from tests.integration.control_plane import ADVERTISED, NEWEST
from tests.integration.test_versions import kubeadm_in

COREFILE = """\
.:53 { # hosts {
    errors
    template IN A example.org {
        answer "{{ .Name }} 60 IN A 192.0.2.1"
    }
    k8s_gateway example.org
}
"""


@pytest.mark.parametrize("name", ["kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet"])
def test_a_component_names_the_flag_or_gate_that_it_rejects(name):
    def ask(flag, **gates):
        program = str(binaries.kubernetes(NEWEST) / name)
        words = [f"--{flag}=1", *(f"--feature-gates={gate}={on}" for gate, on in gates.items()), "--version"]
        command = fitness.kubelet_question(program, {flag: "1"}, gates) if name == "kubelet" else [program, *words]
        return fitness.complaint_of(command)

    assert ask("v", SidecarContainers=True) == ""
    assert ask("gone") == "unknown flag: --gone"
    assert ask("v", Gone=True) == "unrecognized feature gate: Gone"
    assert "locked to true" in ask("v", SidecarContainers=False)


def test_so_does_etcd():
    def ask(flag):
        return fitness.complaint_of([str(binaries.etcd() / "etcd"), flag, "--version"])

    assert (ask("--name=a"), ask("--log-package-levels=a")) == (
        "",
        "flag provided but not defined: -log-package-levels",
    )


def test_coredns_lacks_only_the_plugin_that_is_not_built_in():
    listed = subprocess.run([binaries.coredns() / "coredns", "-plugins"], capture_output=True, text=True).stdout
    assert coredns.plugins_in(COREFILE) == {"errors", "template", "k8s_gateway"}
    assert coredns.lacking(coredns.plugins_in(COREFILE), listed) == ["k8s_gateway"]


def test_kubeadm_reads_a_last_document_of_exactly_one_buffer(monkeypatch):
    monkeypatch.setattr(kubeadm, "private_dir", tempfile.TemporaryDirectory)
    document = {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "ClusterConfiguration", "clusterName": ""}
    document |= {"kubernetesVersion": f"v{NEWEST}", "imageRepository": "example.org"}
    document["clusterName"] = "a" * (4096 - len(dump_json(document)))
    first = {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "InitConfiguration"}
    program = kubeadm.Kubeadm(str(binaries.kubernetes(NEWEST) / "kubeadm"), Version.parse(NEWEST))
    assert program.run("config", "images", "list", documents=[first, document]).stdout.startswith("example.org/")


def test_a_server_that_admits_no_anonymous_caller_is_asked_as_this_node(cluster, monkeypatch):
    def status(url, *args, context=None, real=probes.http_status, **options):
        return real(url, *args, context=context, **options) if context else 401

    monkeypatch.setattr(probes, "http_status", status)
    monkeypatch.setattr(layout, "KUBELET_CONF", "/absent")
    for kubeconfig, expected in (("/absent", 401), (cluster.kubeconfig, 200)):
        monkeypatch.setattr(layout, "ADMIN_CONF", kubeconfig)
        assert probes.api_status(cluster.server) == expected


def test_an_external_ca_is_rendered_as_kubeadm_renders_it_with_the_whole_pki(cluster, tmp_path, monkeypatch):
    def signing_flags(*phases):
        for phase in phases:
            kubeadm_in(tmp_path, cluster, "init", "phase", *phase.split(), "--config=/config.yaml")
        manifest = (tmp_path / "etc/kubernetes/manifests/kube-controller-manager.yaml").read_text()
        return re.findall(r"--cluster-signing-\S*", manifest)

    def configure(*, is_external):
        monkeypatch.setattr(installed, "has_external_ca", lambda: is_external)
        documents = Renderer(Recipe({"kubernetesVersion": f"v{NEWEST}"}), Identity("cp1", ADVERTISED)).documents()
        (tmp_path / "config.yaml").write_text(yaml.safe_dump_all(documents))

    monkeypatch.setattr(kubeadm.Kubeadm, "find", lambda _version: kubeadm.Kubeadm("", Version.parse(NEWEST)))
    configure(is_external=True)
    ours = signing_flags("control-plane controller-manager")
    configure(is_external=False)
    assert signing_flags("certs all", "kubeconfig all", "control-plane controller-manager") != ours
    (tmp_path / "etc/kubernetes/pki/ca.key").unlink()
    assert signing_flags("control-plane controller-manager") == ours


def test_the_binding_gives_a_certificate_without_a_group_its_way_to_the_kubelets(cluster):
    def is_allowed():
        asked = {
            "user": "kube-apiserver-kubelet-client",
            "resourceAttributes": {"verb": "get", "resource": "nodes", "subresource": "proxy"},
        }
        return cluster.client.create("/apis/authorization.k8s.io/v1/subjectaccessreviews", {"spec": asked})["status"][
            "allowed"
        ]

    assert not is_allowed()
    assert [kubelet_access.allow(cluster.client) for _run in range(2)] == [True, False]
    assert wait_until(is_allowed, 15)
