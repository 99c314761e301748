"""One run on several clusters. The hosts are blank, and the operation `node` prepares them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from ansible.template import trust_as_template
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import ending, sending
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.workspace import Workspace
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.approval import digest_for
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._operations import node
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import planner
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.operation import InFleet
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.plan import Plan

from tests import manual

HOSTS = {"staging": ["cp2", "w1"], "prod": ["cp1"]}


class Fleet:
    """Calls the phases as fleet.yml does, except that no failure ends the play: the engine must hold by itself."""

    def __init__(self, rig):
        self.rig, self.changed, self.during_step = rig, [], lambda _run, _step: None
        rig.groups, rig.playing = {"kube_control_plane": ["cp1", "cp2"], "kube_node": ["w1"]}, ["cp1", "cp2", "w1"]
        rig.variables.update(kubeadm_cluster_order=list(HOSTS), ansible_play_hosts_all=list(rig.playing))
        for name in HOSTS:
            self.give(name, cluster=name)

    def give(self, name, **variables):
        for host in HOSTS[name]:
            self.rig.host_variables.setdefault(host, {}).update({f"kubeadm_{k}": v for k, v in variables.items()})

    def send(self, _task, run, _key, step, _action):
        self.during_step(run, step)
        self.changed.append(step.host)
        return {"changed": True}

    @property
    def contacted(self):
        return {host for host, _name, _options in self.rig.calls}

    def run(self, operation="node"):
        rig = self.rig
        rig.registered, rig.calls, rig.said, self.changed = {}, [], [], []
        self.last = planned = rig.survey(operation)
        if planned["then"] == "fleet":
            for task in planned["tasks_of"][rig.playing[0]]:
                if task["kind"] == "turn":
                    self._turn(task["wave"])
                for own, calls in planned["work"][task["wave"]].items() if task["kind"] != "turn" else ():
                    self._calls(own, calls)
            self.last = rig.phase("sum_up")
        self.stats = self.last["ansible_stats"]["data"]
        return {each["name"]: each["outcome"] for each in self.stats.get("kubeadm_fleet", [])}

    def _turn(self, name):
        rig, everyone = self.rig, self.rig.playing
        rig.registered["__kubeadm_run"] = begun = rig.phase("begin_turn", cluster=name)
        rig.playing = begun["playing"]
        if rig.playing and (planned := rig.survey())["then"] == "act":
            if not any(each.get("failed") for each in rig.lock(planned)):
                rig.follow(planned)
            assert "ansible_stats" not in rig.finish()
        rig.playing = everyone

    def _calls(self, own, calls):
        while calls:
            results = [self.rig.phase(own=own, **call) for call in calls]
            assert not any("ansible_stats" in each for each in results)
            calls = results[-1].get("calls")

    def refusal(self, operation="node"):
        assert self.run(operation) == {} and self.stats["kubeadm_outcome"] == "refused" and not self.contacted
        return self.last["failure"]


@pytest.fixture
def fleet(rig, monkeypatch):
    found = Fleet(rig)
    monkeypatch.setattr(sending, "send", found.send)
    return found


@pytest.fixture
def side_by_side(monkeypatch):
    monkeypatch.setattr(node, "OPERATION", replace(node.OPERATION, in_fleet=InFleet.SIDE_BY_SIDE))


def fail_on(host):
    def during_step(_run, step):
        if step.host == host:
            raise BallastError("It broke.")

    return during_step


def test_clusters_go_in_the_stated_order_each_under_a_lock_of_its_own(fleet):
    assert list(fleet.run().items()) == [("staging", "changed"), ("prod", "changed")]
    hosts = [host for host, _name, _options in fleet.rig.calls]
    assert set(hosts[hosts.index("cp1") :]) == {"cp1"} and fleet.changed[-1] == "cp1"
    holders = {host: options["holder"] for host, options in fleet.rig.sent("run_lock")}
    assert holders.keys() == {"cp1", "cp2"} and holders["cp1"] != holders["cp2"]
    assert (fleet.stats["kubeadm_outcome"], fleet.last["failure"]) == ("changed", "")
    assert [line.split(",")[0] for line in fleet.rig.said[-1].splitlines()] == [
        "Cluster staging: changed",
        "Cluster prod: changed",
    ]


def locked(rig):
    rig.answers["run_lock"] = {"held_by": "another"}


STOPS = {
    "a step fails": (lambda fleet: setattr(fleet, "during_step", fail_on("w1")), "stopped", "stopped"),
    "it is locked": (lambda fleet: locked(fleet.rig), "stopped", "stopped"),
    "it is refused": (lambda fleet: fleet.give("staging", expect_plan="0123"), "refused", "refused"),
    "a pause comes too late for it": (
        lambda fleet: setattr(fleet, "during_step", lambda run, _step: run.pause_asked.put("ann")),
        "changed",
        "paused",
    ),
}


@pytest.mark.parametrize("how", STOPS)
def test_the_next_cluster_is_not_even_contacted(fleet, how):
    arrange, first, whole = STOPS[how]
    arrange(fleet)
    assert fleet.run() == {"staging": first, "prod": "skipped"}, fleet.rig.output
    assert "cp1" not in fleet.contacted
    assert fleet.stats["kubeadm_outcome"] == whole and bool(fleet.last["failure"]) == (whole != "paused")


def test_a_host_that_could_not_be_read_proves_nothing_for_the_next_cluster(fleet):
    fleet.rig.unreachable = {"w1"}
    assert fleet.run("init") == {"staging": "changed", "prod": "skipped"}, fleet.rig.output
    assert "w1 of staging could not be read" in fleet.last["failure"] and "cp1" not in fleet.contacted
    fleet.rig.playing = fleet.rig.variables["ansible_play_hosts_all"] = ["cp1", "cp2"]
    assert fleet.run("init") == {"staging": "changed", "prod": "changed"}


def test_a_cluster_whose_hosts_drop_out_is_stopped_and_its_lock_released(fleet, monkeypatch):
    monkeypatch.setattr(fleet.rig, "follow", lambda _planned: None)
    monkeypatch.setattr(fleet.rig, "finish", dict)
    assert fleet.run() == {"staging": "stopped", "prod": "skipped"}
    assert Workspace(fleet.rig.run.run_of["staging"].read()).must_release and fleet.last["failure"]


def test_a_duration_counts_from_the_start_of_the_whole_run(fleet):
    fleet.rig.variables["kubeadm_stop_after"] = "1h"
    fleet.run()
    whole = fleet.rig.run
    found = [Workspace(whole.run_of[name].read()).stops.read() for name in HOSTS]
    assert {each.deadline for each in found} == {whole.started + 3600}


@pytest.mark.parametrize(
    ("variables", "phrase"),
    [
        ({"cluster_order": ""}, "spans several clusters (prod on cp1; staging on cp2 and w1)"),
        ({"cluster_order": ["staging"]}, "lacks prod"),
        ({"cluster_order": "staging, prod, staging"}, "names staging twice"),
        ({"cluster_order": ["dev", "staging", "prod"]}, "names dev, which is no host's"),
        ({"cluster_order": {"staging": 1}}, "kubeadm_cluster_order"),
        ({"kubeconfig_dest": "admin.conf"}, "each would replace the other's"),
        ({"expect_plan": "0123"}, "a digest approves one cluster's plan"),
        ({"expect_plan": "staging:0123"}, "but none for prod"),
    ],
)
def test_what_does_not_fit_several_clusters_is_refused_before_any_is_contacted(fleet, variables, phrase):
    for name in HOSTS:
        fleet.give(name, **variables)
    assert phrase in fleet.refusal()


@pytest.mark.parametrize(
    ("variables", "phrase"),
    [
        ({"cluster": None}, "gives cp1 no kubeadm_cluster"),
        ({"cluster_order": ["prod", "staging"]}, "differs between the hosts"),
        ({"drain_timeout": "soon"}, "Cluster prod: cp1: kubeadm_drain_timeout"),
    ],
)
def test_a_mistake_in_the_last_cluster_is_found_before_the_first_is_changed(fleet, variables, phrase):
    fleet.give("prod", **variables)
    assert phrase in fleet.refusal()


@pytest.mark.parametrize("operation", ["reset", "restore", "adopt"])
def test_some_operations_take_one_cluster(fleet, operation):
    assert f"and {operation} takes one" in fleet.refusal(operation)


def test_hosts_that_failed_earlier_in_the_play_never_let_the_run_skip_their_cluster(fleet):
    fleet.rig.playing = ["cp1"]
    assert "cp2 and w1 of cluster staging failed earlier" in fleet.refusal()
    assert fleet.run("status") == {"staging": "stopped", "prod": "unchanged"} and fleet.last["failure"]
    fleet.rig.serial = [1]
    assert "Take `serial` out" in fleet.refusal()


def test_a_limit_to_one_cluster_gives_the_run_of_a_single_one(fleet, monkeypatch):
    concluded = []
    monkeypatch.setattr(ending, "conclude", lambda _task, found, *_rest: concluded.append(found) or {"failure": ""})
    rig = fleet.rig
    rig.playing = rig.variables["ansible_play_hosts_all"] = ["cp1"]
    rig.variables["kubeadm_cluster_order"] = ["gone", *HOSTS]
    assert rig.play("node")[1]["ansible_stats"]["data"].keys() == {"kubeadm_outcome", "kubeadm_plan"}
    assert fleet.contacted == {"cp1"} and "[prod]" not in rig.output and "names gone, which is no" in rig.output
    fleet.run("status")
    fleet.run("backup")
    assert [(each.name, each.outcome, bool(each.plan), bool(each.status)) for (each,) in concluded] == [
        ("prod", "changed", True, False),
        ("prod", "unchanged", False, True),
        ("prod", "refused", True, False),
    ]


def test_one_check_run_prints_what_approves_every_plan_and_no_other(fleet, monkeypatch):
    fleet.rig.check_mode = True
    assert fleet.run() == {"staging": "planned", "prod": "planned"} and not fleet.changed
    approval = fleet.stats["kubeadm_plan"]["digest"]
    assert f"kubeadm_expect_plan={approval}\nCluster staging: planned" in fleet.rig.output
    fleet.rig.check_mode, fleet.rig.variables["kubeadm_expect_plan"] = False, approval
    assert fleet.run() == {"staging": "changed", "prod": "changed"}
    plan = planner.plan
    monkeypatch.setattr(
        planner, "plan", lambda world, name: plan(world, name) if world.intent.cluster == "prod" else Plan()
    )
    assert fleet.run() == {"staging": "unchanged", "prod": "changed"}, "a cluster that is done lets a run resume"
    fleet.give("prod", version="1.34.2")
    assert fleet.run() == {"staging": "unchanged", "prod": "refused"}
    assert "nothing was changed in cluster prod" in fleet.last["failure"]


def test_side_by_side_a_mistake_in_one_cluster_stops_no_other(fleet):
    fleet.give("staging", drain_timeout="soon")
    assert fleet.run("status") == {"staging": "refused", "prod": "unchanged"} and fleet.contacted == {"cp1"}
    assert [each["name"] for each in fleet.stats["kubeadm_fleet"][1]["status"]["nodes"]] == ["cp1"]
    assert fleet.rig.phase("verdict", "cp2")["msg"].startswith("Cluster staging: Refused")
    assert fleet.rig.phase("verdict", "cp1") == {}


def test_side_by_side_no_step_runs_without_the_lock(fleet, side_by_side):
    free = fleet.rig.answers["run_lock"]
    fleet.rig.answers["run_lock"] = lambda host, _options: {"held_by": "another"} if host == "cp2" else free
    assert fleet.run() == {"staging": "stopped", "prod": "changed"} and set(fleet.changed) == {"cp1"}
    assert "locked by another" in fleet.last["failure"]


def test_side_by_side_a_cluster_that_another_run_has_touched_is_planned_again(fleet, side_by_side):
    fleet.run()
    once = fleet.changed
    fleet.rig.answers["run_lock"] = lambda host, _options: {"lease": None, "generation": 5 if host == "cp2" else 1}
    assert fleet.run() == {"staging": "changed", "prod": "changed"} and fleet.changed == once
    assert [host for host, _options in fleet.rig.sent("node_info")] == ["cp2", "w1", "cp1", "cp2"]


def test_pause_asks_only_where_a_run_is_at_work(fleet):
    def node_info(host, options):
        found = fleet.rig.blank(host, options)
        found["node"]["claim"]["holder"] = "another" if host == "cp1" else ""
        return found

    fleet.rig.answers.update(node_info=node_info, run_lock={"heard": True, "claim": "another"})
    assert fleet.run("pause") == {"staging": "unchanged", "prod": "changed"}
    assert [(host, options["state"]) for host, options in fleet.rig.sent("run_lock")] == [("cp1", "pausing")]
    fleet.rig.answers["run_lock"]["heard"] = False
    assert fleet.run("pause")["prod"] == "stopped" and "has not heard" in fleet.last["failure"]


@pytest.mark.parametrize("check_mode", [False, True])
def test_a_secret_of_the_last_cluster_is_hidden_in_the_output_of_the_first(fleet, check_mode):
    fleet.give("prod", backup_passphrase="marked-as-secret")
    fleet.rig.check_mode, blank = check_mode, fleet.rig.answers["node_info"]
    leak = {"failed": True, "msg": "marked-as-secret"}
    fleet.rig.answers["node_info"] = lambda host, options: leak if host == "cp2" else blank(host, options)
    fleet.run()
    said = fleet.rig.output + json.dumps(fleet.last)
    assert "[hidden]" in said and "marked-as-secret" not in said


def reported(path):
    return re.findall(r'^kubeadm_status_reported{cluster="(.*)"} (\d)$', path.read_text(), re.MULTILINE)


def planned(path):
    return [(each["name"], each["outcome"]) for each in json.loads(path.read_text())["clusters"]]


def test_one_plan_file_and_one_file_of_metrics_hold_every_cluster_and_no_secret(fleet, tmp_path):
    rig, files = fleet.rig, [tmp_path / name for name in ("plan.json", "plan.md", "kubeadm.prom")]
    rig.variables.update(kubeadm_plan_dest=list(map(str, files[:2])), kubeadm_metrics_dest=str(files[2]))
    # Only prod knows it as a secret, and only staging shows it.
    fleet.give("prod", backup_passphrase="marked-as-secret", metrics_dest=f"{tmp_path}/./kubeadm.prom")
    rig.host_variables["w1"]["kubeadm_node_name"] = "marked-as-secret"
    rig.check_mode = True
    fleet.run("cluster")
    assert planned(files[0]) == [("staging", "planned"), ("prod", "planned")] and not files[2].exists()
    fleet.run("status")
    assert reported(files[2]) == [("staging", "1"), ("prod", "1")] and not fleet.last["failure"]
    for text in map(Path.read_text, files):
        assert "staging" in text and "prod" in text and "[hidden]" in text and "marked-as-secret" not in text

    fleet.give("staging", drain_timeout="soon")
    fleet.run("status")
    assert reported(files[2]) == [("staging", "0"), ("prod", "1")]
    rig.check_mode = False
    fleet.refusal()
    # To the engine, these runs are plays of one playbook, which share the file.
    assert planned(files[0])[2:] == [("staging", "refused"), ("prod", "refused")]


def test_a_file_that_cannot_be_written_fails_the_run_and_costs_no_other(fleet, tmp_path):
    rig, good = fleet.rig, tmp_path / "kubeadm.prom"
    fleet.give("staging", metrics_dest=str(tmp_path), plan_dest=str(tmp_path))
    fleet.give("prod", metrics_dest=str(good))
    assert "kubeadm_plan_dest names a folder" in fleet.refusal()
    fleet.run("status")
    assert fleet.last["failure"].startswith("For staging: kubeadm_metrics_dest") and reported(good) == [("prod", "1")]

    rig.variables["kubeadm_status_fails"] = True
    good.unlink()
    for name, hosts in HOSTS.items():
        rig.playing = rig.variables["ansible_play_hosts_all"] = hosts
        fleet.run("status")
        assert fleet.last["then"] == "stop" and "has problems" in fleet.last["failure"]
        assert ("names a folder" in fleet.last["failure"]) == (name == "staging")
    assert reported(good) == [("prod", "1")]


@pytest.mark.parametrize("is_secret", [False, True])
def test_archives_and_samples_stay_apart_even_if_the_names_are_hidden(fleet, tmp_path, monkeypatch, is_secret):
    rig, folder, dest = fleet.rig, tmp_path / "diagnoses", tmp_path / "kubeadm.prom"
    rig.variables.update(kubeadm_diagnose_dir=str(folder), kubeadm_metrics_dest=str(dest))
    rig.answers["node_evidence"] = {"failed": True, "msg": "no journal"}
    for name in HOSTS if is_secret else ():
        monkeypatch.setenv(f"NAME_{name}", name)
        fleet.give(name, cluster=trust_as_template(f"{{{{ lookup('env', 'NAME_{name}') }}}}"))
    fleet.run("diagnose")
    assert [host for host, _options in rig.sent("node_evidence")] == ["cp2", "w1", "cp1"], rig.output
    assert "side by side" in rig.output and rig.said[-1].count(", saved ") == 2 and not dest.exists()
    archives = [Path(each["diagnosis"]["archive"]) for each in fleet.stats["kubeadm_fleet"]]
    assert sorted(archives) == sorted(folder.iterdir())
    # Without the time, in which they may differ by chance.
    names = [each.name.rpartition("-")[0] for each in archives]
    assert len(set(names)) == 2 and (names[1] == "diagnose-prod") != is_secret
    fleet.run("status")
    assert [name for name, _value in reported(dest)] == (["[hidden]-1", "[hidden]-2"] if is_secret else list(HOSTS))


@pytest.mark.parametrize("given", ["b2", "a:a1,b:b2", "\ufeffa:a1, b:b2\r\n", ["b:b2"], {"a": "a1", "b": "b2"}])
def test_an_approval_is_a_digest_or_one_for_each_cluster(given):
    assert digest_for("b", given, "x") == "b2"


@pytest.mark.parametrize("given", ["a:a1", "b:", "b:1,b:2", "b:b2,a1", [], {}, {"b": None}, {"b": ""}, 12])
def test_any_other_approval_is_refused_and_never_taken_for_none(given):
    with pytest.raises(BallastError):
        digest_for("b", given, "x")


def test_the_manuals_inventory_commands_and_approval_work(fleet, tmp_path):
    page, rig = manual.text_of("fleets.md"), fleet.rig
    manual.use_inventory(rig, tmp_path, manual.files_of("fleets.md"))
    rig.check_mode = True
    assert list(fleet.run("cluster").items()) == [("staging", "planned"), ("prod", "planned")], fleet.last["failure"]

    def shape(text):
        return re.sub(r"[0-9a-f]{16}|\d+", "N", text.strip())

    assert shape(manual.snippets("fleets.md", "text")[0]) == shape(rig.said[-1])
    assert {f"`{name}`" in page for name in (*fleet.stats, *fleet.stats["kubeadm_fleet"][0])} == {True}
