"""A run from its survey to its summary."""

import base64
import time
from contextlib import nullcontext
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import keeper, locking
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import task as tasks

FAILS = {"failed": True, "msg": "It went wrong."}


def test_a_build_sends_each_action_once_with_its_secrets_filled_in(rig):
    rig.variables["kubeadm_files"] = [{"dest": "/etc/a", "content": "hunter2", "secret": True}]
    rig.variables["kubeadm_manifests"] = [{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}]
    failures, end = rig.play()
    assert (failures, end["ansible_stats"]["data"]["kubeadm_outcome"]) == ([], "changed")
    ((_host, init),) = rig.sent("InitCluster")
    assert (init["token"], init["lock_holder"]) == (rig.run.token, rig.run.holder)
    assert [file["content"] for file in rig.sent("PrepareHost")[0][1]["files"]] == [
        f"base64:{base64.b64encode(b'hunter2').decode()}"
    ]
    assert rig.sent("DeliverAddons")[0][1]["manifests"] == [
        '{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}'
    ]
    assert len({options["job_id"] for _host, options in rig.sent("JoinNode")}) == 3, "two steps share cp2's job"
    assert "hunter2" not in rig.output and rig.run.token not in rig.output
    assert "Changed on cp1: create the cluster on 1.34.3" in rig.output


@pytest.mark.parametrize("empty", ["\n", "---\n---\n", "---\r\n...\r\n", "#\n---\n"])
def test_a_manifest_with_nothing_in_it_is_no_text_to_mask_in_a_result(rig, empty):
    rig.variables["kubeadm_manifests"] = [empty]
    assert "failure" not in rig.survey(), rig.output
    assert {tuple(options["manifests"]) for _host, options in rig.sent("cluster_info")} == {("",)}


def test_a_disruptive_action_carries_the_lock_and_no_call_only_confirms_it(rig):
    rig.play()
    assert rig.sent("InitCluster")[0][1]["lock"]["holder"] == rig.run.holder
    assert "lock" not in rig.sent("PrepareHost")[0][1]
    assert [options["state"] for _host, options in rig.sent("run_lock")] == ["acquired"] * 3


def test_a_failed_join_withdraws_its_learner_and_then_the_credentials(rig):
    rig.answers["JoinNode"] = lambda host, _options: FAILS if host == "cp2" else {"changed": True}
    (failure,), end = rig.play()
    assert failure["msg"] == "cp2 could not join the control plane: It went wrong."
    assert [name for _host, name, _options in rig.calls[-4:]] == [
        "JoinNode",
        "UpdateRecord",
        "RemoveMember",
        "RevokeCredentials",
    ]
    assert end["stats"]["kubeadm_outcome"] == "stopped"
    assert "Failed on cp2: join the control plane" in rig.output and "Pending on w1: join as a worker" in rig.output


def test_a_run_that_has_lost_the_lock_leaves_its_leftovers_to_the_one_that_has_it(rig):
    rig.answers["JoinNode"] = {**FAILS, "lock_lost": True}
    assert rig.play()[0]
    assert rig.sent("RevokeCredentials") == []


def test_a_file_that_changed_since_the_plan_is_not_sent(rig):
    rig.variables["kubeadm_files"] = [{"dest": "/etc/a", "content": "planned"}]
    planned = rig.survey()
    rig.variables["kubeadm_files"] = [{"dest": "/etc/a", "content": "other"}]
    rig.lock(planned)
    assert "changed on the controller after the plan" in rig.follow(planned)[0]["msg"]
    assert rig.sent("PrepareHost") == []


def test_a_long_step_is_attached_to_again_through_a_lost_connection(rig):
    answers = iter([{"pending": True, "progress": ["pulling etcd"]}, None, {"changed": True}])

    def _lose():
        raise tasks.AnsibleConnectionFailure("Connection reset")

    rig.answers["InitCluster"] = lambda _host, _options: next(answers) or _lose()
    assert rig.play()[0] == []
    assert len({options["job_id"] for _host, options in rig.sent("InitCluster")}) == 1
    assert "cp1: pulling etcd" in rig.output and "cp1: the connection is lost" in rig.output


def test_a_host_that_stays_away_stops_the_run_with_the_reason(rig):
    planned = rig.survey()
    rig.lock(planned)
    rig.unreachable.add("w1")
    assert (
        "w1 could not check the ports of other hosts: it is unreachable (No route to host)"
        in rig.follow(planned)[0]["msg"]
    )
    assert rig.sent("InitCluster") == []


def test_a_stage_does_not_begin_if_a_host_dropped_out_of_the_one_before(rig):
    planned = rig.survey()
    rig.lock(planned)
    del planned["work"][planned["tasks_of"]["cp1"][0]["wave"]]["w1"]
    assert "w1 did not finish an earlier step" in rig.follow(planned)[0]["msg"]
    assert "Some steps have not finished" in rig.phase("open_survey")["msg"]


def test_hooks_begin_only_under_the_lock(rig, tmp_path):
    (tmp_path / "hook.yml").touch()
    rig.variables["kubeadm_hooks"] = {"before_join": str(tmp_path / "hook.yml")}
    assert "confirms this run's lock" in rig.follow(rig.survey())[0]["msg"]
    assert "run the before_join hooks" not in rig.output.partition("\nStep 1/")[2]


@pytest.mark.parametrize(
    ("variables", "reason"),
    [
        ({"kubeadm_version": None}, "kubeadm_version is not set"),
        ({"kubeadm_expect_plan": "other"}, "but other was approved"),
        ({"kubeadm_prepare_nodes": "flase"}, "true or false"),
        ({"kubeadm_kubeconfig_dest": "/tmp/"}, "a folder"),
        ({"kubeadm_files": [{"dest": "/a", "src": "absent.txt"}]}, "not beside the playbook"),
    ],
)
def test_a_refusal_is_said_once_and_published(rig, variables, reason):
    rig.variables.update(variables)
    result = rig.survey()
    assert (result["then"], result["stats"]["kubeadm_outcome"]) == ("stop", "refused")
    assert rig.output.count(reason) == 1 and reason in result["failure"]


def test_a_refusal_that_many_hosts_share_is_said_once_and_published_for_each(rig):
    workers = [f"w{number}.example.org" for number in range(10, 40)]
    rig.groups["kube_node"], rig.playing[3:] = workers, workers
    rig.variables["kubeadm_prepare_nodes"] = False
    result = rig.survey()
    assert rig.output.count("kubelet is missing") == 1, rig.output
    assert "The same goes for cp2, cp3, w10.example.org, w11.example.org, w12.example.org and 27 more." in rig.output
    assert sum("kubelet is missing" in each for each in result["stats"]["kubeadm_plan"]["refusals"]) == 33


def test_an_unknown_operation_is_refused(rig):
    assert rig.survey("clsuter")["msg"].startswith("converge_operation is 'clsuter'")


def test_check_mode_plans_and_takes_no_lock(rig):
    rig.check_mode = True
    result = rig.survey()
    assert (result["then"], result["changed"], result["stats"]["kubeadm_outcome"]) == ("conclude", True, "planned")


def test_control_planes_outside_the_play_are_read_and_other_hosts_are_not(rig):
    rig.playing = ["cp2"]
    rig.survey()
    assert sorted(host for host, _options in rig.sent("node_info")) == ["cp1", "cp2", "cp3"]


def test_a_host_that_does_not_answer_is_asked_once(rig):
    rig.unreachable.add("cp3")
    assert rig.survey()["then"] == "stop"
    assert [name for host, name, _options in rig.calls if host == "cp3"] == ["cluster_info"]
    assert "cp3 did not answer and may hold one" in rig.output


def test_status_reports_and_changes_nothing(rig):
    result = rig.survey("status")
    assert result["then"] == "conclude"
    assert result["stats"]["kubeadm_status"]["problems"][0] == "No cluster was found."


def test_a_silent_task_gives_a_sign_of_life(rig, monkeypatch):
    monkeypatch.setattr(tasks, "_SIGN_OF_LIFE_SECONDS", 0.05)
    rig.answers["InitCluster"] = lambda _host, _options: time.sleep(0.3) or {"changed": True}
    rig.play()
    assert len([line for line in rig.said if "create the cluster" in line and line.endswith("s so far")]) >= 2


def test_a_lock_that_another_run_keeps_is_a_failure(rig):
    rig.answers["run_lock"] = {"held_by": "someone"}
    first, *rest = rig.lock(rig.survey())
    assert "locked by someone" in first["msg"] and all(result["skipped"] for result in rest)


def test_a_run_that_waited_for_the_lock_looks_again(rig):
    answers = iter([{"held_by": "someone"}])
    rig.answers["run_lock"] = lambda _host, _options: next(answers, {"lease": None, "generation": 1})
    assert rig.lock(rig.survey())[-1]["moved"]
    rig.phase("settle")
    assert rig.sent("run_lock")[-1][1]["state"] == "idle"


def test_without_an_api_the_lock_needs_a_majority(rig):
    planned = rig.survey()
    rig.unreachable.update(["cp1", "cp3"])
    assert "only 1 of 3 control-plane hosts answer" in rig.lock(planned)[-1]["msg"]


@pytest.mark.parametrize(
    ("age", "lease", "complaint"),
    [
        (0, "ours", ""),
        (0, None, ""),
        (0, "other", "lost the lock to other"),
        (keeper.DURATION, "ours", "Neither the API"),
    ],
)
def test_the_keepers_last_renewals_say_whether_the_lock_is_ours(rig, age, lease, complaint):
    rig.lock(rig.survey())
    holder = rig.run.holder
    for host in rig.groups["kube_control_plane"]:
        renewal = keeper.Renewal(time.monotonic() - age, holder, holder if lease == "ours" else lease, True)
        rig.run.renewal[host].put(renewal)
    with pytest.raises(BallastError, match=complaint) if complaint else nullcontext():
        locking.require(rig.run)


def test_a_lease_that_another_keeper_has_just_released_is_no_trouble(rig, monkeypatch):
    rig.lock(rig.survey())
    run = rig.run
    run.holds_lease.put(True)
    rig.answers["run_lock"] = lambda _host, _options: run.must_release.put(True) or {"claim": run.holder, "lease": ""}
    monkeypatch.setattr(keeper, "_RENEW_EVERY", 0)
    keeper._keep(tasks.Task(*rig.action(host="cp2")), run)
    rig.phase("end")
    assert [options["state"] for _host, options in rig.sent("run_lock")[3:]] == ["renewed", "released"]
    assert "could not be renewed" not in rig.output


def test_a_keeper_renews_until_the_end_and_its_trouble_is_told_once(rig, monkeypatch):
    rig.lock(rig.survey())
    run = rig.run
    answers = iter([{"claim": run.holder, "lease": run.holder}, {"claim": run.holder, "lease": "other"}])

    def answer(_host, options):
        return (
            next(answers, None)
            or run.must_release.put(True)
            or (FAILS if options["state"] == "released" else {"claim": run.holder, "lease": None})
        )

    rig.answers["run_lock"] = answer
    for name in ("_RENEW_EVERY", "_RETRY_AFTER"):
        monkeypatch.setattr(keeper, name, 0)
    keeper._keep(tasks.Task(*rig.action(host="cp2")), run)
    assert [options["state"] for _host, options in rig.sent("run_lock")[3:]] == ["renewed"] * 3 + ["released"]
    rig.phase("end")
    rig.phase("end")
    assert rig.output.count("could not be renewed through cp2: the Lease is held by other") == 1
    assert "could not be released through cp2: It went wrong" in rig.output
    assert Path(run.folder).exists()
