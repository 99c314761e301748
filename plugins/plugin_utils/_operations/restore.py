"""Restore the cluster from a backup, or from the data of the member that got furthest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from ...module_utils._actions.action import LOCK_HOLDER, STARTED
from ...module_utils._actions.backup import (
    ConfirmRestore,
    DiscardBackup,
    StartControlPlane,
    StartEtcd,
    StopControlPlane,
    UnpackBackup,
)
from ...module_utils._actions.host import UpdateRecord
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from ...module_utils._base.trees import dig
from ...module_utils._base.versions import Version
from ...module_utils._etcd import quorum
from ...module_utils._kubeadm.enrolment import NewNode
from ...module_utils._pki import keyrings
from ...module_utils._schema.parsing import known
from .._intent.cluster import SURVIVOR
from .._local.transfers import SendBackup
from .._model.backup import Backup
from .._model.facts import Facts
from .._model.view import View
from .._model.world import Host, World, list_aliases
from .._plan import backup_schedule, backups, consent
from .._plan.draft import Draft, Server
from .._plan.endpoint.balancers import Balancers
from .._plan.endpoint.names import server_url, split_endpoint
from .._plan.hosts import destinations, preparation
from .._plan.membership import checks, enrolment, etcd_hosts, marks
from .._plan.membership.roster import Membership
from .._plan.operation import InFleet, Operation, Phase
from .._plan.plan import Leftover, Step
from .._plan.settings import quota
from .._plan.versions import trial


class _Restore(Draft):
    """A draft without the API's view, since what that shows is about to be gone."""

    def __init__(self, world: World, parts: frozenset[str] = frozenset()) -> None:
        self.view_before = world.view
        hosts = world.hosts if world.backup else tuple(_with_stored_config(host, world.view) for host in world.hosts)
        super().__init__(replace(world, hosts=hosts, view=None), parts)

    def keep_only_api_servers(self, servers: Mapping[str, Server]) -> None:
        self.api_servers = servers

    def serve_only_through(self, hosts: Sequence[Host]) -> None:
        self.serving = hosts


def _with_stored_config(host: Host, view: View | None) -> Host:
    if not host.observed or not view or host.facts.record.cluster is not None:
        return host
    record = replace(host.facts.record, cluster=view.stored.cluster, kubelet=view.stored.kubelet)
    return replace(host, observed=replace(host.facts, record=record))


def _check_source(draft: Draft) -> None:
    world = draft.world
    if not draft.intent.restore_from:
        raise BallastError(
            f"kubeadm_restore_from is not set. Set it to a backup on the controller, or to `{SURVIVOR}`."
        )
    if world.backup:
        etcd_hosts.check(draft)
    if world.backup and not world.backup.has_snapshot:
        raise BallastError(
            "This backup holds keys and configuration, but no etcd snapshot, so there is no data to restore. Choose "
            "another. `tar` takes the keys out of this one."
        )
    if not draft.manages_etcd or _is_of_external_etcd(world.backup):
        raise BallastError(
            "This cluster's etcd is external, and restore does not cover it. Take etcd.db out of the backup with "
            "`tar`, and restore it with etcdutl, as docs/backup.md shows under External etcd."
        )
    if world.etcd_hosts and not world.backup:
        raise BallastError(
            "With dedicated etcd hosts, a cluster cannot go on from a survivor. Restore it from a backup."
        )


def _ask_consent(draft: Draft) -> None:
    world = draft.world
    lost = f"since {world.backup.created:%Y-%m-%d %H:%M} UTC" if world.backup else "that the survivor never got"
    harm = f"A restore stops the API of cluster {world.confirmation}, and loses every write {lost}."
    consent.require_word(draft, world.confirmation, harm)


def _is_of_external_etcd(backup: Backup | None) -> bool:
    """Whether its etcd is the user's own. Even without the state, the CA key shows dedicated etcd hosts."""
    if backup is None or backup.is_bare or backup.has_etcd_ca_key:
        return False
    return bool(backup.stored.etcd_endpoints) and not backup.stored.state.etcd_hosts


def _members(draft: Draft) -> dict[str, str]:
    if draft.world.etcd_hosts:
        return {host.name: layout.peer_url(draft.address_of(host)) for host in draft.world.etcd_hosts}
    return {name: layout.peer_url(address) for name, (address, _port) in draft.api_servers.items()}


def _bring_up(draft: _Restore, nodes: dict[str, NewNode | None]) -> None:
    """Start the stopped control plane, and confirm it. `nodes` says what each host is to become, by alias."""
    plan, servers = draft.plan, draft.api_servers
    hosts = [host for host in map(draft.host_named, nodes) if not host.etcd_only]
    members = _members(draft)
    titles = {host.alias: "put the backup's keys in place" for host in hosts if draft.world.etcd_hosts}
    starts = {alias: StartEtcd(members, LOCK_HOLDER, STARTED, node) for alias, node in nodes.items()}
    plan.add(*(Step(alias, start, title=titles.get(alias, "")) for alias, start in starts.items()))
    workers = [host for host in draft.hosts(Membership.MEMBER) if not host.control_plane]
    plan.add(*Balancers(draft).steps([*hosts, *workers], servers))
    waits = {alias: StartControlPlane(node=node, timeout=draft.intent.ready_timeout) for alias, node in nodes.items()}
    plan.add(*(Step(host.alias, waits[host.alias], title="wait for etcd") for host in draft.world.etcd_hosts))
    plan.add(*(Step(host.alias, waits[host.alias]) for host in hosts))
    urls = [server_url(place) for _name, place in sorted(servers.items())]
    plan.add(Step(hosts[0].alias, ConfirmRestore(members, LOCK_HOLDER, STARTED, nodes[hosts[0].alias], urls)))
    draft.serve_only_through(hosts)
    plan.add(marks.newcomers_step(draft, hosts))
    done = UpdateRecord(dict.fromkeys(("unfinished", backups.BEFORE_UPGRADE, backups.BEFORE_REPAIR)))
    plan.add(*(Step(alias, done, title="record that the restore is done") for alias in nodes))


def _check_backup(draft: Draft, backup: Backup, view: View | None) -> None:
    world, plan = draft.world, draft.plan
    strangers = draft.hosts(Membership.FOREIGN, anywhere=True)
    if strangers:
        plan.refuse(
            f"The backup is of cluster {world.confirmation}, but {list_aliases(strangers)} "
            f"{'belongs' if len(strangers) == 1 else 'belong'} to another cluster. Choose a backup of that cluster, or "
            "reset the hosts first."
        )
        return
    hosts = [*world.control_planes, *world.etcd_hosts]
    names = {host.name for host in hosts}
    missing = [host.alias for host in hosts if not host.in_play or not host.observed]
    members = world.etcd or (view and known(view.etcd)) or []
    missing += [quorum.label(each) for each in members if each.healthy and each.name not in names]
    if missing or not world.control_planes:
        plan.refuse(
            f"A restore must cover the whole control plane, or it would leave two clusters, but {listing(missing)} is "
            "not in this run or does not answer. Bring it in; if it is gone for good, take it out of the inventory."
        )
    checks.check_identities(draft)
    destinations.check(draft)
    series = backup.stored.version.series
    for host in draft.hosts(Membership.MEMBER):
        found = host.facts.programs.get("kubelet")
        if found and Version.parse(found)[:2] > backup.stored.version[:2]:
            advice = "Reset that host first; it then gets the backup's version."
            if backup.is_bare and host.control_plane:
                advice = (
                    f"Install kubeadm and the kubelet of {backup.stored.version} there first. Do not reset it: a bare "
                    "snapshot relies on its keys."
                )
            plan.refuse(
                f"The backup is of Kubernetes {series}, but {host.alias} has kubelet {found}, which must not be ahead "
                f"of the API servers. {advice}"
            )
    _check_authorities(draft, backup)
    _check_endpoint(draft)
    if backup.is_bare:
        _check_own_keys(draft, backup)
        return
    for host in draft.hosts(Membership.BLANK):
        if host.control_plane and not backup.has_ca_key:
            plan.refuse(
                f"{host.alias} is blank, and the backup has no CA key to issue its certificates with. Have your CA "
                "issue them first."
            )


def _check_own_keys(draft: Draft, backup: Backup) -> None:
    """Refuse unless each host still holds the keys of a bare snapshot's time, since it brings none."""
    for host in (*draft.world.control_planes, *draft.world.etcd_hosts):
        if not host.observed:
            continue
        rings = (ring for found in host.facts.keys.values() if isinstance(found, dict) for ring in found.values())
        held = [keyrings.name_of(key) for ring in rings for key in ring]
        lost = [key for key in backup.encrypted_with if not any(keyrings.may_be(key, name) for name in held)]
        if not (host.facts.certificates.get("etcd-ca") if host.etcd_only else host.facts.ca):
            draft.plan.refuse(
                f"This is a bare etcd snapshot, which holds no keys, and {host.alias} has none either. Choose an "
                "archive from the backup playbook, or take that host out of the inventory and join it afterwards."
            )
        elif lost and host.control_plane:
            draft.plan.refuse(
                f"This bare etcd snapshot has values under {listing(lost)}, which the API server of {host.alias} is "
                "not seen to hold. Put that key back in its encryption configuration, or choose an archive."
            )


def _check_authorities(draft: Draft, backup: Backup) -> None:
    """Refuse unless each kubelet and the restored API servers can verify each other."""

    def is_cut_off(facts: Facts) -> bool:
        ever = {*(draft.world.identity.authorities if draft.world.identity else ()), *facts.record.authorities}
        issuer = facts.kubelet_certificate.issuer if facts.kubelet_certificate else ""
        return len(ever) > 1 and not (
            backup.ca in facts.bundles["ca"] and issuer in (each.subject for each in backup.authorities)
        )

    if cut_off := [host.alias for host in draft.hosts(Membership.MEMBER, anywhere=True) if is_cut_off(host.facts)]:
        draft.plan.refuse(
            f"The cluster's CA has been rotated between this backup and what {listing(cut_off)} holds, so its kubelet "
            "would be locked out. Choose a later backup, or reset that host first."
        )


def _check_endpoint(draft: Draft) -> None:
    for host in draft.hosts(Membership.MEMBER):
        own = dig(host.facts.record.cluster, "controlPlaneEndpoint")
        if host.control_plane and own and split_endpoint(own) != split_endpoint(draft.endpoint):
            draft.plan.refuse(
                f"The backup has the endpoint {draft.endpoint or 'of one node'}, but {host.alias} has moved to {own}, "
                "which would not answer afterwards. Choose a later backup, or reset the hosts first."
            )


def _from_backup(draft: _Restore) -> None:
    backup = cast(Backup, draft.world.backup)
    _check_backup(draft, backup, draft.view_before)
    if draft.plan.refusals:
        return
    plan, hosts = draft.plan, draft.world.control_planes
    draft.share(replace(draft.shared, trial=trial.recorded(backup.stored)))
    if draft.shared.trial:
        plan.warn(f"The backup was taken in a trial of {draft.shared.trial}, so the cluster comes back in that trial.")
    elif any(trial.stages(draft).values()):
        plan.warn(f"The backup is from outside the trial, so the control plane goes back to {backup.stored.version}.")
    draft.keep_only_api_servers({host.name: (draft.address_of(host), host.facts.identity.port) for host in hosts})
    # Before anything is touched. The hosts ask again as their keepalived starts.
    balancers = Balancers(draft)
    plan.add(*(step for host in hosts for step in balancers.virtual_ip_checks(host, draft.api_servers)))
    hosts = [*hosts, *draft.world.etcd_hosts]
    nodes: dict[str, NewNode | None] = {host.alias: _rebuilt_node(draft, host, backup) for host in hosts}
    plan.add(
        *(
            (preparation.member_step if host.facts.has_joined else preparation.newcomer_step)(draft, host)
            for host in hosts
        )
    )
    send, reason = SendBackup(draft.intent.restore_from, backup.digest), f"taken {backup.created:%Y-%m-%d %H:%M:%S} UTC"
    unpacked = Leftover("the unpacked backup", tuple(Step(alias, DiscardBackup()) for alias in nodes))
    plan.add(*(Step(alias, send, reason=reason, leaves=unpacked) for alias in nodes))
    members = _members(draft)
    unpacks = {alias: UnpackBackup(members, LOCK_HOLDER, STARTED, node, backup.digest) for alias, node in nodes.items()}
    plan.add(*(Step(alias, unpack) for alias, unpack in unpacks.items()))
    plan.add(*(Step(alias, StopControlPlane(), clears=unpacked.name) for alias in nodes))
    _bring_up(draft, nodes)
    backup_schedule.plan(draft, [host for host in hosts if host.intent.backup_schedule])


def _rebuilt_node(draft: Draft, host: Host, backup: Backup) -> NewNode:
    is_rendered = host.etcd_only or layout.API_SERVER in host.facts.components
    edits = backups.hand_edits(draft, host) if is_rendered else backup.edits
    new = enrolment.new_node(draft, host)
    identity = replace(new.node, port=host.facts.identity.port)
    rendering = enrolment.newcomer_recipe(draft, host, edits)
    rendering = replace(rendering, cluster=quota.raised_by(draft.intent.cluster_configuration, rendering.cluster))
    return NewNode(identity, rendering, new.registration, {**new.record, "kept": edits})


def _from_survivor(draft: _Restore) -> None:
    world, plan, view = draft.world, draft.plan, draft.view_before
    holders = draft.own_control_planes()
    # An interrupted recovery has started a new log, so that its position says nothing.
    resumed = [host for host in holders if host.facts.record.unfinished == "restore"]
    survivors = resumed or [host for host in holders if host.facts.etcd_commit and host.facts.is_control_plane]
    if not resumed and (view or any(host.facts.api_ready or host.facts.etcd_ready for host in holders)):
        plan.refuse(
            "The API or etcd still answers, so etcd has its quorum. Take dead members out with kubeadm_remove instead."
        )
    elif len(resumed) > 1:
        plan.refuse("A restore from a backup was interrupted. Run it again with that backup.")
    elif not survivors:
        plan.refuse("No control-plane host that answers holds etcd data. Restore from a backup.")
    elif any(not host.in_play for host in holders):
        plan.refuse(
            f"A recovery must cover every control-plane host that answers, and some are outside {draft.world.scope}."
        )
    if plan.refusals:
        return
    survivor = max(survivors, key=lambda host: host.facts.etcd_commit or 0)
    others = [host for host in holders if host is not survivor and host.facts.is_control_plane]
    lost = [host.alias for host in world.control_planes if host is not survivor]
    plan.survivors_suffice = True
    plan.warn(
        f"The cluster goes on with {survivor.alias} alone. Run the cluster playbook afterwards to join {listing(lost)} "
        "again. Until then, keep the lost hosts off: together they could bring the old cluster back beside this one."
    )
    draft.keep_only_api_servers({survivor.name: (survivor.facts.identity.address, survivor.facts.identity.port)})
    reason = "its log got furthest" if others else "it is the only survivor"
    plan.add(preparation.member_step(draft, survivor))
    plan.add(Step(survivor.alias, StopControlPlane(), reason=reason))
    plan.add(*(Step(host.alias, StopControlPlane(to_rejoin=True)) for host in others))
    _bring_up(draft, {survivor.alias: None})


PHASES: list[Phase[_Restore]] = [
    Phase("Check what to restore from", _check_source),
    Phase("Restore the backup", _from_backup, when=lambda draft: draft.world.backup),
    Phase("Go on from a survivor", _from_survivor, when=lambda draft: not draft.world.backup),
    Phase("Ask for consent", _ask_consent, when=lambda draft: not draft.plan.refusals),
]
OPERATION = Operation(PHASES, _Restore, thorough=True, reads_backup=True, in_fleet=InFleet.NEVER)
