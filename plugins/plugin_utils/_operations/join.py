"""Join the hosts that are not nodes yet."""

from __future__ import annotations

from .cluster import only

OPERATION = only("join")
