"""Patches of kubeadm's add-ons. They are the whole cluster's, and are read from its control-plane hosts."""

from __future__ import annotations

import hashlib
import json

from ....module_utils._actions.addons import PatchAddon
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ....module_utils._base.versions import Version, rules_for
from ..._intent.host import ADDON_TARGETS
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..plan import Step
from . import delivery


def _of(host: Host) -> list[Tree]:
    return [patch for patch in host.intent.patches if patch["target"] in ADDON_TARGETS]


def _sources(draft: Draft) -> list[Host]:
    return [host for host in draft.world.control_planes if host.in_play]


def wanted(draft: Draft, version: Version) -> list[Tree]:
    known = rules_for(version).addon_patch_targets
    return [patch for host in _sources(draft)[:1] for patch in _of(host) if patch["target"] in known]


def digests(draft: Draft) -> dict[str, str]:
    """Return the digest of each add-on's patches, if it has any."""
    patches = wanted(draft, draft.intent.version)
    own = {name: [each for each in patches if each["target"] == target] for target, name in ADDON_TARGETS.items()}
    texts = {name: json.dumps(each, sort_keys=True) for name, each in own.items() if each}
    return {name: hashlib.sha256(text.encode()).hexdigest()[:16] for name, text in texts.items()}


def check(draft: Draft) -> None:
    hosts, version = _sources(draft), draft.intent.version
    if others := [host.alias for host in hosts if _of(host) != _of(hosts[0])]:
        draft.plan.refuse(
            f"The patches of add-ons differ between {hosts[0].alias} and {listing(others)}, but are the whole "
            "cluster's. Set them for all control-plane hosts."
        )
    targets = {patch["target"] for host in hosts for patch in _of(host)}
    for target in targets.difference(rules_for(version).addon_patch_targets):
        draft.plan.refuse(f"Kubernetes {version.series} takes no {target} patch. Use kubeadm_manifests for that.")


def plan(draft: Draft) -> None:
    view, now = draft.world.view, digests(draft)
    if not view or not _sources(draft) or draft.shared.version != draft.intent.version:
        return
    before = draft.stored.state.addon_patches
    for target, name in ADDON_TARGETS.items():
        if before.get(name) == now.get(name) or name not in view.addons or name in draft.goal.disabled_addons():
            continue
        patches = [patch for patch in wanted(draft, draft.intent.version) if patch["target"] == target]
        action = PatchAddon(name, patches, now.get(name, ""), draft.intent.ready_timeout, draft.intent.waive_proofs)
        lines = [line for patch in patches for line in diffs.patch_lines(patch)]
        draft.plan.add(Step(draft.gateway(), action, reason="its patches change; edits by hand go", diff=tuple(lines)))
        draft.plan.add(delivery.put_back_step(draft))
