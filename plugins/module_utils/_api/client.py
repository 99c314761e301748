"""A small Kubernetes API client on plain dicts: retries, paging and conflict-safe updates."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from .._base.errors import BallastError, redact
from .._base.trees import Tree, dig
from .._base.waiting import attempts
from .._config.documents import dump_json
from .errors import ApiError, Conflict, Forbidden, NotFound, NotReady, Unreachable
from .kubeconfig import load
from .transports import Answer, Builtin, NoAnswer, Official, Transport

ADMIN_KUBECONFIG = "/etc/kubernetes/admin.conf"
_API_SERVER_MANIFEST = "/etc/kubernetes/manifests/kube-apiserver.yaml"
_JSON = "application/json"
_AGENT = "ballast.kubeadm"
METADATA_ONLY = f"{_JSON};as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
# A new permission takes a moment to arrive, and a balancer may hide which of its servers is starting.
_REFUSAL_PATIENCE = 2.5
# Losing a race says nothing about the server's health, so it is retried even without patience.
_CONFLICT_PATIENCE = 30
_PAGE_SIZE = 500
NAMESPACE_TERMINATING = "NamespaceTerminating"


def api_path(*segments: str) -> str:
    return "".join("/" + quote(segment, safe=":") for segment in segments)


def namespaced_path(namespace: str, *segments: str, group: str = "") -> str:
    """Build a path inside a namespace, in version v1 of an API group or of the core API."""
    return api_path(*(("apis", group) if group else ("api",)), "v1", "namespaces", namespace, *segments)


def config_map_path(name: str, namespace: str = "kube-system") -> str:
    return namespaced_path(namespace, "configmaps", name)


def local_server(manifest: str = _API_SERVER_MANIFEST) -> str | None:
    """Return the URL of this node's own API server, if it has one."""
    try:
        text = Path(manifest).read_text(errors="replace")
    except OSError:
        return None
    flags = dict(re.findall(r"""^\s*- ["']?--(advertise-address|secure-port)=([^\s"']+)""", text, re.MULTILINE))
    address = flags.get("advertise-address")
    if not address:
        return None
    host = f"[{address}]" if ":" in address else address
    return f"https://{host}:{flags.get('secure-port', 6443)}"


def connect(
    kubeconfig: str = ADMIN_KUBECONFIG,
    context: str | None = None,
    *,
    server: str | None = None,
    patience: float = 30,
    timeout: float = 10,
    backend: str = "auto",
    fallback: str | None = None,
) -> Client:
    """Read the credentials; nothing is sent yet. `fallback` is a second URL for when the first gives no answer."""
    if backend == "auto":
        backend = "official" if find_spec("kubernetes") else "builtin"
    transport: Transport
    if backend == "builtin":
        transport = Builtin(load(kubeconfig, context), kubeconfig, timeout)
    elif backend == "official":
        transport = Official(kubeconfig, context, timeout)
    else:
        raise BallastError(f"There is no API back end {backend!r}. Use auto, official or builtin.")
    return Client(transport, server or transport.server, patience=patience, fallback=fallback)


class Client:
    def __init__(self, transport: Transport, server: str, *, patience: float, fallback: str | None = None) -> None:
        self.server = server.rstrip("/")
        self.patience = patience
        self._transport = transport
        self._fallback = fallback

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        query: Tree | None = None,
        content_type: str = _JSON,
        accept: str = _JSON,
    ) -> Tree:
        """Send a request, with `body` as JSON unless it is already text or bytes."""
        parameters = {
            name: str(value).lower() if isinstance(value, bool) else value
            for name, value in (query or {}).items()
            if value is not None
        }
        if parameters:
            path += ("&" if "?" in path else "?") + urlencode(parameters)
        answer = self._persist(method, path, body, content_type=content_type, accept=accept)
        try:
            return json.loads(answer) if answer else {}
        except ValueError:
            raise ApiError(
                f"{self.server} did not answer {method} {path} with JSON. Check that it is an API server.", 200
            ) from None

    def text(self, path: str) -> str:
        return self._persist("GET", path, accept="*/*").decode(errors="replace")

    def get(self, path: str) -> Tree:
        return self.request("GET", path)

    def find(self, path: str) -> Tree | None:
        try:
            return self.get(path)
        except NotFound:
            return None

    def items(self, path: str, *, accept: str = _JSON, **query: Any) -> Iterator[Tree]:
        query = {"limit": _PAGE_SIZE, **query}
        seen: set[str] = set()
        while True:
            try:
                page = self.request("GET", path, query=query, accept=accept)
            except ApiError as error:
                if error.status != 410 or not query.get("continue"):
                    raise
                # The token has expired. One page of everything cannot.
                page = self.request("GET", path, query={**query, "limit": None, "continue": None}, accept=accept)
            fresh = [item for item in page.get("items") or [] if item["metadata"].get("uid") not in seen]
            seen.update(filter(None, (item["metadata"].get("uid") for item in fresh)))
            yield from fresh
            query["continue"] = page.get("metadata", {}).get("continue")
            if not query["continue"]:
                return
            query.pop("resourceVersion", None)  # the token carries it, and the server refuses both together

    def create(self, path: str, body: Tree) -> Tree:
        return self.request("POST", path, body)

    def replace(self, path: str, body: Tree) -> Tree:
        return self.request("PUT", path, body)

    def merge_patch(self, path: str, body: Tree) -> Tree:
        return self.request("PATCH", path, body, content_type="application/merge-patch+json")

    def delete(self, path: str) -> bool:
        try:
            self.request("DELETE", path)
        except NotFound:
            return False
        return True

    def update(self, path: str, change: Callable[[Tree | None], Tree | None]) -> bool:
        """Read, change and write one object, starting again if someone else wrote first or the answer was lost.

        Returns whether it wrote. A write without an answer counts, unless the object is then found untouched.
        """
        unanswered: list[str | None] = []
        for elapsed in attempts(max(self.patience, _CONFLICT_PATIENCE), first=0.02, longest=1):
            current = self.find(path)
            version = current["metadata"]["resourceVersion"] if current else None
            wanted = change(deepcopy(current))
            if wanted is None:
                return any(earlier != version for earlier in unanswered)
            metadata = {**wanted.get("metadata", {}), "resourceVersion": version}
            method, target = ("PUT", path) if current else ("POST", path.rpartition("/")[0])
            try:
                self._persist(method, target, {**wanted, "metadata": metadata}, resend=False)
                return True
            except ApiError as error:
                failure = error
                if isinstance(error, Conflict) or (current and isinstance(error, NotFound)):
                    continue
                if not _is_ambiguous(error) or elapsed >= self.patience:
                    raise
                unanswered.append(version)
        raise failure

    def _persist(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        content_type: str = _JSON,
        accept: str = _JSON,
        resend: bool = True,
    ) -> bytes:
        headers = {"Accept": accept, "User-Agent": _AGENT}
        if body is not None:
            headers["Content-Type"] = content_type
            if not isinstance(body, bytes):
                body = (body if isinstance(body, str) else dump_json(body)).encode()
        refused_since = None
        for elapsed in attempts(self.patience, longest=2):
            try:
                return self._send(method, path, headers, body)
            except Forbidden as error:
                failure: ApiError = error
                refused_since = elapsed if refused_since is None else refused_since
                if elapsed - refused_since >= _REFUSAL_PATIENCE or NAMESPACE_TERMINATING in error.causes:
                    raise
            except ApiError as error:
                failure, refused_since = error, None
                # On an eviction, 429 is a disruption budget's answer rather than overload.
                throttled = error.status == 429 and not path.partition("?")[0].endswith("/eviction")
                if not throttled and not isinstance(error, NotReady) and not (resend and _is_ambiguous(error)):
                    raise
                if throttled:
                    time.sleep(max(min(error.retry_after, self.patience - elapsed), 0))
        raise failure

    def _send(self, method: str, path: str, headers: dict[str, str], body: bytes | None) -> bytes:
        server = self.server
        request = f"{method} {server}{path.partition('?')[0]}"
        try:
            answer = self._transport.send(method, server + path, headers, body)
            if answer.status == 403 and not _error(answer, request).causes:
                self._require_ready(_error(answer, request), request)
                # It may have become ready just in between.
                answer = self._transport.send(method, server + path, headers, body)
        except NoAnswer as error:
            also = f" (or {self._fallback})" if self._fallback not in (None, server) else ""
            self._turn_to_fallback()
            raise Unreachable(
                f"The API server at {server}{also} is unreachable: {error}. "
                "Check that it is running and that this host can reach it, then run again."
            ) from None
        if 200 <= answer.status < 300:
            return answer.body
        raise _error(answer, request)

    def _require_ready(self, refusal: ApiError, request: str) -> None:
        """Raise NotReady if the server has just started and refuses everyone. A ready one shows /readyz to all."""
        status = self._transport.send("GET", f"{self.server}/readyz", {"User-Agent": _AGENT}, None).status
        if status == 403 or status >= 500:
            self._turn_to_fallback()
            raise NotReady(
                f"{request} met an API server that is not ready, as just after its start: /readyz gets HTTP {status}. "
                f"Its refusal may therefore be no missing permission (HTTP 403): {refusal.explanation.rstrip('.')}. "
                "Run again once it is ready. If it stays so, read its log.",
                403,
                refusal.explanation,
            )

    def _turn_to_fallback(self) -> None:
        if self._fallback:
            self.server, self._fallback = self._fallback, self.server


def _is_ambiguous(error: ApiError) -> bool:
    return error.status == 0 or error.status >= 500


def _error(answer: Answer, request: str) -> ApiError:
    try:
        said = json.loads(answer.body)
        explanation, causes = str(said["message"]), dig(said, "details", "causes") or []
    except (ValueError, KeyError, TypeError):
        explanation, causes = answer.body.decode(errors="replace")[:4000], []
    status, explanation = answer.status, redact(explanation.strip())
    outage = (Unreachable, "found the API server unreachable", " Check the control plane and etcd, then run again.")
    kind, outcome, advice = {
        401: (Forbidden, "was not authenticated", " Check that the kubeconfig is this cluster's and has not expired."),
        403: (Forbidden, "is forbidden", " Use a kubeconfig that has this permission, such as admin.conf."),
        404: (NotFound, "found nothing", ""),
        409: (Conflict, "conflicts with another write", " Run again."),
        502: outage,
        503: outage,
        504: outage,
    }.get(status, (ApiError, "failed", ""))
    error = kind(f"{request} {outcome} (HTTP {status}): {explanation.rstrip('.')}.{advice}", status, explanation)
    error.causes = tuple(cause.get("reason", "") for cause in causes)
    error.retry_after = int(answer.retry_after) if answer.retry_after.isdigit() else 0
    return error
