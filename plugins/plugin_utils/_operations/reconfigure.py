"""Change the configuration in place, at the version that the cluster runs."""

from __future__ import annotations

from .cluster import only

OPERATION = only("reconfigure")
