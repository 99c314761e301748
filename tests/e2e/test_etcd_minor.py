"""From a real etcd 3.4 to a real 3.5, while writes go on."""

import json

import pytest

from tests.e2e.harness import CONTROL_PLANES, LOCAL_ENDPOINT, assert_no_failure

pytestmark = pytest.mark.full
OLD, NEW = "3.4.23", "3.5.16"
DROPPED = {"log-package-levels": "etcdserver=INFO"}


def etcd(version, flags=None):
    return {"etcd": {"local": {"imageTag": f"{version}-0", "extraArgs": flags or {}}}}


def versions(lab):
    found = json.loads(lab.etcdctl("endpoint status --cluster -w json"))
    return [each["Status"]["version"] for each in sorted(found, key=lambda each: each["Endpoint"])]


def test_a_dropped_flag_is_undone_and_a_kill_after_each_member_loses_nothing(lab):
    lab.up(workers=0, versions=("1.30.3",), cluster_configuration=etcd(OLD, DROPPED)).converge()
    assert versions(lab) == [OLD] * 3

    with lab.probe("cp1", LOCAL_ENDPOINT) as report:
        lab.play(cluster_configuration=etcd(NEW, DROPPED)).failed("log-package-levels", "The change was undone")
        assert versions(lab) == [OLD] * 3

        lab.set(cluster_configuration=etcd(NEW))
        for done in (1, 2, 3):
            run = lab.start()
            run.await_(r"changed: \[cp\d\] => \(item=restart etcd")
            run.kill()
            assert versions(lab).count(NEW) == done
        lab.converge()

    revision = json.loads(lab.etcdctl("endpoint status -w json"))[0]["Status"]["header"]["revision"]
    hashes = json.loads(lab.etcdctl(f"endpoint hashkv --cluster --rev={revision} -w json"))
    assert (len(hashes), len({each["HashKV"]["hash"] for each in hashes})) == (len(CONTROL_PLANES), 1)
    lab.assert_healthy()
    lab.assert_settled()
    assert_no_failure(report)
