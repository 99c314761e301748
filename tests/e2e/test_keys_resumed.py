"""Rotations that are killed, reversed and restored, on 1 + 1 hosts. The tests share one cluster, and run in order."""

import re

import pytest
import yaml

from tests.e2e import old_keys
from tests.e2e.harness import PASSPHRASE, STEP_PROCESS, eventually, newest

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def cluster(build, folder):
    def name_the_keys(lab):
        lab.set(keys=old_keys.listing("one"), kubelet_configuration={"serverTLSBootstrap": True})
        lab.set(kubeconfig_dest=str(folder / "admin.conf"), backup_passphrase=PASSPHRASE)
        lab.set("cp1", node_taints=[])

    return build(name_the_keys, control_planes=1, workers=1)


def kill_at(lab, title, *, inside=None):
    """The playbook dies as the step begins. With `inside`, the host's own part of it dies too, half done."""
    run = lab.start()
    run.await_(rf"(?m)^Step \d+/\d+ {title}", 600)
    if inside:
        run.await_(lambda: lab.holds(inside, "test -e /var/lib/ballast/pending/journal.json"))
        stopped = "! pgrep -x kube-apiserver" if inside == "cp1" else "true"
        eventually(lambda: lab.holds(inside, stopped), every=0.1)
    run.kill()
    if inside:
        lab.ssh(inside, f"kill -9 {STEP_PROCESS}")


def test_a_new_cluster_encrypts_from_its_first_write(cluster, folder):
    old_keys.save(cluster)

    old_keys.assert_secrets_are_under(cluster, "one")
    cluster.assert_settled()
    cluster.play("backup", backup_dir=str(folder / "before")).succeeded()
    cluster.set(confirm=cluster.confirmation())


def test_a_rotation_is_killed_around_and_inside_its_rounds_and_then_reversed(cluster, folder):
    cluster.set(keys=old_keys.listing("two", "one"))
    kill_at(cluster, "cp1: write ConfigMap kubeadm-config")
    kill_at(cluster, "w1: restart kubelet", inside="w1")
    kill_at(cluster, "cp1: publish ca")
    kill_at(cluster, "cp1: rewrite every Secret")
    cluster.converge()
    old_keys.assert_all_work(cluster)
    old_keys.assert_secrets_are_under(cluster, "two")
    cluster.play("backup", backup_dir=str(folder / "during")).succeeded()

    cluster.set(keys=old_keys.listing("one", "two"))
    kill_at(cluster, "cp1: restart etcd", inside="cp1")
    cluster.converge()  # only repairs, since the API is down
    cluster.converge()

    old_keys.assert_all_work(cluster)
    old_keys.assert_secrets_are_under(cluster, "one")
    assert cluster.holds("cp1", f"openssl verify -CAfile old/ca.crt {old_keys.PKI}/apiserver.crt")
    cluster.assert_settled()


def test_a_backup_from_another_phase_restores(cluster, folder):
    cluster.play("restore", restore_from=str(newest(folder / "during"))).succeeded()
    cluster.set(keys=old_keys.listing("two", "one"))

    old_keys.assert_all_work(cluster)
    old_keys.assert_secrets_are_under(cluster, "two")
    assert not cluster.holds("cp1", f"openssl verify -CAfile old/ca.crt {old_keys.PKI}/apiserver.crt")
    cluster.assert_healthy(["cp1"])


def test_a_drop_is_killed_too_and_shows_no_key(cluster, folder):
    cluster.set(keys={**old_keys.listing("two"), "encryption": ["initial"]})
    cluster.set(confirm__drop=cluster.consents())
    verbose = cluster.start("cluster", "-vvvv", "--diff")
    verbose.await_(r"Step \d+/\d+ w1: renew the kubelet", 900)
    output = verbose.kill().output
    stored = yaml.safe_load(cluster.ssh("cp1", f"cat {old_keys.PKI}/ballast-keys.json"))["keys"]
    kill_at(cluster, "cp1: rewrite every Secret")
    kill_at(cluster, "w1: restart kubelet$", inside="w1")
    kill_at(cluster, "cp1: record the dropped keys")

    cluster.converge()

    old_keys.assert_none_works(cluster)
    old_keys.assert_secrets_are_under(cluster, "initial")
    old_keys.assert_add_ons_follow(cluster, "w1", "cp1")
    assert "ballast-" not in " ".join(line for _pid, line in cluster.processes("cp1").values())
    assert cluster.kubectl("get", "nodes", f"--kubeconfig={folder}/admin.conf")
    cluster.assert_healthy(["cp1"])
    cluster.assert_settled()
    words = [max(re.split(r"\s", key["private"]), key=len) for keys in stored.values() for key in keys.values()]
    assert len(words) == 10
    assert not [word for word in words if word in output + cluster.ssh("cp1", "journalctl --no-pager")]


def test_a_backup_from_before_restores_on_wiped_hosts(cluster, folder):
    old = cluster.ssh("cp1", "tar -c old | base64")
    for host in cluster.hosts:
        cluster.run("wipe", host, "--prepared")
    cluster.ssh("cp1", "base64 -d | tar -x", stdin=old)
    cluster.set(keys=old_keys.listing("one"))

    cluster.play("restore", restore_from=str(newest(folder / "before"))).succeeded()
    cluster.converge(rejoin=["w1"])

    old_keys.assert_all_work(cluster)
    old_keys.assert_secrets_are_under(cluster, "one")
