"""Which package of the code for hosts may import which."""

import ast
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

import pytest

COLLECTION = "ansible_collections.ballast.kubeadm"
TOP = Path(__file__).parents[3] / "plugins" / "module_utils"
BELOW_THE_SUBJECTS = {"_base", "_config", "_api", "_schema", "_host"}


class Import(NamedTuple):
    place: str
    package: str
    # A package of module_utils, or another folder of plugins.
    target: str
    in_function: bool


def imports_in(source, package, file=""):
    tree = ast.parse(source)
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    inner = {node for function in functions for node in ast.walk(function)}
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        names = [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), f"{COLLECTION}.plugins.module_utils.{package}")
            names = [f"{base}.{name}" for name in names]
        for name in names:
            if name.startswith(f"{COLLECTION}.plugins."):
                target = name.removeprefix(f"{COLLECTION}.plugins.").removeprefix("module_utils.").partition(".")[0]
                yield Import(f"{package}/{file}:{node.lineno}", package, target, node in inner)


@pytest.fixture(scope="module")
def imports():
    found = [each for path in TOP.glob("*/*.py") for each in imports_in(path.read_text(), path.parent.name, path.name)]
    assert {"_host", "_observation"} <= {each.package for each in found}
    return found


@pytest.mark.parametrize(
    ("source", "target", "in_function"),
    [
        ("from . import system", "_host", False),
        ("from .. import _etcd", "_etcd", False),
        ("def look():\n    from .._etcd.gateway import Etcd", "_etcd", True),
        ("from ...plugin_utils._plan import draft", "plugin_utils", False),
        (f"import {COLLECTION}.plugins.module_utils._etcd.quorum", "_etcd", False),
    ],
)
def test_every_spelling_of_an_import_is_seen(source, target, in_function):
    assert [(each.target, each.in_function) for each in imports_in(source, "_host")] == [(target, in_function)]


def test_host_imports_no_subject(imports):
    assert [each for each in imports if each.package == "_host" and each.target not in BELOW_THE_SUBJECTS] == []


def test_no_subject_imports_observation(imports):
    assert [each for each in imports if each.target == "_observation" != each.package] == []


def test_code_for_hosts_imports_no_code_for_the_controller(imports):
    packages = {path.name for path in TOP.iterdir()}
    assert [each for each in imports if each.target not in packages] == []


def test_only_observation_imports_inside_a_function(imports):
    """A step runs detached, and goes on after Ansible has deleted the zip file that its code came from."""
    assert [each for each in imports if each.in_function and each.package != "_observation"] == []
