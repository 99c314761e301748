"""The tests run on the versions that they claim to."""

import sys

import pytest
import yaml
from ansible.release import __version__

from lab.state import CHECKOUT
from tools import environments


def test_the_unit_tests_run_on_the_oldest_ansible_core_that_is_supported():
    required = yaml.safe_load((CHECKOUT / "meta/runtime.yml").read_text())["requires_ansible"]
    assert required == f">={environments.OLDEST}.0"
    assert __version__.startswith(f"{environments.OLDEST}.")


def test_a_python_that_does_not_start_is_passed_over(tmp_path, monkeypatch):
    shim, working = tmp_path / "shims/python3.99", tmp_path / "own/bin/python3.99"
    for program in (shim, working):
        program.parent.mkdir(parents=True)
    shim.symlink_to("/bin/false")
    working.symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(shim.parent))
    assert environments.find_python("3.99", tmp_path / "own") == working


def test_a_missing_python_is_a_failure(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"The tests need Python 3\.99"):
        environments.find_python("3.99", tmp_path)
