"""The runner behind `make test-full`, in a checkout of tiny scenarios. Its labs are empty folders."""

import os
import re
import signal
import subprocess
import sys

import pytest

from lab import process
from tests.e2e.harness import CHECKOUT, eventually

RUNNER = """
import sys
from pathlib import Path
from tools.scenarios import Runner, main
sys.exit(main(sys.argv[2:], Runner(Path(sys.argv[1]), Path(sys.argv[1], "labs"), grace_seconds=3)))
"""
LAB = '#!/bin/sh\n[ "$1" = down ] && rmdir "$(dirname "$0")/../labs/$LAB_NAME"\n'
# Files in the checkout tell it how to end. It always leaves its lab up.
SCENARIO = """
import os, signal, time
from pathlib import Path

def test_it():
    with open("ran", "a") as ran:
        ran.write("{name} ")
    assert os.listdir("labs") == []
    Path("labs", os.environ["E2E_LAB"]).mkdir()
    if Path("{name}.ignores-interrupts").exists():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if Path("{name}.hangs").exists():
        Path("hanging").touch()
        time.sleep(120)
    assert not Path("{name}.fails").exists(), "told to fail"
"""


class Checkout:
    def __init__(self, path):
        self.path, self.results = path, path / ".build/scenarios"
        files = {f"tests/e2e/test_{name}.py": SCENARIO.format(name=name) for name in "abc"}
        for name, text in {**files, "bin/lab": LAB, "plugins/code.py": "", "pytest.ini": ""}.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text)
        (path / "bin/lab").chmod(0o755)
        self.git("init")
        self.git("add", ".")
        self.git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--message=Test")

    def git(self, *words):
        return subprocess.run(["git", *words], cwd=self.path, capture_output=True, text=True, check=True).stdout.strip()

    def start(self, *options, **environment):
        (self.path / "ran").write_text("")
        return subprocess.Popen(
            [sys.executable, "-c", RUNNER, self.path, *options],
            cwd=CHECKOUT,
            env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *options, **environment):
        """Return the exit status, and the scenarios that ran."""
        runner = self.start(*options, **environment)
        self.output = runner.communicate(timeout=100)[0]
        assert "Traceback" not in self.output, self.output
        return runner.returncode, (self.path / "ran").read_text().split()

    def start_and_hang_in_b(self, *options):
        """Return the runner, and a function that says whether that scenario's process is alive."""
        (self.path / "b.hangs").touch()
        runner = self.start(*options)
        eventually((self.path / "hanging").exists, every=0.05)
        (self.path / "b.hangs").unlink()
        noted = self.path / "scenario.pid"
        noted.write_text((self.results / "running").read_text())
        return runner, lambda: bool(process.find(noted))

    def row(self, name):
        return re.split(r"  +", re.search(rf"(?m)^{name}  .*", self.output)[0])[1:]

    @property
    def labs(self):
        return os.listdir(self.path / "labs")


@pytest.fixture
def checkout(tmp_path):
    yield Checkout(tmp_path)
    process.kill(process.find(tmp_path / "scenario.pid"))


def test_results_stand_until_they_are_asked_for_again(checkout):
    (checkout.path / "b.fails").touch()
    assert checkout.run() == (1, ["a", "b", "c"])
    commit = checkout.git("rev-parse", "--short", "HEAD")
    outcome, took, *rest = checkout.row("b")
    assert (outcome, rest) == ("failed", [commit, "same", "1 failed"])
    assert re.fullmatch(r"\d+:\d\d", took)
    assert "told to fail" in (checkout.results / "b.log").read_text()
    assert checkout.labs == []

    (checkout.path / "b.fails").unlink()
    (checkout.path / "plugins/code.py").write_text("edited = True")
    assert checkout.run() == (1, [])
    assert checkout.run("c") == (0, ["c"])
    assert checkout.run("--failed") == (0, ["b"])
    assert checkout.run("--list") == (0, [])
    assert [checkout.row(name)[2:4] for name in "ab"] == [[commit, "changed"], [f"{commit}+", "same"]]


@pytest.mark.parametrize("scenario_survives", [True, False])
def test_a_killed_run_is_resumed_after_its_lab_is_taken_down(checkout, scenario_survives):
    assert checkout.run("c") == (0, ["c"])
    runner, is_alive = checkout.start_and_hang_in_b("--all")
    runner.kill()
    runner.communicate()
    if not scenario_survives:
        process.kill(process.find(checkout.results / "running"))
    assert (is_alive(), checkout.labs) == (scenario_survives, ["full"])

    assert checkout.run() == (0, ["b", "c"])
    assert (is_alive(), checkout.labs) == (False, [])


def test_a_second_runner_is_refused_and_an_interrupt_leaves_nothing_running(checkout):
    # The runner would inherit a background job's deafness to interrupts.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    runner, is_alive = checkout.start_and_hang_in_b("b")
    signal.signal(signal.SIGINT, usual)
    try:
        assert checkout.run() == (2, [])
        assert "Another runner is at work" in checkout.output
        assert (is_alive(), checkout.labs) == (True, ["full"])
    finally:
        runner.send_signal(signal.SIGINT)
        runner.communicate(timeout=60)

    assert (runner.returncode, is_alive(), checkout.labs) == (130, False, [])
    assert checkout.run("--list") == (1, [])
    assert checkout.row("b") == ["no result"]


def test_a_lab_of_someone_else_stops_the_run_and_stays_as_do_the_results(checkout):
    runner, _is_alive = checkout.start_and_hang_in_b()
    runner.kill()
    runner.communicate()
    (checkout.path / "labs/default").mkdir()

    assert checkout.run("--all") == (2, [])
    assert "LAB_NAME=default bin/lab down" in checkout.output
    assert checkout.labs == ["default"]
    assert (checkout.results / "a.json").exists()


def test_a_scenario_that_outlasts_its_limit_is_ended_even_if_it_resists(checkout):
    for mark in ("a.hangs", "a.ignores-interrupts"):
        (checkout.path / mark).touch()

    assert checkout.run("--minutes=0.1", "a")[0] == 1

    assert checkout.row("a")[0] == "timed out"
    assert checkout.run("b") == (0, ["b"])


def test_the_environment_cannot_narrow_a_scenario(checkout):
    assert checkout.run("a", PYTEST_ADDOPTS="--collect-only") == (0, ["a"])


def test_an_unknown_name_is_refused(checkout):
    assert checkout.run("a", "d") == (2, [])
    assert "there is no scenario d, only a, b, c" in checkout.output
