"""A layer that has gone missing looks like a wish to delete its settings, so layers are remembered by name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ....module_utils._base.text import listing
from ..draft import Draft
from ..membership.roster import Membership

Recorded = Sequence[Sequence[str]]


def to_record(digests: Mapping[str, str]) -> list[list[str]]:
    return [[layer, digest] for layer, digest in sorted(digests.items()) if digest]


def are_outdated(recorded: Recorded | None, digests: Mapping[str, str]) -> bool:
    """What an earlier release built has no such record, and gets one with its next change."""
    return recorded is not None and [layer for layer, _digest in recorded] != [
        layer for layer, _digest in to_record(digests)
    ]


def lost(recorded: Recorded | None, digests: Mapping[str, str]) -> list[str]:
    """One that has only been renamed is not lost. A variable with no layer left has a check of its own."""

    def kin(layer: str) -> list[str]:
        return [digest for other, digest in digests.items() if other.partition("__")[0] == layer.partition("__")[0]]

    return [
        layer for layer, digest in recorded or [] if layer not in digests and kin(layer) and digest not in kin(layer)
    ]


def check(draft: Draft) -> None:
    missing: dict[str, list[str]] = {}
    for kind, recorded in draft.stored.state.get("layers", {}).items():
        missing.update({layer: [] for layer in lost(recorded, draft.intent.layers.get(kind, {}))})
    for host in draft.machines(Membership.MEMBER):
        for layer in lost(host.facts.record.get("layers"), host.intent.layers):
            missing.setdefault(layer, []).append(host.alias)
    for layer, aliases in missing.items():
        draft.plan.refuse(
            f"{layer} owns settings {f'on {listing(aliases)}' if aliases else 'in the cluster'}, but is now undefined, "
            "so they would be deleted. Check its spelling, and that its file is loaded. To drop it on purpose, set it "
            "to {} or [] for one run."
        )
