"""Fetching from mirrors, with retries and checksums."""

from __future__ import annotations

import hashlib
import os
import platform
from collections.abc import Callable
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError

from ansible.module_utils.urls import open_url

from .._base.errors import BallastError
from .._base.urls import Url, without_password
from .._base.versions import Version
from .._base.waiting import attempts
from .._host import system

_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
Result = TypeVar("Result")


class Missing(BallastError):
    """The server answered, and does not have it."""


def _get(url: str, consume: Callable[[Any], Result], patience: float, **options: Any) -> Result:
    problem: Exception = TimeoutError()
    parts = Url.parse(url)
    options.update(url_username=parts.user, url_password=parts.password)
    for _elapsed in attempts(patience, first=1, longest=8):
        try:
            return consume(open_url(parts.public, timeout=30 if patience else 10, **options))
        except HTTPError as error:
            if error.code in (403, 404):
                raise Missing(f"{without_password(url)} does not exist (HTTP {error.code}).") from None
            problem = error
        except (OSError, HTTPException, ValueError) as error:
            problem = error
    raise BallastError(
        f"Cannot fetch {without_password(url)}: {problem}. Check the route to it, or set kubeadm_mirrors."
    )


def fetch(url: str, patience: float = 20) -> bytes:
    return bytes(_get(url, lambda response: response.read(), patience))


def exists(url: str, accept: str = "*/*", **options: Any) -> bool | None:
    """Say whether the URL exists, or None if the server cannot say."""
    try:
        return _get(url, lambda _response: True, 0, method="HEAD", headers={"Accept": accept}, **options)
    except Missing:
        return False
    except BallastError:
        return None


def architecture() -> str:
    return _ARCHITECTURES.get(platform.machine(), platform.machine())


def binary_url(mirror: str, version: Version, name: str) -> str:
    return f"{mirror}/{version.tag}/bin/linux/{architecture()}/{name}"


def _published_digest(url: str, list_url: str) -> list[str]:
    if not list_url:
        return fetch(f"{url}.sha256").decode(errors="replace").split()[:1]
    rows = [line.split() for line in fetch(list_url).decode("utf-8-sig", errors="replace").splitlines()]
    return [row[0].lower() for row in rows if row[1:] and row[1].lstrip("*") == url.rpartition("/")[2]][:1]


def fetch_program(url: str, path: str, list_url: str = "") -> None:
    """Download a program. Nothing appears at `path` unless it matches its checksum, which may be in a list."""
    expected = _published_digest(url, list_url)
    partial = f"{path}.partial"

    def save(response: Any) -> str:
        digest = hashlib.sha256()
        with open(partial, "wb") as file:
            for block in iter(lambda: response.read(1 << 20), b""):
                digest.update(block)
                file.write(block)
        return digest.hexdigest()

    os.makedirs(os.path.dirname(path), exist_ok=True)
    try:
        if [_get(url, save, 60)] != expected:
            raise BallastError(f"{without_password(url)} does not match its checksum. Repair the mirror and run again.")
        os.chmod(partial, 0o755)
        system.sync(partial)
        system.rename(partial, path)
    finally:
        system.remove(partial)
