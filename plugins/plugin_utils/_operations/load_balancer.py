"""Set up the built-in endpoint on its own."""

from __future__ import annotations

from .._plan.converging.draft import ClusterDraft
from .._plan.membership import enrolment
from .._plan.membership.roster import Membership
from .._plan.operation import Operation, Phase
from .cluster import CHECK


def configure_balancers(draft: ClusterDraft) -> None:
    hosts = [*draft.hosts(Membership.MEMBER), *enrolment.newcomers(draft)]
    coming = {host.name: (draft.address_of(host), host.facts.identity.port) for host in hosts if host.control_plane}
    draft.plan.add(*draft.balancers.steps(hosts, {**coming, **draft.api_servers}))


OPERATION = Operation(
    [CHECK, Phase("Configure the balancers", configure_balancers)], ClusterDraft, parts=frozenset({"load_balancer"})
)
