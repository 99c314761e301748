"""The files that the control plane's settings name and kubeadm does not make, and their way to a new host."""

from __future__ import annotations

import base64
import hashlib
import json
import os
import re
from collections.abc import Iterator, Sequence
from glob import glob
from typing import Any

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, as_list, dig
from .._host import installed, system
from .._schema.host import NamedFile
from . import originals, ownership, readers

LARGEST_BYTES = 1 << 20
# kubeadm mounts these by itself, beside the PKI folder.
_CA_FOLDERS = ("/etc/ssl", "/etc/pki", "/etc/ca-certificates", "/usr/share/ca-certificates", "/usr/local/share")
_OUTPUTS = ("audit-log-path", "log-file")
_PATH = re.compile(r"(?<![\w./:-])/[\w./@+-]+")


def _branches(value: Any) -> Iterator[Any]:
    yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else ():
        yield from _branches(each)


def paths_in(settings: Any) -> set[str]:
    return {path for each in _branches(settings) if isinstance(each, str) for path in _PATH.findall(each)}


def settings_of(cluster: Tree, patches: Sequence[Tree]) -> list[Any]:
    """Pick what configures the static pods. kubeadm itself hands on the client certificate for an external etcd."""
    sections = [dig(cluster, *layout.CONFIG_SECTIONS[pod]) for pod in layout.STATIC_PODS]
    return [*sections, *(patch["patch"] for patch in patches if patch["target"] in layout.STATIC_PODS)]


def _mounts(settings: Any) -> list[tuple[str, str]]:
    """List each mount point with its path on the host, from kubeadm's extraVolumes and from patches."""
    entries = [each for each in _branches(settings) if isinstance(each, dict)]
    volumes = [(each.get("name"), dig(each, "hostPath", "path")) for each in entries]
    mounts = [(each.get("mountPath"), each.get("hostPath")) for each in entries]
    mounts += [(each.get("mountPath"), path) for each in entries for name, path in volumes if name == each.get("name")]
    return [(point, path) for point, path in mounts if isinstance(point, str) and isinstance(path, str)]


def _digest(path: str) -> str:
    is_small = os.path.getsize(path) <= LARGEST_BYTES
    return hashlib.sha256(system.read_bytes(path) or b"").hexdigest() if is_small else ""


def observe(cluster: Tree, patches: Sequence[Tree], *, has_joined: bool) -> dict[str, NamedFile]:
    """Describe those that this host has. It needs no manifest, so a blank host can say which it has already."""
    settings, pki = settings_of(cluster, patches), cluster.get("certificatesDir") or layout.DEFAULT_PKI_DIR
    own = _mounts(settings)
    mounts = [*own, *((folder, folder) for folder in (pki, *_CA_FOLDERS))]

    def on_host(path: str) -> list[str]:
        return [os.path.normpath(f"{to}/{path[len(at) :]}") for at, to in mounts if ownership.is_within(path, at)]

    def first_on_host(path: str) -> str:
        return next(filter(os.path.isfile, on_host(path)), "")

    flags = [installed.flags(pod) for pod in layout.STATIC_PODS]
    written = [path for each in flags for name in _OUTPUTS for path in as_list(each.get(name))]
    left_out = [*ownership.credentials(pki), *(place for path in written for place in on_host(str(path)))]
    skipped = {os.path.realpath(path) for path in left_out}
    reached = {word: readers.follow([word], first_on_host) for word in sorted(paths_in([settings, flags]))}
    if not has_joined:  # it is not told of the flags that patches set
        reached[""] = {path for _at, to in [*own, (pki, pki)] for path in glob(f"{to}/*")}
    return {
        path: NamedFile(_digest(path), [word for word, places in reached.items() if path in places])
        for path in sorted({path for places in reached.values() for path in places})
        if os.path.isfile(path) and os.path.realpath(path) not in skipped and not path.endswith(".log")
    }


def pack(paths: Sequence[str]) -> str:
    parcel = {}
    for path in paths:
        data = system.read_bytes(path)
        if data is None:
            raise BallastError(f"{path} has gone since the plan was made. Run again.")
        parcel[path] = {"content": base64.b64encode(data).decode(), "mode": os.stat(path).st_mode & 0o777}
    return json.dumps(parcel)


def unpack(parcel: str) -> bool:
    changed = False
    for path, file in json.loads(parcel).items():
        # The runtime makes a folder where it is to mount a file that is missing, as in a join that failed.
        if os.path.isdir(path) and not os.path.islink(path) and not os.listdir(path):
            os.rmdir(path)
        data = base64.b64decode(file["content"])
        if system.read_bytes(path) not in (None, data):
            originals.keep(path)
        changed = system.write(path, data, file["mode"]) or changed
    return changed
