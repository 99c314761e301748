"""All five kinds of key on 3 + 2 hosts, while clients write. The tests share one cluster, and run in order."""

import pytest

from tests.e2e import old_keys
from tests.e2e.harness import LOCAL_ENDPOINT, PASSPHRASE, assert_no_failure, newest

pytestmark = pytest.mark.full
SERVICE = "10.96.0.1:443"


@pytest.fixture(scope="module")
def cluster(build):
    return build(versions=("1.33.4", "1.34.3"), backup_passphrase=PASSPHRASE)


def test_new_keys_are_used_while_the_old_ones_still_work(cluster, folder):
    old_keys.save(cluster)
    cluster.play("backup", backup_dir=str(folder / "before")).succeeded()
    cluster.set(keys=old_keys.listing("2027", "initial"))

    with cluster.probe("w1", LOCAL_ENDPOINT) as with_old_ca, cluster.probe("w2", SERVICE, from_pod=True) as from_pod:
        cluster.converge()

    old_keys.assert_all_work(cluster)
    old_keys.assert_secrets_are_under(cluster, "2027")
    cluster.assert_settled()
    cluster.play("status", status_fails=True).succeeded().says("etcd_ca: 2027, initial (settled)")
    cluster.check(version="1.34.3").failed("cannot be upgraded while")
    assert_no_failure(with_old_ca, from_pod)


def test_the_drop_locks_the_old_ones_out(cluster):
    cluster.set(keys=old_keys.listing("2027"))
    refused = cluster.play().failed("drops ca initial for good", "Pod default/probe-", "Secret default/token gets")
    needed = refused.consents

    with cluster.probe("w2", SERVICE, from_pod=True) as from_pod:
        cluster.converge(confirm=needed)

    old_keys.assert_none_works(cluster)
    old_keys.assert_secrets_are_under(cluster, "2027")
    old_keys.assert_add_ons_follow(cluster, "w2", "w1")
    cluster.assert_healthy()
    cluster.assert_settled()
    cluster.check(keys=old_keys.listing("initial")).failed("a key that is gone cannot come back")
    assert_no_failure(from_pod)


def test_hosts_join_afterwards(cluster):
    for host in ("cp3", "w1"):
        cluster.run("wipe", host, "--prepared")

    cluster.converge(rejoin=["cp3", "w1"])

    old_keys.assert_secrets_are_under(cluster, "2027")
    cluster.assert_healthy()
    cluster.assert_settled()


def test_it_is_upgraded_and_renewed(cluster):
    cluster.set(version="1.34.3")

    cluster.converge()
    cluster.play("renew_certificates", "--limit=cp1,w1", renew_all=True).succeeded()

    old_keys.assert_none_works(cluster)
    cluster.assert_healthy()
    cluster.assert_settled()


def test_a_backup_from_after_restores_and_one_from_before_needs_reset_hosts(cluster, folder):
    cluster.play("backup", backup_dir=str(folder / "after")).succeeded()
    before, after = (newest(folder / name) for name in ("before", "after"))
    word = after.name[: len("kubernetes-01234567")]
    cluster.kubectl("delete", "secret", "precious-1")
    cluster.run("wipe", "cp2", "--prepared")
    cluster.play("restore", restore_from=str(before), confirm=word).failed("CA has been rotated")

    cluster.play("restore", restore_from=str(after), confirm=word).succeeded()

    old_keys.assert_secrets_are_under(cluster, "2027")
    old_keys.assert_none_works(cluster)
    cluster.assert_healthy()
