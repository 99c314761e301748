"""The collection as users get it: installed outside the checkout, in AWX's runner and in their own Molecule."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import pytest
import yaml

from tests.e2e import installs
from tests.e2e.harness import CHECKOUT, PASSPHRASE, Outcome, address

pytestmark = pytest.mark.full
NOBODY = 65534


@pytest.fixture(scope="module")
def public():
    with tempfile.TemporaryDirectory(prefix="ballast-installed-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def url(public):
    return installs.repository(public / "repository")


@pytest.fixture(scope="module")
def cores(public):
    extras = {"2.19": ["ansible-runner", "ansible-builder"], "2.22": []}
    return {core: installs.ansible(core, public / core, *more) for core, more in extras.items()}


# The AWX project below installs from git with the oldest release.
def test_the_artifact_builds_a_cluster_with_the_newest_release(lab, cores, tmp_path):
    programs, collections = cores["2.22"], tmp_path / "collections"
    installs.galaxy(programs, "build", CHECKOUT, "--output-path", tmp_path, collections=collections)
    (artifact,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(artifact) as packed:
        folders = {name.partition("/")[0] for name in packed.getnames() if "/" in name}
        assert folders == {"bin", "docs", "lab", "meta", "playbooks", "plugins", "roles"}
        assert not [name for name in packed.getnames() if "__pycache__" in name]
    installs.galaxy(programs, "install", artifact, collections=collections)
    lab.up(control_planes=1, workers=1)

    def play():
        settings = ("env", f"--chdir={tmp_path}", f"ANSIBLE_COLLECTIONS_PATH={collections}")
        done = lab.attempt("exec", *settings, programs / "ansible-playbook", "ballast.kubeadm.cluster")
        return Outcome(done.returncode, done.stdout + done.stderr, 0).succeeded()

    assert "[core 2.22." in installs.run(programs / "ansible", "--version")
    play().says("create the cluster")

    lab.assert_healthy(["cp1"])
    assert play().changed == 0


class Awx:
    """Launches the example's job templates as AWX would: through ansible-runner, unprivileged, with an empty home."""

    def __init__(self, lab, programs, folder, url):
        self.lab, self.programs, self.folder = lab, programs, folder
        self.project = installs.example("awx", folder / "project", programs, url)
        self.data = yaml.safe_load((self.project / "controller/resources.yml").read_text())
        self.jobs = 0
        variables = yaml.safe_load((lab.inventory / "group_vars/all/lab.yml").read_text())
        for name in ("control_path_dir", "control_path", "ssh_common_args"):  # these name files of root's
            del variables[f"ansible_{name}"]
        shutil.copy(variables["ansible_ssh_private_key_file"], folder / "key")
        variables.update(
            ansible_ssh_private_key_file=str(folder / "key"),
            ansible_ssh_args="-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o ControlMaster=auto "
            "-o ControlPersist=30s",
            kubeadm_pod_network="routed",
        )
        (folder / "inventory/group_vars").mkdir(parents=True)
        (folder / "inventory/group_vars/all.yml").write_text(yaml.safe_dump(variables))
        # INI, with Kubespray's old group names.
        (folder / "inventory/hosts").write_text(
            f"[kube-master]\ncp1 ansible_host={address('cp1')}\n[kube-node]\nw1 ansible_host={address('w1')}\n"
            "[staging]\ncp1\nw1\n"
        )
        (folder / "env").mkdir()
        installs.run("chown", "-R", f"{NOBODY}:{NOBODY}", folder)

    def launch(self, name, variables, limit=None):
        """Returns the outcome and the artifacts."""
        template = next(each for each in self.data["job_templates"] if each["name"] == name)
        self.jobs += 1
        home = Path(tempfile.mkdtemp(dir=self.folder))
        os.chown(home, NOBODY, NOBODY)
        extra = {**template.get("extra_vars", {}), **defaults(template), **variables, "awx_job_id": self.jobs}
        (self.folder / "env/extravars").write_text(json.dumps(extra))
        options = [*(["--check"] if template["job_type"] == "check" else []), *(["--diff"] * template["diff_mode"])]
        options += ["--limit", limit] if limit else []
        (self.folder / "env/cmdline").write_text(" ".join(options))
        done = self.lab.attempt(
            "exec",
            *("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"),
            *("env", "-i", f"--chdir={self.folder}", f"HOME={home}", f"PATH={self.programs}:/usr/bin:/bin"),
            *("LANG=C.UTF-8", f"ANSIBLE_COLLECTIONS_PATH={self.project}/collections", f"ANSIBLE_HOME={home}/.ansible"),
            *("ansible-runner", "run", self.folder, "--playbook", template["playbook"], "--ident", str(self.jobs)),
        )
        outcome = Outcome(done.returncode, done.stdout + done.stderr, 0)
        events = [json.loads(path.read_text()) for path in self.folder.glob(f"artifacts/{self.jobs}/job_events/*.json")]
        recap = next((event for event in events if event["event"] == "playbook_on_stats"), None)
        assert recap, outcome.output[-6000:]
        return outcome, recap["event_data"]["artifact_data"]


def defaults(template):
    return {question["variable"]: question["default"] for question in template.get("survey_spec", {}).get("spec", [])}


def test_the_awx_project_plans_applies_what_was_approved_and_yields_artifacts(lab, cores, url, public):
    lab.up(control_planes=1, workers=1)
    awx = Awx(lab, cores["2.19"], public / "awx", url)
    workflow = awx.data["workflows"][0]
    plan_job, apply_job = (node["unified_job_template"] for node in workflow["nodes"] if "approval" not in node)
    answers = {**defaults(workflow), "kubeadm_max_unavailable": "2"}

    with lab.firewall("cp1", "input", "ip saddr 192.0.2.1 tcp dport != 22 ct state new reject"):
        sliced = {"awx_job_template_name": plan_job, "awx_workflow_job_name": plan_job}
        awx.launch(plan_job, sliced)[0].failed("is a slice")

        outcome, planned = awx.launch(plan_job, answers, workflow["limit"])
        outcome.succeeded()
        assert planned["kubeadm_outcome"] == "planned"
        assert any("create the cluster" in step["title"] for step in planned["kubeadm_plan"]["steps"])

        outcome, refused = awx.launch(apply_job, {**answers, **planned, "kubeadm_node_labels": "{edited: since}"})
        outcome.failed("was approved")
        assert refused["kubeadm_outcome"] == "refused"
        awx.launch(apply_job, answers)[0].failed("kubeadm_expect_plan cannot be evaluated")
        assert not lab.holds("cp1", "test -e /etc/kubernetes/admin.conf")

        outcome, applied = awx.launch(apply_job, {**answers, **planned}, workflow["limit"])
        assert "is not a variable" not in outcome.succeeded().words
        assert applied["kubeadm_outcome"] == "changed"
        assert applied["kubeadm_plan"]["digest"] == planned["kubeadm_plan"]["digest"]
        assert lab.attempt("exec", "bash", "-c", f"exec 3<>/dev/tcp/{address('cp1')}/6443").returncode

        outcome, reported = awx.launch("Kubernetes status", {})
        outcome.succeeded()
        assert [node["state"] for node in reported["kubeadm_status"]["nodes"]] == ["Ready", "Ready"]

        outcome, saved = awx.launch(
            "Kubernetes backup",
            {"kubeadm_backup_dir": str(awx.folder / "backups"), "kubeadm_backup_passphrase": PASSPHRASE},
        )
        outcome.succeeded().says("disappears with this AWX job")
        assert Path(saved["kubeadm_backup"]).stat().st_uid == NOBODY

        outcome, renewed = awx.launch("Kubernetes certificates", {})
        assert (outcome.status, renewed["kubeadm_outcome"]) == (0, "unchanged")

        (schedule,) = awx.data["schedules"]
        outcome, patched = awx.launch(schedule["unified_job_template"], {})
        assert "Install the distribution's updates" in outcome.succeeded().words
        assert patched["kubeadm_outcome"] == "changed"
    lab.assert_healthy(["cp1"])


def test_ansible_builder_accepts_the_execution_environment(cores, tmp_path):
    installs.run(cores["2.19"] / "ansible-builder", "create", f"--context={tmp_path}", cwd=CHECKOUT / "examples/awx")
    assert "ballast/kubeadm" in (tmp_path / "_build/requirements.yml").read_text()


def test_the_example_repository_passes_its_own_molecule_test(lab, url, tmp_path):
    lab.run("down")
    programs = Path(sys.executable).parent
    project = installs.example("infrastructure", tmp_path / "infrastructure", programs, url)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE_", "LAB_VENV"))}

    done = subprocess.run(
        [programs / "molecule", "test", "--destroy=always"],
        cwd=project,
        env={**environment, "PATH": f"{programs}:{os.environ['PATH']}", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )

    Outcome(done.returncode, done.stdout, 0).succeeded().says(
        "create the cluster", "Nothing to do", "runs with the flag"
    )
    assert not list(project.glob("collections/*/*/*/.venv"))
