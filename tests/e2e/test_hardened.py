"""The hardened example, with the kubelets' serving certificates and module kubeconfig. The tests run in order."""

import base64
import json
import shutil
import time
from datetime import datetime

import pytest

from tests.e2e.harness import CHECKOUT, address, resource

pytestmark = pytest.mark.full
KEY = base64.b64encode(b"k" * 32).decode()


@pytest.fixture(scope="module")
def cluster(build):
    def adopt_the_example(lab):
        others = shutil.ignore_patterns("hosts.yml", "cluster.yml")
        shutil.copytree(CHECKOUT / "examples/hardened/inventory", lab.inventory, ignore=others, dirs_exist_ok=True)
        shutil.copytree(CHECKOUT / "examples/hardened/files", lab.inventory.parent / "files", dirs_exist_ok=True)
        (lab.inventory / "group_vars/all/vault.yml").write_text(f"hardened_encryption_key: {KEY}")
        lab.set("cp1", node_taints=[])

    return build(adopt_the_example, control_planes=1, workers=1, versions=("1.33.4", "1.34.3"))


def assert_hardened(lab):
    assert "--kubelet-certificate-authority" in lab.command_line("cp1", "kube-apiserver")
    for host in lab.hosts:
        pod = lab.get(
            "pods", "--namespace=kube-system", "-lk8s-app=kube-proxy", f"--field-selector=spec.nodeName={host}"
        )
        assert lab.kubectl("logs", "--namespace=kube-system", pod["items"][0]["metadata"]["name"])
        modes = lab.ssh(host, "stat --format=%a /var/lib/kubelet/config.yaml $(find /etc/kubernetes/pki -name '*.crt')")
        assert set(modes.split()) == {"600"}
    lab.apply(resource("v1", "Secret", "precious", stringData={"password": "swordfish"}))
    assert "k8s:enc:secretbox" in lab.etcdctl("get /registry/secrets/default/precious | tr -cd '[:print:]'")
    assert lab.holds(
        "cp1", "cd /var/log/kubernetes/audit && grep -q precious audit.log && ! grep -q c3dvcmRm audit.log"
    )
    lab.assert_settled()


def test_it_builds_and_serves_logs(cluster):
    assert_hardened(cluster)
    cluster.play("status", status_fails=True).succeeded()


def ask_as_w1(lab, name, names):
    subject = f"-subj /O=system:nodes/CN=system:node:w1 -addext subjectAltName={names}"
    request = lab.ssh("w1", f"openssl req -new -newkey rsa:2048 -nodes -keyout /dev/null {subject} | base64 -w0")
    spec = {
        "request": request,
        "signerName": "kubernetes.io/kubelet-serving",
        "usages": ["digital signature", "server auth"],
    }
    body = json.dumps(resource("certificates.k8s.io/v1", "CertificateSigningRequest", name, spec=spec))
    lab.ssh("w1", "kubectl --kubeconfig=/etc/kubernetes/kubelet.conf create --validate=false -f -", stdin=body)


def test_a_renewal_is_approved_and_a_request_with_another_nodes_address_stays_pending(cluster):
    ask_as_w1(cluster, "own", f"DNS:w1,IP:{address('w1')}")
    ask_as_w1(cluster, "foreign", f"DNS:w1,IP:{address('cp1')}")
    cluster.play("status", status_fails=True).failed("waits for approval", "Request foreign")

    cluster.play("renew_certificates").succeeded().says(f"it names '{address('cp1')}', which is not known to be")

    assert cluster.get("csr", "own")["status"]["conditions"][0]["type"] == "Approved"
    assert not cluster.get("csr", "foreign")["status"]
    cluster.kubectl("delete", "csr", "foreign")


def test_a_colleague_gets_a_kubeconfig_that_works_from_another_host(cluster):
    def make(**changes):
        options = {"user": "zoë o'neil", "groups": ["ops", "on call"], "valid_for": "2h", "dest": "/root/zoe.conf"}
        return cluster.module("cp1", "kubeconfig", **{**options, **changes})

    first = make()
    assert first["changed"] and 7000 < datetime.fromisoformat(first["expires"]).timestamp() - time.time() <= 7200
    assert (make()["changed"], make()["expires"]) == (False, first["expires"])
    cluster.ssh("w1", "cat > zoe.conf", stdin=(text := cluster.ssh("cp1", "cat zoe.conf")))
    assert f"server: https://{address('cp1')}:6443" in text
    seen = json.loads(cluster.ssh("w1", "kubectl --kubeconfig=zoe.conf auth whoami -o json"))["status"]["userInfo"]
    assert (seen["username"], sorted(seen["groups"])) == ("zoë o'neil", ["on call", "ops", "system:authenticated"])

    for changes, reason in (
        ({"groups": ["system:masters"]}, "passes by all authorisation"),
        ({"groups": ["ops,system:masters"]}, "cannot be a name"),
        ({"dest": "/etc/kubernetes/admin.conf"}, "is the cluster's own"),
        ({"user": "another"}, "holds something else"),
    ):
        assert reason in make(**changes)["msg"]
    assert cluster.ssh("cp1", "cat zoe.conf") == text
    assert make(valid_for="30m")["changed"]


def test_it_upgrades_by_a_minor_and_settles(cluster):
    cluster.set(version="1.34.3")
    output = cluster.converge("--diff")

    assert KEY not in output.output and "did not hold" not in output.words
    assert {node["status"]["nodeInfo"]["kubeletVersion"] for node in cluster.nodes().values()} == {"v1.34.3"}
    assert_hardened(cluster)
