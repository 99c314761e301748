"""Proofs through this node's own API server, and never through a balancer."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from .._api import kubeconfig
from .._api.client import METADATA_ONLY, ApiError, Client, Unreachable, api_path, connect, namespaced_path
from .._api.transports import tls_context
from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Tree, dig
from .._cluster import nodes
from .._host import installed
from .._kubelet import heartbeat
from . import scratch
from .proof import Proof
from .reach import LogsProof
from .servers import own_server
from .survey import Survey

_CONFIG_MAPS, _SECRETS = scratch.collection("configmaps"), scratch.collection("secrets")
_TOKEN = f"{scratch.collection('serviceaccounts')}/default/token"
_REVIEWS = api_path("apis", "authentication.k8s.io", "v1", "tokenreviews")
API_SERVICES = api_path("apis", "apiregistration.k8s.io", "v1", "apiservices")
_BUILT_IN = "kube-aggregator.kubernetes.io/automanaged=onstart"
_PODS_TO_ASK = 5
_TOKEN_SECONDS = 3600


class Writes(Proof):
    name = "writes"

    def attempt(self) -> None:
        client = own_server()
        for path in (_CONFIG_MAPS, _SECRETS):
            name = scratch.new_name()
            client.create(path, {"metadata": scratch.metadata(name)})
            client.delete(path + api_path(name))

    def tidy(self) -> None:
        scratch.sweep(own_server(), _CONFIG_MAPS, _SECRETS)


def built_in_apis(client: Client) -> list[Tree]:
    return [each["spec"] for each in client.items(API_SERVICES, labelSelector=_BUILT_IN)]


class Apis(Proof):
    """The stable built-in APIs are still served. No upgrade removes those."""

    name = "apis"

    def __init__(self) -> None:
        self._served: list[str] = []

    def record(self) -> None:
        specs = built_in_apis(own_server())
        stable = [spec for spec in specs if spec.get("group") and spec["version"][1:].isdigit()]
        self._served = [f"{spec['group']}/{spec['version']}" for spec in stable]
        self._served = sorted(set(self._served).difference(self._missing()))

    def _missing(self) -> list[str]:
        client = own_server()
        return [name for name in self._served if not dig(client.find(f"/apis/{name}"), "resources")]

    def attempt(self) -> None:
        if missing := self._missing():
            raise BallastError(f"It no longer serves {listing(missing)}.")


class Admission(Proof):
    """A new pod is admitted, in a dry run."""

    name = "admission"

    def attempt(self) -> None:
        name = scratch.new_name()
        spec = {**scratch.pod_spec("pause", name), "automountServiceAccountToken": True}
        body = {"metadata": scratch.metadata(name), "spec": spec}
        pod = own_server().request("POST", scratch.collection("pods"), body, query={"dryRun": "All"})
        if not pod["spec"].get("volumes"):
            raise BallastError("A new pod gets no service account token.")


class KubeletAccess(Proof):
    """The kubelet's credentials can read its Node and renew its Lease."""

    name = "kubelet-access"

    def attempt(self) -> None:
        name = installed.identity().name
        client = connect(layout.KUBELET_CONF, server=installed.local_server(), patience=0, timeout=5, backend="builtin")
        try:
            client.get(nodes.path_of(name))
            lease = heartbeat.lease_path(name)
            client.request("PUT", lease, client.get(lease), query={"dryRun": "All"})
        except Unreachable:
            raise
        except ApiError as error:
            raise BallastError(
                f"The kubelet cannot read its Node or renew its lease: {error.explanation or error}"
            ) from None


class Tokens(Proof):
    name = "tokens"

    def __init__(self) -> None:
        self._earlier: list[str] = []
        self._issued_at = 0.0

    def _issue(self) -> str:
        return str(own_server().create(_TOKEN, {"spec": {"expirationSeconds": _TOKEN_SECONDS}})["status"]["token"])

    def record(self) -> None:
        self.attempt()
        self._earlier, self._issued_at = [self._issue()], time.monotonic()

    def attempt(self) -> None:
        if time.monotonic() - self._issued_at > _TOKEN_SECONDS - 60:  # a soak may outlast it
            self._earlier = []
        for token in [*self._earlier, self._issue()]:
            status = own_server().create(_REVIEWS, {"spec": {"token": token}})["status"]
            if not status.get("authenticated"):
                age = "from before" if token in self._earlier else "that it has just issued"
                raise BallastError(f"It refuses a service account token {age}: {status.get('error')}")


class Secrets(Proof):
    """Secrets can be decrypted. The server must do that to list them, though only the names are sent."""

    name = "secrets"

    def attempt(self) -> None:
        own_server().request("GET", api_path("api", "v1", "secrets"), query={"limit": 500}, accept=METADATA_ONLY)


class Logs(LogsProof):
    def attempt(self) -> None:
        fetch_log(own_server(), installed.identity().name)


class Streams(Survey):
    """A stream to a pod opens, as for `kubectl exec`. Unlike a log, it goes through the runtime's own server."""

    name = "logs"
    stores = False

    def look(self) -> Mapping[str, str]:
        node = installed.identity().name
        query = {"fieldSelector": f"spec.nodeName={node},status.phase=Running", "limit": _PODS_TO_ASK}
        pods = own_server().request("GET", scratch.collection("pods"), query=query).get("items") or []
        opens = any(_opens_stream(pod["metadata"]["name"]) for pod in pods)
        return {"stream": "" if opens else f"kubectl exec and port-forward reach no pod on {node}"} if pods else {}


def _opens_stream(pod: str) -> bool:
    """Begin a port-forward and name no port, so that nothing in the pod is touched."""
    context = tls_context(kubeconfig.load(layout.ADMIN_CONF))
    upgrade = {"Connection": "Upgrade", "Upgrade": "SPDY/3.1", "X-Stream-Protocol-Version": "portforward.k8s.io"}
    try:
        with closing(HTTPSConnection(urlsplit(installed.local_server()).netloc, timeout=3, context=context)) as server:
            server.request("POST", scratch.collection("pods") + api_path(pod, "portforward"), headers=upgrade)
            return server.getresponse().status == HTTPStatus.SWITCHING_PROTOCOLS
    except (OSError, HTTPException):
        return False


def fetch_log(client: Client, node: str) -> None:
    """Fetch the log of any pod on the node, since some may be starting or ending. A node without pods passes."""
    query = {"fieldSelector": f"spec.nodeName={node},status.phase=Running", "limit": _PODS_TO_ASK}
    failure = None
    for pod in client.request("GET", api_path("api", "v1", "pods"), query=query).get("items") or []:
        path = namespaced_path(pod["metadata"]["namespace"], "pods", pod["metadata"]["name"], "log")
        try:
            client.text(f"{path}?tailLines=1&limitBytes=1&container={dig(pod, 'spec', 'containers')[0]['name']}")
            return
        except ApiError as error:
            failure = error
    if failure:
        raise BallastError(f"No log can be fetched from {node}: {failure.explanation or failure}")
