"""Which pool and zone a worker is in, the order of the pools, and how many of a pool may be out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from ....module_utils._base.text import listing
from ..draft import Draft

ZONE_LABEL = "topology.kubernetes.io/zone"


class Pools:
    """Hosts without kubeadm_pool make up the pool with the empty name."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._hosts = {host.name: host for host in draft.world.hosts if not host.control_plane and not host.etcd_only}
        self._sizes = Counter(self.of(node.name) for node in draft.nodes.values() if not node.control_plane)

    def of(self, name: str) -> str:
        return self._hosts[name].intent.pool if name in self._hosts else ""

    def zone_of(self, name: str) -> str:
        """Return a node's zone, if it has one. The inventory's label comes first, since the Node is about to get it."""
        host, node = self._hosts.get(name), self._draft.nodes.get(name)
        return (host and host.intent.labels.get(ZONE_LABEL)) or (node and node.labels.get(ZONE_LABEL)) or ""

    def rank(self, pool: str) -> tuple[int, bool, str]:
        """Return a sort key: the listed pools, the others by name, and last the hosts without one."""
        order = self._draft.intent.pool_order
        return order.index(pool) if pool in order else len(order), not pool, pool

    def budget(self, pool: str) -> int:
        return self._draft.intent.batch_size(self._sizes[pool], pool)

    def counted_in(self, pool: str, out: Collection[str]) -> list[str]:
        """List those of `out` that count against a pool. A Node without a host may be of any."""
        return sorted(name for name in out if name not in self._hosts or self.of(name) == pool)

    def check_order(self) -> None:
        """Refuse what looks like a misspelt name, since the pool that was meant would go last."""
        order, known = self._draft.intent.pool_order, {host.intent.pool for host in self._hosts.values()}
        if not (empty := [pool for pool in order if pool not in known]):
            return
        found = f"kubeadm_pool_order names {listing(empty)}, which is no worker's kubeadm_pool"
        if unlisted := sorted(name for name, host in self._hosts.items() if host.intent.pool not in order):
            self._draft.plan.refuse(
                f"{found}, and leaves out {listing(unlisted)}. Correct the name, or take it out of the list."
            )
        else:
            self._draft.plan.warn(f"{found}.")
