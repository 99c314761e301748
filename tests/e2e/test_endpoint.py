"""Moving the endpoint. The tests share one cluster, and run in order."""

import pytest

from tests.e2e import plain_kubeadm
from tests.e2e.harness import LOCAL_ENDPOINT, VIRTUAL_IP, address, assert_no_failure, eventually, is_ready

pytestmark = pytest.mark.full
OWN_BALANCER = f"{address('w9')}:8443"
ENDPOINTS = {
    "virtual": ({"virtual_ip": VIRTUAL_IP}, f"{VIRTUAL_IP}:7443"),
    "another": ({"virtual_ip": "192.0.2.251"}, "192.0.2.251:7443"),
    "own": ({"cluster_configuration": {"controlPlaneEndpoint": OWN_BALANCER}}, OWN_BALANCER),
    "local": ({"cluster_configuration": {"controlPlaneEndpoint": LOCAL_ENDPOINT}}, LOCAL_ENDPOINT),
}


def ask_for(lab, kind):
    variables, endpoint = ENDPOINTS[kind]
    confirm = [f"{lab.confirmation(lab.control_planes[0])}:move-endpoint:{endpoint}"]
    lab.set(**{"virtual_ip": None, "cluster_configuration": {}, "confirm": confirm, **variables})


def assert_has_moved_to(lab, kind):
    """By the connections of the running programs, too."""
    endpoint = ENDPOINTS[kind][1]
    for program in ("kubelet", "kube-proxy"):
        peers = (
            f"ss -Htnp state established '( dport = :6443 or dport = :7443 or dport = :8443 )' | grep '\"{program}\"'"
        )
        assert {
            line.split()[3] for line in eventually(lambda p=peers: lab.attempt("ssh", "w1", p).stdout).splitlines()
        } == {endpoint}
    assert endpoint in lab.stored()
    assert endpoint in lab.get("configmap", "cluster-info", "--namespace=kube-public")["data"]["kubeconfig"]
    for host in lab.control_planes:
        assert lab.holds(host, "kubectl --kubeconfig=/etc/kubernetes/admin.conf get nodes")
        assert lab.holds(host, "pgrep -x keepalived") == (kind in ("virtual", "another"))
        served = f"openssl s_client -connect {address(host)}:6443 </dev/null | openssl x509 -noout -ext subjectAltName"
        hosts = {other.partition(":")[0] for _variables, other in ENDPOINTS.values()}
        names = lab.ssh(host, served)
        assert {each for each in hosts if each in names} == {endpoint.partition(":")[0]}
    assert lab.holds("w1", "pgrep -x haproxy") == (kind == "local")
    assert "Nothing to do" in lab.check().succeeded().output


def test_one_node_without_an_endpoint_grows_to_three_and_the_first_is_removed(lab):
    lab.up(control_planes=1, workers=1, pod_network=None)
    plain_kubeadm.build(lab)
    lab.kubectl("delete", "secrets", "--all", "--namespace=kube-system")  # its own token would count as a leftover
    lab.run("add", "cp2", "cp3")
    lab.set(waive_proofs=["dns", "pod-network"])  # the first hosts get no routes to the pods of later ones
    for host in ("cp2", "cp3"):
        plain_kubeadm.give_pod_network(lab, host)
    lab.play().failed("The cluster has no controlPlaneEndpoint")
    lab.set(virtual_ip=VIRTUAL_IP)
    lab.play().failed(f"moves from none to {VIRTUAL_IP}:7443", f":move-endpoint:{VIRTUAL_IP}:7443")
    ask_for(lab, "virtual")

    with lab.probe("w1", "kubelet") as report:
        run = lab.start()
        run.await_("note that the move has ended; step")
    with lab.probe("w1", "kubelet"):  # only printed: keepalived lets go of the address as it gets its first peer
        run.wait().succeeded()
        assert_has_moved_to(lab, "virtual")
        lab.converge(remove=["cp1"])

    lab.forget("cp1")
    lab.run("stop", "cp1")
    lab.assert_healthy(["cp2", "cp3"])
    assert_no_failure(report)


def test_a_move_to_a_balancer_that_does_not_answer_switches_nothing(lab):
    ask_for(lab, "own")
    before = lab.pids()

    lab.play().failed(f"could not call the API at https://{OWN_BALANCER}")
    ask_for(lab, "virtual")
    lab.converge()

    assert not {program for _host, program in lab.restarted_since(before)} - {"kube-proxy"}
    assert_has_moved_to(lab, "virtual")


def test_it_moves_between_all_kinds_in_every_direction(lab):
    lab.run("add", "w9")
    lab.forget("w9")
    config = plain_kubeadm.balancer(lab.control_planes).replace(plain_kubeadm.ENDPOINT, OWN_BALANCER)
    lab.ssh("w9", "cat > /etc/haproxy/haproxy.cfg && systemctl enable --now haproxy", stdin=config)
    lab.set(virtual_ip=address("w9"))
    lab.check().failed(f"The virtual IP {address('w9')} is in use by the machine with hardware address")

    with lab.probe("w1", "kubelet") as report:
        for kind in ("local", "virtual", "own", "local", "own", "another"):
            ask_for(lab, kind)
            lab.converge()
            assert_has_moved_to(lab, kind)
        ask_for(lab, "virtual")
        killed = lab.start()
        killed.await_(r"Step \d+/\d+ w1: restart kubelet")
        killed.kill()
        lab.converge()

    assert_has_moved_to(lab, "virtual")
    assert_no_failure(report)


def test_without_the_old_addresses_a_node_reboots_and_another_joins(lab):
    lab.run("stop", "w9")
    assert not lab.holds("w1", "curl -sk --max-time 3 https://192.0.2.251:7443")
    lab.run("add", "w2")
    plain_kubeadm.give_pod_network(lab, "w2")

    lab.play("maintain", "--limit=w1", reboot="always").succeeded()
    lab.converge()

    assert lab.nodes()["w1"]["status"]["nodeInfo"]["bootID"] == lab.ssh("w1", "cat /proc/sys/kernel/random/boot_id")
    assert VIRTUAL_IP in lab.ssh("w2", "cat /etc/kubernetes/kubelet.conf")
    assert all(map(is_ready, lab.nodes().values()))
