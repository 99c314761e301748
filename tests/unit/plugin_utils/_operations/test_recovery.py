"""Backup, restore and certificate renewal."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import (
    ConfirmRestore,
    PackBackup,
    Restoring,
    StartControlPlane,
    StartEtcd,
    StopControlPlane,
    UnpackBackup,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.backup import Backup
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w

EXTERNAL = {"etcd": {"external": {"endpoints": ["https://etcd.example.org:2379"]}}}
BARE = {"is_bare": True, "has_ca_key": False, "has_etcd_ca_key": False}


def with_backup(world, **fields):
    backup = Backup(world.view.stored, w.CA, datetime(2026, 1, 1, tzinfo=UTC))
    intent = replace(world.intent, restore_from="a.tar.gz", confirm=world.intent.confirm or (w.WORD,))
    return replace(world, backup=replace(backup, **fields), intent=intent)


def without_quorum(**commits):
    world = w.cluster(restore_from="survivor", confirm=(w.WORD,))
    stored = world.view.stored
    for alias in ("cp1", "cp2", "cp3"):
        record = {"cluster": stored.cluster, "kubelet": {}}
        world = w.with_facts(world, alias, api_ready=False, etcd_commit=commits.get(alias), record=record)
        world = world if alias in commits else w.dead(world, alias)
    return replace(world, view=None)


def expiring(world, alias, days, *names):
    certificate = Certificate("x", expires=world.now + timedelta(days=days))
    certificates = {**w.host(world, alias).facts.certificates, **dict.fromkeys(names, certificate)}
    return w.with_facts(world, alias, certificates=certificates, programs={"kubeadm": "1.33.4"})


def backing_up(**options):
    return w.cluster(**{"backup_dir": "b", "backup_passphrase": "set", **options})


def test_a_backup_comes_from_a_healthy_member_and_external_etcd_makes_no_difference():
    assert w.outline(plan(w.dead(backing_up(), "cp1"), "backup"))[0] == "cp2: pack a backup"
    result = plan(backing_up(stored=EXTERNAL), "backup")
    assert (w.outline(result)[0], result.warnings) == ("cp1: pack a backup", [])


@pytest.mark.parametrize("passphrase", ["", " \n"])
def test_a_backup_without_a_passphrase_is_refused_unless_plain_text_is_allowed(passphrase):
    mark = read_cluster_intent(Variables({"kubeadm_backup_passphrase": passphrase}), None).backup_passphrase
    assert "kubeadm_backup_plaintext" in w.refusal(plan(backing_up(backup_passphrase=mark), "backup"))
    allowed = plan(backing_up(backup_passphrase=mark, backup_plaintext=True), "backup")
    assert w.outline(allowed)[-1] == "cp1: save it on the controller, not encrypted"


def test_a_passphrase_is_used_though_plain_text_is_allowed():
    assert plan(backing_up(backup_plaintext=True), "backup").steps[-1].action.encrypted


def test_a_backup_comes_from_the_host_with_most_static_pods_and_names_those_that_it_lacks():
    world = w.with_facts(backing_up(), "cp2", other_manifests={"/a.yaml": {}, "/b.yaml": {}})
    result = plan(w.with_facts(world, "cp3", other_manifests={"/c.yaml": {}}), "backup")
    (pack,) = w.doing(result, PackBackup)
    assert (pack.host, pack.action.absent_pods["cp1"]) == ("cp2", ["/a.yaml", "/b.yaml"])
    assert "lacks /c.yaml of cp3" in result.warnings[0]


def test_a_bare_snapshot_is_restored_onto_hosts_that_hold_its_keys():
    world = w.cluster(control_planes=1)
    world = w.with_facts(world, "cp1", keys={**w.OTHER_KEYS, "/keys.yaml": {"secrets": ["aescbc a:1#f"]}})
    assert w.doing(plan(with_backup(world, **BARE, encrypted_with=("aescbc a",)), "restore"), StartEtcd)
    assert "under aescbc b" in w.refusal(plan(with_backup(world, **BARE, encrypted_with=("aescbc b",)), "restore"))
    assert w.doing(plan(with_backup(w.with_etcd_hosts(w.cluster()), **BARE), "restore"), StartEtcd)


def test_dedicated_etcd_is_restored_and_recorded_again_though_the_state_was_deleted():
    world = w.with_etcd_hosts(w.cluster())
    assert w.outline(plan(world, "cluster")) == []
    world = w.with_state(world)
    assert {"etcd_hosts": True} in [step.action.state for step in w.doing(plan(world, "cluster"), WriteSettings)]
    authority = w.host(world, "etcd1").facts.certificates["etcd-ca"]
    assert w.doing(plan(with_backup(world, etcd_ca=authority), "restore"), StartEtcd)
    theirs = with_backup(world, etcd_ca=authority, has_etcd_ca_key=False)
    assert "restore does not cover it" in w.refusal(plan(theirs, "restore"))


def test_every_member_has_unpacked_before_any_stops_and_has_stopped_before_any_starts():
    order = (UnpackBackup, StopControlPlane, StartEtcd, StartControlPlane, ConfirmRestore)
    waves = [wave for wave in plan(with_backup(w.cluster()), "restore").waves if isinstance(wave[0].action, order)]
    assert [[type(step.action) for step in wave] for wave in waves] == [
        *([kind] * 3 for kind in order[:-1]),
        [ConfirmRestore],
    ]
    assert all(step.action.members.keys() == {"cp1", "cp2", "cp3"} for step in waves[0])


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (with_backup(w.cluster(confirm=("yes",))), f"kubeadm_confirm={w.WORD}"),
        (with_backup(w.cluster(), ca=Certificate("cd" * 32)), " belong to another cluster"),
        (with_backup(w.cluster(1, 0), ca=Certificate("cd" * 32)), "cp1 belongs to another cluster"),
        (with_backup(w.cluster(), has_snapshot=False), "no etcd snapshot"),
        (with_backup(w.with_host(w.cluster(), w.blank("cp1")), **BARE), "cp1 has none either"),
        (with_backup(w.with_facts(w.cluster(), "cp1", programs={"kubelet": "1.34.0"}), **BARE), "Do not reset it"),
        (with_backup(w.dead(w.cluster(), "cp3")), "must cover the whole control plane"),
        (with_backup(w.limited(w.cluster(), "cp1", "cp2")), "must cover the whole control plane"),
        (with_backup(w.cluster(stored=EXTERNAL)), "restore does not cover it"),
        (with_backup(w.with_facts(w.cluster(), "w1", programs={"kubelet": "1.34.0"})), "must not be ahead"),
        (with_backup(w.with_host(w.cluster(), w.blank("cp1")), has_ca_key=False), "no CA key"),
        (w.cluster(restore_from="survivor", confirm=(w.WORD,)), "etcd has its quorum"),
        (without_quorum(cp1=None), "holds etcd data"),
    ],
)
def test_an_unsafe_restore_is_refused(world, reason):
    assert reason in w.refusal(plan(world, "restore"))


def test_the_survivor_is_the_member_whose_log_got_furthest():
    stop, leave, *rest = w.doing(plan(without_quorum(cp1=70, cp3=90), "restore"), StopControlPlane, Restoring)
    assert [(step.host, step.action.to_rejoin) for step in (stop, leave)] == [("cp3", False), ("cp1", True)]
    assert [(step.host, type(step.action)) for step in rest] == [
        ("cp3", kind) for kind in (StartEtcd, StartControlPlane, ConfirmRestore)
    ]


def test_renewal_takes_one_node_at_a_time_and_only_what_is_due():
    world = expiring(expiring(w.cluster(), "cp1", 5, "etcd-peer"), "cp3", 5, "scheduler.conf", "admin.conf")
    assert w.outline(plan(expiring(world, "cp2", 40, "apiserver"), "renew_certificates")) == [
        "cp1: renew certificates and restart etcd",
        "cp3: renew certificates and restart kube-scheduler",
    ]
    assert "cp1: certificate etcd-peer expires" in plan(world, "cluster").warnings[0]
    assert "cp2 is unhealthy" in w.refusal(plan(w.dead(world, "cp2"), "renew_certificates"))


def test_after_expiry_every_node_has_its_files_before_any_restarts():
    world = w.cluster()
    for alias in ("cp1", "cp2", "cp3"):
        world = w.with_facts(expiring(world, alias, -1, "apiserver", "etcd-peer"), alias, api_ready=False)
    renewals, restarts = plan(replace(world, view=None), "renew_certificates").waves
    assert [step.action.restart for step in renewals] == [[]] * 3
    assert [step.action.restart for step in restarts] == [["etcd", "kube-apiserver"]] * 3


def test_a_certificate_from_an_external_ca_is_only_reported():
    result = plan(w.with_facts(expiring(w.cluster(), "cp1", 5, "apiserver"), "cp1", ca_keys=[]), "renew_certificates")
    assert result.waves == []
    assert "is not renewed here" in result.warnings[0]


def test_renewal_revokes_the_token_that_a_stopped_run_left():
    world = w.with_view(w.cluster(), leftover_tokens=True)
    assert w.outline(plan(world, "renew_certificates")) == ["cp1: revoke the join credentials"]


def test_a_node_is_told_which_backup_the_plan_was_made_for():
    steps = w.doing(plan(with_backup(w.cluster(), digest="0123"), "restore"), UnpackBackup)
    assert [step.action.backup for step in steps] == ["0123"] * 3


def test_renewal_returns_first_to_the_node_that_it_left_without_etcd():
    world = expiring(expiring(w.cluster(), "cp1", 5, "etcd-peer"), "cp2", 5, "etcd-peer")
    world = w.with_facts(world, "cp2", api_ready=False, pending_restarts=["etcd", "kube-apiserver"])
    world = w.with_view(world, etcd=[w.etcd_member(name, healthy=name != "cp2") for name in ("cp1", "cp2", "cp3")])
    assert [step.host for step in plan(world, "renew_certificates").steps] == ["cp2", "cp1"]


@pytest.mark.parametrize(("stated", "expected"), [(8 << 30, 8 << 30), (1 << 30, 4 << 30)])
def test_a_restore_takes_the_inventorys_quota_if_that_is_higher(stated, expected):
    def quota(size):
        return w.flags("etcd", quota_backend_bytes=str(size))

    result = plan(with_backup(w.cluster(stored=quota(4 << 30), cluster_configuration=quota(stated))), "restore")
    configs = [step.action.node.recipe.cluster for step in w.doing(result, StartEtcd)]
    assert [each["etcd"]["local"]["extraArgs"]["quota-backend-bytes"] for each in configs] == [str(expected)] * 3
