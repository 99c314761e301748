"""Growing, shrinking, replacing and rejoining. The tests share one cluster, and run in order."""

import pytest

from tests.e2e.harness import LOCAL_ENDPOINT, address, assert_no_failure, resource

pytestmark = pytest.mark.full
PRECIOUS = resource("v1", "ConfigMap", "precious", data={"kept": "yes"})


@pytest.fixture(scope="module")
def cluster(build):
    lab = build(control_planes=1, workers=1)
    lab.apply(PRECIOUS)
    return lab


def assert_whole(lab, *control_planes):
    lab.assert_healthy(control_planes, [*control_planes, "w1"])
    assert set(lab.nodes()) == {*control_planes, "w1"}
    assert lab.get("configmap", "precious")["data"] == {"kept": "yes"}
    assert lab.converge().changed == 0


def test_growing_from_one_to_three(cluster):
    cluster.play("remove", remove="cp1").failed("it is the last etcd member")
    cluster.run("add", "cp3", "cp4")
    cluster.converge()
    assert_whole(cluster, "cp1", "cp3", "cp4")


def test_all_three_are_replaced_in_one_run_with_no_failed_write(cluster):
    # The address of cp10 ends in 20, and its name begins like that of cp1, which ran init.
    cluster.run("add", "cp2", "cp5", "cp10")
    aside = "/var/lib/ballast/set-aside"
    cluster.ssh(
        "cp1", f"cd /etc/kubernetes && cp admin.conf admin.conf.old && mkdir -p {aside} && cp pki/ca.key {aside}"
    )

    with cluster.probe("w1", LOCAL_ENDPOINT) as report:
        cluster.converge(remove="cp1, cp3, cp4")

    assert set(cluster.processes("cp1")) == {"containerd"}
    folders = "/etc/kubernetes /var/lib/ballast /var/lib/kubelet /var/lib/etcd"
    assert cluster.ssh("cp1", f"grep -rlsIE 'PRIVATE KEY-----|client-key-data' {folders} || true").strip() == ""
    assert not cluster.holds("cp1", "test -e /var/lib/etcd/member")
    assert address("cp1") not in cluster.ssh("w1", "cat /etc/haproxy/haproxy.cfg")
    assert_whole(cluster, "cp2", "cp5", "cp10")
    assert_no_failure(report)


def test_a_healthy_member_stays_while_another_is_down_and_the_dead_one_blocks_joins(cluster):
    cluster.run("stop", "cp5")
    cluster.kubectl("delete", "node", "cp5")
    before = cluster.pids(["cp2", "cp10"]), cluster.members("cp2"), cluster.stored("ballast-state", "state")

    cluster.play("remove", remove="cp2").failed("cp2 cannot be removed: it is healthy while etcd member cp5 is not")
    cluster.play(rejoin="cp1").failed("etcd member cp5", "add it to kubeadm_remove")

    assert (cluster.pids(["cp2", "cp10"]), cluster.members("cp2"), cluster.stored("ballast-state", "state")) == before
    cluster.assert_tidy()


def test_a_dead_machine_is_replaced_and_a_wiped_worker_rejoins_only_on_request(cluster):
    cluster.forget("cp5")
    cluster.run("wipe", "w1", "--prepared")
    cluster.check().succeeded().says("cp1 was removed from the cluster", "w1 was reinstalled or reset")

    cluster.converge(remove="cp5", rejoin="cp1, w1")

    assert_whole(cluster, "cp1", "cp2", "cp10")
