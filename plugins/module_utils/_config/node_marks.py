"""How a Node's labels and taints follow the inventory, leaving other people's alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Taint = Mapping[str, str]
# In `owned`, until a change is kept: the old `owned`, and the `labels` and `taints` it replaced (None if new).
_UNDO = "undo"


class Marks(NamedTuple):
    labels: Mapping[str, str]
    taints: Sequence[Taint]
    # The `labels` and `taints` that we set, and whether we `lifted` kubeadm's control-plane taint.
    owned: Mapping[str, Any]


def taint_id(taint: Taint) -> str:
    return f"{taint['key']}:{taint['effect']}"


def converge(
    marks: Marks, *, labels: Mapping[str, str], taints: Sequence[Taint], reserved: Sequence[str], lift: bool
) -> Marks:
    """Work out the new labels and taints. `reserved` has the keys of kubeadm's taints, which `lift` takes off."""
    kept_labels = {key: value for key, value in marks.labels.items() if key not in marks.owned.get("labels", [])}
    defaults = [{"key": key, "effect": "NoSchedule"} for key in reserved]
    wanted = {taint_id(taint): taint for taint in taints}
    dropped = {*marks.owned.get("taints", []), *(map(taint_id, defaults) if lift else [])} - wanted.keys()
    result = {taint_id(taint): taint for taint in marks.taints if taint_id(taint) not in dropped}
    if marks.owned.get("lifted") and not lift:
        result.update({taint_id(taint): taint for taint in defaults})
    for key, taint in wanted.items():
        if key not in result or result[key].get("value", "") != taint.get("value", ""):
            result[key] = taint
    owned = {"labels": sorted(labels), "taints": sorted(wanted), "lifted": lift and bool(reserved)}
    return Marks(
        {**kept_labels, **labels}, list(result.values()), {key: value for key, value in owned.items() if value}
    )


def _by_id(marks: Marks) -> dict[str, Taint]:
    return {taint_id(taint): taint for taint in marks.taints}


def _replaced(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {key: old.get(key) for key in {*old, *new} if old.get(key) != new.get(key)}


def is_on_trial(marks: Marks) -> bool:
    return _UNDO in marks.owned


def on_trial(marks: Marks, wanted: Mapping[str, Any]) -> Marks:
    """Converge, with the way back to the marks that were last kept."""
    old = undone(marks)
    new = converge(old, **wanted)
    undo = {"labels": _replaced(old.labels, new.labels), "taints": _replaced(_by_id(old), _by_id(new))}
    return new._replace(owned={**new.owned, _UNDO: {**undo, "owned": old.owned}})


def kept(marks: Marks) -> Marks:
    return marks._replace(owned={key: value for key, value in marks.owned.items() if key != _UNDO})


def undone(marks: Marks) -> Marks:
    """Take back a change that is on trial, and nothing that others have set since."""
    if not is_on_trial(marks):
        return marks
    undo = marks.owned[_UNDO]
    labels = {key: value for key, value in {**marks.labels, **undo["labels"]}.items() if value is not None}
    return Marks(labels, list(filter(None, {**_by_id(marks), **undo["taints"]}.values())), undo["owned"])


def evicting(before: Marks, after: Marks) -> list[Taint]:
    """List the NoExecute taints that are new, or have a new value."""
    old = {(taint_id(taint), taint.get("value", "")) for taint in before.taints}
    new = (taint for taint in after.taints if (taint_id(taint), taint.get("value", "")) not in old)
    return [taint for taint in new if taint["effect"] == "NoExecute"]
