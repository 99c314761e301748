"""kube-proxy does its job. The Service is a new one, because the rules for old ones outlive a broken kube-proxy.

It leads to this node's API server, so it needs no pod and no CNI.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor

from .._api.client import Client
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Tree
from .._base.waiting import attempts
from .._host import installed, probes
from . import scratch
from .proof import Proof

_SERVICES, _SLICES = scratch.collection("services"), scratch.collection("endpointslices", "discovery.k8s.io")
_PORT = 443
_BEFORE_SECONDS = 5


class ProbeService:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._spec: Tree = {}

    def spec(self) -> Tree:
        """Return the Service's spec, and create the Service the first time."""
        if not self._spec:
            node, name = installed.identity(), scratch.new_name()
            family = "IPv6" if ":" in node.address else "IPv4"
            endpoints = {
                "metadata": scratch.metadata(name, **{"kubernetes.io/service-name": name}),
                "addressType": family,
                "ports": [{"port": node.port}],
                "endpoints": [{"addresses": [node.address], "conditions": {"ready": True}}],
            }
            self._client.create(_SLICES, endpoints)
            spec = {"type": "NodePort", "ipFamilies": [family], "ports": [{"port": _PORT}]}
            self._spec = self._client.create(_SERVICES, {"metadata": scratch.metadata(name), "spec": spec})["spec"]
        return self._spec

    def remove(self) -> None:
        self._spec = {}
        scratch.sweep(self._client, _SERVICES, _SLICES)


class Services(Proof):
    name = "services"
    patience = 20

    def __init__(self, service: ProbeService) -> None:
        self._service = service

    def record(self) -> None:
        self.require(_BEFORE_SECONDS)

    def attempt(self) -> None:
        if not probes.connects(self._service.spec()["clusterIP"], _PORT):
            raise BallastError(f"A new Service does not answer on {installed.identity().name}.")

    def tidy(self) -> None:
        self._service.remove()


class NodePorts(Proof):
    name = "node-ports"
    patience = 20

    def __init__(self, service: ProbeService, addresses: Mapping[str, str]) -> None:
        """`addresses` are by node name."""
        self._service = service
        self._addresses = addresses
        # The nodes whose kube-proxy has just restarted, and those that a firewall hid before.
        self.restarted: Collection[str] = ()
        self._hidden: Collection[str] = ()

    def _silent(self, names: Collection[str]) -> list[str]:
        port = self._service.spec()["ports"][0]["nodePort"]
        with ThreadPoolExecutor(64) as pool:
            answers = pool.map(lambda name: probes.connects(self._addresses[name], port), names)
            return [name for name, answered in zip(names, answers) if not answered]

    def record(self) -> None:
        silent = list(self._addresses)
        for _elapsed in attempts(_BEFORE_SECONDS, first=0.3):
            silent = self._silent(silent)
            if not silent:
                break
        own = installed.identity().name
        # In a resumed change this node's kube-proxy may be the broken one, so it is never excused.
        self._hidden = [name for name in silent if name != own]
        if own in silent:
            raise BallastError(f"A new NodePort does not answer on {own}.")

    def attempt(self) -> None:
        silent = self._silent([name for name in self.restarted if name in self._addresses and name not in self._hidden])
        if silent:
            raise BallastError(f"A new NodePort does not answer on the address of {listing(silent)}.")

    def tidy(self) -> None:
        self._service.remove()
