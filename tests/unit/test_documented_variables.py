"""The manual and the argument specs against the variables that the code reads."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import ClusterIntent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import operation

CHECKOUT = Path(__file__).resolve().parents[2]
ROLES = sorted(path.name for path in (CHECKOUT / "roles").iterdir())


def options(role, entry_point):
    specs = yaml.safe_load((CHECKOUT / "roles" / role / "meta/argument_specs.yml").read_text())
    return specs["argument_specs"][entry_point]["options"]


def documented_defaults(heading):
    section = (CHECKOUT / "docs/variables.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"^\| `kubeadm_(\w+)` \| (.*?) \|", section, re.MULTILINE))


def test_the_manual_lists_every_variable_in_its_scope():
    assert set(documented_defaults("For the cluster")) == set(variables.CLUSTER_VARIABLES)
    assert set(documented_defaults("For a host or a group")) == set(variables.HOST_VARIABLES)


def test_the_manual_gives_the_real_cluster_defaults():
    documented = documented_defaults("For the cluster")
    real = {
        each.name: f"`{str(each.default).lower()}`"
        for each in fields(ClusterIntent)
        if isinstance(each.default, int | str) and each.default != ""
    }
    assert {name: documented[name] for name in real} == real


def test_the_argument_spec_lists_every_variable():
    assert set(options("converge", "variables")) == set(variables.KNOWN)


def test_every_playbook_and_role_names_an_operation_and_every_operation_has_one():
    callers = [*CHECKOUT.glob("playbooks/*.yml"), *CHECKOUT.glob("roles/*/tasks/main.yml")]
    named = {name for path in callers for name in re.findall(r"converge_operation: (\w+)", path.read_text())}
    assert named == {path.stem for path in CHECKOUT.glob("plugins/plugin_utils/_operations/*.py")}
    assert all(operation.named(name).plan or operation.named(name).report for name in named)


def test_the_argument_spec_leaves_checking_and_defaults_to_the_code():
    for name, option in options("converge", "variables").items():
        assert option.keys() == {"type", "description"}, name
        assert option["type"] == "raw", name


@pytest.mark.parametrize("role", [role for role in ROLES if role != "converge"])
def test_other_roles_repeat_their_options_word_for_word(role):
    everything, own = options("converge", "variables"), options(role, "main")
    assert own == {name: everything[name] for name in own}
