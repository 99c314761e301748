"""Field cases on control-plane joins. They share one cluster, and run in order."""

import time

import pytest

from tests.e2e.harness import BLACKOUT, address, eventually

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def cluster(build):
    return build(control_planes=1, workers=1)


def test_a_failed_control_plane_join_withdraws_its_learner_and_holds_back_the_next(cluster):
    cluster.run("add", "cp2", "cp3")
    broken = {
        "target": "etcd",
        "patch": {"spec": {"containers": [{"name": "etcd", "command": ["etcd", "--no-such-flag"]}]}},
    }
    cluster.set("cp2", patches=[broken])

    outcome = cluster.play("join", "--limit=cp2,cp3").failed("etcd keeps exiting", "no-such-flag")

    outcome.says("(item=wait for its join to end; clean-up")
    assert not cluster.holds("cp3", "test -e /etc/kubernetes/pki/ca.crt")
    assert [member["name"] for member in cluster.members()] == ["cp1"]
    cluster.assert_tidy()
    cluster.set("cp2", patches=None)


def test_a_closed_peer_port_is_found_before_etcd_is_touched(cluster):
    with cluster.firewall("cp3", "input", "tcp dport 2380 drop"):
        cluster.play("join", "--limit=cp3").failed(f"cannot reach cp3 at {address('cp3')}:2380")
    assert len(cluster.members()) == 1


def test_two_runs_join_control_planes_past_an_abandoned_learner_and_a_late_blackout(cluster):
    cluster.etcdctl("member add cp2 --learner", f"--peer-urls=https://{address('cp2')}:2380")
    runs = [cluster.start("join", "--limit=cp2"), cluster.start("join", "--limit=cp3")]

    eventually(
        lambda: cluster.holds("cp3", "pgrep -x etcd") and any(run.process.poll() is None for run in runs),
        300,
        every=0.1,
    )
    with cluster.firewall("cp3", "output", BLACKOUT):
        time.sleep(30)

    outcomes = [run.wait().succeeded() for run in runs]
    assert any("it never started" in outcome.words for outcome in outcomes)
    assert any("Waiting up to" in outcome.words for outcome in outcomes)
    cluster.assert_healthy()
    # w1 was outside both limits.
    assert all(address(host) in cluster.ssh("w1", "cat /etc/haproxy/haproxy.cfg") for host in ("cp2", "cp3"))
    cluster.assert_settled()
