"""Ansible reads every file in an inventory folder, so an example keeps nothing else there."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.mark.parametrize("folder", sorted(EXAMPLES.glob("*/inventory")), ids=lambda folder: folder.parent.name)
def test_it_loads_without_a_warning(folder):
    command = [Path(sys.executable).with_name("ansible-inventory"), "--inventory", folder, "--list"]
    result = subprocess.run(command, input="", capture_output=True, text=True, check=True)

    assert result.stderr == ""
    assert json.loads(result.stdout)["kube_control_plane"]
