"""Actions around a move of the API's endpoint."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._addons import builtin
from .._api.client import ApiError, connect
from .._balancer import balancer, pointers
from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._host import access
from .._host.jobs import Progress
from .._kubelet import kubespray, static_pods
from .._pki import certificate_use
from .action import Action, Result

# An API server notices a new certificate at once, and looks for one each minute besides.
_RELOAD_SECONDS = 75


@dataclass(frozen=True)
class CheckEndpoint(Action):
    """With a verified request, as the kubelet would make it."""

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
    # The collection's own.
    services: Sequence[str] = ()
    # The manifest of Kubespray's.
    static_pod: str = ""

    title = "stop the old endpoint"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        changes = [balancer.remove(service) for service in self.services]
        return {"changed": bool(self.static_pod and kubespray.set_aside(self.static_pod)) or any(changes)}
