"""The examples for AWX, GitHub and GitLab: what their jobs pass to Ansible is given to the engine."""

import json
import os
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer
from urllib.parse import parse_qs

import pytest
import yaml

from tests.manual import CHECKOUT, launch, snippets

CI, AWX = CHECKOUT / "examples/ci", CHECKOUT / "examples/awx"
GITHUB = yaml.safe_load((CI / ".github/workflows/kubernetes.yml").read_text())["jobs"]
GITLAB = yaml.safe_load((CI / ".gitlab-ci.yml").read_text())
RESOURCES = yaml.safe_load((AWX / "controller/resources.yml").read_text())
COMMANDS = {
    "github": [GITHUB["plan"]["steps"][2]["run"], GITHUB["apply"]["steps"][-1]["run"]],
    "gitlab": [*GITLAB["plan"]["script"], *GITLAB["apply"]["script"]],
}


@pytest.fixture(autouse=True)
def project(rig, tmp_path, monkeypatch):
    shutil.copytree(CI / "ci", tmp_path / "ci")
    monkeypatch.chdir(tmp_path)
    rig.groups, rig.playing = {"kube_control_plane": ["cp1"], "kube_node": ["w1"]}, ["cp1", "w1"]


@pytest.mark.parametrize(("system", "cluster"), [("github", {}), ("gitlab", {"kubeadm_cluster": 2027})])
def test_a_pipeline_applies_the_plan_that_it_posted_and_no_other(rig, system, cluster):
    plan, apply = COMMANDS[system]
    rig.variables.update(cluster)
    assert "review/plan.json" in launch(rig, apply)["failure"]

    digest = launch(rig, plan)["stats"]["kubeadm_plan"]["digest"]
    assert rig.check_mode and digest in Path("review/plan.md").read_text()
    assert launch(rig, apply)["then"] == "act", rig.output

    rig.variables["kubeadm_node_labels"] = {"edited": "since"}
    assert f"{digest} was approved" in launch(rig, apply)["failure"]


def test_a_refused_plan_approves_nothing(rig):
    plan, apply = COMMANDS["github"]
    assert launch(rig, f"{plan} -e kubeadm_on_drift=wrong")["then"] == "stop"
    assert "kubeadm_expect_plan cannot be evaluated" in launch(rig, apply)["failure"]


def test_apply_waits_for_an_approval_and_gets_the_plans_files():
    assert GITHUB["apply"]["environment"] and "plan" in GITHUB["apply"]["needs"] and "if" not in GITHUB["apply"]
    handed = [step["with"] for job in GITHUB.values() for step in job["steps"] if "artifact" in step.get("uses", "")]
    assert [(each["name"], each["path"]) for each in handed] == [("plan", "review/")] * 3
    assert (GITLAB["apply"]["when"], GITLAB["apply"]["needs"]) == ("manual", ["plan"])
    assert GITLAB["plan"]["artifacts"]["paths"] == ["review/"]
    assert not [step for job in GITHUB.values() for step in job["steps"] if "${{" in step.get("run", "")]


def test_gitlab_gets_the_markdown_as_it_is(rig):
    rig.variables["kubeadm_files"] = [{"dest": "/etc/a", "content": "a=b&c+d %41 $(id)\n"}]
    launch(rig, COMMANDS["gitlab"][0])
    text, got = Path("review/plan.md").read_text(), []

    class Notes(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            got.append((self.path, self.headers["PRIVATE-TOKEN"], parse_qs(body)["body"]))
            self.send_response(201)
            self.end_headers()

    with TCPServer(("127.0.0.1", 0), Notes) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        given = {"CI_API_V4_URL": f"http://127.0.0.1:{server.server_address[1]}", "CI_COMMIT_SHA": "abc"}
        given.update(CI_PROJECT_ID="4", CI_MERGE_REQUEST_IID="7", COMMENT_TOKEN="t", PATH=os.environ["PATH"])
        subprocess.run(["sh", "-eu", "-c", *GITLAB["plan"]["after_script"]], env=given, check=True, timeout=60)
    assert "%41" in text and got == [("/projects/4/merge_requests/7/notes", "t", [f"{text}\nFor commit abc.\n"])]


def test_the_manuals_snippets_write_their_files(rig):
    launch(rig, snippets("review.md", "sh")[0])
    assert Path("plan.md").read_text().startswith("### Plan")
    rig.variables.update(yaml.safe_load(snippets("review.md", "yaml")[0]))
    launch(rig, "")
    assert json.loads(Path("review/plan.json").read_text())["version"] == 1 and Path("review/plan.md").exists()


@pytest.mark.parametrize("workflow", RESOURCES["workflows"], ids=lambda workflow: workflow["limit"])
def test_each_awx_workflow_plans_waits_and_applies_to_its_own_cluster(rig, workflow):
    limits = [each["limit"] for each in RESOURCES["workflows"]]
    rig.groups = {"kube_control_plane": limits}
    rig.host_variables = {name: {"kubeadm_cluster": name} for name in limits}
    plan, approve, apply = workflow["nodes"]
    assert (plan["success_nodes"], approve["success_nodes"]) == ([approve["identifier"]], [apply["identifier"]])
    assert approve["approval"]

    def job(node, **artifacts):
        template = next(each for each in RESOURCES["job_templates"] if each["name"] == node["unified_job_template"])
        (wrapper,) = rig.loader.load_from_file(str(AWX / template["playbook"]), trusted_as_template=True)
        rig.registered, rig.check_mode = {}, template["job_type"] == "check"
        rig.playing = [workflow["limit"]] if template.get("ask_limit_on_launch") else limits
        answers = {each["variable"]: each["default"] for each in workflow["survey_spec"]["spec"]}
        names = {"awx_job_template_name": template["name"], "awx_workflow_job_name": workflow["name"]}
        rig.extra_variables = {**wrapper.get("vars", {}), **artifacts, **answers, **names}
        return rig.survey()

    artifacts = job(plan)["stats"]
    assert artifacts["kubeadm_outcome"] == "planned" and job(apply, **artifacts)["then"] == "act"
    assert {host for host, _name, _options in rig.calls} == {workflow["limit"]}
    rig.variables["kubeadm_node_labels"] = {"edited": "since"}
    assert "was approved" in job(apply, **artifacts)["failure"]


@pytest.mark.parametrize("operation", ["cluster", "status"])
@pytest.mark.parametrize(
    "variables", [{"awx_job_template_name": "a", "awx_workflow_job_name": "a"}, {"awx_job_slice_count": "3"}]
)
def test_a_sliced_job_is_refused_before_any_host_is_contacted(rig, operation, variables):
    rig.extra_variables = variables
    assert "Set Job Slicing to 1" in rig.survey(operation)["failure"] and not rig.calls


@pytest.mark.parametrize("variables", [{"awx_job_template_name": "a"}, {"awx_job_slice_count": 1}])
def test_a_whole_job_is_not(rig, variables):
    rig.extra_variables = variables
    assert rig.survey()["then"] == "act"
