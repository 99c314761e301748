"""Field cases on worker joins and the lock. They share one cluster, and run in order."""

import re
import time
from datetime import datetime

import pytest

from tests.e2e.harness import BLACKOUT, address

pytestmark = pytest.mark.full
APPROVAL = "clusterrolebinding/kubeadm:node-autoapprove-bootstrap"
DROP_IN = "/usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf"


@pytest.fixture(scope="module")
def cluster(build):
    return build(workers=1)


def lease(lab):
    return lab.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"]


def is_bootstrapping(lab, host):
    return lab.holds(host, "test -e /etc/kubernetes/bootstrap-kubelet.conf && pgrep -x kubelet")


def test_a_missing_drop_in_and_a_bad_flag_fail_early_and_say_why(cluster):
    cluster.run("add", "w2")
    cluster.ssh("w2", f"mv {DROP_IN} /root/drop-in && systemctl daemon-reload")
    assert cluster.play("join", "--limit=w2").failed("10-kubeadm.conf").seconds < 90
    cluster.ssh("w2", f"mv /root/drop-in {DROP_IN} && systemctl daemon-reload")

    cluster.set("w2", kubelet_extra_args={"no-such-flag": 1})
    outcome = cluster.play("join", "--limit=w2", "-vvv", "--diff").failed(
        "the kubelet keeps exiting", "unknown flag: --no-such-flag"
    )
    cluster.set("w2", kubelet_extra_args=None)

    assert outcome.seconds < 120
    assert not re.search(
        r"\b[a-z0-9]{6}\.[a-z0-9]{15}[0-9]\b|PRIVATE KEY", outcome.output + cluster.ssh("w2", "journalctl -o cat")
    )
    cluster.assert_tidy()


def test_a_join_survives_a_minute_of_blackout_during_tls_bootstrap_with_the_first_node_gone(cluster):
    if "w2" not in cluster.hosts:
        cluster.run("add", "w2")
    approval = cluster.get(APPROVAL)
    approval["metadata"] = {"name": approval["metadata"]["name"]}
    # Without approval, the bootstrap stays open for as long as the test needs.
    cluster.kubectl("delete", APPROVAL)
    cluster.run("stop", "cp1")
    run = cluster.start("join", "--limit=w2")
    run.await_(
        lambda: (
            "w2: join as a worker" in run.output
            and any("conditions" not in csr["status"] for csr in cluster.get("csr")["items"])
        )
    )

    stuck = cluster.module("w2", "tls_bootstrap_wait", timeout=1)
    assert (stuck["failed"], stuck["stage"], stuck["csr"]) == (True, "kubelet_running", "pending")
    assert "node-autoapprove-bootstrap" in stuck["cause"]
    assert cluster.holds("w2", "curl -fsS http://127.0.0.1:10248/healthz")

    with cluster.firewall("w2", "output", BLACKOUT):
        cluster.apply(approval)
        cluster.run("start", "cp1")
        time.sleep(60)
        assert "w2" not in cluster.nodes()

    run.wait().succeeded().says("cp1 is skipped")
    done = cluster.module("w2", "tls_bootstrap_wait")
    assert (done["failed"], done["stage"], done["node_name"]) == (False, "node_registered", "w2")
    cluster.assert_healthy()
    cluster.assert_pods_talk()


def test_a_second_machine_cannot_take_a_live_nodes_name(cluster):
    cluster.run("add", "w3")
    cluster.set("w3", node_name="w1")
    cluster.play("join", "--limit=w3").failed("a live machine at 192.0.2.101 has that name")
    cluster.set("w3", node_name=None)


def test_a_host_of_another_cluster_is_refused_and_not_reset(cluster):
    cluster.ssh("w3", "kubeadm init phase certs ca --kubernetes-version=v1.34.3")
    cluster.play("join", "--limit=w3").failed("w3 belongs to another cluster")
    cluster.ssh("w3", "rm /etc/kubernetes/pki/ca.crt /etc/kubernetes/pki/ca.key")


def test_an_expired_token_and_an_unsigned_one_are_told_apart(cluster):
    node = {"name": "w3", "address": address("w3")}
    recipe = {"cluster": {"kubernetesVersion": "v1.34.3"}}
    token = "abcdef.0123456789abcdef"
    expired = cluster.action(
        "w3",
        "membership.JoinNode",
        node=node,
        recipe=recipe,
        endpoint=f"{address('cp1')}:6443",
        token=token,
        ca_hashes=["sha256:0"],
    )
    assert "expired or was revoked" in expired["msg"]

    hosts = ("cp1", "cp2", "cp3")
    for host in hosts:
        cluster.ssh(host, "pkill -STOP -f '^kube-controller-manager'")
    unsigned = cluster.action("cp1", "membership.IssueCredentials", token=token)
    for host in hosts:
        cluster.ssh(host, "pkill -CONT -f '^kube-controller-manager'")
    assert "still unsigned" in unsigned["msg"]


def test_after_a_killed_join_the_next_run_has_the_lock_within_90_seconds_and_finishes(cluster):
    run = cluster.start("join", "--limit=w3")
    run.await_(lambda: is_bootstrapping(cluster, "w3") or cluster.holds("w3", "test -e /etc/kubernetes/kubelet.conf"))
    run.kill(everything=True)
    cluster.run("stop", "w3")
    cluster.run("start", "w3")
    holder = lease(cluster)["holderIdentity"]
    cluster.play(lock_timeout=1).failed(f"locked by {holder}")

    started_at = time.time()
    run = cluster.start()
    run.await_("Plan for cluster")
    taken, planned_after = lease(cluster), time.time() - started_at
    run.wait().succeeded()

    locked_after = datetime.fromisoformat(taken["acquireTime"]).timestamp() - started_at
    print(f"the lock came {locked_after:.0f} s after the start, and the plan {planned_after:.0f} s")
    assert taken["holderIdentity"] not in ("", holder)
    assert 0 < locked_after < 90
    cluster.assert_healthy()


def test_credentials_without_a_node_are_repaired_and_its_pods_move_to_the_new_subnet(cluster):
    cluster.assert_pods_talk("w1", "w3")
    before = cluster.nodes()["w3"]["spec"]["podCIDR"]
    cluster.kubectl("delete", "node", "w3")

    cluster.converge().says("it is partly joined")

    assert cluster.nodes()["w3"]["spec"]["podCIDR"] != before
    cluster.assert_pods_talk("w1", "w3")
    cluster.assert_healthy()
    cluster.assert_settled()
