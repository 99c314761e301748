"""Importing a cluster with Kubespray's layout. The tests share one cluster, and run in order.

With E2E_KEEP=1, a second run goes on from the first test that has not passed on the kept lab.
"""

import functools
import json

import pytest
import yaml

from tests.e2e import kubespray_layout, plain_kubeadm
from tests.e2e.conftest import KEEP
from tests.e2e.harness import LOCAL_ENDPOINT, address, assert_no_failure, eventually
from tests.e2e.test_adopt import without_the_labs_variables

pytestmark = pytest.mark.full
NEWCOMERS = {"cp2": "cp1", "w2": "w1"}


def resumable(test):
    @functools.wraps(test)
    def run(lab):
        def mark():
            return lab.inventory.parent / f"kubespray-{test.__name__}"

        if KEEP and lab.attempt("inventory").returncode == 0 and mark().exists():
            pytest.skip("it has passed on this lab")
        test(lab)
        mark().touch()

    return run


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
    texts = {host: lab.kubectl("get", "--raw", f"/api/v1/nodes/{host}/proxy/configz") for host in lab.hosts}
    return {host: json.loads(text)["kubeletconfig"] for host, text in texts.items()}


def assert_like_their_siblings(lab):
    settings, nodes = kubelet_settings(lab), lab.nodes()
    for new, old in NEWCOMERS.items():
        for name in kubespray_layout.KUBELET.keys() - {"containerRuntimeEndpoint"}:
            assert settings[new].get(name) == settings[old].get(name), (new, name)
        assert "--runtime-cgroups=" in lab.command_line(new, "kubelet")
        assert kubespray_layout.CONTAINERD in nodes[new]["status"]["nodeInfo"]["containerRuntimeVersion"]


@resumable
def test_the_layout_is_built(lab):
    lab.up(control_planes=1, workers=1, versions=("1.33.4", "1.34.3"), pod_network=None)
    kubespray_layout.build(lab)
    lab.assert_pods_talk("w1", "w1")
    lab.kubectl("create", "secret", "generic", "early", "--from-literal=word=before")
    assert "hostnameOverride: cp1" in lab.stored("kube-proxy", "config.conf")


@resumable
def test_it_is_described_and_refused_untouched(lab):
    mirrors = {name: f"{kubespray_layout.MIRROR}/{name}" for name in ("containerd", "runc")}
    lab.set(cluster_configuration__theirs={"etcd": {"local": None}}, mirrors__theirs=mirrors)
    untouched = lab.fingerprint()

    with without_the_labs_variables(lab):
        adopted = lab.play("adopt", adopt_dir=str(lab.inventory), adopt_overwrite=True)
    adopted.succeeded().says("Kubespray built this cluster")
    written = {
        str(path.parent.relative_to(lab.inventory)): path.read_text() for path in lab.inventory.glob("*/*/kubeadm.yml")
    }
    print(*(f"{folder}:\n{text}" for folder, text in written.items()))
    refused = lab.play().failed("cp1 and w1 has Kubespray's layout", "kubeadm_confirm=cluster.local-")

    assert lab.fingerprint() == untouched
    assert {entry.partition(":")[2] for entry in refused.consents} == {
        "import:kubespray",
        f"move-endpoint:{LOCAL_ENDPOINT}",
    }
    (lab.inventory.parent / "consents").write_text(",".join(refused.consents))
    assert yaml.safe_load(written["group_vars/all"])["kubeadm_containerd_version"] == kubespray_layout.CONTAINERD
    assert [folder for folder, text in written.items() if "shutdownGracePeriod" in text] == ["group_vars/all"]
    assert "hostnameOverride" not in str(written)


@resumable
def test_the_import_restarts_no_workload_and_leaves_an_empty_plan(lab):
    before, settings = workloads(lab), kubelet_settings(lab)

    with lab.probe("w1", "kubelet") as report:
        lab.converge(confirm=(lab.inventory.parent / "consents").read_text().split(","))

    assert (workloads(lab), kubelet_settings(lab)) == (before, settings)
    for host in lab.hosts:
        assert "--config=/var/lib/kubelet/config.yaml" in lab.command_line(host, "kubelet")
    assert lab.holds("w1", f"grep {LOCAL_ENDPOINT} /etc/kubernetes/kubelet.conf")
    assert not lab.holds("w1", f"test -e {kubespray_layout.BALANCER}")
    assert all(serves_the_old_port(lab, host) for host in lab.hosts)
    assert "edited" not in lab.check().succeeded().says("Nothing to do").output
    assert_no_failure(report)


@resumable
def test_a_control_plane_host_and_a_worker_join_like_their_siblings(lab):
    if "cp2" not in lab.hosts:
        lab.run("add", *NEWCOMERS)
        for new in NEWCOMERS:
            plain_kubeadm.give_pod_network(lab, new)
            for old in NEWCOMERS.values():
                lab.ssh(old, f"ip route add 10.244.{address(new).rpartition('.')[2]}.0/24 via {address(new)}")
    encryption = yaml.safe_load(lab.ssh("cp1", f"cat {kubespray_layout.ENCRYPTION}"))
    key = encryption["resources"][0]["providers"][0]["secretbox"]["keys"][0]["secret"]

    output = lab.converge("--diff").output

    assert key not in output and "hostnameOverride" not in output
    assert_like_their_siblings(lab)
    files = f"{kubespray_layout.ENCRYPTION} {kubespray_layout.SCHEDULER}"
    assert len({lab.ssh(host, f"sha256sum {files} && stat -c %a {files}") for host in ("cp1", "cp2")}) == 1
    own = f"--server=https://{address('cp2')}:6443 get secret early --output=jsonpath={{.data.word}}"
    assert lab.ssh("cp2", f"{plain_kubeadm.KUBECTL} {own} | base64 -d") == "before"
    assert {"kube-scheduler", "kube-controller-manager"} <= lab.processes("cp2").keys()
    assert all(serves_the_old_port(lab, host) for host in NEWCOMERS)
    kubespray_layout.await_cni_agent(lab)
    lab.assert_settled()


@resumable
def test_the_old_port_goes_once_nothing_calls_it(lab):
    callers = (f"daemonset/{kubespray_layout.CNI_AGENT}", f"configmap/{kubespray_layout.CNI_ENDPOINT}")
    lab.kubectl("delete", *callers, "--namespace=kube-system", "--cascade=foreground", "--ignore-not-found")

    lab.play().succeeded().says("nothing calls localhost:6443 any more")

    eventually(lambda: not serves_the_old_port(lab, "w1"))


@resumable
def test_a_minor_upgrade_works_and_keeps_its_settings_and_its_coredns(lab):
    dns = lab.get("deployment", "coredns", "--namespace=kube-system")["metadata"]["generation"]
    lab.set(version="1.34.3")

    lab.converge()

    for node in lab.nodes().values():
        assert (node["status"]["nodeInfo"]["kubeletVersion"], node["status"]["capacity"]["pods"]) == ("v1.34.3", "77")
    assert lab.get("deployment", "coredns", "--namespace=kube-system")["metadata"]["generation"] == dns
    assert_like_their_siblings(lab)
    lab.assert_pods_talk("w1", "w1")
    lab.assert_settled()
