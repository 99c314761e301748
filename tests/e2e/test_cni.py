"""A pod network from a chart, behind firewalls and with no kube-proxy. The tests share a cluster, and run in order."""

import io
import re
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.e2e.conftest import KEEP
from tests.e2e.harness import eventually, resource

pytestmark = pytest.mark.full
OLD, NEW = "1.34.0", "1.34.3"
CHART = Path(__file__).with_name("vxlan")


def list_chart(lab, version="1.0.0", **values):
    path = lab.inventory.parent / f"vxlan-{version}.tgz"
    if not path.exists():
        about = (CHART / "Chart.yaml").read_bytes().replace(b"1.0.0", version.encode())
        entry = tarfile.TarInfo("vxlan/Chart.yaml")
        entry.size = len(about)
        with tarfile.open(path, "w:gz") as archive:
            archive.addfile(entry, io.BytesIO(about))
            for name in ("values.yaml", "agent.py", "templates/agent.yaml"):
                archive.add(CHART / name, f"vxlan/{name}")
    values = {"services": True, **values}
    lab.set(charts=[{"name": "vxlan", "namespace": "kube-system", "chart": str(path), "values": values}])


def turn_ufw_on(lab, host):
    lab.install(host, "ufw")
    lab.ssh(host, "ufw allow 22/tcp && ufw --force enable")


def tunnel(lab, host):
    return lab.ssh(host, "ip -details link show vxlan.lab")


def assert_no_probe_is_left(lab):
    kinds = "pods,services,networkpolicies"
    eventually(lambda: not lab.get(kinds, "--namespace=kube-system", "--selector=ballast.kubeadm/proof")["items"], 20)


@pytest.fixture(scope="module")
def cluster(lab):
    if KEEP and lab.attempt("kubectl", "get", "nodes").returncode == 0:
        return lab
    settings = {"networking": {"podSubnet": "10.244.0.0/16"}, "proxy": {"disabled": True}}
    lab.up(1, 1, versions=(OLD, NEW), pod_network="none", firewall="open", cluster_configuration=settings)
    lab.install("cp1", "firewalld")
    lab.ssh("cp1", "systemctl start firewalld && firewall-cmd --state")
    turn_ufw_on(lab, "w1")
    lab.set("cp1", node_taints=[])
    list_chart(lab)
    return lab


def test_a_closed_tunnel_is_named_with_its_nodes_and_its_port_and_then_opened(cluster):
    said = cluster.play().failed("Most likely 8472/udp is closed").words

    assert set(re.search(r"A pod on (\w+) cannot reach a pod on (\w+)", said).groups()) == {"cp1", "w1"}
    assert_no_probe_is_left(cluster)

    cluster.set(firewall_ports=["8472/udp"])
    cluster.converge("--diff").says("+ port 8472/udp from 192.0.2.0/24", "w1: prove its pod network")

    cluster.assert_pods_talk("w1", "cp1")
    assert "kube-proxy" not in cluster.processes("w1")
    assert_no_probe_is_left(cluster)
    cluster.assert_settled()


def test_a_joining_node_that_loses_large_packets_is_named_until_it_is_mended(cluster):
    cluster.run("add", "w2")
    turn_ufw_on(cluster, "w2")

    with cluster.firewall("w2", "input", "udp dport 8472 udp length > 1300 drop"):
        cluster.play().failed("Packets of 1450 bytes are lost between pods on w2 and", "MTU")

    cluster.converge().says("w2: prove its pod network")
    assert_no_probe_is_left(cluster)
    cluster.check().says("Nothing to do")


def test_the_chart_is_upgraded(cluster):
    list_chart(cluster, "1.1.0", mtu=1400)

    cluster.converge("--diff").says("1.0.0 -> 1.1.0")

    assert all("mtu 1400" in tunnel(cluster, host) for host in cluster.hosts)
    cluster.assert_pods_talk("w1", "cp1")


def test_an_upgrade_whose_pods_are_ready_but_carry_nothing_is_taken_back(cluster):
    list_chart(cluster, "1.2.0", mtu=1400, port=9999)

    cluster.play().failed("Proof pod-network held before the change", "Most likely 9999/udp is closed", "undone")

    assert all("dstport 8472" in tunnel(cluster, host) for host in cluster.hosts)
    cluster.assert_pods_talk("w1", "cp1")
    list_chart(cluster, "1.1.0", mtu=1400)
    cluster.check().says("Nothing to do")


def test_a_corefile_that_answers_nothing_is_taken_back(cluster):
    before = cluster.stored("coredns", "Corefile")
    silent = resource("v1", "ConfigMap", "coredns", data={"Corefile": ".:53 {\n    health\n    ready\n}\n"})
    silent["metadata"]["namespace"] = "kube-system"

    cluster.play(manifests=[silent]).failed("Proof dns held before the change", "undone")

    assert cluster.stored("coredns", "Corefile") == before
    cluster.assert_pods_talk("w1", "cp1")


def test_a_webhook_with_no_server_is_taken_back(cluster):
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["*"], "resources": ["configmaps", "pods"]}
    hook = {"name": "nobody.example.org", "rules": [rule], "sideEffects": "None", "admissionReviewVersions": ["v1"]}
    hook["clientConfig"] = {"service": {"namespace": "default", "name": "nobody"}}
    kind = "ValidatingWebhookConfiguration"

    cluster.play(manifests=[resource("admissionregistration.k8s.io/v1", kind, "nobody", webhooks=[hook])]).failed(
        "undone"
    )

    assert cluster.get(kind)["items"] == []
    cluster.check().says("Nothing to do")


def test_an_upgrade_needs_no_image_of_kube_proxy(cluster):
    shutil.rmtree(cluster.inventory.parent / "hub/registry/docker/registry/v2/repositories/kube-proxy")
    cluster.set(version=NEW)

    cluster.converge()

    assert {node["status"]["nodeInfo"]["kubeletVersion"] for node in cluster.nodes().values()} == {f"v{NEW}"}
    assert "kube-proxy" not in cluster.kubectl("get", "daemonsets", "--namespace=kube-system")
