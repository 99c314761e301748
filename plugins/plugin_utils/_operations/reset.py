"""Wipe the cluster from the hosts."""

from __future__ import annotations

import hashlib

from ...module_utils._base.text import listing
from ...module_utils._base.trees import dig
from .._model.facts import Facts
from .._model.world import Host
from .._plan import consent
from .._plan.draft import Draft
from .._plan.membership import wiping
from .._plan.membership.roster import Membership
from .._plan.operation import InFleet, Operation, Phase
from .._plan.rollout import gates


def _to_wipe(draft: Draft) -> list[Host]:
    return [host for host in draft.world.hosts if host.in_play and host.observed and _holds_anything(host.facts)]


def _ask_consent(draft: Draft) -> None:
    by_word: dict[str, list[str]] = {}
    for host in _to_wipe(draft):
        if _holds_keys_or_data(host.facts):
            by_word.setdefault(_confirmation_code(draft, host), []).append(host.alias)
    for word, aliases in by_word.items():
        harm = f"A reset destroys the keys and data of cluster {word} on {listing(aliases)}."
        consent.require_word(draft, word, harm, otherwise="To spare them, use --limit." if len(by_word) > 1 else "")


def _check_members(draft: Draft) -> None:
    wiped = {host.name for host in _to_wipe(draft) if draft.membership[host.alias] is not Membership.FOREIGN}
    holders = draft.world.etcd_holders
    if any(host.observed and host.facts.etcd_ready for host in holders):
        gates.learn_members_from_hosts(draft)
    members = {member.name for member in draft.etcd}
    if wiped & members and any(not host.in_play and host.name in members for host in holders):
        draft.plan.refuse(
            f"Resetting {listing(sorted(wiped & members))} would leave a dead member in etcd. Use kubeadm_remove "
            "instead."
        )


def _wipe(draft: Draft) -> None:
    draft.plan.survivors_suffice = True
    for host in (host for host in draft.world.hosts if host.in_play and host.problem):
        draft.plan.warn(f"{host.alias} is not reset: {host.problem}")
    draft.plan.add(*(wiping.step(host, with_data=draft.manages_etcd) for host in _to_wipe(draft)))


def _confirmation_code(draft: Draft, host: Host) -> str:
    """Name the cluster whose keys or data the host holds, or the machine itself if nothing on it tells."""
    world, facts = draft.world, host.facts
    name = world.confirmation.rpartition("-")[0] or "kubernetes"
    stated = dig(facts.record.cluster, "clusterName")
    is_ours = draft.membership[host.alias] is not Membership.FOREIGN
    if facts.is_etcd_host and (authority := facts.certificates.get("etcd-ca")):
        return world.confirmation if is_ours and world.confirmation else f"etcd-{authority.digest[:8]}"
    if facts.ca:
        cluster_id = facts.identity_of_cluster.id if facts.identity_of_cluster else facts.ca.digest
        return f"{name if is_ours and (world.stored or not stated) else stated or 'kubernetes'}-{cluster_id[:8]}"
    if recorded := facts.record.id:
        is_current = world.identity and recorded == world.identity.id
        return world.confirmation if is_current else f"{stated or 'kubernetes'}-{recorded[:8]}"
    return f"unknown-{hashlib.sha256(f'{facts.machine_id} {host.alias}'.encode()).hexdigest()[:8]}"


def _holds_keys_or_data(facts: Facts) -> bool:
    has_keys = facts.ca or facts.ca_keys or facts.has_joined or "etcd-ca" in facts.certificates
    has_data = wiping.has_own_data(facts) or (facts.has_etcd_data and "etcd" in facts.record.written)
    return bool(has_keys or has_data or facts.remains.copies)


def _holds_anything(facts: Facts) -> bool:
    has_balancer = any(service.config for service in facts.balancer.values())
    return bool(_holds_keys_or_data(facts) or facts.record.exists or facts.routes_agent or has_balancer)


PHASES = [
    Phase("Ask for consent, cluster by cluster", _ask_consent),
    Phase("Check that etcd is left no dead member", _check_members),
    Phase("Wipe the hosts", _wipe),
]
OPERATION = Operation(PHASES, is_recorded=False, in_fleet=InFleet.NEVER)
