"""From intent and observations to a plan. It does no I/O and knows nothing of Ansible."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ...module_utils._base.errors import BallastError
from .._model.world import Host, World
from .._operations import restore
from .._operations.backup import plan_backup
from .._operations.renew_certificates import plan_renewal
from .._operations.reset import plan_reset
from . import deliveries, unreadable
from .draft import Draft
from .endpoint.balancers import Balancers
from .hosts import destinations, preparation
from .membership import checks, enrolment, marks, removal
from .membership.roster import Standing
from .rollout import draining
from .settings import node_changes, quota, reconfiguration
from .settings.goals import Goal
from .steps import Plan, listing
from .versions import hops
from .versions.upgrade import Upgrade

KINDS = frozenset({"node", "load_balancer", "init", "join", "reconfigure", "upgrade", "remove"})
# These are no part of making the cluster match the inventory.
_APART = {"backup": plan_backup, "renew_certificates": plan_renewal, "reset": plan_reset}
CONVERGING = ("cluster", *sorted(KINDS))
OPERATIONS = (*CONVERGING, *_APART, "restore")


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """A plan only grows, and each collection would walk all of it again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_cycle_collection()
def plan(world: World, operation: str) -> Plan:
    result = _plan(world, operation)
    if result.refusals or operation not in CONVERGING:
        return result
    outside = [host for host in world.hosts if not host.in_play]
    if operation != "cluster" or outside:
        everyone = tuple(replace(host, in_play=host.in_play or host.observed is not None) for host in world.hosts)
        whole, planned = (
            _plan(replace(world, hosts=everyone), "cluster"),
            {(step.host, step.title) for step in result.steps},
        )
        left = [
            f"{step.host}: {step.title}"
            for step in whole.steps
            if (step.host, step.title) not in planned and step.disruptive
        ]
        result.pending = list(dict.fromkeys(whole.refusals or left))
    unseen = [host.alias for host in outside if host.observed is None and not host.problem]
    result.pending += [f"{listing(unseen)}: outside --limit, and not looked at"] if unseen else []
    return result


def _plan(world: World, operation: str) -> Plan:
    kinds = KINDS if operation == "cluster" else frozenset({operation})
    draft = restore.draft_for(world) if operation == "restore" else Draft(world, kinds)
    try:
        if operation == "restore":
            restore.plan_restore(draft, world.view)
        else:
            _APART.get(operation, _converge)(draft)
    except BallastError as error:
        draft.plan.refuse(str(error))
    result = draft.plan
    result.refusals, result.warnings = list(dict.fromkeys(result.refusals)), list(dict.fromkeys(result.warnings))
    if result.refusals:
        result.waves = []
    return result


def _converge(draft: Draft) -> None:
    world = draft.world
    balancers = Balancers(draft)
    blind = unreadable.why_unreadable(world)
    # An init that never finished may have an API server, but no rights or ConfigMaps yet.
    if blind and not any(host.facts.record.get("unfinished") == "init" for host in draft.hosts(Standing.PARTIAL)):
        raise BallastError(blind)
    if not world.control_planes:
        raise BallastError("The inventory has no host in group kube_control_plane. Add at least one.")
    checks.check_world(draft)
    balancers.check()
    destinations.check(draft)
    if "node" in draft.kinds and draft.kinds != KINDS:
        draft.plan.add(
            *(preparation.newcomer_step(draft, host, only_if_needed=True) for host in enrolment.newcomers(draft))
        )
        draft.plan.add(*(preparation.member_step(draft, host) for host in draft.hosts(Standing.MEMBER)))
        return
    if draft.kinds == {"load_balancer"}:
        hosts = [*draft.hosts(Standing.MEMBER), *enrolment.newcomers(draft)]
        coming = {host.name: (draft.address_of(host), host.facts.identity.port) for host in hosts if host.control_plane}
        draft.plan.add(*balancers.steps(hosts, {**coming, **draft.api_servers}))
        return
    founder = enrolment.choose_founder(draft)
    if founder or world.ca is None:
        _build(draft, balancers, founder)
    elif blind:
        draft.plan.refuse(blind)
    elif world.view is None:
        reconfiguration.plan_repairs(draft, node_changes.member_deltas(draft, draft.goal))
    elif quota.is_exceeded(draft):
        _make_etcd_writable(draft)
    else:
        _maintain(draft, balancers)


def _make_etcd_writable(draft: Draft) -> None:
    quota.check_cure(draft)
    if "reconfigure" not in draft.kinds:
        draft.plan.refuse("etcd has raised NOSPACE and takes no writes. Run the cluster or reconfigure playbook first.")
    deltas = node_changes.member_deltas(draft, draft.goal)
    reconfiguration.check(draft, draft.goal, deltas)
    draft.plan.add(*(preparation.member_step(draft, host) for host in draft.hosts(Standing.MEMBER)))
    reconfiguration.plan_rollout(draft, draft.goal, deltas)
    draft.plan.warn("etcd takes no writes, so only the configuration is changed. Run again for anything else.")


def _build(draft: Draft, balancers: Balancers, founder: Host | None) -> None:
    if founder is None and not draft.world.control_plane_is_known and not draft.world.view:
        draft.plan.refuse(unreadable.why_down(draft.world))
        return
    if founder is None or "init" not in draft.kinds:
        leftovers = [host.alias for host in draft.world.control_planes if host.observed and host.facts.has_etcd_data]
        draft.plan.refuse(
            f"{listing(leftovers)} holds etcd data without a CA, and init would overwrite it. Restore the PKI, or "
            "move the data away."
            if leftovers and founder is None
            else "There is no cluster yet. Run the cluster or init playbook, with a control-plane host in the run."
        )
        return
    joiners = [host for host in enrolment.newcomers(draft) if host is not founder and "join" in draft.kinds]
    steps = enrolment.preparation_steps(draft, balancers, [founder, *joiners])
    # A host with nothing to install is ready sooner than init is done. The others share the founder's wait.
    quick = {host.alias for host in joiners if preparation.has_programs(host, draft.shared.version)}
    draft.plan.add(*(step for step in steps if step.host not in quick))
    enrolment.plan_init(draft, founder, meanwhile=[step for step in steps if step.host in quick])
    _join(draft, balancers, joiners, [])
    enrolment.conclude(draft)
    _deliver(draft)


def _maintain(draft: Draft, balancers: Balancers) -> None:
    members = draft.hosts(Standing.MEMBER)
    joiners = enrolment.newcomers(draft) if "join" in draft.kinds else []
    leavers = removal.leavers(draft) if "remove" in draft.kinds else []
    changes = bool(draft.kinds & {"reconfigure", "upgrade"})
    if changes:
        # A change of the control plane reloads every balancer in any case.
        regroups = any(host.control_plane for host in joiners) or any(each.control_plane for each in leavers)
        reloads = [] if regroups else balancers.steps(members, draft.api_servers)
        draft.plan.add(*(preparation.member_step(draft, host) for host in members), *reloads)
    draining.release_stale_cordons(draft)
    enrolment.withdraw_abandoned_members(draft, joiners)
    # A dead node goes before its replacement comes, and a live one after.
    while leavers and not leavers[0].alive:
        removal.plan_removal(draft, balancers, leavers.pop(0))
    if "upgrade" in draft.kinds and not any(host.control_plane for host in joiners) and hops.is_due(draft):
        # Its API server would not be upgraded, and would hold every kubelet back.
        while any(leaver.control_plane for leaver in leavers):
            _make_room(draft, balancers, leavers)
    if changes:
        _change(draft)
        touched = {step.host for step in draft.plan.steps if step.hooks}
        owing = [host for host in members if host.facts.record.get("owed_hook") and host.alias not in touched]
        draft.add_hooks("after_change", owing)
    if joiners:
        _check_join_skew(draft, joiners)
        draft.plan.add(*enrolment.preparation_steps(draft, balancers, joiners))
        _join(draft, balancers, joiners, leavers)
    if "reconfigure" in draft.kinds:
        marks.plan_marks(draft)
    enrolment.conclude(draft)
    for leaver in leavers:
        removal.plan_removal(draft, balancers, leaver)
    _deliver(draft)
    marks.plan_routes(draft)


def _make_room(draft: Draft, balancers: Balancers, leavers: list[removal.Leaver]) -> None:
    """One old control-plane node leaves."""
    for leaver in [leaver for leaver in leavers if leaver.control_plane][:1]:
        leavers.remove(leaver)
        removal.plan_removal(draft, balancers, leaver)


def _change(draft: Draft) -> None:
    upgrading = hops.is_due(draft) and hops.check_direction(draft) and "upgrade" in draft.kinds
    if not upgrading and "reconfigure" not in draft.kinds:
        return
    goal = Goal(draft.intent, draft.stored, draft.intent.version) if upgrading else draft.goal
    deltas = node_changes.member_deltas(draft, goal)
    reconfiguration.check(draft, goal, deltas)
    if not upgrading:
        reconfiguration.plan_rollout(draft, goal, deltas)
        return
    upgrade = Upgrade(draft, deltas)
    if upgrade.plan():
        reconfiguration.plan_rollout(draft, goal, upgrade.untouched_deltas(), written=True)


def _check_join_skew(draft: Draft, joiners: list[Host]) -> None:
    version, running = draft.shared.version, set(hops.api_versions(draft).values())
    if version != draft.intent.version or (version == draft.stored.version and running - {version}):
        draft.plan.refuse(
            f"{listing(host.alias for host in joiners)} would join with {draft.intent.version}, but the API servers "
            f"run {listing(map(str, sorted(running)))}, and a node joins with their version. Upgrade the control "
            "plane first, or correct kubeadm_version."
        )


def _join(draft: Draft, balancers: Balancers, joiners: list[Host], leavers: list[removal.Leaver]) -> None:
    """Workers join together, and control-plane nodes enter etcd one at a time. An old one leaves between two."""
    if not joiners:
        return
    control_planes = [host for host in joiners if host.control_plane]
    workers = [host for host in joiners if not host.control_plane]
    turns = [[*control_planes[:1], *workers], *([host] for host in control_planes[1:])]
    enrolment.issue_credentials(draft, joiners)
    while turns[1:] and any(leaver.control_plane for leaver in leavers):
        enrolment.plan_joins(draft, [turns.pop(0)])
        _make_room(draft, balancers, leavers)
    enrolment.plan_joins(draft, turns)


def _deliver(draft: Draft) -> None:
    if draft.kinds & {"init", "reconfigure"}:
        deliveries.plan_manifests(draft)
    deliveries.plan_kubeconfig(draft)
