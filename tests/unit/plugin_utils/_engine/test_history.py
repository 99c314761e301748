"""What a run hands to its keepers for the history, and playbook `history`."""

import json
import shutil
from dataclasses import asdict

import pytest
from ansible.template import trust_as_template
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.history import HistoryReport, PastRun
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import history

FAILS = {"failed": True, "msg": "It went wrong."}


def news(rig, recorder=None, *, is_last=True):
    sent = {}

    def call(history):
        sent.update(json.loads(history or "{}"))
        return {"history": {"problem": "", "told": [event["name"] for event in sent.get("events", [])]}}

    (recorder or history.Recorder(rig.run, "cp1")).ride(call, is_last=is_last)
    return sent


def begin(rig):
    planned = rig.survey()
    rig.lock(planned)
    return planned


def first_step(rig, planned):
    own, (item, *_rest) = next(iter(next(iter(planned["work"].values())).items()))
    rig.phase("step", own, step=item["step"], host=item["host"])
    return item


def test_a_build_is_recorded_with_who_why_and_an_event_on_each_node(rig):
    rig.variables.update(kubeadm_change__ci={"commit": "4f1c"}, kubeadm_change={"ticket": 12, "by": ["a", "b"]})
    rig.variables.update(awx_user_name="ann", awx_job_id=7)
    rig.host_variables["w1"] = {"kubeadm_node_name": "worker"}
    _failures, end = rig.play()
    found = news(rig)
    run = found["run"]
    assert (run["outcome"], run["operation"], run["job"]) == ("done", "cluster", "AWX job 7")
    assert run["who"].startswith("ann@") and " " not in run["who"] and run["started"] <= run["ended"]
    assert run["digest"] == end["stats"]["kubeadm_plan"]["digest"]
    assert run["change"] == {"commit": "4f1c", "ticket": "12", "by": "[a, b]"}
    assert {node for group in run["changes"] for node in group["nodes"]} == {"cp1", "cp2", "cp3", "w1"}
    assert {event["node"] for event in found["events"]} == {"cp1", "cp2", "cp3", "worker"}
    assert "history" not in rig.output
    assert news(rig, history.Recorder(rig.run, "cp2"))["events"] == [], "one keeper has told them"


@pytest.mark.parametrize(("details", "outcome"), [({}, "failed"), ({"rolled_back": True}, "undone")])
def test_a_step_that_goes_wrong_gives_the_run_and_its_node_their_outcome(rig, details, outcome):
    rig.answers["InitCluster"] = {**FAILS, **details}
    rig.play()
    found = news(rig)
    group, event = found["run"]["changes"][0], found["events"][0]
    assert (found["run"]["outcome"], group["outcome"], event["outcome"]) == (outcome,) * 3
    assert (group["nodes"], event["node"]) == (["cp1"], "cp1")
    assert "join" not in json.dumps(found)


def test_a_paused_run_is_no_failure(rig):
    first_step(rig, begin(rig))
    history.conclude(rig.run, "paused")
    assert news(rig)["run"]["outcome"] == "paused"


def test_one_keeper_records_the_first_step_at_once_and_an_interrupt_though_the_folder_is_gone(rig, monkeypatch):
    monkeypatch.setattr(history, "_LOOK_EVERY", 0)
    monkeypatch.setattr(history, "_SHARE_OF_TIME", float("inf"))
    rig.answers["run_lock"] = {"lease": 0, "generation": 1}
    planned = rig.survey()
    rig.lock(planned)
    first, second = history.Recorder(rig.run, "cp1"), history.Recorder(rig.run, "cp2")
    assert not first.is_urgent() and news(rig, first, is_last=False) == {}
    rig.run.began_at["1"].put(0)
    assert [first.is_urgent(), second.is_urgent(), first.is_urgent()] == [True, False, False]
    going = news(rig, first, is_last=False)
    assert (going["run"]["outcome"], going["run"]["ended"], going["events"]) == ("running", "", [])
    shutil.rmtree(rig.run.folder)
    assert not first.is_urgent()
    last = news(rig, first)
    assert [each["outcome"] for each in (last["run"], *last["run"]["changes"], *last["events"])] == ["interrupted"] * 3


def test_a_run_that_takes_the_lock_and_begins_no_step_records_nothing(rig):
    begin(rig)
    rig.finish()
    assert news(rig) == {}


def test_the_change_is_no_part_of_the_digest_and_may_differ_between_hosts(rig):
    digest = rig.survey()["stats"]["kubeadm_plan"]["digest"]
    rig.reset()
    rig.extra_variables["token"] = "hunter2-hunter2"
    rig.variables["kubeadm_change"] = {"v": trust_as_template("{{ token }} {{ inventory_hostname }}")}
    assert rig.survey()["stats"]["kubeadm_plan"]["digest"] == digest


def test_no_secret_is_recorded_and_naming_one_in_the_change_does_not_make_it_plain(rig):
    rig.extra_variables.update(token="hunter2-hunter2", pin="x1")
    rig.variables["kubeadm_kubelet_extra_args"] = {"provider-id": trust_as_template("{{ token }}")}
    rig.variables["kubeadm_change"] = {
        "name": trust_as_template("{{ pin }}"),
        "typed": "x" * 189 + " hunter2-hunter2",
        "hunter2-hunter2": "abcdef.0123456789abcdef",
    }
    rig.play()
    found = news(rig)
    assert found["run"]["change"] == {"name": "[hidden]", "typed": "x" * 189 + " [hidden]", "[hidden]": "[redacted]"}
    assert "hunter" not in json.dumps(found) + rig.output


def test_a_change_of_the_wrong_type_is_refused_in_check_mode_too(rig):
    rig.check_mode, rig.variables["kubeadm_change"] = True, ["a"]
    assert "kubeadm_change must be text or a map" in rig.survey()["failure"]


@pytest.mark.parametrize(("others", "warns"), [("etcd is full", True), ("", False)])
def test_a_run_that_no_keeper_could_record_warns_and_succeeds(rig, others, warns):
    rig.follow(begin(rig))
    for host, problem in {"cp1": "etcd is full", "cp2": others}.items():
        rig.run.released[host].put({"lease_released": True, "history": {"problem": problem, "told": []}})
    assert rig.finish()["stats"]["kubeadm_outcome"] == "changed"
    assert rig.output.count("etcd is full") == warns


def listed(rig, found):
    rig.registered["__kubeadm_run"] = rig.phase("begin", operation="history")
    rig.run.history.put(found)
    return rig.survey()


def test_history_prints_and_publishes_stored_text_as_it_is_and_takes_no_lock(rig):
    run = PastRun("0a1b", "ann@desk", "upgrade", "2027-01-01T00:00:00Z", "running", change="{{ 6 * 7 }}")
    result = listed(rig, HistoryReport([asdict(run), 5], "ann@desk upgrade 0a1b"))
    assert (result["then"], result["ansible_stats"]["data"]) == ("conclude", {"kubeadm_history": [asdict(run)]})
    assert "running: upgrade by ann@desk" in rig.output and "Change: {{ 6 * 7 }}" in rig.output
    assert "damaged entries" in rig.output and not rig.sent("run_lock")


def test_a_history_that_cannot_be_read_is_not_empty(rig):
    assert "no control-plane host can read" in rig.survey("history")["failure"]
    assert "It is damaged" in listed(rig, Unreadable("It is damaged."))["failure"]
