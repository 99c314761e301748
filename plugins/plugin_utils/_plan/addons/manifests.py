"""The user's objects: what changes, what is waited for, and what goes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ....module_utils._actions.action import Ref
from ....module_utils._actions.addons import ApplyManifests, DeliverManifests
from ....module_utils._base.text import listing
from .. import diffs
from ..draft import Draft
from ..plan import Step
from ..settings import layers


def manifests_ref(digest: str) -> Ref:
    """Stands for the sources in kubeadm_manifests."""
    return Ref(f"manifests {digest}")


def _lines(draft: Draft, changes: Iterable[dict[str, Any]]) -> list[str]:
    return [line for each in changes for line in diffs.object_lines(each, hide_values=draft.world.manifests_are_secret)]


def plan(draft: Draft) -> None:
    view, intent = draft.world.view, draft.intent
    ledger, error = (view.ledger, view.manifests_error) if view else ({}, "")
    if error and all(host.facts.has_yaml for host in draft.serving if host.observed):
        draft.plan.refuse(f"kubeadm_manifests: {error}")
    changes = view.manifest_changes if view else draft.world.first_manifests
    if view and not any(host.control_plane and host.in_play for host in draft.world.hosts):
        if changes:
            draft.plan.warn("kubeadm_manifests has changes, which wait for a run with a control-plane host in it.")
        return
    for doubt in [*ledger.get("doubts", []), *(each["error"] for each in changes if "error" in each)]:
        draft.plan.warn(f"In a dry run: {'an object is refused' if draft.world.manifests_are_secret else doubt}")
    lost = layers.lost(ledger.get("layers"), intent.manifest_layers)
    doomed, unready = _to_prune(draft, ledger.get("dropped", []), lost), ledger.get("unready", [])
    if not (changes or doomed or unready or (intent.manifests and (error or not view))):
        return
    # Until it is back or emptied, a missing layer stays on record.
    recorded = ledger["layers"] if lost else layers.to_record(intent.manifest_layers)
    action = DeliverManifests(
        manifests_ref(intent.manifests), recorded, [each["key"] for each in doomed], intent.ready_timeout
    )
    deleted = [each["object"] for each in doomed if not each["kept"]]
    said = {"would change": [each["object"] for each in changes], "would be deleted": deleted, "is awaited": unready}
    reason = "; ".join(f"{listing(names, len(names))} {what}" for what, names in said.items() if names)
    lines = [*_lines(draft, changes), *(f"- {name}" for name in deleted)]
    draft.plan.add(Step(draft.gateway(), action, reason=reason, diff=tuple(lines)))


def _to_prune(draft: Draft, dropped: list[dict[str, Any]], lost: list[str]) -> list[dict[str, Any]]:
    """One that was there before is among them, and is only let go."""
    intent, names = draft.intent, listing((each["object"] for each in dropped), 20)
    missing = listing(lost) if intent.manifest_layers else "kubeadm_manifests"
    if dropped and (missing or not intent.prune_manifests):
        advice = (
            f"{missing} is undefined, so nothing is deleted. Check that its file is loaded, or set it to []."
            if intent.prune_manifests
            else "kubeadm_prune_manifests would delete that."
        )
        draft.plan.warn(f"No longer in kubeadm_manifests, but still in the cluster: {names}. {advice}")
        return []
    for each in (each for each in dropped if each["kept"]):
        draft.plan.warn(f"{each['object']} is no longer in kubeadm_manifests, but stays: {each['kept']}.")
    precious = [each["object"] for each in dropped if each["holds_data"] and not each["kept"]]
    if precious and intent.confirm != draft.world.confirmation:
        draft.plan.refuse(
            f"Pruning would delete {listing(precious, 20)}, and any data in that. List it again, or set "
            f"kubeadm_confirm={draft.world.confirmation}."
        )
    return [each for each in dropped if not each["kept"] or not each["created"]]


def put_back_step(draft: Draft) -> Step | None:
    """For after kubeadm has written its add-ons."""
    view = draft.world.view
    names = view.ledger.get("kubeadms") if view else None
    if not view or not names:
        return None
    lines = _lines(draft, (each for each in view.manifest_changes if each["object"] in names))
    action = ApplyManifests(manifests_ref(draft.intent.manifests), only_kubeadms=True)
    return Step(draft.gateway(), action, reason=listing(names), diff=tuple(lines))
