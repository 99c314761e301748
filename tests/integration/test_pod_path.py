"""The packets of the pod network's proof, between two real network namespaces."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import pod_path
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.pod_path import PodPath


def ip(pid, *lines):
    subprocess.run(
        ["nsenter", f"--net=/proc/{pid}/ns/net", "ip", "-batch", "-"], input="\n".join(lines), text=True, check=True
    )


@pytest.fixture(params=[("10.1.0.", "24"), ("fd00::", "64 nodad")], ids=["IPv4", "IPv6"])
def pods(request, monkeypatch):
    monkeypatch.setattr(pod_path, "_SECONDS", 0.1)
    prefix, length = request.param
    argv = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    with (
        subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as near,
        subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as far,
    ):
        assert near.stdout.readline() and far.stdout.readline()
        ip(near.pid, f"link add eth0 type veth peer eth0 netns {far.pid}")
        for number, pod in enumerate((near, far), 1):
            ip(pod.pid, "link set lo up", "link set eth0 up", f"address add {prefix}{number}/{length} dev eth0")
        path = PodPath(near.pid, f"{prefix}2")
        assert wait_until(lambda: path.is_refused_at(9), 5)
        yield SimpleNamespace(near=near.pid, far=far.pid, path=path, prefix=prefix)


def test_only_a_reset_from_the_far_end_counts(pods):
    assert not PodPath(pods.near, f"{pods.prefix}3").is_refused_at(9)
    ip(pods.far, "link set eth0 down")
    assert not pods.path.is_refused_at(9)


@pytest.mark.parametrize("size", [100, 101, 1500])
def test_a_packet_of_any_size_up_to_the_mtu_comes_back(pods, size):
    assert pods.path.mtu() == 1500
    assert pods.path.echoes(size)
    assert not pods.path.echoes(1501)


def test_a_smaller_mtu_on_the_way_loses_only_large_packets(pods):
    ip(pods.far, "link set eth0 mtu 1400")
    assert (pods.path.echoes(1400), pods.path.echoes(pods.path.mtu())) == (True, False)


def test_a_tunnel_gives_its_port_away(pods):
    ip(pods.near, "link add tunnel up type vxlan id 1 dstport 4789", "link add unused type vxlan id 2 dstport 8472")
    script = f"from {pod_path.__name__} import likely_ports; print(likely_ports())"
    argv = ["nsenter", f"--net=/proc/{pods.near}/ns/net", sys.executable, "-c", script]
    assert (
        subprocess.check_output(argv, env={"PYTHONPATH": ":".join(sys.path), "PATH": "/usr/bin:/usr/sbin"})
        == b"['4789/udp']\n"
    )
