"""Other people's static pods, and the files that they need to start on a wiped host."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, as_list, dig
from .._config.documents import load_yaml
from .._files import ownership
from .._host import installed, system

# These belong to the host or its users. A mount in one of them, or around one, is no pod's configuration.
_OF_THE_HOST = (
    *("/bin", "/boot", "/dev", "/home", "/lib", "/lib64", "/proc", "/root", "/run", "/sbin", "/sys"),
    *("/etc/ca-certificates", "/etc/cni", "/etc/pki", "/etc/ssh", "/etc/ssl/certs", "/etc/systemd", "/opt/cni"),
    *("/etc/group", "/etc/hostname", "/etc/hosts", "/etc/localtime", "/etc/machine-id", "/etc/os-release"),
    *("/etc/passwd", "/etc/resolv.conf", "/etc/shadow"),
    *("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/sbin", "/usr/share"),
    *("/var/lib/containerd", "/var/log", "/var/run"),
)
# A folder with more than this holds data.
_MOST_FILES, _MOST_BYTES = 200, 8 << 20


def _manifests() -> Iterator[tuple[str, Tree]]:
    """Yield each with its pod. A copy of one of kubeadm's would fight the restored control plane, and is left out."""
    for name in system.list_dir(layout.MANIFEST_DIR):
        path, pod = f"{layout.MANIFEST_DIR}/{name}", None
        if name.startswith(".") or not os.path.isfile(path) or path in map(layout.manifest_path, layout.STATIC_PODS):
            continue
        with suppress(BallastError):
            pod = load_yaml(system.read_text(path) or "")
        pod = pod if isinstance(pod, dict) else {}
        is_proof = dig(pod, "metadata", "labels", layout.PROOF_LABEL) is not None
        if not is_proof and dig(pod, "metadata", "name") not in layout.STATIC_PODS:
            yield path, pod


def _mounts(pod: Tree) -> Iterator[str]:
    barred = (*_OF_THE_HOST, layout.STATE_DIR, layout.KUBELET_DIR, installed.etcd_data_dir())
    for volume in as_list(dig(pod, "spec", "volumes")):
        path = os.path.normpath(str(dig(volume, "hostPath", "path") or ""))
        overlaps = (ownership.is_within(path, top) or ownership.is_within(top, path) for top in barred)
        if os.path.isabs(path) and not any(overlaps):
            yield path


def _files_under(top: str) -> Iterator[str]:
    return filter(os.path.isfile, system.files_under(top) if os.path.isdir(top) else [top])


def find() -> tuple[list[str], list[str]]:
    """Return the manifests with the files that they mount, and the mounts that hold too much to be configuration."""
    files, too_large, credentials = [], [], ownership.credentials(installed.pki_dir())
    for manifest, pod in _manifests():
        files.append(manifest)
        for mount in _mounts(pod):
            found = list(islice(_files_under(mount), _MOST_FILES + 1))
            if len(found) > _MOST_FILES or sum(map(os.path.getsize, found)) > _MOST_BYTES:
                too_large.append(mount)
                continue
            files += [
                path
                for path in found
                if not (is_manifest(path) or path in credentials or ownership.objection(path) or "/.ballast-" in path)
            ]
    return files, too_large


def is_manifest(path: str) -> bool:
    return ownership.is_within(path, layout.MANIFEST_DIR)
