"""No name in `released.yml` may disappear, but for a module that leaves a tombstone."""

import re
from pathlib import Path

import pytest
import yaml

from tests.module_docs import documentation

CHECKOUT = Path(__file__).resolve().parents[2]
RELEASED = yaml.safe_load(Path(__file__).with_name("released.yml").read_text())
MODULES = {path.stem for path in CHECKOUT.glob("plugins/modules/*.py")}
ROUTES = yaml.safe_load((CHECKOUT / "meta/runtime.yml").read_text())["plugin_routing"]["modules"]
TOMBSTONES = {name: route["tombstone"] for name, route in ROUTES.items() if "tombstone" in route}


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
        "modules": [*MODULES, *TOMBSTONES],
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


@pytest.mark.parametrize("module", TOMBSTONES)
def test_a_tombstone_hides_no_module_and_points_to_what_exists(module):
    named = re.findall(r"ballast\.kubeadm\.(\w+)", TOMBSTONES[module]["warning_text"])
    usable = MODULES | {path.stem for path in [*CHECKOUT.glob("playbooks/*.yml"), *CHECKOUT.glob("roles/*")]}

    assert module not in MODULES
    assert named and set(named) <= usable
