"""Create the cluster on one control-plane host."""

from __future__ import annotations

from .cluster import only

OPERATION = only("init")
