"""Backup, restore and certificate renewal."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import (
    ConfirmRestore,
    Restoring,
    StartControlPlane,
    StartEtcd,
    StopControlPlane,
    UnpackBackup,
)
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.backup import Backup
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plan import worlds as w

EXTERNAL = {"etcd": {"external": {"endpoints": ["https://etcd.example.org:2379"]}}}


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


def test_a_backup_comes_from_a_healthy_member_and_says_what_external_etcd_leaves_out():
    assert w.outline(plan(w.dead(w.cluster(backup_dir="b"), "cp1"), "backup"))[0] == "cp2: pack a backup"
    assert "none of the cluster's data" in plan(w.cluster(backup_dir="b", stored=EXTERNAL), "backup").warnings[0]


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
        (with_backup(w.cluster(), ca=Certificate("cd" * 32)), "belongs to another cluster"),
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
