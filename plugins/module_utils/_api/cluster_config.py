"""The ClusterConfiguration in kube-system/kubeadm-config. Callers hold the lock."""

from __future__ import annotations

from .._base.errors import BallastError
from .._base.trees import Tree
from .._config.cluster import (
    api_of,
    drop_inexpressible,
    require_expressible,
    same_cluster_config,
    to_neutral,
    to_stored,
    without_empty_sections,
)
from .._config.merge import merge_patch
from .client import Client, NotFound, config_map_path
from .config_maps import document_of, patch_document, text_of

PATH = config_map_path("kubeadm-config")
KEY = "ClusterConfiguration"
_ABSENT = (
    "ConfigMap kube-system/kubeadm-config is absent, so the cluster's settings are unknown. If kubeadm built "
    "this cluster, restore it with `kubeadm init phase upload-config kubeadm --config FILE`."
)


def _config_map(client: Client) -> Tree:
    found = client.find(PATH)
    if found is None:
        raise NotFound(_ABSENT, 404)
    return found


def read(client: Client) -> Tree:
    return document_of(_config_map(client), KEY)


def read_text(client: Client) -> str:
    return text_of(_config_map(client), KEY)


def patch(client: Client, neutral_patch: Tree, *, check: bool = False) -> tuple[Tree, Tree]:
    """Return the stored document before and after. They are equal if nothing differs in meaning."""
    return patch_document(client, PATH, KEY, lambda old: patched(old, neutral_patch), if_absent=_ABSENT, check=check)


def patched(stored: Tree, neutral_patch: Tree) -> Tree:
    """Apply the patch. Return `stored` itself if that means no change."""
    api = api_of(stored)
    require_expressible(neutral_patch, api)
    before = to_neutral(stored)
    after = merge_patch(before, drop_inexpressible(neutral_patch, api))
    _require_usable(after, neutral_patch)
    return stored if same_cluster_config(before, after) else to_stored(after, api)


def _require_usable(merged: Tree, neutral_patch: Tree) -> None:
    """Check what can be judged only after the merge, since a patch may hold part of an entry."""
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
