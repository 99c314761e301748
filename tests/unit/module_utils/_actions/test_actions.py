"""The actions that work on a host's own files, each sent through JSON as a run sends it."""

import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import backup, change, etcd, host, membership
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import build, plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages.software import Source

from tests.unit.module_utils.simulation import ADDRESS, PEERS, PODS, quiet, recipe

CP1 = Identity("cp1", ADDRESS)


def run(action):
    return build(type(action), json.loads(json.dumps(plain(action)))).run(quiet)


def changes_once(action):
    return [run(action)["changed"] for _run in range(2)] == [True, False]


def test_a_prepared_host_is_left_alone(worker):
    worker.install("ip", "iptables", "conntrack", "modprobe", "apt-get")
    worker.put("/proc/filesystems", "overlay")
    worker.put("/proc/sys/net/bridge/bridge-nf-call-iptables", "1")
    worker.put("/opt/cni/bin/loopback", "")
    files = {"files": worker.entries({"/etc/example": "text"}), "record": {"files": {worker.path("/etc/example"): {}}}}
    assert changes_once(host.PrepareHost(recipe(), CP1, Source("binaries", "", ""), {"version": 2}, **files))
    assert (worker.read("/etc/example"), worker.events) == ("text", ["restart containerd"])


@pytest.mark.parametrize("restart", [["etcd"], ["kube-scheduler", "kubelet"], []])
def test_a_change_restarts_what_its_plan_says(control_plane, restart):
    action = change.ChangeNode(recipe(), restart=restart, peers=PEERS)
    assert run(action)["restarted"] == sorted(action.restarts)
    assert action.needs_lock == bool(control_plane.events)


def test_a_record_keeps_the_fields_that_an_update_does_not_name(node):
    node.put(record.PATH, '{"format": 1, "of_a_later_release": 1, "unfinished": "join"}')
    assert changes_once(host.UpdateRecord({"unfinished": None, "cluster_name": "a"}))
    assert record.read_versioned(record.PATH) == {"format": 1, "of_a_later_release": 1, "cluster_name": "a"}


def test_only_the_balancer_service_that_is_given_is_touched(node):
    node.install("keepalived")
    assert changes_once(host.ConfigureBalancer(keepalived=layout.MANAGED_MARK))
    assert node.events == ["enable keepalived", "restart keepalived"]


@pytest.mark.parametrize("kind", [membership.InitCluster, membership.JoinNode])
def test_a_finished_node_is_never_started_over(control_plane, kind):
    before = control_plane.outcome()
    assert run(kind(CP1, recipe(), start_over=True)) == {"changed": False}
    assert control_plane.outcome() == before


def test_a_reset_takes_away_only_kube_proxys_rules(control_plane):
    restored = []
    control_plane.answers["iptables-save"] = "*nat\n-A KUBE-SERVICES -j a\n-A THEIRS -j b\nCOMMIT"
    control_plane.answers["tables-restore"] = lambda _argv, stdin: restored.append(stdin)
    assert changes_once(membership.ResetNode())
    assert restored == ["*nat\n-A THEIRS -j b\nCOMMIT\n"]


def test_clearing_the_space_alarm_leaves_others_and_fails_while_etcd_takes_no_write(control_plane):
    control_plane.state.etcd.alarms += ["NOSPACE", "CORRUPT"]
    with pytest.raises(BallastError, match="etcd takes no writes"):
        run(etcd.ClearSpaceAlarm())
    assert control_plane.state.etcd.alarms == ["CORRUPT"]


def test_a_survivor_goes_on_from_its_own_data_through_the_stages_of_a_restore(control_plane):
    def tool(_argv, **_options):
        control_plane.put("/var/lib/etcd/ballast-restore/new/member/snap/db", "restored")

    control_plane.answers.update({"--skip-hash-check": tool, "--help": "--bump-revision"})
    for action in (backup.StopControlPlane(), backup.StartEtcd(lock_holder="us"), backup.StartControlPlane()):
        run(action)
    assert control_plane.happened("start") == [f"start {pod}" for pod in PODS]
    assert control_plane.files("/var/lib/etcd") == {"/var/lib/etcd/member/snap/db": "restored"}
