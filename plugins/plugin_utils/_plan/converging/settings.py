"""The phases of the cluster operation that change what runs on the nodes that stay."""

from __future__ import annotations

from ....module_utils._base.errors import BallastError
from ....module_utils._base.versions import Version
from .. import backup_schedule, backups, kubeconfig, unreadable
from ..addons import delivery, patches
from ..certificates import serving
from ..endpoint import wanted as endpoints
from ..endpoint.move import Move
from ..hosts import kubespray, preparation, runtime_versions
from ..keys import phases as keys
from ..membership import etcd_hosts, marks, removal
from ..membership.roster import Membership
from ..rollout import hooks
from ..settings import node_changes, quota, reconfiguration
from ..settings.delta import Delta
from ..settings.goals import Goal
from ..versions import hops, trial
from ..versions.upgrade import Upgrade
from .draft import ClusterDraft


def _goes_back(draft: ClusterDraft) -> bool:
    return "upgrade" in draft.parts and not draft.trial and trial.goes_back(draft)


def repair_without_api(draft: ClusterDraft) -> None:
    if blind := unreadable.why_unreadable(draft.world):
        raise BallastError(blind)
    deltas = node_changes.member_deltas(draft, draft.goal)
    # The trial itself may be what keeps the API down.
    if _goes_back(draft) and all(host.observed for host in draft.world.control_planes):
        trial.check_way_back(draft)
        deltas = trial.all_moved(draft, deltas, None)
    reconfiguration.plan_repairs(draft, deltas)


def make_etcd_writable(draft: ClusterDraft) -> None:
    if removal.make_way_in_full_etcd(draft, draft.balancers):
        return
    quota.forget_departed(draft)
    quota.check_cure(draft)
    if not draft.reconfigures:
        draft.plan.refuse("etcd has raised NOSPACE and takes no writes. Run the cluster or reconfigure playbook first.")
    deltas = node_changes.member_deltas(draft, draft.goal)
    reconfiguration.check(draft, draft.goal, deltas)
    preparation.plan_members(draft, draft.machines(Membership.MEMBER))
    trial.prepare(draft, deltas)
    reconfiguration.plan_rollout(draft, draft.goal, deltas)
    draft.plan.add(*backups.after_repair(draft))
    draft.plan.warn("etcd takes no writes, so only the configuration is changed. Run again for anything else.")


def import_or_move_endpoint(draft: ClusterDraft) -> None:
    """Import from Kubespray, or move the endpoint. Every other step starts from those, so they are a round alone."""
    if hops.is_due(draft):
        raise BallastError(
            "The cluster cannot be upgraded in the run that imports it or moves its endpoint. Set kubeadm_version to "
            f"{draft.stored.version} for this run."
        )
    if dead := removal.in_the_way(draft, draft.leavers):
        draft.remove(dead)
        draft.plan.warn("Only the dead and half-removed nodes are removed. Run again for the rest.")
        draft.end()
        return
    preparation.plan_members(draft, draft.hosts(Membership.MEMBER))
    kubespray.plan(draft)
    if endpoints.moves(draft):
        Move(draft, draft.balancers).plan()
    draft.plan.again()
    if draft.plan.refusals:
        draft.end()


def check_keys(draft: ClusterDraft) -> None:
    keys.check_first(draft, draft.joiners, upgrades="upgrade" in draft.parts and hops.is_due(draft))


def prepare_members(draft: ClusterDraft) -> None:
    draft.balancers.release_unused()
    if not draft.changes_members:
        return
    # A change of the control plane reloads every balancer in any case.
    regroups = any(host.control_plane for host in draft.joiners) or any(each.control_plane for each in draft.leavers)
    reloads = [] if regroups else draft.balancers.steps(draft.hosts(Membership.MEMBER), draft.api_servers)
    steps = [preparation.member_step(draft, host) for host in draft.machines(Membership.MEMBER)]
    earlier = draft.plan.steps  # an import has its own
    draft.plan.add(*(step for step in steps if step not in earlier), *reloads)


def upgrade_and_reconfigure(draft: ClusterDraft) -> None:
    may_move = "upgrade" in draft.parts
    upgrading = hops.is_due(draft) and hops.check_direction(draft) and may_move
    goes_back = _goes_back(draft)
    new = draft.trial if may_move and draft.trial and trial.is_due(draft, draft.trial) else None
    moves_runtime = any(
        runtime_versions.programs(host.intent, host.facts) for host in draft.machines(Membership.MEMBER)
    )
    if not (upgrading or goes_back or new or draft.reconfigures or moves_runtime):
        return
    goal = Goal(draft.intent, draft.stored, draft.intent.version) if upgrading else draft.goal
    deltas = node_changes.member_deltas(draft, goal)
    reconfiguration.check(draft, goal, deltas)
    if goes_back:
        trial.check_way_back(draft)
        _roll_to_stage(draft, deltas, None)
        if upgrading:
            draft.plan.again()
    if upgrading and not _upgrade(draft, goal, deltas):
        return
    if new:
        if upgrading:  # it has finished an earlier upgrade
            draft.plan.again()
        _roll_to_stage(draft, deltas, new)
    elif not (upgrading or goes_back):
        trial.prepare(draft, deltas)
        reconfiguration.plan_rollout(draft, goal, deltas)


def _upgrade(draft: ClusterDraft, goal: Goal, deltas: dict[str, Delta]) -> bool:
    upgrade = Upgrade(draft, deltas)
    if goal.version == draft.stored.version and draft.trial:
        trial.prepare(draft, deltas)
    if not upgrade.plan():
        return False
    reconfiguration.plan_rollout(draft, goal, upgrade.untouched_deltas(), written=True)
    if goal.version != draft.stored.version:
        draft.count_as_trying(map(draft.host_named, deltas), None)
    return True


def _roll_to_stage(draft: ClusterDraft, deltas: dict[str, Delta], new: Version | None) -> None:
    deltas = trial.all_moved(draft, deltas, new)
    trial.prepare(draft, deltas)
    if new:
        trial.begin(draft, new, deltas)
    reconfiguration.plan_rollout(draft, draft.goal, deltas)
    draft.count_as_trying(map(draft.host_named, deltas), new)


def end_trial(draft: ClusterDraft) -> None:
    is_on = any(version for name, version in draft.stages.items() if name not in draft.removed)
    if not is_on and not set(trial.unseen(draft)) - {host.name for host in draft.joined}:
        draft.plan.add(trial.end_step(draft))


def run_owed_hooks(draft: ClusterDraft) -> None:
    touched = {step.host for step in draft.plan.steps if step.hook}
    owing = [host for host in draft.machines(Membership.MEMBER) if host.facts.record.owed_hook]
    draft.plan.add(*(hooks.step(host, "after_change") for host in owing if host.alias not in touched))


def set_labels_and_taints(draft: ClusterDraft) -> None:
    marks.plan_marks(draft)
    draft.plan.add(etcd_hosts.record_step(draft))


def apply_add_ons(draft: ClusterDraft) -> None:
    """Plan what needs a cluster that works: serving certificates, add-ons, backup timers and the kubeconfig."""
    serving.plan(draft)
    if draft.reconfigures:
        patches.plan(draft)
    if draft.parts & {"init", "reconfigure"}:
        delivery.plan(draft)
    backup_schedule.plan(draft, [*(draft.hosts(Membership.MEMBER) if draft.reconfigures else []), *draft.joined])
    kubeconfig.plan(draft)
