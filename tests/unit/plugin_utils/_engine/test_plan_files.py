"""kubeadm_plan_dest, through the engine's phases."""

import json
import os
from pathlib import Path

import pytest
from ansible.template import trust_as_template
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import planner
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.plan import Plan


@pytest.fixture(autouse=True)
def old_files(rig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rig.groups, rig.playing = {"kube_control_plane": ["cp1"], "kube_node": ["w1"]}, ["cp1", "w1"]
    rig.variables.update(kubeadm_plan_dest=["plan.json", "plan.MD"], kubeadm_cluster="prod")
    for name in rig.variables["kubeadm_plan_dest"]:
        Path(name).write_text("stale")


def written():
    return json.loads(Path("plan.json").read_text())["clusters"], Path("plan.MD").read_text()


@pytest.mark.parametrize("check_mode", [True, False])
def test_the_files_hold_the_plan_that_is_published(rig, check_mode):
    rig.check_mode = check_mode
    with open("plan.json") as reader:
        published = rig.survey()["stats"]["kubeadm_plan"]
        assert reader.read() == "stale", "it is replaced, and not written over"
    (found,), text = written()
    assert found == {**published, "name": "prod", "operation": "cluster", "outcome": "planned", "refusals": []}
    assert text.startswith("### Plan for cluster `prod`") and found["digest"] in text and "create the cluster" in text


def test_with_nothing_to_do_they_say_so(rig, monkeypatch):
    monkeypatch.setattr(planner, "plan", lambda _world, _operation: Plan())
    rig.survey()
    (found,), text = written()
    assert (found["outcome"], found["steps"]) == ("unchanged", []) and "Nothing to do" in text


@pytest.mark.parametrize(
    ("variables", "reason"),
    [
        ({"kubeadm_version": 1.3}, "is the number"),
        ({"kubeadm_expect_plan": "other"}, "other was approved"),
        ({"kubeadm_cluster": "two words"}, "Name a cluster"),
        ({"awx_job_slice_count": 2}, "is a slice"),
    ],
)
def test_a_refused_run_writes_its_reasons_and_no_digest(rig, variables, reason):
    rig.variables.update(variables)
    assert rig.survey()["then"] == "stop"
    (found,), text = written()
    assert (found["outcome"], found["digest"], found["steps"]) == ("refused", None, [])
    assert reason in found["refusals"][0] and reason in text


def test_a_run_that_ends_before_its_plan_leaves_no_old_one(rig):
    rig.phase("begin", operation="cluster")
    (found,), text = written()
    assert (found["outcome"], found["digest"]) == ("unplanned", None) and "No plan" in text


def test_a_report_leaves_them_alone(rig):
    rig.survey("status")
    assert Path("plan.json").read_text() == "stale"


def test_a_later_round_leaves_the_approved_plan(rig):
    rig.survey()
    before = written()
    rig.run.round_ended.put(1)
    rig.variables["kubeadm_node_labels"] = {"a": "b"}
    rig.survey()
    rig.variables["kubeadm_version"] = 1.3
    assert "Refused to go on" in rig.survey()["failure"] and written() == before


def test_the_runs_of_one_playbook_share_a_file(rig):
    for name in ("staging", "prod"):
        rig.variables["kubeadm_cluster"], rig.registered = name, {}
        rig.survey()
    found, text = written()
    assert [each["name"] for each in found] == ["staging", "prod"] and text.count("### Plan") == 2


@pytest.mark.parametrize("dest", ["new/", ".", "plan.MD/below", "a\0b", "x" * 300, "pipe", 7, {"a": "b"}])
def test_a_place_that_takes_no_file_is_refused_before_any_host_is_contacted(rig, dest):
    os.mkfifo("pipe")
    rig.variables["kubeadm_plan_dest"] = [dest]
    assert "kubeadm_plan_dest" in rig.survey()["failure"] and not rig.calls
    assert not any(part in rig.output for part in ("below", "xxx", "new/")), "the path may be secret"


def test_the_other_file_says_that_one_cannot_be_written(rig):
    rig.variables["kubeadm_plan_dest"].insert(0, "new/")
    rig.survey()
    assert "names a folder" in written()[0][0]["refusals"][0]


def test_where_the_file_goes_is_no_part_of_the_digest(rig, monkeypatch):
    digest = rig.survey()["stats"]["kubeadm_plan"]["digest"]
    monkeypatch.setenv("PLACE", "new folder/deep")
    rig.registered, rig.variables["kubeadm_plan_dest"] = {}, trust_as_template("{{ lookup('env', 'PLACE') }}/plan")
    rig.survey()
    assert json.loads(Path("new folder/deep/plan").read_text())["clusters"][0]["digest"] == digest
