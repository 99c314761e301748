"""Make the cluster match the inventory. The operations init, join, reconfigure, upgrade and remove do one part each."""

from __future__ import annotations

from .._plan import hiding, naming
from .._plan.converging import nodes, settings
from .._plan.converging.draft import ClusterDraft, check
from .._plan.hosts import kernel_settings
from .._plan.keys import phases as keys
from .._plan.membership import enrolment, marks, network_proof
from .._plan.operation import Operation, Phase
from .._plan.rollout import cordons
from .._plan.settings import quota

CHECK = Phase("Check the inventory against the hosts", check)
PHASES: list[Phase[ClusterDraft]] = [
    CHECK,
    Phase("Hold the version for a trial", ClusterDraft.hold_for_trial),
    # A run that has one of these three to do does nothing else.
    Phase("Create the cluster", nodes.create_cluster, when=lambda draft: draft.is_new, is_last=True),
    Phase("Repair the control plane", settings.repair_without_api, when=lambda draft: draft.is_blind, is_last=True),
    Phase("Make a full etcd writable", settings.make_etcd_writable, when=quota.is_exceeded, is_last=True),
    Phase("Record the cluster's name", naming.record),
    Phase("Record the fields that get a secret", hiding.record_first),
    Phase("Find the nodes that join and leave", ClusterDraft.find_joiners_and_leavers),
    Phase("Import, or move the endpoint", settings.import_or_move_endpoint, when=lambda draft: draft.imports_or_moves),
    Phase("Check kubeadm_keys", settings.check_keys),
    Phase("Open and check ports", nodes.open_and_check_ports),
    Phase("Mend the hosts' kernel settings", kernel_settings.mend_members, when=lambda draft: draft.changes_members),
    Phase("Prepare the nodes and their balancers", settings.prepare_members),
    Phase("Lift the cordons of an earlier run", cordons.lift_stale_cordons),
    Phase("Remove dead and half-removed nodes", nodes.remove_dead),
    Phase("Add etcd hosts", nodes.add_etcd_members, when=lambda draft: draft.etcd_joiners),
    Phase("Remove what would hold an upgrade back", nodes.remove_before_upgrade),
    Phase("Upgrade and reconfigure", settings.upgrade_and_reconfigure, when=lambda draft: draft.changes_members),
    Phase("Run the hooks that an earlier run left", settings.run_owed_hooks, when=lambda draft: draft.changes_members),
    Phase("Join nodes", nodes.join, when=lambda draft: draft.joiners),
    Phase("Finish the joins", enrolment.conclude),
    Phase("Set labels and taints", settings.set_labels_and_taints, when=lambda draft: draft.reconfigures),
    Phase("Remove nodes", nodes.remove_the_rest),
    Phase("Record the end of a trial", settings.end_trial, when=lambda draft: "upgrade" in draft.parts),
    Phase("Publish the pod routes", marks.plan_routes),
    Phase("Apply add-ons and backup timers", settings.apply_add_ons),
    Phase("Prove the new nodes' pod network", network_proof.plan, when=lambda draft: "join" in draft.parts),
    Phase("Rotate keys", keys.plan, when=lambda draft: draft.reconfigures),
    Phase("Forget the fields whose secret is gone", hiding.record_last, when=lambda draft: draft.reconfigures),
]


def only(*parts: str) -> Operation:
    return Operation(PHASES, ClusterDraft, parts=frozenset(parts))


OPERATION = only("init", "join", "reconfigure", "upgrade", "remove")
