"""The lab on its own, with plain kubeadm and none of the collection."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest

from lab.state import CHECKOUT, LABS
from tests.e2e.harness import eventually

pytestmark = pytest.mark.full
NAME = f"selftest-{os.getpid()}"
PROGRAM = CHECKOUT / "bin/lab"
ENVIRONMENT = {**os.environ, "LAB_NAME": NAME}
TOOLBOX = "--image=registry.k8s.io/lab/toolbox:1"


def attempt(*words: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *words], env=ENVIRONMENT, input=stdin, capture_output=True, text=True, timeout=900)


def lab(*words: str, stdin: str = "") -> str:
    result = attempt(*words, stdin=stdin)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


def succeeds(*words: str) -> None:
    eventually(lambda: attempt(*words).returncode == 0)


def cgroups() -> list[str]:
    return [path for path, _, _ in os.walk("/sys/fs/cgroup") if NAME in path]


def processes() -> list[str]:
    return subprocess.run(["pgrep", "-af", NAME], capture_output=True, text=True).stdout.splitlines()


def machine_settings() -> list[str]:
    names = ("kernel/panic", "kernel/panic_on_oops", "vm/overcommit_memory", "net/ipv4/ip_forward", "fs/file-max")
    return [Path("/proc/sys", name).read_text() for name in names]


@pytest.fixture(autouse=True)
def leaves_nothing_behind() -> Iterator[None]:
    before = machine_settings()
    yield
    lab("down")
    eventually(lambda: not processes())
    assert not cgroups()
    assert not (LABS / NAME).exists()
    assert NAME not in Path("/proc/mounts").read_text()
    assert machine_settings() == before


def test_plain_kubeadm_builds_a_working_cluster() -> None:
    version = "1.22.4"  # scenario adopt does this with the newest
    lab("up", "--prepared", "--control-planes=1", "--workers=1", f"--version={version}")
    lab("ssh", "cp1", "kubeadm", "init", "--pod-network-cidr=10.244.0.0/16", f"--kubernetes-version={version}")
    lab("ssh", "w1", lab("ssh", "cp1", "kubeadm token create --print-join-command"))
    for host, own, other, via in (("cp1", 0, 1, "192.0.2.101"), ("w1", 1, 0, "192.0.2.11")):
        ipam = {"type": "host-local", "subnet": f"10.244.{own}.0/24"}
        bridge = {"type": "bridge", "isDefaultGateway": True, "hairpinMode": True, "ipam": ipam}
        network = json.dumps({"cniVersion": "0.4.0", "name": "pods", "plugins": [bridge]})
        lab("ssh", host, "mkdir -p /etc/cni/net.d && cat > /etc/cni/net.d/pods.conflist", stdin=network)
        lab("ssh", host, "ip", "route", "add", f"10.244.{other}.0/24", "via", via)

    succeeds("kubectl", "get", "serviceaccount", "default")
    lab("kubectl", "wait", "--for=condition=Ready", "nodes", "--all", "--timeout=120s")
    for pod, host in (("server", "w1"), ("client", "cp1")):
        placed = "--overrides=" + json.dumps({"spec": {"nodeName": host}})
        lab("kubectl", "run", pod, TOOLBOX, placed, "--", "httpd", "-f", "-h", "/etc")
    lab("kubectl", "expose", "pod", "server", "--port=80")
    fetch = ("kubectl", "exec", "client", "--", "timeout", "3", "wget", "-qO-", "http://server/hostname")
    eventually(lambda: attempt(*fetch).stdout == "server\n")

    lab("stop", "cp1")
    assert "no running host" in attempt("kubectl", "get", "nodes").stderr
    lab("start", "cp1")
    succeeds("kubectl", "get", "service", "server")

    lab("ssh", "w1", "kubeadm reset --force")
    assert "RUNNING" not in lab("ssh", "w1", "ctr -n k8s.io tasks list")


def test_a_blank_host_installs_from_the_mirror() -> None:
    lab("up", "--control-planes=1", "--workers=0")
    assert "already up" in attempt("up").stderr
    assert attempt("ssh", "cp1", "command -v containerd || python3 -c 'import yaml'").returncode == 1
    assert lab("exec", "ip", "route", "show", "default") == ""

    repository = "http://192.0.2.1/core:/stable:/v1.34/deb/"
    lab("ssh", "cp1", "/usr/lib/apt/apt-helper", "download-file", f"{repository}Release.key", "/etc/apt/keyrings/k.asc")
    source = f"deb [signed-by=/etc/apt/keyrings/k.asc] {repository} /\n"
    lab("ssh", "cp1", "cat > /etc/apt/sources.list.d/k.list", stdin=source)
    lab("ssh", "cp1", "apt-get update --error-on=any")
    lab("ssh", "cp1", "apt-get install -y kubeadm=1.34.3-* kubelet kubectl containerd curl etcd-client")
    assert lab("ssh", "cp1", "kubeadm version -o short") == lab("ssh", "cp1", "curl 192.0.2.1/release/stable-1.34.txt")
    published = lab(
        "ssh", "cp1", "curl 192.0.2.1/release/v1.34.3/bin/linux/$(dpkg --print-architecture)/kubelet.sha256"
    )
    assert lab("ssh", "cp1", "sha256sum /usr/bin/kubelet").split()[0] == published


def test_hosts_stop_start_and_are_wiped_and_added(tmp_path: Path) -> None:
    lab("up", "--control-planes=1", "--workers=0")
    playbook = tmp_path / "ping.yml"
    playbook.write_text(json.dumps([{"hosts": "all", "become": True, "gather_facts": False, "tasks": [{"ping": {}}]}]))
    lab("exec", str(PROGRAM), "play", str(playbook))
    assert lab("ssh", "cp1", "printf", "%s|", "a b", "$HOME") == "a b|$HOME|"
    assert attempt("ssh", "cp1", "exit 7").returncode == 7

    identity = lab("ssh", "cp1", "ip address add 192.0.2.250/24 dev eth0 && cat /etc/machine-id")
    lab("stop", "cp1")
    assert attempt("exec", "ssh-keyscan", "-T1", "192.0.2.11").stdout == ""
    lab("start", "cp1")
    lab("play", str(playbook))
    assert lab("ssh", "cp1", "cat /etc/machine-id") == identity
    assert "192.0.2.250" not in lab("ssh", "cp1", "ip address")

    lab("wipe", "cp1", "--prepared")
    assert lab("ssh", "cp1", "cat /etc/machine-id") != identity
    assert lab("ssh", "cp1", "apt-mark showhold").split() == ["kubeadm", "kubectl", "kubelet"]
    lab("add", "w3")
    assert "w3" in lab("play", str(playbook))


@pytest.mark.parametrize("reached", ["hub/pid", "hosts/cp1/cgroups", "hosts/cp1/init"])
def test_down_cleans_up_after_a_killed_up(reached: str) -> None:
    with subprocess.Popen([PROGRAM, "up"], env=ENVIRONMENT) as up:
        while up.poll() is None and not (LABS / NAME / reached).exists():
            time.sleep(0.005)
        up.kill()
    assert up.returncode < 0
