"""An etcd member, as a host and the cluster report it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Optional


@dataclass(frozen=True)
class Member:
    # Text, since it has 64 bits.
    id: str
    # Empty until it has started.
    name: str
    peer_url: str
    learner: bool
    # It answers with that id, and is in touch with a quorum.
    healthy: bool
    client_url: str = ""
    # The rest is known only of one that answers.
    leader: bool = False
    version: Optional[str] = None
    size: Optional[int] = None
    in_use: Optional[int] = None
    alarms: list[str] = field(default_factory=list)
    # After a comparison: of its data, and the number of revisions since its last compaction.
    hash: str = ""
    history: Optional[int] = None
