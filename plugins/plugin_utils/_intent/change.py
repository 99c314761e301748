"""kubeadm_change: what the user says of a run, for the history. It is no part of the intent, and so of no plan."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...module_utils._addons.object_changes import HIDDEN
from ...module_utils._base.errors import BallastError, Refusal
from .secret_values import Name, Secret, find
from .variables import Variables

Change = str | dict[str, str]


def _text(value: Any) -> str:
    if isinstance(value, Secret | Name):
        return HIDDEN
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "" if value is None else str(value).lstrip("\ufeff").strip()


def read_change(variables: Variables, mark: Callable[[str, Any], Any]) -> tuple[Change, frozenset[str]]:
    """Return it with each value hidden that `mark` finds secret, and their texts. Maps merge, or the last wins."""
    layers: dict[str, Any] = {}

    def parse(value: Any, where: str) -> Change:
        if isinstance(value, list | bool):
            raise BallastError(f"{where} must be text or a map, such as {{ticket: OPS-12}}.")
        layers[where] = marked = mark(where, value)
        return {str(key): _text(item) for key, item in marked.items()} if isinstance(marked, dict) else _text(marked)

    own = Variables(variables.values)
    change: Change = ""
    for layer in own.layers("change", parse):
        change = {**change, **layer} if isinstance(change, dict) and isinstance(layer, dict) else layer
    if own.problems:
        raise Refusal(own.problems)
    return change, find(layers).texts
