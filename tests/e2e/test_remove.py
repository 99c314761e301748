"""Removing, replacing and rejoining. The tests share one cluster, and run in order."""

import pytest

from tests.e2e.harness import LOCAL_ENDPOINT, address, assert_no_failure, resource

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def cluster(build):
    lab = build(workers=1)
    lab.apply(resource("v1", "ConfigMap", "precious", data={"kept": "yes"}))
    return lab


def assert_whole(lab, *control_planes):
    lab.assert_healthy(control_planes, [*control_planes, "w1"])
    assert set(lab.nodes()) == {*control_planes, "w1"}
    assert lab.get("configmap", "precious")["data"] == {"kept": "yes"}
    assert lab.converge().changed == 0


def test_the_machine_that_ran_init_is_replaced_with_no_failed_write(cluster):
    cluster.run("add", "cp4")

    with cluster.probe("w1", LOCAL_ENDPOINT) as report:
        cluster.converge(remove=["cp1"])

    assert set(cluster.processes("cp1")) == {"containerd"}
    assert address("cp1") not in cluster.ssh("w1", "cat /etc/haproxy/haproxy.cfg")
    assert_whole(cluster, "cp2", "cp3", "cp4")
    assert_no_failure(report)


def test_a_healthy_member_stays_while_another_is_down_and_the_dead_one_blocks_joins(cluster):
    cluster.run("stop", "cp3")
    before = cluster.pids(["cp2", "cp4"])

    cluster.play("remove", remove="cp2").failed("cp2 cannot be removed: it is healthy while etcd member cp3 is not")
    cluster.play(rejoin="cp1").failed("etcd member cp3", "add it to kubeadm_remove")

    assert cluster.pids(["cp2", "cp4"]) == before


def test_a_dead_machine_is_replaced_and_a_wiped_worker_rejoins_only_on_request(cluster):
    cluster.run("wipe", "w1", "--prepared")
    cluster.check().succeeded().says("cp1 was removed from the cluster", "w1 was reinstalled or reset")

    cluster.converge(remove="cp3", rejoin="cp1, w1")

    assert_whole(cluster, "cp1", "cp2", "cp4")
