"""Only `_engine/internals.py` uses a private name of Ansible, and it patches nothing."""

import ast
from pathlib import Path

import pytest

PLUGINS = Path(__file__).resolve().parents[4] / "plugins"
INTERNALS = PLUGINS / "plugin_utils/_engine/internals.py"
# Python documents these.
DOCUMENTED = {"_asdict", "_exit", "_fields", "_replace"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in DOCUMENTED


def is_on_self(node):
    owner = node.value.func if isinstance(node.value, ast.Call) else node.value
    return getattr(owner, "id", "") in ("self", "cls", "super")


def defined(tree):
    """The names that a file gives to things of its own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_on_self(node):
            yield node.attr


def foreign(tree, inherited=frozenset()):
    """The private names that a file imports from Ansible, or reaches without having defined them."""
    own = set(defined(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = (f"{getattr(node, 'module', '') or ''}.{each.name}".strip(".").split(".") for each in node.names)
            yield from (".".join(path) for path in paths if path[0] == "ansible" and any(map(is_private, path)))
        elif isinstance(node, ast.Attribute) and is_private(node.attr) and node.attr not in own:
            yield from [] if is_on_self(node) and node.attr in inherited else [node.attr]


def test_no_other_file_uses_a_private_name_of_ansible():
    trees = {path: ast.parse(path.read_text()) for path in PLUGINS.rglob("*.py") if path != INTERNALS}
    # A class of ours may inherit from another of ours, but an action plugin inherits from Ansible.
    ours = {name for tree in trees.values() for name in defined(tree)}
    found = {path: set(foreign(tree, set() if path.parent.name == "action" else ours)) for path, tree in trees.items()}
    assert {str(path.relative_to(PLUGINS)): names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    ["from ansible._internal import a", "from ansible.a import _b", "connection._bare_run = a", "self._task.args"],
)
def test_each_way_of_using_one_is_noticed(source):
    assert list(foreign(ast.parse(source)))


def test_that_file_assigns_only_to_two_public_settings():
    attributes = (node for node in ast.walk(ast.parse(INTERNALS.read_text())) if isinstance(node, ast.Attribute))
    assert {node.attr for node in attributes if isinstance(node.ctx, ast.Store)} == {"no_log", "tmpdir"}
