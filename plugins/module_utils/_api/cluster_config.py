"""The ClusterConfiguration in kube-system/kubeadm-config. Callers hold the lock."""

from __future__ import annotations

from typing import Any

from .._base.errors import BallastError
from .._config.cluster import (
    api_of,
    drop_inexpressible,
    require_expressible,
    same_cluster_config,
    to_neutral,
    to_stored,
    without_empty_sections,
)
from .._config.documents import dump_yaml
from .._config.merge import merge_patch
from .client import Client, NotFound, config_map_path
from .config_maps import document_of, text_of

PATH = config_map_path("kubeadm-config")
KEY = "ClusterConfiguration"


def read(client: Client) -> dict[str, Any]:
    return document_of(_present(client.find(PATH)), KEY)


def read_text(client: Client) -> str:
    return text_of(_present(client.find(PATH)), KEY)


def patch(
    client: Client, neutral_patch: dict[str, Any], *, check: bool = False
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the stored document before and after. They are equal if nothing differs in meaning."""
    outcomes = []

    def change(found: dict[str, Any] | None) -> dict[str, Any] | None:
        config_map = _present(found)
        before = document_of(config_map, KEY)
        after = patched(before, neutral_patch)
        outcomes.append((before, after))
        if check or after is before:
            return None
        config_map["data"][KEY] = dump_yaml(after)
        return config_map

    wrote = client.update(PATH, change)
    # After a lost answer, the last attempt finds our own write and has nothing to do.
    return next(pair for pair in reversed(outcomes) if not wrote or pair[0] is not pair[1])


def patched(stored: dict[str, Any], neutral_patch: dict[str, Any]) -> dict[str, Any]:
    """`stored` itself if the patch means no change."""
    api = api_of(stored)
    require_expressible(neutral_patch, api)
    before = to_neutral(stored)
    after = merge_patch(before, drop_inexpressible(neutral_patch, api))
    _require_usable(after, neutral_patch)
    return stored if same_cluster_config(before, after) else to_stored(after, api)


def _require_usable(merged: dict[str, Any], neutral_patch: dict[str, Any]) -> None:
    """What can be judged only after the merge, since a patch may hold part of an entry."""
    if "etcd" in neutral_patch and {"local", "external"} <= set(without_empty_sections(merged).get("etcd", {})):
        raise BallastError("etcd would be both local and external, which kubeadm refuses. Set one of them to null.")
    for component in ("apiServer", "controllerManager", "scheduler"):
        for name, given in ((neutral_patch.get(component) or {}).get("extraVolumes") or {}).items():
            volume = merged[component]["extraVolumes"].get(name)
            deleted = given is None or (given and not volume)
            for field in ("hostPath", "mountPath"):
                if not deleted and not volume.get(field):
                    raise BallastError(
                        f"{component}.extraVolumes.{name} would have no {field}, so the component could not start. "
                        "Give it one, or set the whole volume to null."
                    )


def _present(config_map: dict[str, Any] | None) -> dict[str, Any]:
    if config_map is None:
        raise NotFound(
            "ConfigMap kube-system/kubeadm-config is absent, so the cluster's settings are unknown. If kubeadm built "
            "this cluster, restore it with `kubeadm init phase upload-config kubeadm --config FILE`.",
            404,
        )
    return config_map
