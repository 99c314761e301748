"""Blank hosts with a kernel of their own, cgroup v2 and swap, on Ansible's stock settings."""

import json

import pytest
import yaml

from tests.e2e import nested, plain_kubeadm
from tests.e2e.harness import eventually, is_ready

pytestmark = pytest.mark.full
BOOT_ID = "cat /proc/sys/kernel/random/boot_id"
NETWORK = json.dumps({"cniVersion": "1.0.0", "name": "none", "plugins": [{"type": "loopback"}]})


@pytest.fixture(autouse=True)
def stock(lab):
    with lab.stock_settings():
        yield


@pytest.fixture(autouse=True)
def consoles(lab):
    """Only its console tells why a host is not back, and the next test's lab deletes it."""
    yield
    for console in lab.inventory.parent.glob("hosts/*/console"):
        print(f"The console of {console.parent.name} ends:\n{console.read_text(errors='replace')[-8000:]}")


def assert_is_stock(lab, host):
    assert lab.ssh(host, "stat --file-system --format=%T /sys/fs/cgroup") == "cgroup2fs"
    assert "/dev/vda" in lab.ssh(host, "cat /proc/swaps")
    assert not lab.holds(host, "test -e /proc/sys/net/bridge")


def assert_has_rebooted(lab, host, old_boot):
    assert lab.nodes()[host]["status"]["nodeInfo"]["bootID"] == lab.ssh(host, BOOT_ID) != old_boot
    assert "/dev/vda" not in lab.ssh(host, "cat /proc/swaps")


def test_a_worker_joins_is_upgraded_and_is_rebooted_by_maintain(lab):
    lab.up(control_planes=1, workers=0, versions=("1.33.4", "1.34.3"), prepared=False)
    lab.set("cp1", node_taints=[])
    lab.run("add", "w1", "--vm=trixie")
    assert_is_stock(lab, "w1")
    lab.converge()

    lab.set(version="1.34.3")
    assert "did not hold" not in lab.converge().words
    assert lab.nodes()["w1"]["status"]["nodeInfo"]["kubeletVersion"] == "v1.34.3"

    old_boot = lab.ssh("w1", BOOT_ID)
    assert "did not hold" not in lab.play("maintain", "--limit=w1", reboot="always").succeeded().words

    assert_has_rebooted(lab, "w1", old_boot)
    lab.assert_healthy(["cp1"])
    lab.assert_pods_talk("w1", "cp1")


def test_a_control_plane_is_built_and_returns_from_a_reboot(build):
    def has_reported():
        found = lab.attempt("kubectl", "get", "node", "cp1", "--output=jsonpath={.status.nodeInfo.bootID}")
        return found.returncode == 0 and found.stdout != old_boot and is_ready(lab.nodes()["cp1"])

    lab = build(lambda lab: assert_is_stock(lab, "cp1"), control_planes=1, workers=0, prepared=False, vm=True)
    old_boot = lab.ssh("cp1", BOOT_ID)

    lab.attempt("ssh", "cp1", "systemctl reboot")

    eventually(has_reported, 900, every=5)
    assert_has_rebooted(lab, "cp1", old_boot)


def test_a_host_whose_kernel_panics_boots_again(lab):
    lab.up(control_planes=1, workers=0, prepared=False, vm=True)
    old_boot = lab.ssh("cp1", BOOT_ID)

    lab.attempt("ssh", "cp1", "sync; echo c > /proc/sysrq-trigger")

    assert "Kernel panic" in (lab.inventory.parent / "hosts/cp1/console").read_text(errors="replace")
    eventually(lambda: lab.attempt("ssh", "cp1", BOOT_ID).stdout.strip() not in ("", old_boot), 300, every=5)


def test_the_lab_itself_runs_on_cgroup_v2(lab, tmp_path):
    lab.up(control_planes=1, workers=0, prepared=False, vm=True)
    inner = nested.provide(lab, "cp1", tmp_path)
    up = f"{inner} up --control-planes=1 --workers=0 --prepared"
    refused = lab.attempt("ssh", "cp1", up)
    assert refused.returncode and "modprobe --all br_netfilter overlay" in refused.stderr

    lab.ssh("cp1", f"modprobe --all br_netfilter overlay && {up}")
    # By plain kubeadm: under emulation, Ansible beside a control plane would starve it.
    lab.ssh("cp1", f"{inner} ssh cp1 'mkdir -p /etc/cni/net.d && cat > /etc/cni/net.d/10.conflist'", stdin=NETWORK)
    init = f"'cat > init.yaml && kubeadm init --config=init.yaml {plain_kubeadm.IGNORE} --skip-phases=addon'"
    lab.ssh("cp1", f"{inner} ssh cp1 {init}", stdin=yaml.safe_dump_all(plain_kubeadm.documents(lab, {}, {})))

    assert lab.ssh("cp1", f"{inner} ssh cp1 stat --file-system --format=%T /sys/fs/cgroup") == "cgroup2fs"
    nodes = f"{inner} kubectl get nodes --no-headers"
    eventually(lambda: lab.attempt("ssh", "cp1", nodes).stdout.split()[:2] == ["cp1", "Ready"], 600, every=10)
    lab.ssh("cp1", f"{inner} down")
    assert not lab.ssh("cp1", "find /sys/fs/cgroup -name 'ballast-*'")
