"""Keys and etcd data that lie beside a node's working files: the copies that a reset deletes, and what it leaves."""

from __future__ import annotations

import os
import re
from glob import escape, glob

from .._backup import timer
from .._base import layout
from .._etcd import external
from .._files import api_server_files, ownership
from .._host import installed, record, system
from .._schema.host import Remains, Schedule

# By name, since the timer's archives may lie in the same folder.
_IN_STATE_DIR = ("set-aside", "restore", "before-*", "scheduled-backup*", "transfer*")
# What Kubespray, Ansible's `backup` and editors leave beside a file.
_COPY_ENDINGS = (".old", ".bak", ".orig", ".backup", "*~")
_KEY = re.compile(rb"PRIVATE KEY-----|client-key-data|\bEncryptionConfig")
_ROOTS_KUBECONFIG = "/root/.kube/config"
_USUAL_ARCHIVES = Schedule.dir
_LARGEST_KEY_FILE = 1 << 20


def _may_hold_a_key(path: str) -> bool:
    try:
        is_small = os.path.isfile(path) and os.path.getsize(path) <= _LARGEST_KEY_FILE
        return is_small and bool(_KEY.search(system.read_bytes(path) or b""))
    except OSError:
        return True


def copies() -> list[str]:
    """List the files and folders with copies of the cluster's keys or data."""
    credentials = ownership.credentials(installed.pki_dir())
    patterns = [f"{escape(layout.STATE_DIR)}/{name}" for name in _IN_STATE_DIR]
    kept = [path for pattern in patterns for path in glob(pattern) if not _holds_archives(path)]
    patterns = [f"{escape(path)}{ending}" for path in credentials for ending in _COPY_ENDINGS]
    # Of a write that was killed.
    patterns += [f"{escape(folder)}/.ballast-*" for folder in set(map(os.path.dirname, credentials))]
    beside = [path for pattern in patterns for path in glob(pattern) if os.path.isfile(path)]
    # An original that the inventory has taken over goes back to its place.
    returning = {f"{layout.ORIGINALS_DIR}{path}" for path in record.read().files if path not in credentials}
    originals = [
        path for path in system.files_under(layout.ORIGINALS_DIR) if path not in returning and _may_hold_a_key(path)
    ]
    return sorted({*kept, *beside, *originals})


def delete_copies() -> bool:
    found = copies()
    system.remove(*found)
    system.remove_tree(*found)
    return bool(found)


def _holds_archives(folder: str) -> bool:
    return any(ownership.is_within(each, folder) for each in _archive_folders())


def _archive_folders() -> list[str]:
    """List the timer's folders. One that has ended leaves no note of its own, so the usual one is tried too."""
    schedule = timer.read().get("schedule") or {}
    usual = [_USUAL_ARCHIVES] if system.list_dir(_USUAL_ARCHIVES) else []
    return sorted({*filter(None, [schedule.get("dir")]), *usual})


def _foreign_keys(deleted: list[str]) -> list[str]:
    """List the key files in the usual places that neither kubeadm nor the inventory put there."""
    pki, ours = installed.pki_dir(), record.read().files
    usual = (*system.files_under(layout.KUBERNETES_DIR), *glob(f"{escape(pki)}/*"), _ROOTS_KUBECONFIG)
    candidates = {*usual, *ours, *api_server_files.key_files()}
    gone = set(map(os.path.realpath, (*deleted, *ownership.credentials(pki))))
    # kubeadm's own reset empties the first two.
    emptied = (layout.DEFAULT_PKI_DIR, layout.MANIFEST_DIR, layout.PATCH_DIR, f"{layout.KUBERNETES_DIR}/tmp")
    return [
        path
        for path in sorted(filter(None, candidates))
        if os.path.realpath(path) not in gone
        and not any(ownership.is_within(os.path.realpath(path), os.path.realpath(folder)) for folder in emptied)
        and _may_hold_a_key(f"{layout.ORIGINALS_DIR}{path}" if path in ours else path)
    ]


def observe() -> Remains:
    found = copies()
    return Remains(
        copies=found,
        archives=_archive_folders(),
        foreign_keys=_foreign_keys(found),
        etcd_service=external.service(),
    )
