"""Founding etcd on dedicated hosts, and adding members to it."""

from __future__ import annotations

from collections.abc import Sequence

from ....module_utils._actions.membership import StartMember
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._etcd import quorum
from ....module_utils._schema.parsing import known
from ..._local.transfers import ReadEtcdAuthority
from ..._model.world import Host, list_aliases
from .. import diffs
from ..draft import Draft
from ..plan import Step
from ..settings.goals import pki_dir_in
from . import enrolment
from .roster import Membership


def newcomers(draft: Draft) -> list[Host]:
    return [host for host in draft.newcomers() if host.etcd_only]


def hand_on_authority(draft: Draft) -> None:
    """Read etcd's CA once, before any host gets certificates for etcd."""
    if draft.world.etcd_hosts and not any(isinstance(step.action, ReadEtcdAuthority) for step in draft.plan.steps):
        pki = pki_dir_in(draft.shared.config("cluster"))
        draft.plan.add(Step(draft.etcd_gateway(), ReadEtcdAuthority(pki)))


def found(draft: Draft, founder: Host) -> None:
    """Start etcd for a new cluster, whose first control-plane node is `founder`."""
    world, plan, hosts = draft.world, draft.plan, newcomers(draft)
    present = [*hosts, *draft.etcd_hosts(Membership.MEMBER, anywhere=True)]
    missing = [host.alias for host in world.etcd_hosts if host not in present]
    if missing:
        plan.refuse(
            f"A new cluster needs every host of kube_etcd, but {listing(missing)} is not in this run or does not "
            "answer. Bring it in."
        )
        return
    holders = [host for host in present if host.facts.has_etcd_data or host.facts.is_etcd_host]
    # The first member may have been stopped before it ran.
    is_unborn = not draft.etcd and len(holders) == 1 and holders[0].facts.record.unfinished == "join"
    is_empty = any(known(host.facts.etcd_is_empty) for host in holders)
    if holders and not (is_unborn or is_empty or (draft.etcd and founder.facts.record.unfinished == "init")):
        plan.refuse(
            f"{list_aliases(holders)} may hold the etcd data of an earlier cluster, which is of no "
            "use without its keys. Run the restore playbook, or wipe those hosts with the reset playbook."
        )
        return
    if hosts and not draft.etcd:
        first = [*holders, *hosts][0]
        hosts.remove(first)
        _start(draft, first, [])
    enrolment.withdraw_abandoned_members(draft, hosts)
    join(draft, hosts)
    hand_on_authority(draft)


def join(draft: Draft, hosts: Sequence[Host]) -> None:
    """Add members one at a time, since etcd allows one learner."""
    enrolment.forgive(draft, hosts)
    for host in hosts:
        enrolment.check_etcd_can_grow(draft, host)
        hand_on_authority(draft)
        _start(draft, host, [layout.client_url(quorum.address_of(member)) for member in draft.etcd])


def _start(draft: Draft, host: Host, endpoints: Sequence[str]) -> None:
    node = enrolment.new_node(draft, host)
    start_over = bool(endpoints) and (
        enrolment.starts_over(draft, host) or (host.facts.has_etcd_data and not host.facts.is_etcd_host)
    )
    authority = node.etcd_ca if endpoints else ""
    action = StartMember(
        node.node,
        node.recipe,
        node.registration,
        node.record,
        authority,
        endpoints,
        start_over,
        draft.intent.join_timeout,
    )
    learner = enrolment.learner_left(draft, host) if endpoints else None
    reason = f"it is {draft.membership[host.alias].value}" + ("; its data is set aside first" if start_over else "")
    lines = tuple(diffs.additions(layout.ETCD, node.recipe.cluster.get("etcd", {}).get("local", {})))
    step = Step(host.alias, action, reason=reason, diff=lines, leaves=learner, clears=learner.name if learner else "")
    enrolment.add_with_join_hooks(draft, [host], step)
    draft.count_as_voter(host)
