"""Upgrade to kubeadm_version."""

from __future__ import annotations

from .cluster import only

OPERATION = only("upgrade")
