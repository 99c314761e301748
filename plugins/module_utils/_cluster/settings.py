"""The configuration that all nodes share, and the record of which parts of it the inventory owns."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from .._addons import builtin, kube_proxy
from .._api import cluster_config, kubelet_config
from .._api.client import ApiError, Client
from .._base.trees import Tree, dig
from .._config.cluster import to_neutral
from .._config.merge import merge_patch
from .._config.migrations import KUBELET_CONFIG_GATE
from .._host import installed
from .._host.jobs import Progress
from .._kubeadm.render import Recipe, Renderer
from .._proofs.proof import Proof
from . import state

_DNS_TAG = ("dns", "imageTag")
ADDON_IMAGE_FIELDS = (("imageRepository",), ("dns", "imageRepository"), _DNS_TAG)


def write(
    client: Client,
    *,
    patches: Tree,
    owned: dict[str, list[list[str]]],
    progress: Progress,
    waived: Collection[str] = (),
    timeout: float = 240,
    checks: Sequence[Proof] = (),
) -> dict[str, Any]:
    """Patch the ConfigMaps. So that a crash loses no field, each is owned before its write and past its deletion."""
    before = state.read(client).owned or {}
    both = {
        kind: sorted(map(list, {*map(tuple, paths), *map(tuple, before.get(kind, []))}))
        for kind, paths in owned.items()
    }
    changed = state.patch(client, {"owned": both}) if owned else False
    proxy: dict[str, Any] = {}
    try:
        if "cluster" in patches:
            changed |= _write_cluster(client, patches["cluster"], waived, timeout, progress, checks)
        if "kubelet" in patches:
            old, new = kubelet_config.patch(client, patches["kubelet"])
            changed |= old != new
        if "kube_proxy" in patches:
            proxy = kube_proxy.configure(client, patches["kube_proxy"], waived, progress, checks)
            changed |= proxy["changed"]
    except builtin.Undone:
        unwritten = ["kube_proxy"] if "kube_proxy" in patches else owned
        with suppress(ApiError):  # the reason matters more, and a claim too many loses nothing
            state.patch(client, {"owned": {kind: before.get(kind) for kind in unwritten}})
        raise
    return {**proxy, "changed": (state.patch(client, {"owned": owned}) if owned else False) or changed}


def _write_cluster(
    client: Client, patch: Tree, waived: Collection[str], timeout: float, progress: Progress, checks: Sequence[Proof]
) -> bool:
    stored = to_neutral(cluster_config.read(client))
    goal = merge_patch(stored, patch)
    # The add-ons go first: once the ConfigMap is written, nothing would show that they are still owed.
    moved = [path for path in ADDON_IMAGE_FIELDS if dig(stored, *path) != dig(goal, *path)]
    if moved:
        renderer = Renderer(Recipe(goal), installed.identity())
        builtin.move_images(
            client,
            renderer,
            new_dns_tag=_DNS_TAG in moved,
            waived=waived,
            timeout=timeout,
            progress=progress,
            checks=checks,
        )
    if dig(patch, "featureGates", KUBELET_CONFIG_GATE) is True:
        kubelet_config.migrate(client)
    before, after = cluster_config.patch(client, patch)
    return before != after
