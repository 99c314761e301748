"""Recording a real `--check` run of blank hosts, on local connections.

The run has a network, a /run and node folders of its own, so it sees no runtime, cluster or mirror of this machine.
"""

import base64
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.recorder import recording, replay

PRIVATE = """set -e
for each in /run /etc/kubernetes /var/lib/ballast /var/lib/kubelet /var/lib/etcd /var/lib/apt/lists; do
    [ ! -d $each ] || mount -t tmpfs tmpfs $each
done
ip link set lo up
"$@"
"""
# Each host has an address and a machine id of its own.
PYTHON = """#!/bin/sh
exec unshare --net --mount sh -ec '
ip link set lo up; ip link add eth0 type veth peer name peer0; ip link set eth0 up
ip address add 192.0.2.{number}/24 dev eth0
[ ! -f /etc/machine-id ] || mount --bind {machine_id} /etc/machine-id
exec "$@"' - {python} "$@"
"""
KEY = ec.generate_private_key(ec.SECP256R1()).private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
)


@pytest.fixture(scope="module")
def captures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorder")

    def host(name, number):
        python, machine_id = folder / f"python-{name}", folder / f"machine-id-{name}"
        machine_id.write_text(f"{number:032}\n")
        python.write_text(PYTHON.format(number=number, machine_id=machine_id, python=sys.executable))
        python.chmod(0o755)
        return {"hosts": {name: {"ansible_python_interpreter": str(python)}}}

    variables = {
        "kubeadm_version": "1.34.3",
        "kubeadm_pod_network": "routed",
        "kubeadm_node_name": "{{ inventory_hostname }}",
        "kubeadm_install_method": "binaries",
        "kubeadm_mirrors": {"binaries": "http://127.0.0.1:1/release"},
    }
    inventory = {"all": {"vars": variables}, "kube_control_plane": host("cp1", 11), "kube_node": host("w1", 101)}
    (folder / "hosts.json").write_text(json.dumps(inventory))
    playbook = [Path(sys.executable).with_name("ansible-playbook"), "-i", "hosts.json", "-c", "local", "--check"]
    private = ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc", "sh", "-c", PRIVATE, "-"]
    done = subprocess.run(
        [*private, *playbook, "ballast.kubeadm.cluster"],
        cwd=folder,
        env={**os.environ, "ANSIBLE_REMOTE_TMP": str(folder / "remote"), **recording.capturing(folder / "captures")},
        input="",
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "captures"


def test_a_recording_survives_its_file_and_replays_to_the_plan_of_the_run(captures):
    assembled = recording.assemble(captures)
    recorded = recording.from_text(recording.as_text(assembled))

    assert recorded == assembled
    assert recorded["hosts"]["w1"]["variables"]["kubeadm_node_name"] == "w1"
    assert any(step.startswith("cp1: create the cluster on 1.34.3") for wave in recorded["plan"] for step in wave)
    assert replay.plan_of(recorded) == recorded["plan"]


def test_a_run_that_broke_off_is_not_saved(captures, tmp_path):
    shutil.copytree(captures, tmp_path / "cut", ignore=shutil.ignore_patterns("*.plan.json"))
    with pytest.raises(recording.RecordingError, match="does not hold a whole run"):
        recording.assemble(tmp_path / "cut")


@pytest.mark.parametrize(
    "secret",
    [
        KEY.decode(),
        *(base64.b64encode(b" " * shift + KEY[:28]).decode() for shift in range(3)),
        "abcdef.0123456789abcdef",
    ],
    ids=["key", "base64", "base64+1", "base64+2", "token"],
)
def test_a_report_with_a_secret_is_not_saved(captures, secret):
    recorded = recording.assemble(captures)
    recorded["hosts"]["w1"]["node_info"]["node"] = {"text": secret}
    with pytest.raises(recording.RecordingError, match="The recording holds"):
        recording.as_text(recorded)
