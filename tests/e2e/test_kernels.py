"""Blank hosts with a kernel of their own, cgroup v2 and swap, on Ansible's stock settings."""

import pytest

from tests.e2e import nested
from tests.e2e.harness import eventually, is_ready

pytestmark = pytest.mark.full
BOOT_ID = "cat /proc/sys/kernel/random/boot_id"


@pytest.fixture(autouse=True)
def stock(lab):
    with lab.stock_settings():
        yield


def assert_is_stock(lab, host):
    assert lab.ssh(host, "stat --file-system --format=%T /sys/fs/cgroup") == "cgroup2fs"
    assert "/dev/vda" in lab.ssh(host, "cat /proc/swaps")
    assert not lab.holds(host, "test -e /proc/sys/net/bridge")


def assert_is_ready_after_a_reboot(lab, host):
    def has_reported():
        found = lab.attempt("kubectl", "get", "node", host, "--output=jsonpath={.status.nodeInfo.bootID}")
        return found.returncode == 0 and found.stdout != before and is_ready(lab.nodes()[host])

    before = lab.ssh(host, BOOT_ID)
    lab.attempt("ssh", host, "systemctl reboot")
    eventually(has_reported, 900, every=5)
    assert lab.nodes()[host]["status"]["nodeInfo"]["bootID"] == lab.ssh(host, BOOT_ID) != before
    assert "/dev/vda" not in lab.ssh(host, "cat /proc/swaps")


def test_a_worker_joins_is_upgraded_and_returns_from_a_reboot(lab):
    lab.up(control_planes=1, workers=0, versions=("1.33.4", "1.34.3"), prepared=False)
    lab.set("cp1", node_taints=[])
    lab.run("add", "w1", "--vm=trixie")
    assert_is_stock(lab, "w1")
    lab.converge()

    assert "did not hold" not in lab.converge(version="1.34.3").words

    assert lab.nodes()["w1"]["status"]["nodeInfo"]["kubeletVersion"] == "v1.34.3"
    assert_is_ready_after_a_reboot(lab, "w1")
    lab.assert_pods_talk("w1", "cp1")


def test_a_control_plane_is_built_and_is_rebooted_by_maintain(lab):
    lab.up(control_planes=1, workers=0, prepared=False, vm=True)
    assert_is_stock(lab, "cp1")

    lab.converge()

    before = lab.ssh("cp1", BOOT_ID)
    lab.play("maintain", reboot="always").succeeded()
    assert lab.nodes()["cp1"]["status"]["nodeInfo"]["bootID"] == lab.ssh("cp1", BOOT_ID) != before
    assert "/dev/vda" not in lab.ssh("cp1", "cat /proc/swaps")
    lab.assert_healthy(["cp1"])
    assert lab.converge().says("Nothing to do").changed == 0


def test_the_lab_itself_runs_on_cgroup_v2(lab, tmp_path):
    lab.up(control_planes=1, workers=0, prepared=False, vm=True)
    inner = nested.provide(lab, "cp1", tmp_path)
    up = f"{inner} up --control-planes=1 --workers=0 --prepared"
    refused = lab.attempt("ssh", "cp1", up)
    assert refused.returncode and "modprobe --all br_netfilter overlay" in refused.stderr

    lab.ssh("cp1", f"modprobe --all br_netfilter overlay && {up}")
    print(lab.ssh("cp1", f"{inner} play cluster -e kubeadm_pod_network=routed"))

    assert lab.ssh("cp1", f"{inner} ssh cp1 stat --file-system --format=%T /sys/fs/cgroup") == "cgroup2fs"
    assert lab.ssh("cp1", f"{inner} kubectl get nodes --no-headers").split()[:2] == ["cp1", "Ready"]
    lab.ssh("cp1", f"{inner} down")
    assert not lab.ssh("cp1", "find /sys/fs/cgroup -name 'ballast-*'")
