"""Where a plan puts checks and soaks, and when a failing check refuses it."""

import json
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.checks import ACCESS, GrantReading, RevokeReading
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.checks import MAY_UNCORDON, Check, Objects
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.checks import with_secrecy
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.checks import read_checks
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import read_files
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import HostIntent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.secret_values import spellings
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.secrets import Secrets
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status
from hypothesis import Phase, given, settings

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.test_digest import on_hosts
from tests.unit.plugin_utils._plan.test_safety import worlds

DISK, WEB = Check("disk", command=("true",)), Check("web", objects=Objects("Deployment", "web"))
CHANGE = w.cluster(3, 4, kubelet_configuration={"maxPods": 50}, max_unavailable="4")


def checked(result):
    return [(step.host, step.action.checks) for step in result.steps if getattr(step.action, "checks", None)]


def failing(world, alias, check):
    return w.with_facts(world, alias, failed_proofs={check.key: "It is broken."})


@settings(max_examples=25, phases=[Phase.generate], derandomize=True)
@given(worlds())
def test_checks_add_only_tokens_to_a_plan_and_every_token_is_revoked(world):
    before, after = plan(world, "cluster"), plan(on_hosts(checks=(DISK, WEB), soak=5)(world), "cluster")
    own = [step for step in after.steps if not isinstance(step.action, GrantReading | RevokeReading)]
    assert sorted((s.host, s.title) for s in own) == sorted((s.host, s.title) for s in before.steps)
    assert all(step.action.checks for step in w.doing(after, ChangeNode) if step.disruptive)
    tokens = w.doing(after, GrantReading, RevokeReading)
    assert not tokens or isinstance(tokens[-1].action, RevokeReading)
    assert_all_arrive(after)


def test_the_first_node_of_each_pool_soaks_alone():
    world = on_hosts(soak=30)(CHANGE)
    for alias in ("w3", "w4"):
        world = w.with_intent(world, alias, pool="gpu")
    result = plan(world, "cluster")
    assert sorted(alias for alias, _checks in checked(result)) == ["cp1", "w1", "w3"]
    assert all(len(s.lanes) == 1 for s in result.stages if any(lane.node in ("w1", "w3") for lane in s.lanes))
    assert "for 30 s on cp1, " in result.terms[-1]


def test_only_a_worker_needs_a_token_and_gets_it_after_its_drain():
    result = plan(on_hosts(checks=(WEB,))(w.cluster(1, 1, version=Version(1, 34, 3))), "cluster")
    (lane,) = (lane for stage in result.stages for lane in stage.lanes if lane.node == "w1" and lane.steps[2:])
    assert [type(step.action).__name__ for step in lane.steps] == [
        "DrainNodes",
        "GrantReading",
        "ChangeNode",
        "UncordonNodes",
    ]
    assert (lane.steps[2].action.checks.access, lane.steps[2].action.checks.cordon) == (ACCESS, MAY_UNCORDON)
    assert isinstance(lane.steps[1].leaves.undo[0].action, RevokeReading)
    assert not any(checks.access for alias, checks in checked(result) if alias == "cp1")


def test_files_go_one_node_at_a_time():
    files = tuple(file for file, _ in read_files(Variables({"kubeadm_files": [{"dest": "/etc/a", "content": "a"}]}), 0))
    world = on_hosts(files=files)(w.cluster(1, 3))
    result = plan(on_hosts(checks=(DISK,))(world), "cluster")
    assert len(checked(result)) == 4 and {stage.width for stage in result.stages} == {1}


@pytest.mark.parametrize("soak", [0, 5])
def test_checked_files_go_pool_by_pool(soak):
    files = tuple(file for file, _ in read_files(Variables({"kubeadm_files": [{"dest": "/etc/a", "content": "a"}]}), 0))
    world = on_hosts(files=files, checks=(DISK,), soak=soak)(w.cluster(1, 4, pool_order=("canary",)))
    for alias in ("w3", "w4"):
        world = w.with_intent(world, alias, pool="canary")
    result = plan(world, "cluster")
    assert [alias for alias, _checks in checked(result)] == ["cp1", "w3", "w4", "w1", "w2"]
    # The lanes of one stage go in any order.
    assert all(len({w.host(world, lane.node).intent.pool for lane in each.lanes}) == 1 for each in result.stages)


def test_maintenance_is_checked():
    result = plan(on_hosts(checks=(DISK,), soak=9)(w.with_intent(w.cluster(), "w1", reboot="always")), "maintain")
    assert [checks.soak for _alias, checks in checked(result)] == [0, 9]


@pytest.mark.parametrize(("alias", "check"), [("w2", DISK), ("cp2", WEB)])
def test_a_failing_check_refuses_unless_it_is_waived_and_status_names_it(alias, check):
    world = failing(on_hosts(checks=(DISK, WEB))(CHANGE), alias, check)
    assert f"add {check.name} to kubeadm_waive_proofs" in w.refusal(plan(world, "cluster"))
    (problem,) = (line for line in status.assess(world)["problems"] if "It is broken" in line)
    assert problem.startswith(f"Check {check.name} fails")
    waived = plan(replace(world, intent=replace(world.intent, waive_proofs=(check.name,))), "cluster")
    assert checked(waived) and all(check not in checks.listed for _alias, checks in checked(waived))


def test_a_resumed_change_is_not_refused_but_those_after_it_are_strict():
    world = w.with_facts(failing(on_hosts(checks=(DISK,))(CHANGE), "cp2", DISK), "cp2", pending_restarts=["kubelet"])
    assert {alias for alias, checks in checked(plan(world, "cluster")) if checks.excused} == {"cp2"}


def test_a_run_with_nothing_to_do_only_warns():
    result = plan(failing(on_hosts(checks=(DISK,))(w.cluster()), "w1", DISK), "cluster")
    assert (result.steps, result.refusals) == ([], []) and "Check disk fails on w1. It is broken." in result.warnings


def test_a_misspelt_waiver_is_refused():
    assert "'dsn', which is no proof" in w.refusal(plan(w.cluster(waive_proofs=("dsn",)), "cluster"))


def test_the_digest_covers_them():
    edits = [{}, {"soak": 1}, {"soak": 2}, {"checks": (DISK,)}, {"checks": (replace(DISK, command=("false",)),)}]
    assert len({plan(on_hosts(**each)(CHANGE), "cluster").digest for each in edits}) == len(edits)


@pytest.mark.parametrize("secret", ["x1", 'it\'s "quoted"', "https://me:word@inner.example/a"])
def test_a_check_with_a_secret_shows_neither_that_nor_its_output(secret):
    secrets = Secrets(frozenset(spellings(secret)))
    checks = with_secrecy(HostIntent(checks=(DISK, Check("a", command=("probe", secret)))), secrets).checks
    assert [each.is_secret for each in checks] == [False, True]
    term = plan(replace(on_hosts(checks=checks)(CHANGE), secrets=secrets), "cluster").terms[-1]
    assert "probe" in term and not any(part in term for part in ("x1", "quoted", "inner"))


def test_the_forms_of_a_check():
    entries = [
        {"name": "Disk", "command": ["test", 1], "timeout": "5"},
        {"name": "pods", "object": {"kind": "Pod", "selector": {"app": "a"}, "condition": "Ready=false"}},
    ]
    assert read_checks(Variables({"kubeadm_checks": json.dumps(entries)})) == (
        Check("disk", 5, command=("test", "1")),
        Check("pods", objects=Objects("Pod", selector="app=a", condition="Ready", status="False")),
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "exactly one of"),
        ({"command": ["a"], "url": "http://a"}, "exactly one of"),
        ({"command": "probe hunter2"}, "must be a list"),
        ({"command": [True]}, "Quote it"),
        ({"command": ["a"], "timeout": 0}, "from 1 to 3600"),
        ({"url": "file:///hunter2"}, "not an http"),
        ({"url": "http://a:hunter2"}, "not an http"),
        ({"object": {"kind": "Pod"}}, "either a name or a selector"),
        ({"object": {"kind": "Pod", "selector": {}}}, "a label selector"),
        ({"object": {"kind": "Pod", "name": "a/b"}}, "namespace apart"),
        ({"object": {"kind": "secret", "name": "a"}}, "about a Secret"),
        ({"name": "first", "command": ["a"]}, "twice"),
    ],
)
def test_a_mistake_is_named_without_the_command_or_url(entry, message):
    variables = Variables({"kubeadm_checks": [{"name": "first", "url": "http://a"}, {"name": "a", **entry}]})
    read_checks(variables)
    (problem,) = variables.problems
    assert message in problem and "hunter2" not in problem
