"""The keys of a new cluster, and of a control-plane node that joins."""

from __future__ import annotations

from ....module_utils._actions.action import KEYS
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree, dig
from ....module_utils._keys import kinds
from ....module_utils._pki.keyrings import ENCRYPTION
from ..._local.new_keys import GatherKeys
from ..._model.world import Host
from ..draft import Draft
from ..plan import Step


def _first_names(draft: Draft) -> dict[str, str]:
    return {kind: names[0] for kind, names in draft.intent.keys.items() if names[0] != kinds.INITIAL}


def founding_state(draft: Draft) -> Tree | None:
    """Return a new cluster's key notes, which name the keys that kubeadm makes."""
    names = _first_names(draft)
    encryption = names.pop(kinds.ENCRYPTION, None)
    return {"founding": names or None, "rewritten": encryption} if names or encryption else None


def found(draft: Draft, founder: Host) -> None:
    name = _first_names(draft).get(kinds.ENCRYPTION)
    if name and dig(draft.intent.cluster_configuration, "apiServer", "extraArgs", ENCRYPTION):
        draft.plan.refuse(f"kubeadm_keys.encryption cannot be combined with your own --{ENCRYPTION}. Keep one of them.")
    if name:
        action = GatherKeys({kinds.ENCRYPTION: [name]}, encrypts_with=name)
        draft.plan.add(Step(founder.alias, action, diff=(f"+ {kinds.ENCRYPTION} {name}",)))
    later = {kind: names[1:] for kind, names in draft.intent.keys.items() if names[1:]}
    if gone := [kind for kind, names in later.items() if kinds.INITIAL in names and kind != kinds.ENCRYPTION]:
        draft.plan.refuse(
            f"A new cluster had no key before, but kubeadm_keys lists {kinds.INITIAL} after another name for "
            f"{listing(gone)}. List it first, or leave it out."
        )
    if later and "reconfigure" in draft.parts and not draft.intent.expect_plan:
        draft.plan.unknown_rounds = 1
    if later:
        draft.plan.warn(
            f"The cluster is built with the first name for {listing(later)}, and accepts the others afterwards."
        )


def hand_on(draft: Draft) -> None:
    """Gather the named keys for the control-plane nodes that are about to join."""
    holders = [host for host in draft.serving if host.facts.held_keys]
    if holders and not parcel(draft):
        source = max(holders, key=lambda host: sum(map(len, host.facts.held_keys.values())))
        draft.plan.add(Step(source.alias, GatherKeys()))


def parcel(draft: Draft) -> str:
    return KEYS if any(isinstance(step.action, GatherKeys) for step in draft.plan.steps) else ""
