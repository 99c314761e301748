"""What the collection uses of Ansible under private names, on a real ansible-playbook with its SSH connection.

A script stands in for ssh, so no host is contacted. test_engine.py covers the loading of hooks and roles, and
test_input_forms.py the vault and the origins of values.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SECRET = "hunter2-in-a-file"
# It runs the command here, and notes the file that it is asked to send.
SSH = """#!/bin/sh
for command; do :; done
exec sh -c "$command"
"""
SFTP = """#!/bin/sh
read -r _put source target
readlink "$source" >> sent
cat "$source" > "$target"
"""
DEAD = "#!/bin/sh\necho 'ssh: connect to host cp1 port 22: No route to host' >&2\nexit 255\n"
SUDO_RS = "#!/bin/sh\nprintf '[sudo: [sudo via ansible, key=a] password:] Password: ' >&2\nexec sleep 20\n"


def play(folder, ssh, *options, **variables):
    for name, text in {"ssh": ssh, "sftp": SFTP, "secret": SECRET}.items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    tasks = [{"call_module": {"path": str(folder / "secret")}}]
    (folder / "play.yml").write_text(json.dumps([{"hosts": "cp1", "gather_facts": False, "tasks": tasks}]))
    settings = {
        "ANSIBLE_ACTION_PLUGINS": str(Path(__file__).with_name("action_plugins")),
        "ANSIBLE_PYTHON_INTERPRETER": sys.executable,
        "ANSIBLE_REMOTE_TMP": str(folder / "remote"),
        "ANSIBLE_SSH_CONTROL_PATH_DIR": str(folder / "control"),
        "ANSIBLE_SSH_EXECUTABLE": str(folder / "ssh"),
        "ANSIBLE_SFTP_EXECUTABLE": str(folder / "sftp"),
        "ANSIBLE_SSH_TRANSFER_METHOD": "sftp",
    }
    done = subprocess.run(
        [Path(sys.executable).with_name("ansible-playbook"), "-i", "cp1,", "play.yml", *options],
        cwd=folder,
        env={**os.environ, **settings, **variables},
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("verbosity", [0, 2, 3, 5])
def test_a_module_is_sent_from_memory_and_its_output_is_never_shown(tmp_path, verbosity):
    log = tmp_path / "log"
    settings = {"ANSIBLE_VERBOSITY": str(verbosity), "ANSIBLE_LOG_PATH": str(log)}
    output = play(tmp_path, SSH, **settings, ANSIBLE_LOG_VERBOSITY="5" if verbosity == 2 else "0")
    assert f"It has {len(SECRET)} bytes" in output, output
    assert "aHVudGVy" not in output + log.read_text(), "the secret, in base64"
    assert (tmp_path / "sent").read_text().startswith("/memfd:module")
    assert not list(tmp_path.glob("remote/*"))


@pytest.mark.parametrize("options", [(), ("-vvv",)])
@pytest.mark.parametrize("pipelining", ["0", "1"])
def test_an_unreachable_host_comes_with_the_reason_that_ssh_gave(tmp_path, options, pipelining):
    said = play(tmp_path, DEAD, *options, ANSIBLE_PIPELINING=pipelining).partition("it is unreachable (")[2]
    assert said.partition(")")[0].endswith("connect to host cp1 port 22: No route to host"), said
    assert "sudo-rs" not in said


def test_a_password_prompt_that_ansible_misses_names_sudo_rs_and_the_way_out(tmp_path):
    options = ("--become", "--timeout=1", "-e", "ansible_become_password=unused ansible_user=someone")
    output = play(tmp_path, SUDO_RS, *options, ANSIBLE_PIPELINING="1", ANSIBLE_REMOTE_TMP="/nowhere")
    assert "The likely cause is sudo-rs" in output and "Set ansible_become_exe to sudo.ws" in output, output
