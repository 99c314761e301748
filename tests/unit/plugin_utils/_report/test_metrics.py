"""The metrics of status, and what fails its job."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.history import HistoryReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.secrets import Secrets
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import metrics, status

from tests.unit.plugin_utils._plan import worlds as w


def samples(world):
    """By name and by the values of the labels after `cluster`."""
    rows = re.findall(r"^kubeadm_(\w+)\{(.*)\} (\d+)$", metrics.render([status.assess(world)]), re.MULTILINE)
    return {" ".join([name, *re.findall('"(.*?)"', labels)[1:]]): int(value) for name, labels, value in rows}


def after(world, *outcomes, operation="cluster"):
    runs = [{"id": "a", "who": "me", "operation": operation, "started": "", "outcome": each} for each in outcomes]
    return replace(world, history=HistoryReport(runs, ""))


def test_a_cluster_has_its_certificates_backups_sizes_and_versions():
    world = after(w.cluster(1, 1))
    expires = world.now + timedelta(days=3)
    world = w.with_facts(world, "cp1", certificates={"apiserver": Certificate("a", expires=expires)})
    world = w.with_facts(world, "cp1", backups={"is_set": True, "age": 60})
    world = w.with_view(world, etcd=[w.etcd_member("cp1", size=9, in_use=7, version="3.5.16")])
    expected = {
        "status_timestamp_seconds": int(world.now.timestamp()),
        "certificate_expiry_timestamp_seconds cp1 apiserver": int(expires.timestamp()),
        "certificates_due cp1": 1,
        "certificates_due w1": 0,
        "backup_age_seconds cp1": 60,
        "etcd_size_bytes cp1": 9,
        "etcd_used_bytes cp1": 7,
        "etcd_quota_bytes cp1": 2 << 30,
        "cluster_info 1.33.4": 1,
        "component_info cp1 etcd 3.5.16": 1,
        "component_info w1 kubelet 1.33.4": 1,
        **dict.fromkeys(("lock_held", "paused", "trial_open"), 0),
    }
    assert expected.items() <= samples(world).items()


def test_what_is_unknown_has_no_sample():
    world = w.dead(w.dead(w.cluster(1, 1), "cp1"), "w1")
    nothing = samples(replace(world, view=None))
    assert nothing.pop("status_timestamp_seconds") and nothing.pop("problems")
    assert nothing == {"status_reported": 1, "api_up": 0, "node_up cp1 control plane": 0, "node_up w1 worker": 0}

    blind = samples(w.without_api(w.remembering(w.cluster(1, 1))))
    assert (blind["lock_held"], blind["node_edits w1"]) == (0, 0)
    assert not {"drift", "paused", "trial_open", "node_ready w1", "node_pending_steps w1", "refusals"} & blind.keys()

    never = samples(w.with_facts(w.cluster(1, 0), "cp1", backups={"is_set": True}))
    assert never["backup_scheduled cp1"] == 1 and not {"backup_age_seconds cp1", "etcd_size_bytes cp1"} & never.keys()


DROP_IN = "/etc/kubelet.d/own.conf"
WITH_DROP_IN = w.with_facts(w.cluster(), "w1", kubelet_drop_ins={DROP_IN: "{}"})


@pytest.mark.parametrize(
    ("world", "drift", "says"),
    [
        (w.cluster(), 0, ""),
        (w.limited(w.cluster(), "w1"), 0, ""),
        (w.edited(w.cluster(), "cp2", "kube-scheduler", x="1"), 1, "cp2 has edits of its own: kube-scheduler --x"),
        (w.cluster(cluster_configuration=w.flags(v="2")), 1, "cp2 has steps pending: restart kube-apiserver"),
        (WITH_DROP_IN, 1, DROP_IN),
        (w.dead(w.cluster(), "w1"), None, "w1 could not be compared"),
        (w.with_facts(w.cluster(), "w1", components={}), None, "w1 could not be compared"),
        (w.without_api(w.remembering(w.cluster())), None, "it is unknown what is pending"),
        (w.cluster(remove=("w1",), rejoin=("w1",)), None, "would refuse"),
    ],
)
def test_drift_fails_the_job_unless_it_is_ruled_out(world, drift, says):
    failure = status.failure(status.assess(world), ["drift"])
    assert samples(world).get("drift") == drift
    assert says in failure and bool(failure) == bool(says)
    assert ("has drifted" in failure) == bool(drift)


def test_a_drop_in_from_the_inventory_is_no_edit():
    world = w.with_intent(WITH_DROP_IN, "w1", files=(File(DROP_IN, "digest", 0o644, False, (), "{}"),))
    assert samples(world)["node_edits w1"] == 0


def test_each_kind_fails_the_job_only_if_it_is_listed():
    edited, sick = (
        w.edited(w.cluster(), "cp2", "kube-scheduler", x="1"),
        w.with_facts(w.cluster(), "cp1", api_ready=False),
    )
    assert status.failure(status.assess(edited), ["problems"]) == status.failure(status.assess(sick), []) == ""
    assert status.failure(status.assess(sick), ["problems"]).startswith("The cluster has problems:\n- cp1")


@pytest.mark.parametrize(
    ("given", "read"),
    [
        *((each, ("problems",)) for each in (True, "yes", ["problems"])),
        *((each, ()) for each in (False, "false", [], "")),
        *((each, ("drift", "problems")) for each in (["problems", "drift"], "problems,drift", "[Drift, problems]")),
        ("drift", ("drift",)),
        *((each, None) for each in ("drifts", ["drift", True], {"drift": True}, 2)),
    ],
)
def test_status_fails_takes_a_switch_or_a_list(given, read):
    variables = Variables({"kubeadm_status_fails": given})
    intent = read_cluster_intent(variables, None)
    assert (None if variables.problems else intent.status_fails) == read
    assert all("true, false, or a list of problems and drift" in each for each in variables.problems)


def test_a_pause_is_open_until_a_later_run_or_until_nothing_is_left():
    due = w.cluster(cluster_configuration=w.flags(v="2"))
    assert samples(after(due, "paused"))["paused"] == 1
    assert samples(after(w.cluster(), "paused", operation="maintain"))["paused"] == 1
    assert samples(after(due, "done", "paused"))["paused"] == samples(after(w.cluster(), "paused"))["paused"] == 0
    assert "paused" not in samples(replace(due, history=Unreadable("damaged")))


def test_several_clusters_share_one_file_with_no_series_twice_and_no_secret():
    prod, staging = (status.assess(w.cluster(1, 2, cluster=name)) for name in ("prod", "staging"))
    prod["trial"] = {"from": "1.33.4", "to": "1.34.3", "since": "today"}
    prod["nodes"][1]["name"], prod["nodes"][2]["name"] = "vaulted-1", "vaulted-2"
    lines = metrics.render(
        [prod, staging, {"name": "refused"}], Secrets(frozenset({"vaulted-1", "vaulted-2"})).scrub
    ).splitlines()
    assert {
        'kubeadm_trial_open{cluster="prod"} 1',
        'kubeadm_trial_open{cluster="staging"} 0',
        'kubeadm_trial_info{cluster="prod",from="1.33.4",to="1.34.3"} 1',
    } < set(lines)
    assert [line for line in lines if '"refused"' in line] == ['kubeadm_status_reported{cluster="refused"} 0']
    assert len(set(lines)) == len(lines) and "vaulted" not in str(lines)


def test_a_cluster_keeps_its_label_when_no_host_answers():
    world = w.cluster(1, 0, stored={"clusterName": "shop"}, cluster_configuration={"clusterName": "shop"})
    assert status.assess(world)["name"] == status.assess(replace(w.dead(world, "cp1"), view=None))["name"] == "shop"
