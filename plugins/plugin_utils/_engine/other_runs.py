"""Detect other runs, as far as the hosts and the Lease show them."""

from __future__ import annotations

from .._model.world import World
from .._plan.plan import Plan


def at_work(world: World, holder: str) -> str:
    """Name whoever may be changing the cluster, so that what was observed cannot be trusted."""
    seen = [host for host in world.hosts if host.observed]
    holders = [*([world.view.lease.holder] if world.view else []), *(host.facts.claim.holder for host in seen)]
    ended = {name for host in seen for name in host.facts.claim.ended}
    busy = (f"a step on {host.alias}" for host in seen if host.facts.busy)
    return next((name for name in holders if name not in ("", holder, *ended)), "") or next(busy, "")


def must_outwait(world: World, plan: Plan) -> bool:
    """Tell whether to wait for another run. With nothing to do, wait only for a step or an abandoned Lease."""
    seen = [host.facts for host in world.hosts if host.observed]
    leaseholder = world.view.lease.holder if world.view else ""
    is_abandoned = (
        bool(leaseholder)
        and any(facts.claim.lapsed == leaseholder for facts in seen)
        and not any(facts.claim.holder for facts in seen)
    )
    return bool(plan.stages or plan.refusals) or is_abandoned or any(facts.busy for facts in seen)
