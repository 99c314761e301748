"""An action reaches its host as the planner built it."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import running
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import build, plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import Phase, given, settings

from tests.unit.plugin_utils._operations import test_recovery as recovery
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.test_safety import worlds

FOLDER = Path(running.__file__).parent


def assert_all_arrive(result):
    for action in (
        step.action for step in result.steps if step.action and "._actions." in type(step.action).__module__
    ):
        file, _dot, name = running.name_of(action).partition(".")
        kind = getattr(import_module(f"{running.__package__}.{file}"), name)
        arrived = build(kind, json.loads(json.dumps(plain(action))))
        assert (plain(arrived), arrived.title, arrived.disrupts) == (plain(action), action.title, action.disrupts)
        assert [type(value) for value in vars(arrived).values() if hasattr(value, "__dataclass_fields__")] == [
            type(value) for value in vars(action).values() if hasattr(value, "__dataclass_fields__")
        ]


@settings(max_examples=60, phases=[Phase.generate])
@given(worlds())
def test_every_action_of_a_plan_survives_the_journey(world):
    assert_all_arrive(plan(world, "cluster"))


def test_so_do_those_of_a_build_and_a_restore():
    for result in (plan(w.new("cp1", "cp2"), "cluster"), plan(recovery.with_backup(w.cluster()), "restore")):
        assert result.steps
        assert_all_arrive(result)


def test_a_misspelt_key_in_a_modules_option_is_named():
    with pytest.raises(TypeError, match="Recipe has no clutser"):
        build(ChangeNode, {"recipe": {"clutser": {}}})


def test_every_file_of_actions_is_shipped_to_the_hosts():
    shipped = re.findall(r"^ {8}(\w+),$", (FOLDER / "running.py").read_text(), re.MULTILINE)
    assert set(shipped) == {path.stem for path in FOLDER.glob("*.py")} - {"action", "running"}
