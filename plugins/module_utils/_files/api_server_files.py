"""Where the files that the API server's flags name lie on the host. The flags give their paths in the container."""

from __future__ import annotations

from .._base import layout
from .._base.trees import Tree, as_list, host_path
from .._config.comparison import tree_of
from .._config.documents import HAS_YAML
from .._host import installed, record
from .._pki import keyrings


def _pod() -> Tree:
    text = installed.settled_text(layout.manifest_path(layout.API_SERVER))
    text = text or record.read().written.get(layout.API_SERVER)
    return (tree_of(layout.API_SERVER, text) if HAS_YAML else None) or {}


def on_host(path: str) -> str:
    return host_path(_pod(), layout.API_SERVER, path) or path


def named_by(*flags: str) -> list[str]:
    given = installed.flags(layout.API_SERVER)
    return [on_host(str(path)) for flag in flags for path in as_list(given.get(flag)) if path]


def key_files() -> list[str]:
    """List the files with the API server's encryption and service account keys."""
    return named_by(keyrings.ENCRYPTION, keyrings.VERIFIERS, keyrings.SIGNER)
