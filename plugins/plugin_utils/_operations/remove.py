"""Take out the nodes in kubeadm_remove."""

from __future__ import annotations

from .cluster import only

OPERATION = only("remove")
