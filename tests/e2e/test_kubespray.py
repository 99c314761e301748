"""Importing a cluster with Kubespray's layout. The tests share one cluster, and run in order."""

import pytest

from tests.e2e import kubespray_layout, plain_kubeadm
from tests.e2e.harness import LOCAL_ENDPOINT, assert_no_failure, eventually
from tests.e2e.test_adopt import without_the_labs_variables

pytestmark = pytest.mark.full


def workloads(lab):
    """kube-proxy must turn to the new endpoint, and the balancer's pod goes."""
    pods = [
        pod
        for pod in lab.get("pods", "--all-namespaces")["items"]
        if not pod["metadata"]["name"].startswith(("kube-proxy", "nginx-proxy"))
    ]
    return {
        pod["metadata"]["uid"]: [each["containerID"] for each in pod["status"]["containerStatuses"]] for pod in pods
    }


def serves_the_old_port(lab, host):
    return lab.holds(host, "curl -fsS --noproxy '*' --cacert /etc/kubernetes/ssl/ca.crt https://localhost:6443/readyz")


def kubelet_settings(lab):
    return {host: lab.kubectl("get", "--raw", f"/api/v1/nodes/{host}/proxy/configz") for host in lab.hosts}


def test_it_is_described_and_refused_untouched(lab):
    lab.up(control_planes=2, workers=1, versions=("1.33.4", "1.34.3"), pod_network=None)
    kubespray_layout.build(lab)
    lab.assert_pods_talk("w1", "w1")
    lab.set(cluster_configuration__theirs={"etcd": {"local": None}})
    untouched = lab.fingerprint()

    with without_the_labs_variables(lab):
        lab.play("adopt", adopt_dir=str(lab.inventory)).succeeded().says("Kubespray built this cluster")
    lab.play().failed("cp1, cp2 and w1 has Kubespray's layout", "kubeadm_confirm=cluster.local-")

    assert lab.fingerprint() == untouched
    for path in lab.inventory.glob("*/*/kubeadm.yml"):
        print(f"{path.relative_to(lab.inventory)}:\n{path.read_text()}")


def test_the_import_restarts_no_workload_and_leaves_an_empty_plan(lab):
    before, settings = workloads(lab), kubelet_settings(lab)
    consents = lab.consents("cluster")
    assert {entry.partition(":")[2] for entry in consents} == {"import:kubespray", f"move-endpoint:{LOCAL_ENDPOINT}"}

    with lab.probe("w1", "kubelet") as report:
        lab.converge(confirm=consents)

    assert (workloads(lab), kubelet_settings(lab)) == (before, settings)
    for host in lab.hosts:
        assert "--config=/var/lib/kubelet/config.yaml" in lab.command_line(host, "kubelet")
    assert lab.holds("w1", f"grep {LOCAL_ENDPOINT} /etc/kubernetes/kubelet.conf")
    assert not lab.holds("w1", f"test -e {kubespray_layout.BALANCER}")
    assert all(serves_the_old_port(lab, host) for host in lab.hosts)
    assert "edited" not in lab.check().succeeded().says("Nothing to do").output
    assert_no_failure(report)


def test_a_minor_upgrade_works_and_keeps_its_settings_and_its_coredns(lab):
    dns = lab.get("deployment", "coredns", "--namespace=kube-system")["metadata"]["generation"]
    lab.set(version="1.34.3")

    lab.converge()

    for node in lab.nodes().values():
        assert (node["status"]["nodeInfo"]["kubeletVersion"], node["status"]["capacity"]["pods"]) == ("v1.34.3", "77")
    assert lab.get("deployment", "coredns", "--namespace=kube-system")["metadata"]["generation"] == dns
    lab.assert_pods_talk("w1", "w1")
    lab.assert_settled()


def test_a_new_worker_joins_like_the_others(lab):
    lab.run("add", "w2")
    plain_kubeadm.give_pod_network(lab, "w2")

    lab.converge()

    assert lab.nodes()["w2"]["status"]["capacity"]["pods"] == "77"
    assert lab.holds("w2", "curl -fsk https://127.0.0.1:6443/readyz")
    lab.assert_settled()


def test_the_old_port_goes_once_nothing_calls_it(lab):
    lab.kubectl("delete", "configmap", kubespray_layout.CNI_ENDPOINT, "--namespace=kube-system")

    lab.play().succeeded().says("nothing calls localhost:6443 any more")

    eventually(lambda: not serves_the_old_port(lab, "w1"))
    lab.assert_settled()
