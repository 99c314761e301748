"""No public name may disappear. `released.yml` lists those that have been released."""

import ast
from pathlib import Path

import pytest
import yaml

CHECKOUT = Path(__file__).resolve().parents[2]
RELEASED = yaml.safe_load(Path(__file__).with_name("released.yml").read_text())


def documentation(path, name):
    nodes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Assign))
    texts = [node.value.value for node in nodes if getattr(node.targets[0], "id", "") == name]
    return (yaml.safe_load(texts[0]) if texts else None) or {}


def names(entries, prefix=""):
    for name, entry in entries.items():
        yield f"{prefix}{name}"
        yield from (f"{prefix}{name}={choice}" for choice in entry.get("choices", []))
        yield from names(entry.get("suboptions") or entry.get("contains") or {}, f"{prefix}{name}.")


def options(path):
    described = documentation(path, "DOCUMENTATION")
    found = described.get("options", {})
    fragments = described.get("extends_documentation_fragment", [])
    for fragment in [fragments] if isinstance(fragments, str) else fragments:
        file, _dot, section = fragment.removeprefix("ballast.kubeadm.").partition(".")
        shared = documentation(CHECKOUT / f"plugins/doc_fragments/{file}.py", section.upper() or "DOCUMENTATION")
        found = {**shared.get("options", {}), **found}
    return found


def interface():
    specs = yaml.safe_load((CHECKOUT / "roles/converge/meta/argument_specs.yml").read_text())["argument_specs"]
    found = {
        "playbooks": [str(path.relative_to(CHECKOUT / "playbooks")) for path in CHECKOUT.glob("playbooks/**/*.yml")],
        "roles": [path.name for path in CHECKOUT.glob("roles/*")],
        "variables": [name for spec in specs.values() for name in names(spec["options"])],
    }
    for path in CHECKOUT.glob("plugins/modules/*.py"):
        found[f"{path.stem} takes"] = list(names(options(path)))
        found[f"{path.stem} returns"] = list(names(documentation(path, "RETURN")))
    return found


@pytest.fixture(scope="module")
def current():
    return interface()


@pytest.mark.parametrize("part", RELEASED)
def test_every_released_name_is_still_there(current, part):
    assert set(RELEASED[part]) - set(current.get(part, [])) == set()
