"""Read the recorded runs through one control-plane node."""

from __future__ import annotations

from .._cluster import history
from .._host import access
from .._lock import claim
from .._schema.history import HistoryReport
from .._schema.parsing import Unreadable, attempt


def report() -> HistoryReport | Unreadable:
    return attempt(lambda: HistoryReport(history.read(access.admin(patience=10, timeout=5)), claim.read().holder))
