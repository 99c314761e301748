"""One small cluster on containerd 2, from blank hosts to a removal. The tests share it, and run in order.

It starts with two control-plane nodes, so that every restart passes the gate, and etcd then grows and shrinks.
"""

import os
import re
from pathlib import Path

import pytest

from tests.e2e.harness import CONTROL_PLANES, LOCAL_ENDPOINT, PASSPHRASE, assert_no_failure, flag, newest, resource
from tests.e2e.runtimes import newest_containerd, running_containerd
from tests.e2e.test_upgrade import assert_runs
from tests.recorder import recording

pytestmark = pytest.mark.full
OLD, NEW = "1.33.4", "1.34.3"
FIRST = ("cp1", "cp2")


@pytest.fixture(scope="module")
def cluster(lab):
    lab.up(control_planes=len(FIRST), workers=1, versions=(OLD, NEW), prepared=False)
    lab.set(containerd_version=newest_containerd(lab))
    return lab


@pytest.fixture(scope="module")
def check(cluster, tmp_path_factory):
    """A `--check` run that leaves what the hosts reported for `make recordings`.

    Each test judges its outcome last, so that a fault here does not keep the cluster from its next step.
    """
    captures = Path(os.environ.get("E2E_LOGS") or tmp_path_factory.getbasetemp(), "captures").absolute()

    def check(moment, **variables):
        with cluster.environment_with(recording.capturing(captures / moment)):
            return cluster.check(**variables)

    return check


def restarted(lab, before, program):
    return {host for host, name in lab.restarted_since(before) if name == program}


def test_blank_hosts_become_a_cluster_and_a_second_run_does_nothing(cluster, check):
    plan = check("blank")

    cluster.converge()

    assert_runs(cluster, OLD)
    assert {running_containerd(cluster, host) for host in cluster.hosts} == {newest_containerd(cluster)}
    second_plan = check("built")
    cluster.assert_settled()
    second_plan.succeeded().says("Nothing to do")
    plan.succeeded().says(f"create the cluster on {OLD}")


def test_a_flag_reaches_every_api_server(cluster, check):
    cluster.set(cluster_configuration=flag("apiServer", event_ttl="2h"))
    before = cluster.pids()
    plan = check("flag")

    cluster.converge(change={"ticket": "OPS-1"})

    assert all("--event-ttl=2h" in cluster.command_line(host, "kube-apiserver") for host in FIRST)
    assert "event-ttl" in cluster.stored()
    assert not restarted(cluster, before, "etcd")
    plan.succeeded().says("+ kube-apiserver --event-ttl")


def test_a_bad_flag_touches_one_node_and_is_undone(cluster):
    stored, before = cluster.stored(), cluster.pids()

    outcome = cluster.play(cluster_configuration=flag("apiServer", event_ttl="2h", no_such_flag="1"), change="OPS-2")

    outcome.failed("unknown flag: --no-such-flag", "The change was undone")
    assert len(restarted(cluster, before, "kube-apiserver")) == 1
    assert not any("no-such-flag" in cluster.command_line(host, "kube-apiserver") for host in FIRST)
    assert cluster.stored() == stored
    cluster.assert_healthy(FIRST)


def test_the_history_and_the_events_tell_of_the_build_and_both_flags(cluster):
    stored = cluster.stored("ballast-history", "runs")

    outcome = cluster.play("history").succeeded().says("Change: OPS-2", "Undone on cp", "Change: ticket: OPS-1")

    assert re.findall(r"\dZ (\w+): cluster by ", outcome.output) == ["undone", "done", "done"]
    assert cluster.stored("ballast-history", "runs") == stored
    events = cluster.get("events", "--namespace=default", "--field-selector=source=ballast.kubeadm")["items"]
    flagged = {(each["involvedObject"]["name"], each["type"]) for each in events if "OPS-1" in each["message"]}
    assert flagged >= {(host, "Normal") for host in FIRST}
    (warning,) = (each for each in events if each["type"] == "Warning")
    assert (warning["reason"], "OPS-2" in warning["message"]) == ("ChangeUndone", True)


def test_a_third_control_plane_node_joins_with_the_flag(cluster, check):
    cluster.run("add", "cp3")
    plan = check("join")

    cluster.converge()

    cluster.assert_healthy(CONTROL_PLANES)
    assert "--event-ttl=2h" in cluster.command_line("cp3", "kube-apiserver")
    plan.succeeded().says("cp3: join the control plane")


def test_an_upgrade_fails_no_write_and_keeps_the_flag(cluster, check):
    cluster.set(version=NEW)
    plan = check("upgrade")

    with cluster.probe("w1", LOCAL_ENDPOINT) as report:
        cluster.converge()

    assert_runs(cluster, NEW)
    assert all("--event-ttl=2h" in cluster.command_line(host, "kube-apiserver") for host in CONTROL_PLANES)
    cluster.assert_settled()
    assert_no_failure(report)
    plan.succeeded().says(f"upgrade the control plane from {OLD} to {NEW}")


def test_a_restore_goes_back_to_an_encrypted_backup(cluster, tmp_path):
    cluster.apply(resource("v1", "ConfigMap", "before"))
    cluster.play("backup", backup_dir=str(tmp_path / "backups"), backup_passphrase=PASSPHRASE).succeeded()
    saved = newest(tmp_path / "backups")
    cluster.apply(resource("v1", "ConfigMap", "after"))

    cluster.play(
        "restore", restore_from=str(saved), backup_passphrase=PASSPHRASE, confirm=cluster.confirmation()
    ).succeeded()

    assert '"operation":"restore"' in cluster.stored("ballast-history", "runs").splitlines()[0]
    assert saved.read_bytes().startswith(b"age-encryption.org/v1")
    assert {item["metadata"]["name"] for item in cluster.get("configmaps")["items"]} & {"before", "after"} == {"before"}
    cluster.assert_healthy(CONTROL_PLANES)
    # New pods and a new Service: the worker's kubelet and proxy must be following the restored cluster.
    cluster.assert_pods_talk("w1", "w1")
    assert cluster.converge().changed == 0


def test_the_node_that_ran_init_is_removed(cluster, check):
    plan = check("removal", remove="cp1")

    cluster.converge(remove="cp1")

    cluster.assert_healthy(["cp2", "cp3"], ["cp2", "cp3", "w1"])
    assert set(cluster.nodes()) == {"cp2", "cp3", "w1"}
    assert set(cluster.processes("cp1")) == {"containerd"}
    assert not cluster.holds("cp1", "test -e /var/lib/etcd/member")
    assert cluster.get("configmap", "before")
    assert cluster.converge().changed == 0
    plan.succeeded().says("record that cp1 is removed")
