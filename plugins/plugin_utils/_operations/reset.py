"""Wipe the cluster from the hosts."""

from __future__ import annotations

from ...module_utils._actions.membership import ResetNode
from ...module_utils._base.text import listing
from .._model.facts import Facts
from .._plan import consent
from .._plan.draft import Draft
from .._plan.membership.roster import Membership
from .._plan.operation import Operation
from .._plan.plan import Step
from .._plan.rollout import gates


def plan_reset(draft: Draft) -> None:
    world, plan = draft.world, draft.plan
    plan.survivors_suffice = True
    for host in world.hosts:
        if host.in_play and host.problem:
            plan.warn(f"{host.alias} is not reset: {host.problem}")
    hosts = [host for host in world.hosts if host.in_play and host.observed and _holds_anything(host.facts)]
    name = world.confirmation.rpartition("-")[0] or "kubernetes"
    by_word: dict[str, list[str]] = {}
    for host in hosts:
        if host.facts.is_etcd_host and (authority := host.facts.certificates.get("etcd-ca")):
            is_ours = draft.membership[host.alias] is not Membership.FOREIGN and world.confirmation
            by_word.setdefault(world.confirmation if is_ours else f"etcd-{authority.digest[:8]}", []).append(host.alias)
        elif host.facts.ca:
            stated = host.facts.record.get("cluster", {}).get("clusterName")
            own = draft.membership[host.alias] is not Membership.FOREIGN and (world.stored or not stated)
            cluster_id = host.facts.identity_of_cluster.get("id", host.facts.ca.digest)
            by_word.setdefault(f"{name if own else stated or 'kubernetes'}-{cluster_id[:8]}", []).append(host.alias)
    for word, aliases in by_word.items():
        harm = f"A reset destroys the keys and data of cluster {word} on {listing(aliases)}."
        consent.require_word(draft, word, harm, otherwise="To spare them, use --limit." if len(by_word) > 1 else "")
    wiped = {host.name for host in hosts if draft.membership[host.alias] is not Membership.FOREIGN}
    holders = world.etcd_holders
    if any(host.observed and host.facts.etcd_ready for host in holders):
        gates.learn_members_from_hosts(draft)
    members = {member["name"] for member in draft.etcd}
    if wiped & members and any(not host.in_play and host.name in members for host in holders):
        plan.refuse(
            f"Resetting {listing(sorted(wiped & members))} would leave a dead member in etcd. Use kubeadm_remove "
            "instead."
        )
    plan.add(*(Step(host.alias, ResetNode()) for host in hosts))


def _holds_anything(facts: Facts) -> bool:
    return bool(
        facts.ca or facts.record or facts.routes_agent or any(service["config"] for service in facts.balancer.values())
    )


OPERATION = Operation(plan_reset)
