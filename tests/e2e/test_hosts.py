"""Hosts as people have them, on Ansible's stock settings."""

import pytest

from tests.e2e import rpms
from tests.e2e.harness import address, eventually

pytestmark = pytest.mark.full
MIRROR = "192.0.2.1"
PASSWORD = "swordfish"
VIRTUAL_IPV6 = "2001:db8::250"


@pytest.fixture(autouse=True)
def stock(lab):
    with lab.stock_settings():
        yield


def ipv6(host):
    return f"2001:db8::{address(host).rpartition('.')[2]}"


def give_ipv6(lab):
    for host in lab.hosts:
        lab.ssh(host, f"ip address add {ipv6(host)}/64 dev eth0 nodad && ip route add default via 2001:db8::1")


def test_a_build_and_an_upgrade_beside_needrestart_with_a_proxy_as_the_only_way_to_the_mirror(lab):
    lab.up(control_planes=1, workers=1, versions=("1.33.4", "1.34.3"), prepared=False)
    lab.forget("w1")
    lab.set("cp1", node_taints=[])
    lab.install("w1", "tinyproxy")
    settings = f'Port 3128\nBasicAuth lab {PASSWORD}\nPidFile "/run/tinyproxy/tinyproxy.pid"\n'
    lab.ssh("w1", "cat > /etc/tinyproxy/tinyproxy.conf && systemctl restart tinyproxy", stdin=settings)
    lab.install("cp1", "needrestart")
    lab.ssh("cp1", "cat > /etc/needrestart/conf.d/automatic.conf", stdin="$nrconf{restart} = 'a';\n")
    lab.ssh("cp1", "rm /var/lib/apt/lists/*Packages*")
    lab.set(proxy={"http": f"http://lab:{PASSWORD}@{address('w1')}:3128"})

    with lab.firewall("cp1", "output", f"ip daddr {MIRROR} tcp dport {{ 80, 5000 }} reject"):
        output = lab.converge("-vvv", "--diff").output
        environment = lab.ssh("cp1", "tr '\\0' '\\n' < /proc/$(pgrep -xo containerd)/environ | grep ^NO_PROXY")
        assert {address("cp1"), "10.96.0.0/12", "10.244.0.0/16"} <= set(environment.partition("=")[2].split(","))
        lab.deploy("pulled-by-the-kubelet")
        lab.set(version="1.34.3")
        began = lab.ssh("cp1", "date +@%s")
        output += lab.converge("-vvv", "--diff").output

    assert lab.ssh("cp1", f"journalctl --since={began} --unit=kubelet").count("Started kubelet.service") == 1
    assert lab.nodes()["cp1"]["status"]["nodeInfo"]["kubeletVersion"] == "v1.34.3"
    assert "_proxy" not in lab.kubectl("get", "pods", "--namespace=kube-system", "--output=json").lower()
    assert PASSWORD not in output + lab.ssh("cp1", "journalctl --output=cat; systemctl show containerd")
    lab.converge(proxy={}).says("restart containerd")
    assert not lab.holds("cp1", "grep -q _PROXY /proc/$(pgrep -xo containerd)/environ")
    # Left to itself, needrestart does restart it.
    before = lab.pids()
    lab.install("cp1", "--reinstall", "--allow-change-held-packages", "kubelet")
    assert ("cp1", "kubelet") in lab.restarted_since(before)


def test_a_build_and_an_upgrade_from_rpm_packages(lab):
    """On Debian with dnf in apt's place, which says nothing of Enterprise Linux itself."""
    versions = ("1.33.4", "1.34.3")
    lab.up(control_planes=1, workers=1, versions=versions, prepared=False)
    lab.forget("w1")
    lab.install("w1", "rpm", "createrepo-c", "gpg", "gpg-agent", "curl")
    lab.set(mirrors={"packages": rpms.serve(lab, "w1", versions)})
    from_the_distribution = "containerd runc containernetworking-plugins iptables conntrack kmod haproxy python3-yaml"
    lab.install("cp1", "dnf", "dnf-plugins-core", "rpm", from_the_distribution)
    lab.ssh("cp1", "rm /usr/bin/apt-get && mkdir -p /etc/dnf/vars && echo 13 > /etc/dnf/vars/releasever")

    for version in versions:
        lab.set(version=version)
        lab.converge()

        running = "rpm --query --queryformat=%{VERSION} --file $(readlink /proc/$(pgrep -xo kubelet)/exe)"
        assert lab.ssh("cp1", running) == version
        assert lab.nodes()["cp1"]["status"]["nodeInfo"]["kubeletVersion"] == f"v{version}"
    lab.assert_healthy(["cp1"])
    lab.assert_settled()


def test_firewalls_are_named_and_then_opened_for_a_dual_stack_cluster(lab):
    lab.up(
        control_planes=1, workers=1, cluster_configuration={"networking": {"podSubnet": "10.244.0.0/16,fd00:1::/56"}}
    )
    give_ipv6(lab)
    lab.install("cp1", "firewalld")
    lab.ssh("cp1", "systemctl start firewalld && firewall-cmd --state")
    lab.install("w1", "ufw")
    lab.ssh("w1", "ufw allow 22/tcp && ufw --force enable")
    lab.set("cp1", node_taints=[])

    blocked = [f"cp1 at {address('cp1')}:6443", f"cp1 at {address('cp1')}:7444", f"w1 at {address('w1')}:10250"]
    lab.play().failed(*blocked, "A firewall runs on cp1 and w1")
    assert not lab.holds("cp1", "test -e /etc/kubernetes/pki/ca.crt")

    lab.set(firewall="open")
    lab.converge()

    lab.assert_pods_talk("w1", "cp1")
    pods = {pod["spec"]["nodeName"]: pod for pod in lab.get("pods")["items"]}
    for client, server in (("w1", "cp1"), ("cp1", "w1")):
        first, second = (entry["ip"] for entry in pods[server]["status"]["podIPs"])
        for url in (f"http://{first}:8080", f"http://[{second}]:8080"):
            fetch = ("wget", "-qO-", "-T5", url)
            assert (
                lab.kubectl("exec", pods[client]["metadata"]["name"], "--", *fetch) == pods[server]["metadata"]["name"]
            )
            assert lab.holds(client, f"curl -fsgm5 {url}")
    lab.assert_settled()


def test_an_ipv6_cluster_behind_a_virtual_ip(lab):
    """The hosts keep their IPv4 address for SSH and the mirror."""
    lab.up(control_planes=2, workers=1, virtual_ip=VIRTUAL_IPV6)
    give_ipv6(lab)
    for host in lab.hosts:
        lab.set(host, node_address=ipv6(host))
    lab.set("cp2", node_taints=[])

    lab.converge()

    lab.assert_healthy(["cp1", "cp2"])
    lab.assert_pods_talk("w1", "cp2")
    assert all(
        ":" in pod["status"]["podIP"]
        for pod in lab.get("pods", "--all-namespaces")["items"]
        if "podIP" in pod["status"]
    )
    lab.set(kubelet_configuration={"maxPods": 99})
    assert "did not hold" not in lab.converge("--limit=cp1").words
    eventually(lambda: lab.nodes()["cp1"]["status"]["capacity"]["pods"] == "99", 30)
