"""Save the keys, the configuration and a snapshot of etcd on the controller."""

from __future__ import annotations

from ...module_utils._actions.backup import DiscardBackup, PackBackup
from ...module_utils._base.text import listing
from ...module_utils._base.versions import FIRST_ETCD_IMAGE_WITH_ETCDUTL, etcd_image_lacks_etcdutl
from .._local.transfers import FetchBackup
from .._plan import backups, unreadable
from .._plan.draft import Draft
from .._plan.hosts import preparation
from .._plan.operation import InFleet, Operation, Phase
from .._plan.plan import Leftover, Step
from .._plan.versions import etcd_minors


def _check_settings(draft: Draft) -> None:
    plan, intent = draft.plan, draft.intent
    if not intent.backup_dir:
        plan.refuse("kubeadm_backup_dir is not set. Set it to a folder on the controller.")
    if not intent.backup_passphrase and not intent.backup_plaintext:
        plan.refuse(
            "A backup holds every key and Secret, and would reach the controller unencrypted, because "
            "kubeadm_backup_passphrase is not set or is empty. Set it, or allow that with "
            "kubeadm_backup_plaintext: true."
        )


def _save(draft: Draft) -> None:
    plan, intent = draft.plan, draft.intent
    sound = [host for host in draft.serving if draft.etcd_is_healthy(host) or not draft.has_local_etcd]
    if not draft.world.view or not sound:
        plan.refuse(
            unreadable.why_unreadable(draft.world)
            or "No control-plane host has a ready API server and a healthy etcd member, so a snapshot could be stale. "
            "Repair the cluster first; the status playbook says what is wrong."
        )
        return
    host = min(sound, key=lambda each: (not each.in_play, -len(each.facts.other_manifests), each.alias))
    for other in draft.world.control_planes:
        if other.observed and (left := sorted(other.facts.other_manifests.keys() - host.facts.other_manifests)):
            plan.warn(
                f"The backup comes from {host.alias}, and so lacks {listing(left)} of {other.alias}. Put that in "
                f"{other.alias}'s kubeadm_files, or give the host a kubeadm_backup_schedule."
            )
    if etcd_image_lacks_etcdutl(running := etcd_minors.versions(draft).get(host.name)):
        plan.warn(
            f"The image of etcd {running} may hold no tool that can restore. A restore then pulls "
            f"etcd:{FIRST_ETCD_IMAGE_WITH_ETCDUTL}-0, so keep that in your registry, or etcdutl on the hosts."
        )
    copy = Leftover("the node's copy", (Step(host.alias, DiscardBackup()),))
    fetch = FetchBackup(intent.backup_dir, draft.world.confirmation, intent.backup_keep, bool(intent.backup_passphrase))
    retention = f"keeping the newest {intent.backup_keep}" if intent.backup_keep else ""
    plan.add(
        preparation.member_step(draft, host),
        Step(host.alias, PackBackup(backups.hand_edits(draft, host), backups.absent_pods(draft, host)), leaves=copy),
        Step(host.alias, fetch, reason=retention, clears=copy.name),
    )


PHASES = [Phase("Check the folder and the passphrase", _check_settings), Phase("Save a backup", _save)]
OPERATION = Operation(PHASES, is_recorded=False, in_fleet=InFleet.SIDE_BY_SIDE)
