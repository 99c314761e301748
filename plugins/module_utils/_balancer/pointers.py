"""The places that name the API's endpoint: a node's kubeconfigs, and two that the cluster hands out."""

from __future__ import annotations

import re
from collections.abc import Collection

from .._api.client import Client, config_map_path
from .._api.config_maps import edit_text
from .._base import layout
from .._host import installed
from .._host.transaction import Files, content_after

_SERVER = re.compile(r"""(\bserver["']?: *["']?)(https://[^\s"',]+)""")
_HANDED_OUT = {
    config_map_path("cluster-info", "kube-public"): "kubeconfig",
    config_map_path("kube-proxy"): "kubeconfig.conf",
}


def _pointed_at(text: str, server: str) -> str:
    return _SERVER.sub(lambda found: found[1] + server, text)


def on_this_node() -> dict[str, str]:
    """Return the server URL in each kubeconfig, by its name."""
    texts = {name: installed.settled_text(f"{layout.KUBERNETES_DIR}/{name}") for name in layout.KUBECONFIGS}
    return {name: found[2] for name, text in texts.items() if (found := _SERVER.search(text or ""))}


def repointed(names: Collection[str], server: str, files: Files) -> Files:
    """Point these kubeconfigs at `server`, as they will be once `files` are written."""
    paths = [f"{layout.KUBERNETES_DIR}/{name}" for name in names]
    found = {path: content_after(files, path) for path in paths}
    return {
        path: old._replace(data=_pointed_at(old.data.decode(), server).encode()) for path, old in found.items() if old
    }


def repoint_in_cluster(client: Client, server: str) -> None:
    for path, entry in _HANDED_OUT.items():
        edit_text(client, path, entry, lambda text: _pointed_at(text, server))
