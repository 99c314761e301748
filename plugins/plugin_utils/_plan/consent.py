"""Consent to what destroys data or keys, or cuts clients off. Each entry of kubeadm_confirm allows one such act."""

from __future__ import annotations

from urllib.parse import quote

from .._model.world import World
from .draft import Draft
from .plan import Consent, Plan


def require(draft: Draft, act: str, subject: str, harm: str, *, otherwise: str = "") -> None:
    """Note that the plan needs `WORD:act:subject`. Planning goes on, so that one refusal can name every consent."""
    entry = f"{draft.world.confirmation}:{act}:{quote(subject.replace(' ', '/'), safe='/:[]')}"
    draft.plan.consents.append(Consent(entry, harm, otherwise))


def require_word(draft: Draft, word: str, harm: str, *, otherwise: str = "") -> None:
    """The same for reset and restore, where the playbook's name says what the act is."""
    draft.plan.consents.append(Consent(word, harm, otherwise))


def settle(plan: Plan, world: World) -> None:
    """Refuse the plan if it lacks a consent. What has been allowed is still said, as a warning."""
    needed = list(dict.fromkeys(plan.consents))
    missing = [each for each in needed if each.entry not in world.intent.confirm]
    plan.warnings += [each.harm for each in needed if each not in missing]
    plan.refusals += [f"{each.harm} {each.otherwise}".strip() for each in missing]
    if missing:
        entries = ",".join(dict.fromkeys(each.entry for each in needed))
        plan.refuse(f"That needs your consent. To go ahead, set kubeadm_confirm={entries}")
