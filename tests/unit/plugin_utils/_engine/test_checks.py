"""What the hosts are asked about kubeadm_checks, and what is hidden of them."""

import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.checks import ACCESS
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import sending

from tests.unit.plugin_utils._engine.test_secrets import HERE, ORIGINS, inventory  # noqa: F401


def asked(rig):
    questions = {host: options.get("checks") for host, options in rig.sent("node_info")}
    return {host: json.loads(text)["listed"] for host, text in questions.items() if text}


def test_without_checks_nothing_is_asked(rig):
    rig.survey()
    assert rig.sent("node_info") and asked(rig) == {}


def test_after_a_pause_a_check_gets_its_time_for_the_pods_that_the_last_drain_moved(rig):
    def patience():
        return json.loads(rig.sent("node_info")[-1][1]["checks"])["patience"]

    rig.variables["kubeadm_checks"] = [{"name": "disk", "command": ["true"], "timeout": 90}]
    rig.survey("status")
    assert patience() == 5
    rig.run.paused.put("ann asked for that")
    rig.run.wound_down.put(True)
    rig.phase("read_node", "cp1", host="cp1")
    assert patience() >= 90


def test_the_control_plane_reads_a_workers_objects_and_a_waived_check_is_not_run(rig):
    rig.groups["kube_control_plane"], rig.playing = ["cp1"], ["w1"]
    rig.variables["kubeadm_waive_proofs"] = ["Old"]
    rig.host_variables["w1"] = {
        "kubeadm_checks": [{"name": "disk", "command": ["true"]}, {"name": "old", "command": ["false"]}],
        "kubeadm_checks__shop": [{"name": "web", "object": {"kind": "Deployment", "name": "web"}}],
    }
    rig.survey("status")
    assert {host: [each["name"] for each in listed] for host, listed in asked(rig).items()} == {
        "cp1": ["web"],
        "w1": ["disk"],
    }


@pytest.mark.parametrize("origin", ORIGINS)
def test_a_value_is_hidden_by_its_origin_and_no_setting_with_it(inventory, origin):  # noqa: F811
    shape = [{"name": "a", "command": ["probe", f"--token={HERE}"]}, {"name": "b", "url": f"https://a.example/{HERE}"}]
    getattr(inventory, origin)("kubeadm_checks", shape, "marked1")
    rig = inventory.rig
    rig.survey()
    assert [each["is_secret"] for each in asked(rig)["cp1"]] == [True, True]
    assert "marked1" not in rig.run.secrets.read().scrub("it said marked1")
    assert rig.run.report["cp1"].read().secrets.fields == {}


def test_a_token_is_handed_on_and_is_in_no_result(rig, monkeypatch):
    rig.survey()
    monkeypatch.setattr(sending, "_run_job", lambda *_args: {"changed": True, "check_access": "a token"})
    step = sending.Step("cp1", None)
    assert sending.send(None, rig.run, "1", step, None) == {"changed": True}
    assert sending._fill(None, rig.run, ACCESS) == "a token"
