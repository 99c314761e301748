"""The user's objects and charts: what changes, what is waited for, and what goes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from ....module_utils._actions.action import Ref
from ....module_utils._actions.addons import ApplyManifests, DeliverAddons
from ....module_utils._addons.manifests import OVERRIDES, why_held_back, why_twice
from ....module_utils._addons.releases import without_values
from ....module_utils._base.text import listing
from ....module_utils._schema.addons import Compared, ObjectChange
from ....module_utils._schema.parsing import problem_with
from ..._model.secrets import scope_of
from ..._model.world import World
from .. import consent, diffs, hiding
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
    def of(change: ObjectChange) -> list[str]:
        if change.goes:
            return [f"- {change.object} (the chart no longer has it)"]
        if change.remark and not change.fields and not change.new:
            return [f"~ {change.object} ({change.remark})"]
        return diffs.object_lines(change)

    return [line for each in changes for line in of(each)]


def _without_secrets(world: World, changes: Sequence[ObjectChange]) -> list[ObjectChange]:
    """Hide what was rendered from values of which one is or was secret: a template may have put that anywhere."""
    now, before = (world.secrets.fields, hiding.recorded(world)) if world.secrets else ({}, {})

    def is_secret(release: str) -> bool:
        scope = scope_of(f"release {release}")
        return before is None or bool(now.get(scope) or before.get(scope))

    return [without_values(each) if any(map(is_secret, each.releases)) else each for each in changes]


def _check(draft: Draft, changes: Sequence[ObjectChange]) -> bool:
    """Refuse or warn of what the comparison found. Returns whether it has yet to be made."""
    view, found, intent = draft.world.view, draft.world.manifests, draft.intent
    error = problem_with(view and view.manifests) or problem_with(view and view.charts)
    if error and all(host.facts.has_yaml for host in draft.serving if host.observed):
        is_needed = intent.manifests or intent.charts or intent.prune_manifests
        (draft.plan.refuse if is_needed else draft.plan.warn)(f"Manifests and charts cannot be compared: {error}")
    for conflict in found.conflicts if found else _listed_twice(draft.world.first_manifests):
        draft.plan.refuse(conflict)
    for doubt in [*(found.doubts if found else []), *(each.error for each in changes if each.error)]:
        draft.plan.warn(f"In a dry run: {doubt}")
    return bool(error) or not view


def _listed_twice(creations: Sequence[ObjectChange]) -> Iterator[str]:
    """Find what a cluster that does not exist yet would refuse."""
    seen: dict[str, ObjectChange] = {}
    for each in creations:
        overrides = [["metadata", "annotations", OVERRIDES], None, "true"] in each.fields
        if seen.get(each.object, each) != each and not overrides:
            yield why_twice(each.object)
        seen[each.object] = each


def plan(draft: Draft) -> None:
    """Apply the manifests and the charts in one step, since objects may pass between them."""
    world, intent = draft.world, draft.intent
    view, found, listed = world.view, world.manifests, world.charts or _NOTHING
    if view and not any(host.in_play for host in world.control_planes):
        if view.manifest_changes or listed.changes:
            draft.plan.warn("Manifests or charts have changes, which wait for a run with a control-plane host in it.")
        return
    of_objects, of_charts = (
        (view.manifest_changes, listed.changes) if view else (world.first_manifests, world.first_charts)
    )
    changes = _without_secrets(world, [*of_objects, *of_charts])
    is_unknown = _check(draft, changes)
    releases = _Pruning(draft, "kubeadm_charts", listed, intent.chart_layers)
    objects = _Pruning(draft, "kubeadm_manifests", found or _NOTHING, intent.manifest_layers, releases.deleted_keys)
    unready, interrupted = (found.unready, found.interrupted) if found else ([], False)
    due = {
        "kubeadm_manifests": of_objects or objects.keys or unready or (intent.manifests and is_unknown),
        "kubeadm_charts": of_charts or releases.keys or (intent.charts and is_unknown),
    }
    variables = [name for name, has_work in due.items() if has_work]
    if not (variables or interrupted):
        return
    host = draft.host_named(draft.gateway())
    action = DeliverAddons(
        manifests=manifests_ref(intent.manifests) if intent.manifests else (),
        charts=cast(Any, charts_ref(intent.charts)) if intent.charts else (),
        layers=objects.layers,
        chart_layers=releases.layers,
        prune=[*releases.keys, *objects.keys],
        mirror=host.intent.helm_url,
        timeout=intent.ready_timeout,
        waived=intent.waive_proofs,
        variables=variables or list(due),
    )
    deleted = [*releases.deleted, *objects.deleted]
    resumed = ["an interrupted change is finished, or undone"] if interrupted else []
    # Without --diff, a release stands for its objects.
    named = [*of_objects, *(each for each in of_charts if not each.releases)]
    reason = _reason(named, [*(each.object for each in of_charts if each.goes), *deleted], unready)
    # A chart may render random values. Its version and its own values are in the digest anyway.
    stable = [without_values(each) if each.releases else each for each in changes]
    lines, hashed = ((*resumed, *_lines(each), *(f"- {name}" for name in deleted)) for each in (changes, stable))
    reason = "; ".join(filter(None, [*resumed, reason]))
    draft.plan.add(Step(host.alias, action, reason=reason, diff=lines, stable_diff=hashed))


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
