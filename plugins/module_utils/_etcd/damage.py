"""Finding a member whose data is not that of the others."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from statistics import median_low

from .._base import layout
from .._base.waiting import attempts
from .._kubelet import static_pods
from .._schema.etcd import Member
from .gateway import Etcd, EtcdError

# With these a member exits, over its own data and not over its flags or its peers.
_DAMAGE = re.compile(
    r"data inconsistency|checkInitialHashKV failed|crc mismatch|failed to recover v3 backend|invalid database"
    r"|freepages: failed|tocommit\(\d+\) is out of range|failed to find database snapshot"
)
_HASH_SECONDS = 120


def is_said_in_log() -> bool:
    return not static_pods.ready([layout.ETCD]) and bool(_DAMAGE.search(static_pods.recent_log(layout.ETCD)))


def compare(etcd: Etcd) -> list[Member]:
    """List the members, with the `hash` and `history` of those that can tell."""
    members = etcd.members()
    healthy = [member for member in members if member.healthy]
    # A compaction that comes in between makes the hashes incomparable.
    for _elapsed in attempts(10, first=2) if healthy else ():
        revision = median_low(etcd.revision(member.client_url) for member in healthy)
        found = {member.id: _with_hash(etcd, member, revision) for member in healthy}
        if all(each.hash for each in found.values()) and len({each.history for each in found.values()} - {None}) == 1:
            return [found.get(member.id, member) for member in members]
    return members


def _with_hash(etcd: Etcd, member: Member, revision: int) -> Member:
    with suppress(EtcdError):
        if etcd.revision(member.client_url) < revision:  # though it has applied the same writes
            return replace(member, hash=f"{member.client_url} is behind")
        answer = etcd.call("maintenance/hashkv", {"revision": revision}, url=member.client_url, timeout=_HASH_SECONDS)
        return replace(member, hash=str(answer["hash"]), history=revision - int(answer.get("compact_revision", 0)))
    return member
