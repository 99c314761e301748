"""Make the cluster match the inventory. The operations init, join, reconfigure, upgrade and remove do one part each."""

from __future__ import annotations

from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from .._model.world import Host
from .._plan import backup_schedule, backups, hiding, kubeconfig, naming, unreadable
from .._plan.addons import delivery, patches
from .._plan.certificates import serving
from .._plan.draft import Draft
from .._plan.endpoint import wanted as endpoints
from .._plan.endpoint.balancers import Balancers
from .._plan.endpoint.move import Move
from .._plan.hosts import destinations, kubespray, ports, preparation
from .._plan.keys import phases as keys
from .._plan.membership import checks, enrolment, etcd_enrolment, etcd_hosts, marks, removal
from .._plan.membership.roster import Membership
from .._plan.operation import Operation
from .._plan.rollout import cordons, hooks
from .._plan.settings import node_changes, quota, reconfiguration
from .._plan.settings.goals import Goal
from .._plan.versions import hops, kubelet_access
from .._plan.versions.upgrade import Upgrade


def check_first(draft: Draft) -> Balancers:
    """What every part refuses before it plans anything."""
    blind = unreadable.why_unreadable(draft.world)
    # An init that never finished may have an API server, but no rights or ConfigMaps yet.
    if blind and not any(host.facts.record.get("unfinished") == "init" for host in draft.hosts(Membership.PARTIAL)):
        raise BallastError(blind)
    if not draft.world.control_planes:
        raise BallastError("The inventory has no host in group kube_control_plane. Add at least one.")
    balancers = Balancers(draft)
    checks.check_world(draft)
    balancers.check()
    destinations.check(draft)
    patches.check(draft)
    return balancers


def converge(draft: Draft) -> None:
    world, balancers = draft.world, check_first(draft)
    founder = enrolment.choose_founder(draft)
    if founder or world.ca is None:
        _build(draft, balancers, founder)
    elif blind := unreadable.why_unreadable(world):
        draft.plan.refuse(blind)
    elif world.view is None:
        reconfiguration.plan_repairs(draft, node_changes.member_deltas(draft, draft.goal))
    elif quota.is_exceeded(draft):
        _make_etcd_writable(draft, balancers)
    else:
        naming.record(draft)
        hiding.record_first(draft)
        resettles = "reconfigure" in draft.parts and (kubespray.to_import(draft) or endpoints.moves(draft))
        (_resettle if resettles else _maintain)(draft, balancers)


def only(part: str) -> Operation:
    return Operation(converge, parts=frozenset({part}))


OPERATION = Operation(converge, parts=frozenset({"init", "join", "reconfigure", "upgrade", "remove"}))


def _make_etcd_writable(draft: Draft, balancers: Balancers) -> None:
    if removal.make_way_in_full_etcd(draft, balancers):
        return
    quota.forget_departed(draft)
    quota.check_cure(draft)
    if "reconfigure" not in draft.parts:
        draft.plan.refuse("etcd has raised NOSPACE and takes no writes. Run the cluster or reconfigure playbook first.")
    deltas = node_changes.member_deltas(draft, draft.goal)
    reconfiguration.check(draft, draft.goal, deltas)
    draft.plan.add(*(preparation.member_step(draft, host) for host in draft.machines(Membership.MEMBER)))
    reconfiguration.plan_rollout(draft, draft.goal, deltas)
    draft.plan.add(*backups.after_repair(draft))
    draft.plan.warn("etcd takes no writes, so only the configuration is changed. Run again for anything else.")


def _build(draft: Draft, balancers: Balancers, founder: Host | None) -> None:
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
    draft.plan.add(*ports.opening_steps(draft, [founder, *joiners, *members]))
    draft.plan.add(*ports.check_steps(draft, [founder, *joiners, *members]))
    steps = enrolment.preparation_steps(draft, balancers, [founder, *joiners])
    steps += etcd_enrolment.preparation_steps(draft, members)
    # A host with nothing to install is ready sooner than init is done. The others share the founder's wait.
    quick = {host.alias for host in joiners if preparation.has_programs(host, draft.shared.version)}
    draft.plan.add(*(step for step in steps if step.host not in quick))
    if draft.world.etcd_hosts:
        etcd_enrolment.found(draft, founder)
    enrolment.plan_init(draft, founder, meanwhile=[step for step in steps if step.host in quick])
    _join(draft, balancers, joiners, [])
    enrolment.conclude(draft)
    _deliver(draft)


def _resettle(draft: Draft, balancers: Balancers) -> None:
    """An import and a move change what every other step starts from, so they are a round of their own."""
    if hops.is_due(draft):
        draft.plan.refuse(
            "The cluster cannot be upgraded in the run that imports it or moves its endpoint. Set kubeadm_version to "
            f"{draft.stored.version} for this run."
        )
        return
    leavers = removal.leavers(draft) if "remove" in draft.parts else []
    if first := removal.in_the_way(draft, leavers):
        removal.remove(draft, balancers, first)
        draft.plan.warn("Only the dead and half-removed nodes are removed. Run again for the rest.")
        return
    draft.plan.add(*(preparation.member_step(draft, host) for host in draft.hosts(Membership.MEMBER)))
    kubespray.plan(draft)
    if endpoints.moves(draft):
        Move(draft, balancers).plan()
    if not draft.plan.refusals:
        draft.plan.again()
        _maintain(draft, balancers)


def _maintain(draft: Draft, balancers: Balancers) -> None:
    members = draft.machines(Membership.MEMBER)
    joiners = enrolment.newcomers(draft) if "join" in draft.parts else []
    etcd_joiners = etcd_enrolment.newcomers(draft) if "join" in draft.parts else []
    leavers = removal.leavers(draft) if "remove" in draft.parts else []
    changes = bool(draft.parts & {"reconfigure", "upgrade"})
    keys.check_first(draft, joiners, upgrades="upgrade" in draft.parts and hops.is_due(draft))
    if changes or joiners or etcd_joiners:
        draft.plan.add(*ports.opening_steps(draft, [*joiners, *etcd_joiners]))
        draft.plan.add(*ports.check_steps(draft, [*joiners, *etcd_joiners]))
    balancers.release_unused()
    if changes:
        # A change of the control plane reloads every balancer in any case.
        regroups = any(host.control_plane for host in joiners) or any(each.control_plane for each in leavers)
        reloads = [] if regroups else balancers.steps(draft.hosts(Membership.MEMBER), draft.api_servers)
        draft.plan.add(*(preparation.member_step(draft, host) for host in members), *reloads)
    cordons.lift_stale_cordons(draft)
    enrolment.withdraw_abandoned_members(draft, [*joiners, *etcd_joiners])
    first = removal.in_the_way(draft, leavers)
    removal.remove(draft, balancers, first)
    leavers = [leaver for leaver in leavers if leaver not in first]
    if etcd_joiners:
        _add_etcd_members(draft, etcd_joiners)
    if "upgrade" in draft.parts and not any(host.control_plane for host in joiners) and hops.is_due(draft):
        # Its API server would not be upgraded, and would hold every kubelet back.
        while any(leaver.control_plane for leaver in leavers):
            _make_room(draft, balancers, leavers)
    if changes:
        _change(draft)
        touched = {step.host for step in draft.plan.steps if step.hook}
        owing = [host for host in members if host.facts.record.get("owed_hook") and host.alias not in touched]
        draft.plan.add(*(hooks.step(host, "after_change") for host in owing))
    if joiners:
        _check_join_skew(draft, joiners)
        if any(host.control_plane for host in joiners):
            ready_made = kubelet_access.installed_on(host for host in joiners if not host.intent.prepare)
            draft.plan.add(kubelet_access.step(draft, [draft.shared.version, *ready_made]))
        draft.plan.add(*enrolment.preparation_steps(draft, balancers, joiners))
        if any(host.control_plane for host in joiners):
            etcd_enrolment.hand_on_authority(draft)
        _join(draft, balancers, joiners, leavers)
    if "reconfigure" in draft.parts:
        marks.plan_marks(draft)
        draft.plan.add(etcd_hosts.record_step(draft))
    enrolment.conclude(draft)
    removal.remove(draft, balancers, leavers)
    marks.plan_routes(draft)
    _deliver(draft)
    if "reconfigure" in draft.parts:
        keys.plan(draft)
    if "reconfigure" in draft.parts and draft.shared.version == draft.intent.version:
        hiding.record_last(draft)


def _add_etcd_members(draft: Draft, hosts: list[Host]) -> None:
    """Before the API servers are told of them."""
    if draft.intent.version != draft.stored.version:
        draft.plan.refuse(
            f"{listing(host.alias for host in hosts)} would join etcd in the middle of an upgrade. Add it with "
            f"kubeadm_version {draft.stored.version} first, and upgrade in another run."
        )
    draft.plan.add(*etcd_enrolment.preparation_steps(draft, hosts))
    etcd_enrolment.join(draft, hosts)


def _make_room(draft: Draft, balancers: Balancers, leavers: list[removal.Leaver]) -> None:
    """One old control-plane node leaves."""
    for leaver in [leaver for leaver in leavers if leaver.control_plane][:1]:
        leavers.remove(leaver)
        removal.remove(draft, balancers, [leaver])


def _change(draft: Draft) -> None:
    upgrading = hops.is_due(draft) and hops.check_direction(draft) and "upgrade" in draft.parts
    if not upgrading and "reconfigure" not in draft.parts:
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
        advice = "Upgrade the control plane first, or correct kubeadm_version."
        if leaving := sorted(draft.api_servers.keys() & draft.intent.remove):
            advice = (
                f"{listing(leaving)} is to be removed, and so is not upgraded. Replace it in one run and upgrade in "
                "another, or leave the new hosts out with --limit first."
            )
        draft.plan.refuse(
            f"{listing(host.alias for host in joiners)} would join with {draft.intent.version}, but the API servers "
            f"run {listing(map(str, sorted(running)))}, and a node joins with their version. {advice}"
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
    serving.plan(draft)
    if "reconfigure" in draft.parts:
        patches.plan(draft)
    if draft.parts & {"init", "reconfigure"}:
        delivery.plan(draft)
    backup_schedule.plan(
        draft, [*(draft.hosts(Membership.MEMBER) if "reconfigure" in draft.parts else []), *draft.joined]
    )
    kubeconfig.plan(draft)
