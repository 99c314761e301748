"""Field cases on the first node. They share one lab, and run in order."""

import pytest

from tests.e2e.harness import address

pytestmark = pytest.mark.full
KUBE_VIP = """\
apiVersion: v1
kind: Pod
metadata:
  name: kube-vip
spec:
  containers:
  - name: kube-vip
    image: ghcr.io/kube-vip/kube-vip:v0.8.0
  volumes:
  - name: kubeconfig
    hostPath:
      path: /etc/kubernetes/admin.conf
"""


@pytest.fixture(scope="module")
def hosts(lab):
    return lab.up(control_planes=2, workers=1)


def test_every_problem_is_reported_at_once_before_any_change(hosts):
    hosts.ssh(
        "cp2",
        "ip link add second type veth peer other && ip address add 198.51.100.2/24 dev second && ip link set second up",
    )
    hosts.ssh("cp1", "cat > /etc/kubernetes/manifests/kube-vip.yaml", stdin=KUBE_VIP)
    hosts.set("w1", node_name="CP1")
    untouched = hosts.fingerprint()
    config = {"controlPlaneEndpoint": "api.invalid:6443", "networking": {"serviceSubnet": "192.0.0.0/16"}}

    hosts.play(cluster_configuration=config).failed(
        "cp2 has several addresses",
        "cp1 and w1 share the node name cp1",
        "lies in the service subnet 192.0.0.0/16",
        "cannot resolve the endpoint's name api.invalid",
        "Let it mount super-admin.conf",
    )

    assert hosts.fingerprint() == untouched
    hosts.ssh("cp1", "rm /etc/kubernetes/manifests/kube-vip.yaml")
    hosts.set("w1", node_name=None)
    hosts.set("cp2", node_address=address("cp2"))


def test_an_unreachable_host_is_unknown_and_not_empty(hosts):
    hosts.run("stop", "cp1")
    hosts.play().failed("cp1 did not answer and may hold one")
    hosts.run("start", "cp1")


def test_a_node_that_cannot_reach_itself_through_the_balancer_is_told_so_and_init_resumes(hosts):
    # With the default route on an interface that leads nowhere, kubeadm would pick the wrong address.
    hosts.ssh("cp2", "ip link set other up && ip route replace default via 198.51.100.1")
    with hosts.firewall("cp2", "output", "tcp dport 7443 reject"):
        hosts.play("init", "--limit=cp2").failed(
            f"The local API server answers at https://{address('cp2')}:6443", "the shared endpoint"
        )
    hosts.play("init", "--limit=cp2").succeeded().says("an earlier init did not finish")


def test_a_blank_host_at_the_top_of_the_inventory_joins_and_gets_no_ca_of_its_own(hosts):
    ca = hosts.ssh("cp2", "cat /etc/kubernetes/pki/ca.crt")

    hosts.converge()

    assert hosts.ssh("cp1", "cat /etc/kubernetes/pki/ca.crt") == ca
    hosts.assert_healthy(("cp1", "cp2"))
    assert f"--advertise-address={address('cp2')}" in hosts.command_line("cp2", "kube-apiserver")
    assert f"--node-ip={address('cp2')}" in hosts.command_line("cp2", "kubelet")
    # Rendering again must not move etcd to the default route's interface.
    hosts.assert_settled()


def test_a_member_that_cannot_run_modules_is_skipped_and_a_later_state_format_is_refused(hosts):
    hosts.ssh("cp1", "mv /usr/bin/python3 /usr/bin/python3.away")
    outcome = hosts.check()
    hosts.ssh("cp1", "mv /usr/bin/python3.away /usr/bin/python3")
    outcome.succeeded().says("cp1 is skipped: it cannot be read")

    hosts.kubectl("patch", "configmap/ballast-state", "--namespace=kube-system", '--patch={"data": {"format": "99"}}')
    hosts.play().failed("has format 99", "Upgrade the collection")
