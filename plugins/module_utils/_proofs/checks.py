"""The user's own proofs, from kubeadm_checks. No message quotes a command or a URL."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from typing import IO
from urllib.error import HTTPError

from ansible.module_utils.urls import Request

from .._addons import readiness
from .._api import kubeconfig
from .._api.client import Client, connect
from .._base import layout
from .._base.errors import BallastError, redact
from .._base.text import listing
from .._base.trees import Tree, dig
from .._base.urls import Url
from .._base.waiting import attempts
from .._cluster import check_objects
from .._host import access, installed, proxy, system
from .._schema.checks import Check, Checks, Objects
from .proof import Proof, Unproved

_KEPT_BYTES, _QUOTED_LINES, _QUOTED_WIDTH = 16384, 5, 200
_HIDDEN = "Its output is hidden, since the check holds a secret."


def _quoted(text: str) -> str:
    """Return the last lines. They are cut between words, since half a secret would not be known for one."""
    lines = redact(text).strip().splitlines()[-_QUOTED_LINES:]
    cut = (line if len(line) <= _QUOTED_WIDTH else f"{line[:_QUOTED_WIDTH].rpartition(' ')[0]} [...]" for line in lines)
    return "\n".join("".join(each if each.isprintable() else " " for each in line) for line in cut)


class _End(threading.Thread):
    """Keeps the end of a stream, however long that is."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._stream, self._data, self._is_cut = stream, b"", False

    def run(self) -> None:
        with self._stream:
            for chunk in iter(partial(self._stream.read, _KEPT_BYTES), b""):
                self._is_cut |= len(self._data) + len(chunk) > _KEPT_BYTES
                self._data = (self._data + chunk)[-_KEPT_BYTES:]

    def text(self) -> str:
        self.join(0.5)  # a process that it left behind may hold the pipe open
        text = self._data.decode(errors="replace")
        return text.partition("\n")[2] if self._is_cut else text


def _run(check: Check) -> None:
    try:
        process = subprocess.Popen(  # pylint: disable=consider-using-with
            list(check.command),
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd="/",
            env={**proxy.without(system.environment()), **check.env},
            start_new_session=True,
        )
    except OSError as error:
        raise BallastError(f"Its program cannot be started: {error.strerror}.") from None
    output = _End(process.stdout)  # type: ignore[arg-type]
    output.start()
    try:
        if not process.wait(check.timeout):
            return
        outcome = f"ends with status {process.returncode}"
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):  # as on a mount that hangs
            process.wait(5)
        outcome = f"did not end within {check.timeout} s"
    said = _quoted(output.text())
    said = said and (_HIDDEN if check.is_secret else f"It says:\n{said}")
    raise BallastError(f"Its command {outcome}. {said}".strip())


def _fetch(check: Check) -> None:
    url = Url.parse(check.url)
    request = Request(timeout=check.timeout, use_proxy=False, use_netrc=False, follow_redirects="safe")
    login = {"url_username": url.user, "url_password": url.password, "force_basic_auth": True} if url.has_login else {}
    try:
        request.open("GET", url.public, unredirected_headers=["Authorization"], decompress=False, **login).close()
    except HTTPError as error:
        error.close()
        raise BallastError(f"Its URL answers with HTTP {error.code}.") from None
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", None)
        cause = reason if isinstance(reason, OSError) else error
        # Any other text may hold a part of the URL, or of the answer.
        said = cause.strerror if isinstance(cause, OSError) and not check.is_secret else None
        raise BallastError(f"Its URL gives no answer: {said or type(cause).__name__}.") from None


def _shortcoming(live: Tree, wanted: Objects) -> str:
    if not wanted.condition:
        return "has not rolled out" if live["kind"] in readiness.WORKLOADS and not readiness.is_ready(live) else ""
    conditions = dig(live, "status", "conditions") or []
    found = next((each for each in conditions if str(each.get("type")).lower() == wanted.condition.lower()), None)
    if found is None:
        return f"has no condition {wanted.condition}"
    if str(found.get("status")).lower() != wanted.status.lower():
        said = _quoted(str(found.get("message") or "")).rstrip(".")
        return f"has {wanted.condition}={found.get('status')}" + (f" ({said})" if said else "")
    return ""


def _with_access(granted: str) -> Client:
    """Connect as admin, or else with the token, on the road that the kubelet takes now."""
    if os.path.exists(layout.ADMIN_CONF) and not granted:
        return access.admin(patience=0, timeout=5)
    if not granted:
        raise Unproved("This host has no token to read the objects with.")
    with tempfile.TemporaryFile(buffering=0) as file:
        path = f"/dev/fd/{file.fileno()}"
        file.write(granted.encode())
        own, token = installed.credentials(layout.KUBELET_CONF), kubeconfig.load(path).token
        if own and own.ca and token:
            file.truncate(file.seek(0))
            file.write(kubeconfig.with_token(own.server, own.ca, token).encode())
        return connect(path, patience=0, timeout=5, backend="builtin")


class UsersCheck(Proof):
    stores = False

    def __init__(self, check: Check, client: Callable[[], Client]) -> None:
        self.check, self._client = check, client
        self.name, self.patience = check.key, check.timeout
        self._resource: check_objects.Resource | None = None

    @property
    def label(self) -> str:
        return f"Check {self.check.name}"

    @property
    def waiver(self) -> str:
        return self.check.name

    def attempt(self) -> None:
        if self.check.objects:
            self._look_at(self.check.objects)
        else:
            (_fetch if self.check.url else _run)(self.check)

    def record(self) -> None:
        self.attempt()

    def require(self, patience: float) -> None:
        """Try until the time is up, and no more: one try may take all of it."""
        for _elapsed in attempts(patience, first=1):
            try:
                return self.attempt()
            except BallastError as error:
                failure = error
        raise failure

    def _look_at(self, wanted: Objects) -> None:
        client = self._client()
        resource = self._resource = self._resource or check_objects.resource_of(client, wanted)
        found = check_objects.read(client, resource, wanted)
        if not found:
            where = f" in namespace {resource.namespace}" if resource.namespace else ""
            raise BallastError(f"There is no {wanted}{where}.")
        faults = [f"{each['metadata']['name']} {why}" for each in found if (why := _shortcoming(each, wanted))]
        if faults:
            raise BallastError(f"{resource.kind} {listing(faults, 3)}.")


def proofs_of(checks: Checks | None) -> list[UsersCheck]:
    return [UsersCheck(each, partial(_with_access, checks.access)) for each in checks.listed] if checks else []


def failures(checks: Sequence[Check], patience: float) -> dict[str, str]:
    """Run them side by side, each for up to `patience` or its timeout. Returns why they fail, by key."""

    def why(proof: UsersCheck) -> str:
        try:
            proof.require(min(patience, proof.patience))
        except BallastError as error:
            return str(error)
        return ""

    proofs = proofs_of(Checks(checks))
    with ThreadPoolExecutor(8) as pool:
        return {proof.name: said for proof, said in zip(proofs, pool.map(why, proofs)) if said}
