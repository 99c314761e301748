"""Save the keys, the configuration and a snapshot of etcd on the controller."""

from __future__ import annotations

from ...module_utils._actions.backup import DiscardBackup, PackBackup
from ...module_utils._base import layout
from ...module_utils._base.versions import FIRST_ETCD_IMAGE_WITH_ETCDUTL, etcd_image_lacks_etcdutl
from .._local.transfers import FetchBackup
from .._model.world import Host
from .._plan import unreadable
from .._plan.draft import Draft
from .._plan.hosts import preparation
from .._plan.operation import Operation
from .._plan.plan import Leftover, Step
from .._plan.settings.delta import delta_of, kept_edits
from .._plan.versions import etcd_minors


def hand_edits(draft: Draft, host: Host) -> dict[str, object]:
    """What a node's static pods have beyond the inventory, and a rebuilt one needs too."""
    return kept_edits(delta_of(host, draft.goal, True), layout.STATIC_PODS, "keep")


def plan_backup(draft: Draft) -> None:
    plan, intent = draft.plan, draft.intent
    if not intent.backup_dir:
        plan.refuse("kubeadm_backup_dir is not set. Set it to a folder on the controller.")
    sound = [host for host in draft.serving if draft.etcd_is_healthy(host) or not draft.has_local_etcd]
    if not draft.world.view or not sound:
        plan.refuse(
            unreadable.why_unreadable(draft.world)
            or "No control-plane host has a ready API server and a healthy etcd member, so a snapshot could be stale. "
            "Repair the cluster first; the status playbook says what is wrong."
        )
        return
    if not draft.has_local_etcd and not draft.stored.state.get("etcd_hosts"):
        plan.warn(
            "etcd is external, so the backup holds the keys and the configuration but none of the cluster's data."
        )
    host = min(sound, key=lambda each: (not each.in_play, each.alias))
    if etcd_image_lacks_etcdutl(running := etcd_minors.versions(draft).get(host.name)):
        plan.warn(
            f"The image of etcd {running} may hold no tool that can restore. A restore then pulls "
            f"etcd:{FIRST_ETCD_IMAGE_WITH_ETCDUTL}-0, so keep that in your registry, or etcdutl on the hosts."
        )
    copy = Leftover("the node's copy", (Step(host.alias, DiscardBackup()),))
    fetch = FetchBackup(intent.backup_dir, draft.world.confirmation, intent.backup_keep)
    retention = f"keeping the newest {intent.backup_keep}" if intent.backup_keep else ""
    plan.add(
        preparation.member_step(draft, host),
        Step(host.alias, PackBackup(hand_edits(draft, host)), leaves=copy),
        Step(host.alias, fetch, reason=retention, clears=copy.name),
    )


OPERATION = Operation(plan_backup)
