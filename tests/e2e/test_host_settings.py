"""Hosts whose settings are not what a node needs, at the build, later, and at the next boot."""

import pytest

pytestmark = pytest.mark.full
SYSCTL = "net.bridge.bridge-nf-call-iptables"
HARDENING = "/etc/sysctl.d/99-hardening.conf"


@pytest.fixture(scope="module")
def cluster(build):
    return build(lambda lab: lab.ssh("cp1", "mkdir -p /var/lib/etcd/lost+found"), control_planes=1, workers=1)


def test_etcd_shares_its_folder_with_lost_and_found(cluster):
    assert cluster.ssh("cp1", "ls /var/lib/etcd").split() == ["lost+found", "member"]


def test_a_hardening_file_and_a_policy_of_drop_are_seen_and_mended(cluster):
    cluster.ssh("w1", f"echo '{SYSCTL} = 0' > {HARDENING} && iptables -P FORWARD DROP")
    causes = (f"{HARDENING} turns {SYSCTL} off at boot", "the FORWARD policy of iptables drops the pods of")

    cluster.play("status", status_fails=True).failed(*causes)
    cluster.check().succeeded().says(*causes)
    cluster.converge()

    assert cluster.ssh("w1", f"cat {HARDENING}") == f"{SYSCTL} = 0"
    assert cluster.holds("w1", "iptables -S FORWARD | grep -x -- '-P FORWARD DROP'")
    assert not cluster.holds("cp1", "test -e /etc/systemd/system/ballast-forward.service")
    cluster.assert_pods_talk(client="w1", server="w1")
    pod = cluster.get("pods", "--selector=app=server")["items"][0]["status"]["podIP"]
    assert cluster.ssh("cp1", f"curl --silent --max-time 5 http://{pod}:8080").startswith("server-")
    cluster.assert_settled()


def test_both_cures_outlive_a_reboot(cluster):
    cluster.kubectl("delete", "deployments", "--all")
    cluster.ssh("w1", "touch /run/same-boot")

    cluster.play("maintain", "--limit=w1", reboot="always").succeeded()

    assert not cluster.holds("w1", "test -e /run/same-boot")
    assert cluster.ssh("w1", f"sysctl --values {SYSCTL}") == "1"
    assert cluster.ssh("w1", "iptables -S FORWARD").count("ballast-forward") == 2
    cluster.assert_healthy(control_planes=("cp1",))
