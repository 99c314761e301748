"""The user's objects and charts: what changes, what is waited for, and what goes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from ....module_utils._actions.action import Ref
from ....module_utils._actions.addons import ApplyManifests, DeliverCharts, DeliverManifests, TryManifests
from ....module_utils._addons.manifests import why_held_back
from ....module_utils._base.text import listing
from ....module_utils._schema.addons import Compared, ObjectChange
from ....module_utils._schema.parsing import problem_with
from .. import consent, diffs
from ..draft import Draft
from ..plan import Step
from ..settings import layers

_NOTHING = Compared([], [], [])


def manifests_ref(digest: str) -> Ref:
    """Return the reference that stands for the sources in kubeadm_manifests."""
    return Ref(f"manifests {digest}")


def charts_ref(digest: str) -> Ref:
    return Ref(f"charts {digest}")


def _lines(changes: Iterable[ObjectChange]) -> list[str]:
    return [line for each in changes for line in diffs.object_lines(each)]


def plan(draft: Draft) -> None:
    """Apply the manifests and the charts. Either may need the other, so objects go both before and after charts."""
    view, listed = draft.world.view, draft.world.charts
    if view and not any(host.in_play for host in draft.world.control_planes):
        if view.manifest_changes or (listed and listed.changes):
            draft.plan.warn("Manifests or charts have changes, which wait for a run with a control-plane host in it.")
        return
    releases = _Pruning(draft, "kubeadm_charts", listed or _NOTHING, draft.intent.chart_layers)
    objects, charts = _objects_step(draft, releases.deleted_keys), _charts_step(draft, releases)
    if objects and charts and draft.intent.manifests:
        draft.plan.add(
            Step(objects.host, TryManifests(manifests_ref(draft.intent.manifests), draft.intent.ready_timeout))
        )
    draft.plan.add(charts)
    draft.plan.add(objects)


def _objects_step(draft: Draft, uninstalled: Collection[str]) -> Step | None:
    view, intent = draft.world.view, draft.intent
    found, releases, error = draft.world.manifests, draft.world.charts, problem_with(view and view.manifests)
    if error and all(host.facts.has_yaml for host in draft.serving if host.observed):
        draft.plan.refuse(f"kubeadm_manifests: {error}")
    changes = view.manifest_changes if view else draft.world.first_manifests
    for doubt in [*(found.doubts if found else []), *(each.error for each in changes if each.error)]:
        draft.plan.warn(f"In a dry run: {doubt}")
    pruning = _Pruning(draft, "kubeadm_manifests", found or _NOTHING, intent.manifest_layers, uninstalled)
    unready = found.unready if found else []
    if not (changes or pruning.keys or unready or (intent.manifests and (error or not view))):
        return None
    charts = releases.listed if releases and pruning.deleted else []
    action = DeliverManifests(
        manifests_ref(intent.manifests), pruning.layers, pruning.keys, intent.ready_timeout, charts
    )
    lines = (*_lines(changes), *(f"- {name}" for name in pruning.deleted))
    return Step(draft.gateway(), action, reason=_reason(changes, pruning.deleted, unready), diff=lines)


def _charts_step(draft: Draft, pruning: _Pruning) -> Step | None:
    view, intent = draft.world.view, draft.intent
    if error := problem_with(view and view.charts):
        say = draft.plan.refuse if intent.charts or intent.prune_manifests else draft.plan.warn
        say(f"kubeadm_charts: {error}")
    changes = (draft.world.charts or _NOTHING).changes if view else draft.world.first_charts
    if not (changes or pruning.keys):
        return None
    host = draft.host_named(draft.gateway())
    terms = (pruning.layers, pruning.keys, host.intent.helm_url, intent.ready_timeout)
    action = DeliverCharts(
        cast(Any, charts_ref(intent.charts)), *terms, manifests_ref(intent.manifests) if intent.manifests else ()
    )
    spared = ", but for what kubeadm_manifests lists" if intent.manifests else ""
    lines = (*_lines(changes), *(f"- {name}{spared}" for name in pruning.deleted))
    return Step(host.alias, action, reason=_reason(changes, pruning.deleted), diff=lines)


def _reason(changes: Sequence[ObjectChange], deleted: Sequence[str], unready: Sequence[str] = ()) -> str:
    said = {"would change": [each.object for each in changes], "would be deleted": deleted, "is awaited": unready}
    return "; ".join(f"{listing(names, len(names))} {what}" for what, names in said.items() if names)


class _Pruning:
    """What becomes of that which a variable no longer lists. `uninstalled` are the releases that go before it."""

    def __init__(
        self,
        draft: Draft,
        variable: str,
        found: Compared,
        digests: Mapping[str, str],
        uninstalled: Collection[str] = (),
    ) -> None:
        plan = draft.plan
        dropped = [
            replace(each, kept="") if each.holders and {*each.holders} <= {*uninstalled} else each
            for each in found.dropped
        ]
        lost = [layer for layer in layers.lost(found.layers, digests) if not layers.may_go(draft, layer)]
        # Until it is back or emptied, a missing layer stays on record.
        self.layers = found.layers if lost else layers.to_record(digests)
        if dropped and (advice := _why_nothing_goes(draft, lost if digests else _undefined(draft, variable, found))):
            names = listing((each.object for each in dropped), 20)
            plan.warn(f"No longer in {variable}, but still in the cluster: {names}. {advice}")
            dropped = []
        for each in dropped:
            if each.error:
                plan.refuse(
                    f"{each.object} is no longer in {variable}, but whether it may be deleted cannot be checked: "
                    f"{each.error.rstrip('.')}. Correct that, or run with kubeadm_prune_manifests=false."
                )
            elif each.kept:
                plan.warn(f"{each.object} is no longer in {variable}, but stays: {each.kept}.")
        for name in (each.object for each in dropped if each.holds_data and not each.kept):
            harm = f"Pruning deletes {name}, and any data in it."
            consent.require(draft, "prune", name, harm, otherwise="To keep it, list it again.")
        self.deleted = [each.object for each in dropped if not each.kept]
        # One that was there before is among these, and is only let go.
        self.keys = [each.key for each in dropped if not each.kept or not each.created]
        self.deleted_keys = [each.key for each in dropped if not each.kept]


def _undefined(draft: Draft, variable: str, found: Compared) -> list[str]:
    return [layer for layer in layers.names_of(draft, variable, found.layers) if not layers.may_go(draft, layer)]


def _why_nothing_goes(draft: Draft, undefined: Sequence[str]) -> str:
    """Say why nothing is pruned. An empty manifest holds back releases too: it may have listed their objects."""
    found = draft.world.manifests
    if not draft.intent.prune_manifests:
        return "kubeadm_prune_manifests would delete that."
    if undefined:
        return (
            f"{listing(undefined)} is undefined, so nothing is deleted. Check that its file is loaded. To go ahead, "
            f"set it to [], or add {layers.consents(draft, undefined)} to kubeadm_confirm."
        )
    return why_held_back(found.empty) if found and found.empty else ""


def put_back_step(draft: Draft) -> Step | None:
    """Apply the user's versions of kubeadm's add-ons again, after kubeadm has written its own."""
    found = draft.world.manifests
    if not found or not found.kubeadms:
        return None
    names = found.kubeadms
    lines = _lines(each for each in found.changes if each.object in names)
    action = ApplyManifests(manifests_ref(draft.intent.manifests), only_kubeadms=True)
    return Step(draft.gateway(), action, reason=listing(names), diff=tuple(lines))
