"""What must be true of a round's writes. These are the checks of etcd's own robustness tests."""

from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

WINDOW_SECONDS, LEAST_WRITES = 10, 5
# A longer time with no healthy member counts as a loss of the quorum.
_GAP_SECONDS = 1.5


class Write(NamedTuple):
    number: int
    revision: int
    sent: float
    acknowledged: float


def watch_faults(writes, events):
    """`events` are the number and the revision of each write, as a watcher got them."""
    faults = [f"event {late} came after {early}" for early, late in pairwise(events) if late[1] <= early[1]]
    seen = {}
    for number, revision in events:
        seen.setdefault(number, []).append(revision)
    faults += [
        f"write {write.number} at revision {write.revision} was seen at {seen.get(write.number, [])}"
        for write in writes
        if seen.get(write.number) != [write.revision]
    ]
    latest_sent = 0
    for write in sorted(writes, key=lambda write: write.revision):
        if write.acknowledged < latest_sent:
            faults.append(f"write {write.number} is ordered after one that was sent only once it had ended")
        latest_sent = max(latest_sent, write.sent)
    return faults


def fewest_writes(writes, quorum_times):
    """In any window that had a quorum throughout. None if there was no such window."""
    acknowledged, counts, since = sorted(write.acknowledged for write in writes), [], None
    for before, now in pairwise(sorted(quorum_times)):
        since = now if since is None or now - before > _GAP_SECONDS else since
        if now - since >= WINDOW_SECONDS:
            counts.append(bisect(acknowledged, now) - bisect(acknowledged, now - WINDOW_SECONDS))
    return min(counts, default=None)
