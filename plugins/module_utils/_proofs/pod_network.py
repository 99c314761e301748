"""Pods reach each other across nodes: by address, with a full-sized packet, by Service and by name."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from .._api.client import Client
from .._base.errors import BallastError
from .._base.text import listing
from .._base.waiting import wait_until
from .._cluster import nodes
from .._host import installed
from . import new_pod, probe_pods, scratch
from .pod_path import PodPath, likely_ports
from .probe_pods import Target
from .proof import Inapplicable, Proof
from .reach import require_cluster_dns, require_service_proxy

NAME = "pod-network"
ADDRESS, SIZE, SERVICE, DNS = "address", "size", "service", "dns"
_SMALL_BYTES = 100
# So that a change of the CNI is proved as quickly in a large cluster.
_MOST_NODES = 30
_BEFORE_SECONDS = 20


def is_set_up() -> bool:
    """Say whether this node has a pod network."""
    return bool(installed.cni_configs())


def _by_address(pid: int, target: Target, own: str) -> str:
    if all(PodPath(pid, address).is_refused_at(probe_pods.PORT) for address in target.addresses):
        return ""
    ports = likely_ports()
    advice = (
        f"Most likely {listing(ports)} is closed between them. Open it in both directions, or list it in "
        "kubeadm_firewall_ports with kubeadm_firewall set to open."
        if ports
        else "The pods' traffic has no tunnel, so both hosts and the network between them must forward their addresses."
    )
    return f"A pod on {own} cannot reach a pod on {target.node} at {listing(target.addresses)}. {advice}"


def _by_size(pid: int, target: Target, own: str) -> str:
    for path in (PodPath(pid, address) for address in target.addresses):
        # A network that lets no ping through cannot be measured.
        with suppress(OSError):
            if not path.echoes(size := path.mtu()) and path.echoes(_SMALL_BYTES):
                return (
                    f"Packets of {size} bytes are lost between pods on {own} and {target.node}, though small ones "
                    "arrive. Lower the CNI's MTU to that of the hosts' network, less what its tunnel adds."
                )
    return ""


def _by_service(pid: int, target: Target, own: str) -> str:
    if PodPath(pid, target.service_address).is_refused_at(probe_pods.PORT):
        return ""
    with suppress(Inapplicable):
        require_service_proxy()
        return (
            f"A pod on {own} reaches a pod on {target.node} by its address, but not through its Service. Look at "
            f"kube-proxy on {own}, or at what replaces it."
        )
    return ""


def _by_name(pid: int, target: Target, own: str) -> str:
    resolver = new_pod.resolver_of(pid)
    if new_pod.resolves(resolver, pid, f"{target.service}.{scratch.NAMESPACE}"):
        return ""
    return f"A pod on {own} cannot resolve a Service's name with: {'; '.join(resolver.splitlines())}."


_WAYS = {ADDRESS: _by_address, SIZE: _by_size, SERVICE: _by_service, DNS: _by_name}
WAYS = tuple(_WAYS)


def _first_failure(pid: int, own: str, ways: Sequence[str], target: Target) -> tuple[str, str] | None:
    """Try the ways in order, since each needs those before it."""
    tried = ((way, _WAYS[way](pid, target, own)) for way in ways if way not in target.excused)
    return next(((way, why) for way, why in tried if why), None)


def failures(targets: Sequence[Target], ways: Sequence[str], patience: float) -> dict[str, str]:
    """Try the targets from this node's pod until all answer. Return why one does not, for each way that fails."""
    own = installed.identity().name

    def look() -> dict[str, str]:
        pid = probe_pods.own_pid()
        if not pid:
            raise Inapplicable("No pod of its own runs on this node, or its runtime hides it.")
        tried = [way for way in ways if way != DNS or _has_dns(pid, even_unstarted=True)]
        with ThreadPoolExecutor(_MOST_NODES) as pool:
            return dict(filter(None, pool.map(partial(_first_failure, pid, own, tried), targets)))

    found = wait_until(look, patience, every=0.5, done=lambda failed: not failed)
    if DNS in found and not _has_dns(probe_pods.own_pid(), even_unstarted=False):
        del found[DNS]
    return found


def _has_dns(pid: int, *, even_unstarted: bool) -> bool:
    with suppress(Inapplicable):
        require_cluster_dns(new_pod.resolver_of(pid), even_unstarted=even_unstarted)
        require_service_proxy()
        return True
    return False


class FromThisNode(Proof):
    """From a pod on this node. Without a network before the change, it must hold if there is one after it."""

    patience = 60

    def __init__(self, client: Client, name: str, ways: Sequence[str], *, across_nodes: bool) -> None:
        self.name = name
        self._client, self._ways, self._across_nodes = client, ways, across_nodes
        self._had_network = True
        self._others: Collection[str] = ()

    def record(self) -> None:
        self._had_network = is_set_up()
        self._others = self._other_nodes() if self._across_nodes else ()
        if self._had_network:
            self._try(_BEFORE_SECONDS)

    def _other_nodes(self) -> list[str]:
        """Choose, evenly from their list, nodes that are Ready, or that only lack a network."""
        is_fit = nodes.is_ready if self._had_network else lambda node: not nodes.is_silent(node)
        linux = self._client.items(nodes.PATH, labelSelector="kubernetes.io/os=linux")
        names = [node["metadata"]["name"] for node in linux if is_fit(node)]
        return names[:: len(names) // _MOST_NODES + 1]

    def require(self, patience: float) -> None:
        if self._had_network or is_set_up():
            self._try(patience)

    def attempt(self) -> None:
        self.require(self.patience)

    def _try(self, patience: float) -> None:
        own = installed.identity().name
        others = set(self._others) - {own}
        targets = probe_pods.place(self._client, {own, *others}, others or {own}, patience)
        # A pod need not be able to reach itself through a Service.
        if found := failures(targets, [way for way in self._ways if others or way == DNS], patience):
            raise BallastError(" ".join(found.values()))

    def tidy(self) -> None:
        probe_pods.remove(self._client)


def proofs(client: Client, *, across_nodes: bool) -> list[Proof]:
    """List the proofs for a change of add-ons. `across_nodes` is for one that may touch the pod network."""
    network = [FromThisNode(client, NAME, (ADDRESS, SIZE, SERVICE), across_nodes=True)] if across_nodes else []
    return [*network, FromThisNode(client, "dns", (DNS,), across_nodes=False)]
