"""Renewing certificates. The tests share one cluster, and run in order."""

import base64
import time

import pytest
import yaml

from tests.e2e.harness import CONTROL_PLANES, LOCAL_ENDPOINT, address, assert_no_failure, eventually

pytestmark = pytest.mark.full
PEM = "/var/lib/kubelet/pki/kubelet-client-current.pem"


@pytest.fixture(scope="module")
def cluster(build):
    return build(workers=1)


def served(lab, host, port):
    handshake = f"openssl s_client -connect {address(host)}:{port} </dev/null 2>/dev/null"
    return lab.ssh(host, f"{handshake} | openssl x509 -noout -serial -checkend 30000000")


def serials(lab):
    found = {(host, port): served(lab, host, port) for host in CONTROL_PLANES for port in (6443, 2379, 2380)}
    for host in lab.hosts:
        assert f"system:node:{host}" in lab.ssh(host, f"openssl x509 -in {PEM} -noout -subject")
        found[host] = lab.ssh(host, f"openssl x509 -in {PEM} -noout -serial -checkend 30000000")
    return found


def test_only_what_is_near_its_end_is_renewed_and_an_external_ca_is_only_reported(cluster):
    assert cluster.play("renew_certificates").succeeded().changed == 0
    cluster.issue_short_lived("cp2", "scheduler.conf", "48h")
    cluster.issue_short_lived("cp3", "front-proxy-client", "48h")
    cluster.ssh("cp3", "mv /etc/kubernetes/pki/front-proxy-ca.key ~")
    cluster.check().succeeded().says("cp2: certificate scheduler.conf expires", "Run the renew_certificates playbook")
    before = cluster.pids()

    outcome = cluster.play("renew_certificates").succeeded()

    outcome.says("cp3: certificate front-proxy-client expires", "is not renewed here")
    assert cluster.restarted_since(before) == {("cp2", "kube-scheduler")}
    cluster.ssh("cp3", "mv ~/front-proxy-ca.key /etc/kubernetes/pki")


def test_everything_is_renewed_with_no_failed_write(cluster):
    before = serials(cluster)

    with cluster.probe("w1", LOCAL_ENDPOINT) as report:
        cluster.play("renew_certificates", renew_all=True).succeeded()

    assert not before.items() & serials(cluster).items()
    cluster.assert_healthy()
    cluster.assert_settled()
    assert_no_failure(report)


def test_a_cluster_whose_certificates_have_all_expired_recovers_in_one_run(cluster):
    for host in cluster.hosts:
        issue = f"kubeadm kubeconfig user --org=system:nodes --client-name=system:node:{host} --validity-period=5s"
        user = yaml.safe_load(cluster.ssh("cp1", issue))["users"][0]["user"]
        pem = b"".join(base64.b64decode(user[f"client-{part}-data"]) for part in ("certificate", "key"))
        cluster.ssh(host, f"systemctl stop kubelet && cat > {PEM}", stdin=pem.decode())
    for host in CONTROL_PLANES:
        cluster.issue_short_lived(host, "all", "5s")
    time.sleep(6)
    for host in cluster.hosts:  # as after a power cut
        cluster.run("stop", host)
        cluster.run("start", host)
    eventually(lambda: cluster.holds("cp1", "journalctl -b -u kubelet | grep -q 'certificate.* expired'"))
    assert cluster.attempt("kubectl", "get", "nodes").returncode
    cluster.play("status", status_fails=True).failed("No API server answers", "w1: certificate kubelet expired")

    cluster.play("renew_certificates").succeeded().says("The control plane is down on cp1, cp2 and cp3")

    assert len(serials(cluster)) == 13
    cluster.assert_healthy()
    cluster.assert_pods_talk("w1", "w1")
    assert cluster.play("renew_certificates").succeeded().changed == 0
    cluster.assert_settled()
