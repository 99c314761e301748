"""Whether a folder is on a disk of this host, so that what is written there stays on the host."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from .._base import layout
from .._files.ownership import is_within
from .._host import system

_MOUNTS = "/proc/self/mountinfo"
_BLOCK_DEVICES = "/sys/dev/block"
# Any other may be a share, and so counts as one.
_LOCAL = (
    *("bcachefs", "btrfs", "exfat", "ext2", "ext3", "ext4", "f2fs", "jfs", "ntfs3", "overlay", "ramfs", "reiserfs"),
    *("tmpfs", "vfat", "xfs", "zfs"),
)
# In the path of a block device: Ceph, NBD, DRBD, iSCSI and NVMe over a network.
_NETWORK_DEVICE = re.compile(r"/(rbd|nbd|drbd|session)\d+|/nvme-fabrics/")


class _Mount(NamedTuple):
    id: str
    parent: str
    device: str
    point: str
    kind: str
    source: str


def _mount_of(path: str) -> _Mount | None:
    path, around = os.path.realpath(path), []
    for line in (system.read_text(_MOUNTS) or "").splitlines():
        left, _dash, right = line.partition(" - ")
        number, parent, device, _root, escaped = left.split(" ")[:5]
        point = re.sub(r"\\([0-7]{3})", lambda found: chr(int(found[1], 8)), escaped)
        if is_within(path, point):
            kind, source = right.split(" ")[:2]
            around.append(_Mount(number, parent, device, point, kind, source))
    # Down from the root, as the kernel goes: a mount hides whatever was mounted below its point before.
    found, others = None, {mount.id for mount in around}
    below = [mount for mount in around if mount.parent not in others - {mount.id}]
    while below:
        found = min(below, key=lambda mount: len(mount.point))
        below = [mount for mount in around if mount.parent == found.id and mount != found]
    return found


def why_not_local(folder: str) -> str:
    """Say what the folder is on, such as "a file system of type nfs4". Empty for a local disk. It need not exist."""
    mount = _mount_of(folder)
    if mount is None:
        return "a file system that cannot be identified"
    if mount == _mount_of(layout.KUBERNETES_DIR):  # the keys are there anyway
        return ""
    if mount.kind not in _LOCAL:
        return f"a file system of type {mount.kind}"
    device = os.path.realpath(f"{_BLOCK_DEVICES}/{mount.device}")
    return "a network block device" if _NETWORK_DEVICE.search(f"{mount.source} {device}") else ""
