"""Reading a kubeconfig file, and writing the one kind that kubeadm does not."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from .._base.errors import BallastError
from .._base.trees import Tree
from .._config.documents import HAS_YAML, load_yaml
from . import plain_yaml


@dataclass(frozen=True)
class Credentials:
    server: str
    ca: bytes | None = None
    certificate: bytes | None = None
    key: bytes | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    insecure: bool = False
    # Settings that only the official client can honour.
    advanced: tuple[str, ...] = ()


def select(path: str, context: str | None = None) -> tuple[Tree, Tree]:
    """Return the `cluster` and `user` sections of one context."""
    document = _parse(path)
    name = context or document.get("current-context")
    if not name:
        raise BallastError(f"{path} has no current context. Name one with the context option.")
    chosen = _named(document, "context", name, path)
    cluster = _named(document, "cluster", chosen.get("cluster"), path)
    if not str(cluster.get("server")).startswith(("https://", "http://")):
        raise BallastError(f"Context {name!r} of {path} has no server URL. Set one that starts with https://.")
    return cluster, _named(document, "user", chosen["user"], path) if chosen.get("user") else {}


def load(path: str, context: str | None = None) -> Credentials:
    cluster, user = select(path, context)
    token = user.get("token")
    if not token and user.get("tokenFile"):
        token = _read(Path(path).parent / user["tokenFile"]).decode().strip()
    advanced = [name for name in ("proxy-url", "tls-server-name") if cluster.get(name)]
    advanced += [name for name in ("exec", "auth-provider", "username") if user.get(name)]
    return Credentials(
        server=cluster["server"],
        ca=material(cluster, "certificate-authority", path),
        certificate=material(user, "client-certificate", path),
        key=material(user, "client-key", path),
        token=token or None,
        insecure=cluster.get("insecure-skip-tls-verify") is True,
        advanced=tuple(advanced),
    )


def material(section: Tree, name: str, path: str) -> bytes | None:
    """Read a certificate or key, whether embedded or in a file named relative to the kubeconfig."""
    if section.get(f"{name}-data"):
        try:
            return base64.b64decode(section[f"{name}-data"])
        except (TypeError, ValueError):
            raise BallastError(f"{name}-data in {path} is not base64. Replace the file with a good copy.") from None
    return _read(Path(path).parent / section[name]) if section.get(name) else None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BallastError(
            f"Cannot read {path} ({error.strerror}), so there are no credentials for the API server. "
            "Run as root on a control-plane node, or set kubeconfig to a file that this user can read."
        ) from None


@lru_cache(maxsize=8)
def _parsed(parse: Callable[[str], object], text: str) -> object:
    """Keep the result, since each proof reads the same few files anew."""
    return parse(text)


def _parse(path: str) -> Tree:
    text = _read(Path(path)).decode(errors="replace")
    try:
        document = _parsed(load_yaml if HAS_YAML else plain_yaml.parse, text)
    except (BallastError, ValueError):
        document = None
    if not isinstance(document, dict):
        advice = "Check it with `kubectl config view`." if HAS_YAML else "If it was written by hand, install PyYAML."
        raise BallastError(f"{path} cannot be read as a kubeconfig. {advice}")
    return document


def _named(document: Tree, kind: str, name: str | None, path: str) -> Tree:
    entries = {
        entry.get("name"): entry.get(kind) for entry in document.get(f"{kind}s") or [] if isinstance(entry, dict)
    }
    if name not in entries:
        raise BallastError(f"{path} has no {kind} {name!r}. Choose one of: {', '.join(map(str, entries)) or 'none'}.")
    return {key: value for key, value in (entries[name] or {}).items() if value is not None}


def with_token(server: str, ca: bytes, token: str) -> str:
    cluster = {"server": server, "certificate-authority-data": base64.b64encode(ca).decode()}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "cluster", "cluster": cluster}],
        "users": [{"name": "bootstrap", "user": {"token": token}}],
        "contexts": [{"name": "bootstrap", "context": {"cluster": "cluster", "user": "bootstrap"}}],
        "current-context": "bootstrap",
    }
    return json.dumps(config)
