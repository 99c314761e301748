"""Dedicated etcd hosts, on Ansible's stock settings. The tests run in order."""

import tarfile

import pytest

from tests.e2e.harness import address, assert_no_failure, eventually, flag, is_ready, newest, resource

pytestmark = pytest.mark.full
FIRST = ("etcd1", "etcd2", "etcd3")
LATER = ("etcd2", "etcd3", "etcd4")
SERVER = f"{address('cp1')}:6443"
COUNT = "9000"


@pytest.fixture(scope="module")
def cluster(lab, build):
    def add_etcd_hosts(lab):
        lab.run("add", *FIRST)
        lab.run("wipe", "etcd3")

    with lab.stock_settings():
        yield build(add_etcd_hosts, control_planes=2, workers=0, versions=("1.33.4", "1.34.3"))


def assert_sound(lab, hosts):
    assert sorted(member["name"] for member in lab.members(hosts[0]) if not member.get("isLearner")) == list(hosts)
    statuses = lab.etcd_statuses(hosts[0])
    assert len(statuses) == 3 and len({status["header"]["cluster_id"] for status in statuses}) == 1
    servers = ",".join(f"https://{address(host)}:2379" for host in hosts)
    for host in lab.control_planes:
        assert "etcd" not in lab.processes(host)
        assert f"--etcd-servers={servers} " in lab.command_line(host, "kube-apiserver")
    eventually(lambda: sorted(name for name, node in lab.nodes().items() if is_ready(node)) == lab.hosts)
    assert sorted(lab.nodes()) == lab.hosts
    lab.assert_tidy()
    before = lab.pids(hosts)
    lab.assert_settled()
    assert not lab.restarted_since(before)


def test_they_are_built_and_are_no_nodes(cluster):
    assert_sound(cluster, FIRST)
    assert not cluster.holds("etcd1", "ss -ltn | grep -q :10250")
    assert not cluster.holds("etcd1", "test -e /etc/kubernetes/pki/ca.key")
    cluster.play("status", status_fails=True).succeeded().says("etcd2 etcd no Node")


def test_a_flag_reaches_every_member_and_no_api_server_and_a_bad_one_is_undone(cluster):
    before = cluster.pids([*FIRST, *cluster.hosts])
    cluster.play(cluster_configuration=flag("etcd", no_such_flag="1")).failed("The change was undone")
    assert len(cluster.restarted_since(before)) == 1

    cluster.set(cluster_configuration=flag("etcd", snapshot_count=COUNT))
    before = cluster.pids([*FIRST, *cluster.hosts])
    with cluster.probe("cp1", SERVER) as report:
        cluster.converge()

    assert all(f"--snapshot-count={COUNT}" in cluster.command_line(host, "etcd") for host in FIRST)
    assert cluster.restarted_since(before) == {(host, "etcd") for host in FIRST}
    assert_no_failure(report)


def test_a_dead_member_closes_the_gate_and_is_replaced(cluster):
    cluster.run("stop", "etcd1")
    cluster.check(cluster_configuration=flag("etcd", snapshot_count="8000")).failed("etcd member etcd1 is unhealthy")
    cluster.run("add", "etcd4")
    cluster.forget("etcd1")

    output = cluster.converge("-vvv", remove=["etcd1"]).output

    assert "PRIVATE KEY" not in output
    assert f"--snapshot-count={COUNT}" in cluster.command_line("etcd4", "etcd")
    assert_sound(cluster, LATER)


def test_a_backup_is_restored_onto_wiped_hosts_and_used_ones(cluster, folder):
    cluster.apply(resource("v1", "ConfigMap", "precious"))
    cluster.kubectl("delete", "configmap", "ballast-state", "--namespace=kube-system")
    cluster.play("backup", backup_dir=str(folder), backup_plaintext=True).succeeded()
    with tarfile.open(newest(folder)) as archive:
        assert b"/configmaps/default/precious" in archive.extractfile("etcd.db").read()
    cluster.apply(resource("v1", "ConfigMap", "later"))
    confirm = cluster.confirmation()
    for host in ("etcd2", "etcd3", "cp2"):
        cluster.run("wipe", host, "--prepared")

    cluster.play("restore", restore_from=str(newest(folder)), confirm=confirm).succeeded()

    assert cluster.get("configmap", "precious")
    assert cluster.attempt("kubectl", "get", "configmap", "later").returncode
    cluster.converge().says("record that etcd has its own hosts")
    assert_sound(cluster, LATER)


def test_their_certificates_are_renewed(cluster):
    def serial(host, name):
        return cluster.ssh(host, f"openssl x509 -noout -serial -in /etc/kubernetes/pki/{name}.crt")

    places = [("etcd2", "etcd/peer"), ("cp1", "apiserver-etcd-client")]
    before = [serial(*place) for place in places]

    cluster.play("renew_certificates", "--limit=etcd2,cp1", renew_all=True).succeeded()

    assert all(serial(*place) != old for place, old in zip(places, before, strict=True))
    cluster.play("status", status_fails=True).succeeded()


def test_they_are_upgraded_and_reset(cluster):
    cluster.set(version="1.34.3")
    cluster.converge()

    for host in LATER:
        assert cluster.ssh(host, "/proc/$(pgrep -xo kubelet)/exe --version") == "Kubernetes v1.34.3"
    assert_sound(cluster, LATER)

    cluster.play("reset", confirm=cluster.confirmation()).succeeded()
    assert not cluster.holds(
        "etcd2", "pgrep -x etcd || ls /var/lib/etcd/member || ls /etc/systemd/system/kubelet*/20-*"
    )
