"""Which entry of the inventory lists each object, a chart's too, and where two list the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .._base.errors import BallastError
from .._base.trees import dig
from .._schema.addons import ObjectChange
from . import releases, revisions
from .applier import Applier, Claim
from .chart import Chart
from .helm import Helm, Rendering
from .manifests import OVERRIDES, Listed, key_of, label, rank, why_twice
from .revisions import Revision


@dataclass
class Release:
    """A listed chart, beside what Helm has recorded of it."""

    chart: Chart
    history: list[Revision]
    change: ObjectChange | None
    rendering: Rendering
    # Helm must install or upgrade it. Otherwise its record has the rendering, and nothing is downloaded.
    is_due: bool
    # Why it cannot be rendered. It then claims what it had.
    error: str = ""

    @property
    def unit(self) -> str:
        return f"release {self.chart.key}"


def release_of(chart: Chart, applier: Applier, helm: Helm | None) -> Release:
    history = revisions.history(applier.client, chart.key)
    exists = bool(history) and history[-1].status != "uninstalled"
    recorded = Rendering(history[-1].objects, history[-1].definitions) if exists else Rendering([], [])
    change = releases.change_of(chart, history, applier.find(releases.namespace_of(chart)) if history else None)
    found = Release(chart, history, change, recorded, not releases.is_installed(chart, history))
    try:
        return replace(found, rendering=helm.render(chart, is_upgrade=exists)) if helm and found.is_due else found
    except BallastError as error:
        return replace(found, error=str(error))


class Claims(dict[str, Claim]):
    """By key, in the order in which to apply them."""

    def __init__(self, applier: Applier, objects: Listed, charts: Sequence[Release]) -> None:
        super().__init__()
        self.conflicts: dict[str, str] = {}
        # Those among them that two manifests list, of which earlier releases took the later.
        self.repeated: set[str] = set()
        found: dict[str, Claim] = {}
        for listed in _all(objects, charts):
            claim = replace(listed, item=applier.placed(listed.item))
            key = key_of(claim.item)
            if key not in found or self._replaces(key, found[key], claim):
                found[key] = claim
        self.update(sorted(found.items(), key=lambda pair: rank(pair[1].item)))

    def _replaces(self, key: str, earlier: Claim, later: Claim) -> bool:
        if later.is_definition:  # as with Helm, `crds/` give way to whoever else has the definition
            return False
        if earlier.release != later.release:
            self.conflicts[key] = (
                f"{label(later.item)} is in both {earlier.unit} and {later.unit}, and can have only one owner. "
                "Take it out of one. To change a chart's object, use the chart's values."
            )
            self.repeated.discard(key)
        elif not later.release and earlier.item != later.item and not _overrides(later):
            self.conflicts[key] = why_twice(label(later.item))
            self.repeated.add(key)
        return True


def _overrides(claim: Claim) -> bool:
    return bool(dig(claim.item, "metadata", "annotations", OVERRIDES) == "true")


def _all(objects: Listed, charts: Sequence[Release]) -> Iterator[Claim]:
    for item, entry in zip(objects, objects.entries):
        yield Claim(item, unit=entry)
    for each in charts:
        yield from (Claim(item, each.chart.key, each.unit, is_for_helm=each.is_due) for item in each.rendering.objects)
    for each in charts:
        yield from (Claim(item, each.chart.key, each.unit, is_definition=True) for item in each.rendering.definitions)
