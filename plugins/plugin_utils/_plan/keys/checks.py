"""What stops a change of kubeadm_keys before it begins."""

from __future__ import annotations

from collections.abc import Sequence

from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, as_list, dig
from ....module_utils._keys import kinds
from ..._model.world import Host
from .. import consent
from ..membership.roster import Membership
from .rotation import Rotation, live_tree


def lacking(rotation: Rotation, host: Host) -> list[str]:
    """List the keys that some node accepts, and that this host could not hand on."""
    accepted = {label for node in rotation.nodes for label in rotation.labels_on(node.facts)}
    held = rotation.held_on(host)
    return sorted(
        name
        for label, name in rotation.names.items()
        if label in accepted and name in rotation.held and held.get(name) != label
    )


def check_setting(rotation: Rotation) -> None:
    """Refuse if anything but kubeadm_keys also decides this kind of key."""
    draft, kind = rotation.draft, rotation.kind
    for objection in rotation.objections():
        draft.plan.refuse(objection)
    pki = draft.goal.pki_dir
    own_files = kinds.own_files(pki) if kind == kinds.ENCRYPTION else kinds.key_files(pki, kind)
    for host in rotation.nodes:
        for path in (file.dest for file in host.intent.files if file.dest in own_files):
            draft.plan.refuse(
                f"{host.alias}: {path} is in kubeadm_files, and kubeadm_keys.{kind} writes it too. Keep one of them."
            )
        for flag in (each for each in rotation.readers if each.pod in host.facts.components):
            trees = (live_tree(host.facts, flag.pod), host.facts.components[flag.pod].goal)
            found = [path for tree in trees for path in as_list(dig(tree, FLAGS, flag.name))]
            if other := next((path for path in found if path != f"{pki}/{flag.file}"), None):
                draft.plan.refuse(
                    f"{host.alias}: {flag.pod} has --{flag.name}={other}, which kubeadm_keys.{kind} does not write. "
                    "Keep one of them."
                )


def check_beside_rotation(rotation: Rotation, joiners: Sequence[Host], *, upgrades: bool) -> None:
    """Refuse joins and upgrades among several CAs. Only some clients could verify what kubeadm issues."""
    found = f"the cluster accepts more than one ca: {listing(sorted(rotation.live))}"
    if coming := [host.alias for host in joiners if host.control_plane]:
        rotation.draft.plan.refuse(
            f"{listing(coming)} cannot join the control plane while {found}. Take it out of the inventory, and drop "
            "all but one first."
        )
    if upgrades:
        rotation.draft.plan.refuse(
            f"The cluster cannot be upgraded while {found}. Put kubeadm_version back, and drop all but one first."
        )


def check(rotation: Rotation, source: Host) -> None:
    draft, kind = rotation.draft, rotation.kind
    plan, store = draft.plan, f"{draft.goal.pki_dir}/{kinds.STORE}"
    if absent := _absent(rotation):
        plan.refuse(
            f"kubeadm_keys.{kind} changes, which must reach every {'' if rotation.needs_workers else 'control-plane '}"
            f"node, but {listing(absent)} is not in this run or does not answer. Bring it in, or remove it with "
            "kubeadm_remove."
        )
        return
    if unknown := [alias for alias, ring in rotation.rings.items() if not ring]:
        plan.refuse(
            f"{listing(unknown)} uses a {kind} key that cannot be read, or that no node lists in {store}, so no "
            "change of it can be shown to be safe. Put the key's files back, from another node or a backup."
        )
        return
    if lost := lacking(rotation, source):
        plan.refuse(
            f"No node has all the {kind} keys in use: {source.alias} lacks {listing(lost)}. Put {store} back "
            "from a backup."
        )
    barred = {*rotation.dropped, kinds.INITIAL} - rotation.live
    if gone := [name for name in rotation.needed if name in barred]:
        plan.refuse(
            f"kubeadm_keys.{kind} {'lists' if kind in draft.intent.keys else 'is not set, which means'} "
            f"{listing(gone)}, but the cluster has {listing(sorted(rotation.live))}, and a key that is gone cannot "
            "come back. List what it has, or a new name."
        )
        return
    rotation.ask_consent()
    if rotation.doomed:
        _check_drop(rotation)


def _absent(rotation: Rotation) -> list[str]:
    draft = rotation.draft
    present = {host.name for host in (*draft.hosts(Membership.MEMBER), *draft.joined)}
    return sorted({*draft.api_servers, *(draft.nodes if rotation.needs_workers else ())} - present - {*draft.removed})


def _check_drop(rotation: Rotation) -> None:
    said = " ".join([f"This drops {rotation.kind} {listing(rotation.doomed)} for good.", *rotation.consequences()])
    for name in rotation.doomed:
        keep = "To keep a key, list it after the first name."
        consent.require(rotation.draft, "drop-key", f"{rotation.kind}/{name}", said, otherwise=keep)
