"""What each released commit built, stored and left half done, in the hands of today's code."""

import json
import re
import subprocess

import pytest

from tests.e2e.harness import CHECKOUT, CONTROL_PLANES, STEP_PROCESS, Lab, flag, resource

pytestmark = pytest.mark.full
NETWORK, RECORD = "install the routed pod network", "cp1: record which fields hold secrets"
# By commit, what a cluster of that release is owed. The record of secret fields comes with any first change.
RELEASES = {
    "11e9ea0": [f"cp1, cp2 and cp3: {NETWORK}", "cp1, cp2 and cp3: reload haproxy", f"w1: {NETWORK}", RECORD],
    "56a8604": [f"cp1, cp2, cp3 and w1: {NETWORK}", RECORD],
}


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def released(lab, release, tmp_path):
    """The same lab, driven by the released collection."""
    archive = subprocess.run(["git", "archive", release], cwd=CHECKOUT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "--extract", "--one-top-level=released"], input=archive, cwd=tmp_path, check=True)
    (tmp_path / "released/.venv").symlink_to(CHECKOUT / ".venv")
    old = Lab(lab.name, tmp_path / "released")
    old.environment.update(LAB_VENV=str(CHECKOUT / ".venv"))
    return old


def test_a_released_cluster_change_and_backup_are_taken_over(lab, release, released, tmp_path):
    lab.up(workers=1, files=[{"dest": "/etc/example.conf", "content": "x"}], node_labels={"example.org/a": "b"})
    variables = lab.inventory / "group_vars/all/lab.yml"
    variables.write_text(re.sub(r" +(helm|containerd|runc): .*\n", "", variables.read_text()))  # unknown to a release
    lab.set(kubelet_extra_args={"v": "{{ lookup('env', 'UNSET') or 2 }}"}, manifests=[resource("v1", "ConfigMap", "a")])
    released.converge()
    steps = re.findall(r"^(?: *[\d-]+\. | {5})(\w.*)", lab.check().succeeded().output, re.MULTILINE)
    assert steps == RELEASES[release]
    lab.kubectl("create", "configmap", "before")
    released.play("backup", backup_dir=str(tmp_path / "backups")).succeeded()
    lab.kubectl("create", "configmap", "after")

    lab.set(cluster_configuration=flag("scheduler", v=2))
    run = released.start()
    run.await_(
        lambda: lab.holds(
            "cp2", f"test ! -e /etc/kubernetes/manifests/kube-scheduler.yaml && kill -KILL {STEP_PROCESS}"
        )
    )
    run.wait().failed("cp2 could not restart kube-scheduler")
    assert lab.holds("cp2", "test -e /var/lib/ballast/pending/journal.json")

    before = lab.pids()
    lab.converge().says("an earlier change was interrupted", lab.confirmation())
    assert lab.restarted_since(before) - {("cp2", "kube-scheduler")} == {("cp3", "kube-scheduler")}
    assert all("--v=2" in lab.command_line(host, "kube-scheduler") for host in CONTROL_PLANES)
    assert json.loads(lab.ssh("cp3", "cat /var/lib/ballast/record.json"))["id"].startswith(lab.confirmation()[-8:])
    lab.assert_settled()

    (backup,) = (tmp_path / "backups").iterdir()
    lab.play("restore", restore_from=str(backup), confirm=lab.confirmation()).succeeded()
    assert {item["metadata"]["name"] for item in lab.get("configmaps")["items"]} & {"before", "after"} == {"before"}
    lab.converge()
    lab.assert_healthy()
    lab.assert_settled()
