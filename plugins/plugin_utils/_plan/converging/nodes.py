"""The phases of the cluster operation in which nodes come and go."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....module_utils._base.text import listing
from ..._model.world import Host, list_aliases
from .. import unreadable
from ..hosts import ports, preparation
from ..membership import enrolment, etcd_enrolment, network_proof, removal
from ..versions import hops, kubelet_access
from . import settings
from .draft import ClusterDraft


def create_cluster(draft: ClusterDraft) -> None:
    founder = draft.founder
    if founder is None and not draft.world.control_plane_is_known and not draft.world.view:
        draft.plan.refuse(unreadable.why_down(draft.world))
        return
    if founder is None or "init" not in draft.parts:
        draft.plan.refuse(
            (founder is None and unreadable.why_not_blank(draft.world))
            or "There is no cluster yet. Run the cluster or init playbook, with a control-plane host in the run."
        )
        return
    joiners = [host for host in enrolment.newcomers(draft) if host is not founder and "join" in draft.parts]
    members = etcd_enrolment.newcomers(draft)
    ports.open_and_check(draft, [founder, *joiners, *members])
    steps = enrolment.preparation_steps(draft, draft.balancers, [founder, *joiners])
    steps += preparation.newcomer_steps(draft, members)
    # A host with nothing to install is ready sooner than init is done. The others share the founder's wait.
    quick = {host.alias for host in joiners if preparation.has_programs(host, draft.shared.version)}
    draft.plan.add(*(step for step in steps if step.host not in quick))
    if draft.world.etcd_hosts:
        etcd_enrolment.found(draft, founder)
    enrolment.plan_init(draft, founder, meanwhile=[step for step in steps if step.host in quick])
    _join(draft, joiners)
    enrolment.conclude(draft)
    settings.apply_add_ons(draft)
    network_proof.plan(draft)


def open_and_check_ports(draft: ClusterDraft) -> None:
    if draft.changes_members or draft.newcomers_to_admit:
        ports.open_and_check(draft, draft.newcomers_to_admit)


def remove_dead(draft: ClusterDraft) -> None:
    enrolment.withdraw_abandoned_members(draft, draft.newcomers_to_admit)
    draft.remove(removal.in_the_way(draft, draft.leavers))


def add_etcd_members(draft: ClusterDraft) -> None:
    """Add etcd members. This must precede the API servers' new `--etcd-servers`."""
    hosts = draft.etcd_joiners
    if draft.intent.version != draft.stored.version:
        draft.plan.refuse(
            f"{list_aliases(hosts)} would join etcd in the middle of an upgrade. Add it with "
            f"kubeadm_version {draft.stored.version} first, and upgrade in another run."
        )
    draft.plan.add(*preparation.newcomer_steps(draft, hosts))
    etcd_enrolment.join(draft, hosts)


def remove_before_upgrade(draft: ClusterDraft) -> None:
    """Remove the leaving control-plane nodes. They would not be upgraded, and would hold every kubelet back."""
    if "upgrade" in draft.parts and not any(host.control_plane for host in draft.joiners) and hops.is_due(draft):
        while any(leaver.control_plane for leaver in draft.leavers):
            _remove_a_control_plane(draft)


def _remove_a_control_plane(draft: ClusterDraft) -> None:
    draft.remove([leaver for leaver in draft.leavers if leaver.control_plane][:1])


def join(draft: ClusterDraft) -> None:
    joiners = draft.joiners
    _check_join_skew(draft, joiners)
    grows = any(host.control_plane for host in joiners)
    if grows:
        _share_stage(draft)
        ready_made = kubelet_access.installed_on(host for host in joiners if not host.intent.prepare)
        draft.plan.add(kubelet_access.step(draft, [draft.shared.version, *ready_made]))
    draft.plan.add(*enrolment.preparation_steps(draft, draft.balancers, joiners))
    if grows:
        etcd_enrolment.hand_on_authority(draft)
    _join(draft, joiners)


def _share_stage(draft: ClusterDraft) -> None:
    """Have new control-plane nodes join the trial, if the others are in one."""
    present = {name: version for name, version in draft.stages.items() if name not in draft.removed}
    staying = {version for name, version in present.items() if name not in draft.intent.remove}
    stages = staying or {draft.trial if any(present.values()) else None}
    if len(stages) > 1:
        draft.plan.refuse(
            f"{list_aliases(host for host in draft.joiners if host.control_plane)} would join with some API servers "
            "in a trial and some not. Upgrade the control plane first, or correct kubeadm_version."
        )
    draft.share(replace(draft.shared, trial=stages.pop()))


def remove_the_rest(draft: ClusterDraft) -> None:
    draft.remove(draft.leavers)


def _check_join_skew(draft: ClusterDraft, joiners: Sequence[Host]) -> None:
    version, running = draft.shared.version, set(hops.api_versions(draft).values())
    if version != draft.intent.version or (version == draft.stored.version and running - {version}):
        advice = "Upgrade the control plane first, or correct kubeadm_version."
        if leaving := sorted(draft.api_servers.keys() & draft.intent.remove):
            advice = (
                f"{listing(leaving)} is to be removed, and so is not upgraded. Replace it in one run and upgrade in "
                "another, or leave the new hosts out with --limit first."
            )
        draft.plan.refuse(
            f"{list_aliases(joiners)} would join with {draft.intent.version}, but the API servers "
            f"run {listing(map(str, sorted(running)))}, and a node joins with their version. {advice}"
        )


def _join(draft: ClusterDraft, joiners: Sequence[Host]) -> None:
    """Join workers together, and control-plane nodes one at a time. An old one leaves between two."""
    if not joiners:
        return
    control_planes = [host for host in joiners if host.control_plane]
    workers = [host for host in joiners if not host.control_plane]
    turns = [[*control_planes[:1], *workers], *([host] for host in control_planes[1:])]
    enrolment.issue_credentials(draft, joiners)
    while turns[1:] and any(leaver.control_plane for leaver in draft.leavers):
        enrolment.plan_joins(draft, [turns.pop(0)])
        _remove_a_control_plane(draft)
    enrolment.plan_joins(draft, turns)
