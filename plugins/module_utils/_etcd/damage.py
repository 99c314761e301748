"""Finding a member whose data is not that of the others."""

from __future__ import annotations

import re
from contextlib import suppress
from statistics import median_low
from typing import Any

from .._base import layout
from .._base.waiting import attempts
from .._kubelet import static_pods
from .gateway import Etcd, EtcdError

# With these a member exits, over its own data and not over its flags or its peers.
_DAMAGE = re.compile(
    r"data inconsistency|checkInitialHashKV failed|crc mismatch|failed to recover v3 backend|invalid database"
    r"|freepages: failed|tocommit\(\d+\) is out of range|failed to find database snapshot"
)
_HASH_SECONDS = 120


def is_said_in_log() -> bool:
    return not static_pods.ready([layout.ETCD]) and bool(_DAMAGE.search(static_pods.recent_log(layout.ETCD)))


def compare(etcd: Etcd) -> list[dict[str, Any]]:
    """The members. Those that can tell have a `hash`, and the revisions since their last compaction as `history`."""
    members = etcd.members()
    urls = [member["client_url"] for member in members if member["healthy"]]
    # A compaction that comes in between makes the hashes incomparable.
    for _elapsed in attempts(10, first=2) if urls else ():
        revision = median_low(map(etcd.revision, urls))
        found = {url: _hash(etcd, url, revision) for url in urls}
        if all(found.values()) and len({each["history"] for each in found.values() if "history" in each}) == 1:
            return [{**member, **found.get(member["client_url"], {})} for member in members]
    return members


def _hash(etcd: Etcd, url: str, revision: int) -> dict[str, Any]:
    with suppress(EtcdError):
        if etcd.revision(url) < revision:  # though it has applied the same writes
            return {"hash": f"{url} is behind"}
        answer = etcd.call("maintenance/hashkv", {"revision": revision}, url=url, timeout=_HASH_SECONDS)
        return {"hash": str(answer["hash"]), "history": revision - int(answer.get("compact_revision", 0))}
    return {}
