"""How a Node's labels and taints follow the inventory, leaving other people's alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Taint = Mapping[str, str]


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
