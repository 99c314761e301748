"""etcd's data folder: how far it got, and replacing it with a restored snapshot."""

from __future__ import annotations

import os
import struct
import tempfile
import time
from collections.abc import Iterator, Mapping
from glob import glob

from .._base import layout
from .._base.errors import BallastError
from .._base.versions import FIRST_ETCD_IMAGE_WITH_ETCDUTL, etcd_image_lacks_etcdutl
from .._config.identity import Identity
from .._host import installed, system
from .._runtime import images

# Far above any real rate of writes, so a restored revision passes every one that a client has seen, even one from
# an earlier restore of the same backup.
_REVISIONS_PER_SECOND = 1_000_000
_HARD_STATE, _COMMIT = 3, 3


def protobuf_fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """Yield a message's fields by number, for as much of protocol buffers as etcd and Kubernetes use."""
    position = 0

    def number() -> int:
        nonlocal position
        value = shift = 0
        while True:
            byte = message[position]
            position, value, shift = position + 1, value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                return value

    while position < len(message):
        key, value = number(), number()
        if key & 7:
            position += value
        yield key >> 3, message[position - value : position] if key & 7 else value


def commit_index(data_dir: str) -> int | None:
    """Read how far a member's log got.

    etcd's own answer does not serve: a member that restarts without a quorum answers no client, etcdutl prints only
    the database's revision, which lags behind the log, and etcd-dump-logs is in no image. Nodes have no library for
    protocol buffers.
    """
    commit = None
    for path in sorted(glob(f"{data_dir}/member/wal/*.wal"))[-1:]:
        with open(path, "rb") as log:
            try:
                while frame := struct.unpack("<Q", log.read(8))[0]:
                    length, padding = frame & (1 << 56) - 1, frame >> 56 & 7
                    entry = dict(protobuf_fields(log.read(min(length + padding, 1 << 26))[:length]))
                    data = entry.get(3)
                    if entry.get(1) == _HARD_STATE and isinstance(data, bytes):
                        commit = int(dict(protobuf_fields(data)).get(_COMMIT, 0))
            except (struct.error, IndexError, ValueError):  # the end, or a record that a crash tore
                pass
    return commit


def staging_dir(data_dir: str) -> str:
    """Return the place for restored data. It is inside the data folder, which may be a file system of its own."""
    return f"{data_dir}/ballast-restore"


def restore_command(image: str, node: Identity, data_dir: str) -> list[str]:
    """Find a restore tool, first in the member's own image so that it matches. Older images have only etcdctl."""
    folder = staging_dir(data_dir)
    os.makedirs(data_dir, mode=0o700, exist_ok=True)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    mount = f"--mount=type=bind,src={folder},dst={folder},options=rbind:rw"

    def tools() -> Iterator[list[str]]:
        yield from ([*images.run_once(node, image, mount), name] for name in ("etcdutl", "etcdctl"))
        yield ["etcdutl"]
        if etcd_image_lacks_etcdutl(installed.image_version(f"image: {image}")):
            later = f"{image.partition('@')[0].rpartition(':')[0]}:{FIRST_ETCD_IMAGE_WITH_ETCDUTL}-0"
            images.try_to_pull(node, later)
            yield [*images.run_once(node, later, mount), "etcdutl"]

    complaints = []
    for tool in tools():
        result = system.attempt(*tool, "snapshot", "restore", "--help", timeout=60)
        if "--bump-revision" in result.stdout + result.stderr:
            return [*tool, "snapshot", "restore"]
        complaints.append(system.tail(result.stderr, 1))
    raise BallastError(
        "No tool here can restore with a revision bump, without which clients would keep stale data "
        f"({complaints[0]}). "
        f"containerd and {image} were tried. Put etcdutl 3.5.10 or later on this host's PATH, then run again."
    )


def stage(
    command: list[str], data_dir: str, *, name: str, members: Mapping[str, str], token: str, age: float, hashed: bool
) -> None:
    """Turn `snapshot.db` in the staging folder into a member's data beside it."""
    folder = staging_dir(data_dir)
    system.remove_tree(f"{folder}/new")
    system.run(
        *command,
        f"{folder}/snapshot.db",
        f"--data-dir={folder}/new",
        f"--name={name}",
        f"--initial-advertise-peer-urls={members[name]}",
        f"--initial-cluster={initial_cluster(members)}",
        # A new token makes a new cluster ID, which no member of the old cluster can join.
        f"--initial-cluster-token={token}",
        f"--bump-revision={int(max(age, 60)) * _REVISIONS_PER_SECOND}",
        "--mark-compacted",
        *([] if hashed else ["--skip-hash-check"]),
        timeout=3600,
    )
    system.remove(f"{folder}/snapshot.db")


def initial_cluster(members: Mapping[str, str]) -> str:
    return ",".join(f"{name}={url}" for name, url in sorted(members.items()))


def new_attic() -> str:
    """Make a new folder for what is set aside. An earlier one is never used again."""
    os.makedirs(layout.SET_ASIDE_DIR, mode=0o700, exist_ok=True)
    return tempfile.mkdtemp(prefix=time.strftime("%Y%m%dT%H%M%SZ-", time.gmtime()), dir=layout.SET_ASIDE_DIR)


def switch(data_dir: str, attic: str) -> None:
    """Put the restored data in place. Renames come first, so a slow move never leaves the folder without data."""
    live, old, staged = f"{data_dir}/member", f"{data_dir}/member.old", f"{staging_dir(data_dir)}/new/member"
    if os.path.isdir(live):
        if os.path.isdir(old):
            system.move_tree(old, f"{attic}/earlier-member")
        os.rename(live, old)
    system.rename(staged, live)
    if os.path.isdir(old):
        system.move_tree(old, f"{attic}/member")
    system.remove_tree(staging_dir(data_dir))


def set_aside(data_dir: str) -> None:
    if os.path.isdir(f"{data_dir}/member"):
        system.move_tree(f"{data_dir}/member", f"{new_attic()}/member")


def delete(data_dir: str) -> None:
    """Delete only what etcd and a restore put there: the folder may be a disk that holds other things."""
    system.remove_tree(f"{data_dir}/member", f"{data_dir}/member.old", staging_dir(data_dir))
