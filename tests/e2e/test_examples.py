"""Runs the README's tasks, and the EXAMPLES of every module, as they stand."""

import pytest
import yaml

from tests.e2e.harness import CHECKOUT
from tests.module_docs import documentation

pytestmark = pytest.mark.full
MODULES = sorted(path.stem for path in (CHECKOUT / "plugins/modules").glob("*.py"))


def examples(module):
    tasks = documentation(CHECKOUT / f"plugins/modules/{module}.py", "EXAMPLES")
    assert tasks, module
    return tasks


def run(lab, folder, host, modules):
    tasks = [task for module in modules for task in examples(module)]
    play = {"hosts": host, "become": True, "gather_facts": False, "vars": {"node_name": host}, "tasks": tasks}
    (folder / "examples.yml").write_text(yaml.safe_dump([play]))
    lab.play(str(folder / "examples.yml")).succeeded()


def test_every_example_runs(lab, tmp_path):
    lab.up(control_planes=1, workers=1).converge()

    section = (CHECKOUT / "README.md").read_text().partition("## Single tasks")[2]
    (tmp_path / "readme.yml").write_text(section.split("```")[1].removeprefix("yaml"))
    lab.play(str(tmp_path / "readme.yml")).succeeded()
    assert "audit-log-maxbackup" in lab.stored() and "maxPods: 150" in lab.stored("kubelet-config", "kubelet")

    run(lab, tmp_path, "cp1", ["workflow"])
    run(lab, tmp_path, "cp1", [module for module in MODULES if module != "workflow"])
    assert "audit-log-maxage" in lab.stored() and "maxPods: 200" in lab.stored("kubelet-config", "kubelet")
    assert lab.get("namespace", "example")
