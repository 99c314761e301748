"""Read the pools from the hosts' variables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...module_utils._base.errors import Refusal
from ...module_utils._base.text import listing
from .._intent import values
from .._model.world import Host
from .survey import Report
from .task import Task


def with_pool(task: Task, host: Host) -> Host:
    """Give a host outside the run its pool, since it counts towards that pool's size and limit."""
    variables = task.inventory_variables(host.alias, ("pool", "node_name"), only_evaluated=True)
    if not (pool := variables.last("pool", values.pool_name, "")):
        return host
    return replace(host, intent=replace(host.intent, pool=pool, name=variables.last("node_name", values.node_name, "")))


def limits(hosts: Iterable[Host], reports: Mapping[str, Report]) -> dict[str, str]:
    """Return kubeadm_max_unavailable by pool. Control-plane nodes go singly, so theirs says nothing."""
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for host in hosts:
        if host.in_play and host.worker and not host.control_plane:
            found[host.intent.pool][reports[host.alias].cluster_intent.max_unavailable].append(host.alias)
    problems = [
        f"kubeadm_max_unavailable differs between the workers {f'of pool {pool}' if pool else 'without a pool'}: "
        + "; ".join(f"{limit} on {listing(aliases)}" for limit, aliases in by_limit.items())
        + ". Set it once for them, or give them different pools with kubeadm_pool."
        for pool, by_limit in found.items()
        if len(by_limit) > 1
    ]
    if problems:
        raise Refusal(problems)
    return {pool: next(iter(by_limit)) for pool, by_limit in found.items()}
