"""Packing what a control plane cannot be rebuilt without."""

from __future__ import annotations

import io
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any

from .._api import cluster_config, kubelet_config
from .._base import layout
from .._base.trees import Tree, dig
from .._cluster import state
from .._config.documents import load_yaml
from .._etcd import snapshot
from .._files import api_server_files
from .._host import access, installed, system, transaction
from .._host.jobs import Progress
from .._keys import kinds
from . import archive, other_pods

# Mounted from every host, or written to by the pods.
_NOT_CONFIGURATION = (
    "/etc/ca-certificates",
    "/etc/pki",
    "/etc/ssl/certs",
    "/usr/libexec/kubernetes",
    "/usr/local/share/ca-certificates",
    "/usr/share/ca-certificates",
)
_LARGEST_FILE = 8 << 20


def _mounted_folders() -> Iterator[str]:
    for pod in layout.STATIC_PODS:
        for volume in dig(load_yaml(installed.settled_text(layout.manifest_path(pod)) or ""), "spec", "volumes") or []:
            path = dig(volume, "hostPath", "path")
            if path and os.path.normpath(path) not in (*_NOT_CONFIGURATION, installed.etcd_data_dir()):
                yield os.path.normpath(path)


def _files_under(*tops: str) -> list[str]:
    paths = [*tops, *(path for top in tops for path in system.files_under(top))]
    audit_log = os.path.splitext(["", *api_server_files.named_by("audit-log-path")][-1])[0]
    logs = ("/var/log/", *([audit_log + "-", audit_log + ".log"] if audit_log.startswith("/") else []))
    paths = [path for path in paths if transaction.SPARE_PREFIX not in path]
    return [path for path in paths if os.path.isfile(path) and not path.startswith(logs)]


def _roles() -> dict[str, str]:
    mounted = _files_under(installed.pki_dir(), *_mounted_folders())
    roles = {path: archive.SHARED for path in mounted if not other_pods.is_manifest(path)}
    own = [layout.config_path(name) for name in (*layout.STATIC_PODS, layout.KUBELET)]
    own += [f"{layout.KUBERNETES_DIR}/{name}" for name in (*layout.RENEWABLE, "kubelet.conf")]
    own += [path for name in layout.RENEWABLE for path in installed.key_pair(name)]
    keys = [path for name in layout.AUTHORITIES for path in installed.key_pair(name)]
    keys += api_server_files.key_files()
    keys += kinds.own_files(installed.pki_dir())
    for role, paths in ((archive.PER_NODE, own), (archive.KEY, keys)):
        roles.update({path: role for path in paths if os.path.isfile(path)})
    return roles


def describe(edits: Tree) -> Tree:
    """Collect what a restore needs to know of the cluster while there is no API."""
    client = access.admin()
    return {
        "cluster_config": cluster_config.read_text(client),
        "kubelet_config": kubelet_config.read_text(client)[1],
        "state": {**installed.founding_identity(), **state.read_as_stored(client)},
        "edits": edits,
    }


def pack(described: Tree, progress: Progress, target: str | None = None) -> dict[str, Any]:
    """Write a backup with `described` in its manifest. Return its size, and the files left out as too large."""
    target = target or layout.TRANSFER
    of_pods, large_mounts = other_pods.find()
    roles = {**dict.fromkeys(of_pods, archive.POD), **_roles()}
    too_large = sorted({*large_mounts, *(path for path in roles if os.path.getsize(path) > _LARGEST_FILE)})
    read = {path: transaction.content_of(transaction.settled(path)) for path in roles.keys() - too_large}
    files = {path: content for path, content in sorted(read.items()) if content}
    manifest = {
        **described,
        "created": int(time.time()),
        "node": installed.identity().name,
        "ca": installed.ca_certificate(),
        "etcd_ca": installed.certificates_in(system.read_bytes(installed.key_pair("etcd-ca")[0])),
        "files": {path: {"mode": content.mode, "role": roles[path]} for path, content in files.items()},
    }
    contents: dict[str, IO[bytes]] = {archive.member_name(path): io.BytesIO(each.data) for path, each in files.items()}
    database = f"{target}.db"
    with ExitStack() as stack:
        stack.callback(system.remove, database)
        progress("saving an etcd snapshot")
        snapshot.save(database)
        contents[archive.SNAPSHOT] = stack.enter_context(open(database, "rb"))
        progress("packing the archive")
        archive.write(stack.enter_context(system.create_private(target)), manifest, contents)
    return {"size": os.path.getsize(target), "too_large": too_large}


def save(described: Tree, progress: Progress, path: str) -> dict[str, Any]:
    """Keep a backup on this host. The one that is at `path` stays until the new one is whole."""
    try:
        packed = pack(described, progress)
        system.sync(layout.TRANSFER)
        system.rename(layout.TRANSFER, path)
    finally:
        system.remove(layout.TRANSFER)
    return packed
