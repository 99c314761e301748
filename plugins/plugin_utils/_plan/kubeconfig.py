"""An admin kubeconfig for the controller."""

from __future__ import annotations

from datetime import timedelta

from .._local.transfers import SaveKubeconfig
from .draft import Draft
from .endpoint.names import server_url, split_endpoint
from .plan import Step
from .settings.goals import LOCAL_ENDPOINT

_SHORTEST_LIFE = timedelta(days=30)


def plan(draft: Draft, *, is_stale: bool = False) -> None:
    """Save a kubeconfig unless the present one serves. `is_stale` says that the steps so far change the CAs."""
    world, dest = draft.world, draft.intent.kubeconfig_dest
    if not dest:
        return
    source = draft.host_named(draft.gateway())
    # A balancer on each node's loopback is of no use from outside, so the file then names one member.
    direct = draft.endpoint in ("", LOCAL_ENDPOINT)
    places = list(draft.api_servers.values()) if direct else [split_endpoint(draft.endpoint)]
    local = None if is_stale else world.kubeconfig
    if local and source.observed and "ca" in source.facts.held_keys:
        local = local if list(local.authorities) == source.facts.bundles["ca"] else None
    if local and local.ca and world.ca and local.ca.digest == world.ca.digest and local.certificate and local.private:
        current = source.facts.certificates.get("admin.conf") if source.observed else None
        lasts = local.certificate.expires - world.now > _SHORTEST_LIFE or (
            current and current.expires <= local.certificate.expires
        )
        if lasts and local.server in map(server_url, places):
            return
    server = server_url(draft.api_servers.get(source.name, places[0]) if direct else places[0])
    draft.plan.add(Step(source.alias, SaveKubeconfig(dest, server), reason=f"for {server}"))
