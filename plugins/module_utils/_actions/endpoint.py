"""Actions that check the API's endpoint, or move it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._addons import builtin
from .._api.client import ApiError, connect
from .._balancer import balancer, pointers, virtual_ip
from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._host import access, probes, system
from .._host.jobs import Progress
from .._kubelet import kubespray_import, static_pods
from .._pki import certificate_use
from .action import Action, Result

# An API server notices a new certificate at once, and looks for one each minute besides.
_RELOAD_SECONDS = 75
# For the kubelet to notice that a manifest has gone, and for the pod's grace period.
_STOP_SECONDS = 90


@dataclass(frozen=True)
class CheckVirtualIp(Action):
    """Stop if a machine answers for the address that is not one of this cluster's control-plane hosts."""

    address: str
    # The addresses of those hosts. One of them may have taken it a moment ago.
    peers: Sequence[str] = ()
    restoring: bool = False

    @property
    def title(self) -> str:
        return f"check that no other machine has {self.address}"

    def run(self, progress: Progress) -> Result:
        try:
            holders = virtual_ip.other_holders(self.address, self.peers)
        except BallastError as error:
            raise BallastError(virtual_ip.unknown(self.address, str(error))) from None
        if holders:
            raise BallastError(virtual_ip.taken(self.address, holders, restoring=self.restoring))
        return {"changed": False}


@dataclass(frozen=True)
class CheckEndpoint(Action):
    """Call the API at an address with a verified request, as the kubelet would."""

    server: str
    timeout: float = 60

    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"call the API at {self.server}"

    def run(self, progress: Progress) -> Result:
        if not wait_until(
            lambda: layout.API_SERVER not in certificate_use.outdated(static_pods.running()), _RELOAD_SECONDS, every=0.5
        ):
            raise BallastError("Its API server does not serve the certificate that is on disk. Check its flags.")
        client = connect(layout.KUBELET_CONF, server=self.server, patience=self.timeout, timeout=5, backend="builtin")
        try:
            client.get("/version")
        except ApiError as error:
            raise BallastError(
                f"{error}\nLet that address lead to the API servers from every node, or put the old endpoint back."
            ) from None
        return {"changed": False}


@dataclass(frozen=True)
class PublishEndpoint(Action):
    server: str
    timeout: float = 240

    title = "tell joining nodes and kube-proxy of the endpoint, and restart kube-proxy"
    disrupts = True
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        pointers.repoint_in_cluster(client, self.server)
        builtin.restart_once(client, ["kube-proxy"], {"endpoint": self.server}, self.timeout, progress)
        return {"changed": True}


@dataclass(frozen=True)
class StopBalancers(Action):
    # The collection's own balancer services.
    services: Sequence[str] = ()
    # The manifest of Kubespray's balancer pod.
    static_pod: str = ""
    # The loopback ports that HAProxy takes over from that pod, and the configuration with which it does.
    ports: Sequence[int] = ()
    haproxy: str = ""

    title = "stop the old endpoint"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        changes = [balancer.remove(service) for service in self.services]
        manifest = kubespray_import.set_aside(self.static_pod) if self.static_pod else None
        try:
            changes.append(bool(self.ports) and self._take_over())
        except BallastError as error:
            if manifest is None:
                raise
            system.write(self.static_pod, manifest, 0o600)
            raise BallastError(f"{error}\nKubespray's balancer has been put back. Fix that, and run again.") from None
        return {"changed": manifest is not None or any(changes)}

    def _take_over(self) -> bool:
        """Start HAProxy on the pod's ports as soon as they are free. Both cannot listen at once."""
        ports = ", ".join(map(str, self.ports))
        if not wait_until(
            lambda: all(probes.refuses("127.0.0.1", port) for port in self.ports), _STOP_SECONDS, every=0.1
        ):
            raise BallastError(f"Something still listens on port {ports} of 127.0.0.1, which HAProxy must take over.")
        changed = balancer.configure("haproxy", self.haproxy)
        if not wait_until(lambda: all(probes.connects("127.0.0.1", port) for port in self.ports), 15, every=0.1):
            raise BallastError(f"HAProxy does not listen on port {ports} of 127.0.0.1. See `journalctl -u haproxy`.")
        return changed
