"""Consent to what destroys data or keys, or cuts clients off. Each entry of kubeadm_confirm allows one such act."""

from __future__ import annotations

import hashlib
from urllib.parse import quote

from ...module_utils._addons.object_changes import HIDDEN
from .._model.world import World
from .draft import Draft
from .plan import Consent, Plan


def entry_for(draft: Draft, act: str, subject: str) -> str:
    return f"{draft.world.confirmation}:{act}:{quote(subject.replace(' ', '/'), safe='/:[]')}"


def require(draft: Draft, act: str, subject: str, harm: str, *, otherwise: str = "") -> None:
    """Note that the plan needs this consent. Planning goes on, so that one refusal can name every consent."""
    draft.plan.consents.append(Consent(entry_for(draft, act, subject), harm, otherwise))


def require_word(draft: Draft, word: str, harm: str, *, otherwise: str = "") -> None:
    """Require the bare confirmation code, for reset and restore, where the playbook names the act."""
    draft.plan.consents.append(Consent(word, harm, otherwise))


def given(draft: Draft, act: str) -> list[str]:
    """List the objects for which kubeadm_confirm allows an act, whether or not the plan needs that."""
    start = f"{draft.world.confirmation}:{act}:"
    return [entry.removeprefix(start) for entry in draft.intent.confirm if entry.startswith(start)]


def _as_shown(entry: str, world: World) -> str:
    """Spell an entry without any secret name, so that it can be printed and still allows just that act."""
    scrubbed = world.secrets.scrub(entry) if world.secrets else entry
    mark = hashlib.sha256(entry.encode()).hexdigest()[:6]
    return scrubbed.replace(HIDDEN, f"hidden{mark}")


def settle(plan: Plan, world: World) -> None:
    """Refuse the plan if it lacks a consent. What has been allowed is still said, as a warning."""
    needed = list(dict.fromkeys(plan.consents))
    shown = {each.entry: _as_shown(each.entry, world) for each in needed}
    stated = world.intent.confirm
    missing = [each for each in needed if each.entry not in stated and shown[each.entry] not in stated]
    plan.warnings += [each.harm for each in needed if each not in missing]
    plan.refusals += [f"{each.harm} {each.otherwise}".strip() for each in missing]
    if missing:
        entries = ",".join(shown.values())
        plan.refuse(f"That needs your consent. To go ahead, set kubeadm_confirm={entries}")
