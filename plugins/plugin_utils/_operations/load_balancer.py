"""Set up the built-in endpoint on its own."""

from __future__ import annotations

from .._plan.draft import Draft
from .._plan.membership import enrolment
from .._plan.membership.roster import Membership
from .._plan.operation import Operation
from .cluster import check_first


def configure_balancers(draft: Draft) -> None:
    balancers, hosts = check_first(draft), [*draft.hosts(Membership.MEMBER), *enrolment.newcomers(draft)]
    coming = {host.name: (draft.address_of(host), host.facts.identity.port) for host in hosts if host.control_plane}
    draft.plan.add(*balancers.steps(hosts, {**coming, **draft.api_servers}))


OPERATION = Operation(configure_balancers, parts=frozenset({"load_balancer"}))
