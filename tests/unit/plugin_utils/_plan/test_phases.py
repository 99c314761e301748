"""An operation is a list of phases, and only a draft's own methods change it."""

import ast
from pathlib import Path

from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.draft import Draft
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.operation import Operation, Phase

from tests.unit.plugin_utils._plan import worlds as w


def test_phases_go_in_order_where_they_have_work_and_none_follows_a_last_one():
    def saying(word, **terms):
        return Phase(word, lambda draft: draft.plan.warn(word), **terms)

    phases = [
        saying("first"),
        saying("idle", when=lambda _draft: False, is_last=True),
        saying("after the first", when=lambda draft: draft.plan.warnings == ["first"], is_last=True),
        saying("too late"),
    ]
    draft = Draft(w.cluster())
    Operation(phases).plan(draft)
    assert draft.plan.warnings == ["first", "after the first"]


def test_nothing_assigns_to_a_field_of_a_draft():
    """Their types are read-only, so mypy sees to the rest."""
    found = [
        f"{path.name}:{node.lineno}"
        for path in (Path(__file__).parents[4] / "plugins/plugin_utils").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value).endswith("draft")
    ]
    assert found == []
