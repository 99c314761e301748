"""Recognising a node that Kubespray built."""

from __future__ import annotations

from collections.abc import Iterable

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import as_list, dig
from ..._model.world import Host


def objection(hosts: Iterable[Host]) -> str:
    """Empty unless one of them has Kubespray's kubelet."""
    configs = {host.alias: dig(host.facts.foreign_kubelet_flags, "config", "value") for host in hosts}
    found = {
        alias: path
        for alias, paths in configs.items()
        for path in as_list(paths)[-1:]
        if path.endswith("/kubelet-config.yaml")
    }
    if not found:
        return ""
    return (
        f"{listing(found)} has Kubespray's layout: its kubelet reads {min(found.values())}, and so would never see a "
        f"change to {layout.KUBELET_CONFIG}. Such a cluster cannot be taken over yet. Keep using Kubespray for it."
    )
