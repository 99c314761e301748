"""The lock's keeper under a real ansible-playbook, on a local connection with a /run of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

CLAIM = "/run/ballast/claim.json"
BEGIN = [
    {"ballast.kubeadm.workflow": {"phase": "begin", "operation": "cluster"}, "register": "__kubeadm_run"},
    {"hold_lock": {}},
]
END = {"ballast.kubeadm.workflow": {"phase": "end"}}


def play(folder, *tasks, pipelining=False):
    (folder / "play.yml").write_text(json.dumps([{"hosts": "cp1", "gather_facts": False, "tasks": [*BEGIN, *tasks]}]))
    settings = {
        "ANSIBLE_ACTION_PLUGINS": str(Path(__file__).with_name("action_plugins")),
        "ANSIBLE_PIPELINING": str(pipelining),
        "ANSIBLE_PYTHON_INTERPRETER": sys.executable,
        "ANSIBLE_REMOTE_TMP": str(folder / "remote"),
    }
    # This machine's own cluster, if it is a node of one, stays out of sight.
    private = "mount -t tmpfs tmpfs /run && { [ ! -d /etc/kubernetes ] || mount -t tmpfs tmpfs /etc/kubernetes; }"
    playbook = [Path(sys.executable).with_name("ansible-playbook"), "-i", "cp1,", "-c", "local", "play.yml"]
    done = subprocess.run(
        ["unshare", "--mount", "sh", "-c", f'{private} && exec "$@"', "-", *playbook],
        cwd=folder,
        env={**os.environ, **settings},
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("pipelining", [False, True])
def test_the_claim_is_renewed_during_a_task_and_released_at_the_end(tmp_path, pipelining):
    await_renewal = f"cp {CLAIM} first; for n in $(seq 100); do cmp -s {CLAIM} first || break; sleep 0.2; done"
    output = play(
        tmp_path,
        {"raw": f"{await_renewal}; cp {CLAIM} second"},
        END,
        {"raw": f"cp {CLAIM} last"},
        pipelining=pipelining,
    )
    first, second, last = (json.loads((tmp_path / name).read_text()) for name in ("first", "second", "last"))
    assert second["holder"] == first["holder"] != ""
    assert second["expires"] > first["expires"]
    assert last["holder"] == ""
    assert "could not be" not in output
    assert not list(tmp_path.glob("remote/*"))


def test_a_keeper_that_cannot_renew_or_release_is_heard(tmp_path):
    output = play(tmp_path, {"raw": f"echo damaged > {CLAIM}; sleep 4"}, END)
    assert f"The lock could not be renewed through cp1: {CLAIM} is damaged" in output
    assert "The lock could not be released through cp1" in output
