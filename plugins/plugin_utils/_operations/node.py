"""Prepare the hosts, and create or join nothing."""

from __future__ import annotations

from .._plan.converging.draft import ClusterDraft
from .._plan.draft import Draft
from .._plan.hosts import kernel_settings, preparation
from .._plan.membership.roster import Membership
from .._plan.operation import Operation, Phase
from .cluster import CHECK


def prepare_hosts(draft: Draft) -> None:
    draft.plan.add(*(preparation.newcomer_step(draft, host, only_if_needed=True) for host in draft.newcomers()))
    preparation.plan_members(draft, draft.machines(Membership.MEMBER))
    kernel_settings.mend_members(draft)


OPERATION = Operation([CHECK, Phase("Prepare the hosts", prepare_hosts)], ClusterDraft, parts=frozenset({"node"}))
