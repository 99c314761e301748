"""The two ways to send one HTTP request. Neither retries, keeps connections or reads proxy variables."""

from __future__ import annotations

import os
import ssl
import tempfile
from http.client import HTTPException
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol
from urllib.error import HTTPError

from ansible.module_utils.urls import Request

from .._base.errors import BallastError
from . import kubeconfig


class NoAnswer(Exception):
    """The request may or may not have reached the server."""


class Answer(NamedTuple):
    status: int
    body: bytes
    retry_after: str = ""


class Transport(Protocol):
    server: str

    def send(self, method: str, url: str, headers: dict[str, str], body: bytes | None) -> Answer:
        """Send one request, or raise NoAnswer."""


def _nameless_file(content: bytes) -> IO[bytes]:
    """Put content in a file, as OpenSSL wants a path. With no name, not even SIGKILL leaves it behind."""
    file = os.fdopen(os.memfd_create("pem"), "w+b") if hasattr(os, "memfd_create") else tempfile.TemporaryFile()  # noqa: SIM115
    file.write(content)
    file.seek(0)
    return file


def _path_of(file: IO[bytes]) -> str:
    return f"/dev/fd/{file.fileno()}"


def tls_context(credentials: kubeconfig.Credentials) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if credentials.insecure:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    elif credentials.ca:
        context.load_verify_locations(cadata=credentials.ca.decode("ascii", errors="ignore"))
    else:
        context.load_default_certs()
    if credentials.certificate:
        with _nameless_file(credentials.certificate + b"\n" + (credentials.key or b"")) as file:
            context.load_cert_chain(_path_of(file), password="")
    return context


def _checked_tls_context(credentials: kubeconfig.Credentials, path: str) -> ssl.SSLContext:
    try:
        return tls_context(credentials)
    except (ssl.SSLError, ValueError) as error:
        raise BallastError(f"A certificate or key in {path} is unusable ({error}). Replace it.") from None


class Builtin:
    """Ansible's HTTP helper, for client certificates and bearer tokens."""

    def __init__(self, credentials: kubeconfig.Credentials, path: str, timeout: float, **headers: str) -> None:
        """`path` is where the credentials are from."""
        if credentials.advanced:
            raise BallastError(
                f"{path} uses {' and '.join(credentials.advanced)}, which needs the Python package `kubernetes`. "
                "Install it on this host, or use a kubeconfig with a client certificate or a token."
            )
        self.server = credentials.server
        self._request = Request(
            headers={**headers, **({"Authorization": f"Bearer {credentials.token}"} if credentials.token else {})},
            context=_checked_tls_context(credentials, path),
            timeout=timeout,
            use_proxy=False,
            use_netrc=False,
            follow_redirects="none",
        )

    def send(self, method: str, url: str, headers: dict[str, str], body: bytes | None) -> Answer:
        try:
            try:
                response = self._request.open(method, url, data=body, headers=headers)
            except HTTPError as error:
                response = error
            with response:
                return Answer(response.status, response.read(), response.headers.get("Retry-After", ""))
        except (OSError, HTTPException) as error:
            raise NoAnswer(str(getattr(error, "reason", None) or error)) from None


class Official:
    """The `kubernetes` package, used below its typed models, which drop fields and change between releases."""

    def __init__(self, path: str, context: str | None, timeout: float) -> None:
        try:
            from kubernetes.client import Configuration
            from kubernetes.client.rest import RESTClientObject
            from kubernetes.config.kube_config import KubeConfigLoader
            from urllib3.exceptions import HTTPError as PoolError
        except ImportError as error:
            raise BallastError(
                f"The Python package `kubernetes` cannot be imported ({error}). Install it again, or remove it."
            ) from None
        _checked_tls_context(kubeconfig.load(path, context), path)
        cluster, user = kubeconfig.select(path, context)
        self._files: list[IO[bytes]] = []
        self._detach(cluster, "certificate-authority", path)
        self._detach(user, "client-certificate", path)
        self._detach(user, "client-key", path)
        document = {
            "current-context": "chosen",
            "contexts": [{"name": "chosen", "context": {"cluster": "chosen", "user": "chosen"}}],
            "clusters": [{"name": "chosen", "cluster": cluster}],
            "users": [{"name": "chosen", "user": user}],
        }
        self._configuration = Configuration()
        try:
            loader = KubeConfigLoader(document, config_base_path=str(Path(path).absolute().parent))
            loader.load_and_set(self._configuration)
            self._configuration.proxy = cluster.get("proxy-url")
            self._configuration.no_proxy = None
            self._pool = RESTClientObject(self._configuration).pool_manager
        except Exception as error:  # authentication plugins raise whatever they like
            raise BallastError(f"Cannot use {path}: {error}. Check it with `kubectl version`.") from None
        self.server = cluster["server"]
        self._timeout = timeout
        self._failures = (PoolError, OSError)

    def _detach(self, section: dict[str, Any], name: str, path: str) -> None:
        """Move an embedded key to a nameless file. The package's own files go when the parent process exits."""
        if section.get(f"{name}-data"):
            self._files.append(_nameless_file(kubeconfig.material(section, name, path) or b""))
            section[name] = _path_of(self._files[-1])
            del section[f"{name}-data"]

    def send(self, method: str, url: str, headers: dict[str, str], body: bytes | None) -> Answer:
        for setting in self._configuration.auth_settings().values():
            if setting["value"]:
                headers = {**headers, setting["key"]: setting["value"]}
        for file in self._files:
            file.seek(0)  # outside Linux, /dev/fd shares the offset
        try:
            response = self._pool.request(
                method, url, body=body, headers=headers, timeout=self._timeout, retries=False, redirect=False
            )
            return Answer(response.status, response.data, response.headers.get("Retry-After", ""))
        except self._failures as error:
            raise NoAnswer(str(error)) from None
        finally:
            # A kept connection would be shared with a forked child, and would stick to one server of a balancer.
            self._pool.clear()
