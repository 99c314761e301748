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
from .._base.trees import Tree, as_list, dig
from .._cluster import state
from .._config.documents import load_yaml
from .._etcd import snapshot
from .._files import transaction
from .._host import access, installed, system
from .._host.jobs import Progress
from .._keys import kinds
from . import archive

# Mounted from every host, or written to by the pods.
_NOT_CONFIGURATION = (
    "/etc/ca-certificates",
    "/etc/pki",
    "/etc/ssl/certs",
    "/usr/libexec/kubernetes",
    "/usr/local/share/ca-certificates",
    "/usr/share/ca-certificates",
)
_KEY_FLAGS = ("encryption-provider-config", "service-account-key-file", "service-account-signing-key-file")
_LARGEST_FILE = 8 << 20


def _mounted_folders() -> Iterator[str]:
    for pod in layout.STATIC_PODS:
        for volume in dig(load_yaml(installed.settled_text(layout.manifest_path(pod)) or ""), "spec", "volumes") or []:
            path = dig(volume, "hostPath", "path")
            if path and os.path.normpath(path) not in (*_NOT_CONFIGURATION, installed.etcd_data_dir()):
                yield os.path.normpath(path)


def _files_under(*tops: str) -> list[str]:
    paths = [*tops, *(f"{folder}/{name}" for top in tops for folder, _folders, names in os.walk(top) for name in names)]
    audit_log = os.path.splitext(installed.flag(layout.API_SERVER, "audit-log-path"))[0]
    logs = ("/var/log/", *([audit_log + "-", audit_log + ".log"] if audit_log.startswith("/") else []))
    paths = [path for path in paths if transaction.SPARE_PREFIX not in path]
    return [path for path in paths if os.path.isfile(path) and not path.startswith(logs)]


def _roles(*, with_etcd: bool) -> dict[str, str]:
    flags = installed.flags(layout.API_SERVER)
    roles = dict.fromkeys(_files_under(installed.pki_dir(), *_mounted_folders()), archive.SHARED)
    own = [layout.config_path(name) for name in (*layout.STATIC_PODS, layout.KUBELET)]
    own += [f"{layout.KUBERNETES_DIR}/{name}" for name in (*layout.RENEWABLE, "kubelet.conf")]
    if with_etcd:
        own += [path for name in layout.RENEWABLE for path in installed.key_pair(name)]
    keys = [path for name in layout.AUTHORITIES for path in installed.key_pair(name)]
    keys += [path for flag in _KEY_FLAGS for path in as_list(flags.get(flag))]
    keys += kinds.own_files(installed.pki_dir())
    for role, paths in ((archive.PER_NODE, own), (archive.KEY, keys)):
        roles.update({path: role for path in paths if os.path.isfile(path)})
    return roles


def describe(edits: Tree) -> Tree:
    """What a restore needs to know of the cluster while there is no API."""
    client = access.admin()
    return {
        "cluster_config": cluster_config.read_text(client),
        "kubelet_config": kubelet_config.read_text(client)[1],
        "state": {**installed.founding_identity(), **state.read(client)},
        "edits": edits,
    }


def has_own_etcd(described: Tree) -> bool:
    return bool(installed.flags(layout.ETCD) or dig(described, "state", "etcd_hosts"))


def pack(described: Tree, progress: Progress, target: str | None = None) -> dict[str, Any]:
    """`described` goes into the manifest. Returns the size, and the files that were too large to be configuration."""
    target, with_etcd = target or layout.TRANSFER, has_own_etcd(described)
    roles = _roles(with_etcd=with_etcd)
    too_large = sorted(path for path in roles if os.path.getsize(path) > _LARGEST_FILE)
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
        if with_etcd:
            progress("saving an etcd snapshot")
            snapshot.save(database)
            contents[archive.SNAPSHOT] = stack.enter_context(open(database, "rb"))
        progress("packing the archive")
        archive.write(stack.enter_context(system.create_private(target)), manifest, contents)
    return {"size": os.path.getsize(target), "too_large": too_large}
