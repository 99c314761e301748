"""The KubeletConfiguration ConfigMap, under its versioned or its unversioned name. Callers hold the lock."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.versions import Version, rules_for
from .._config.components import kubelet_meaning
from .._config.meaning import same_value
from .._config.merge import merge_patch
from . import cluster_config
from .client import Client, Forbidden, NotFound, config_map_path, namespaced_path
from .config_maps import document_of, patch_document, text_of

UNVERSIONED = "kubelet-config"
KEY = "kubelet"
_VERSIONED = re.compile(r"kubelet-config-(\d+)\.(\d+)")
_RBAC = "rbac.authorization.k8s.io"
_CONFIG_MAPS = namespaced_path("kube-system", "configmaps")


@dataclass(frozen=True)
class KubeletConfigMap:
    name: str
    config: Tree
    # Where kubeadm of the cluster's version writes. Reading may find the other name first.
    write_name: str


@dataclass(frozen=True)
class _Names:
    version: Version
    versioned: str
    written: str


def rbac_name(name: str) -> str:
    """Name the Role and the RoleBinding that let nodes read a ConfigMap."""
    return f"kubeadm:{name}"


def read(client: Client, *, prefer_written: bool = False) -> KubeletConfigMap:
    names = _names(client)
    config_map = _written(client, names) if prefer_written else _resolve(client, names)
    return KubeletConfigMap(config_map["metadata"]["name"], document_of(config_map, KEY), names.written)


def read_text(client: Client) -> tuple[str, str]:
    config_map = _resolve(client, _names(client))
    return config_map["metadata"]["name"], text_of(config_map, KEY)


def patch(client: Client, patch: Tree, *, check: bool = False) -> tuple[Tree, Tree]:
    """Return the configuration before and after. They are equal if nothing differs in meaning.

    An unversioned copy is read first, so it gets the patch too, or it would hide the change.
    """
    names = _names(client)
    source = _resolve(client, names)
    outcomes = [_patch_one(client, source["metadata"]["name"], patch, check)]
    if source["metadata"]["name"] != names.written:
        if client.find(config_map_path(names.written)):
            outcomes.insert(0, _patch_one(client, names.written, patch, check))
        elif outcomes[0][0] is not outcomes[0][1]:
            _copy(client, _resolve(client, names), names.written, check)
    return next((pair for pair in outcomes if pair[0] is not pair[1]), outcomes[0])


def migrate(client: Client, *, check: bool = False) -> bool:
    """Give the configuration the unversioned name too, with the RBAC that lets nodes read it."""
    return _copy(client, _written(client, _names(client)), UNVERSIONED, check)


def stale(client: Client, *, migrated: bool = False) -> list[str]:
    """List the ConfigMaps that kubeadm no longer updates. One for a newer version belongs to an upgrade."""
    names = _names(client)
    found = {item["metadata"]["name"]: item for item in client.items(_CONFIG_MAPS)}
    current = next((name for name in (names.written, UNVERSIONED, names.versioned) if name in found), None)
    if current is None:
        raise _absent(names)
    if migrated:
        found[UNVERSIONED] = found[current]
        current = names.written if names.written in found else current
    leftovers = []
    for name in sorted(found.keys() - {current}):
        series = _VERSIONED.fullmatch(name)
        outdated = series and (int(series[1]), int(series[2])) <= names.version[:2]
        # An unversioned copy that matches is a finished migration, which the next upgrade needs.
        diverged = name == UNVERSIONED and found[name].get("data") != found[current].get("data")
        if outdated or diverged:
            leftovers.append(name)
    return leftovers


def prune(client: Client, *, check: bool = False, migrated: bool = False) -> list[str]:
    """Delete the stale ConfigMaps with their RBAC, and return their names. `migrated` assumes a migration first."""
    leftovers = stale(client, migrated=migrated)
    for name in [] if check else leftovers:
        # The ConfigMap goes last, so that an interrupted run finds it again.
        client.delete(_rbac_path("rolebindings", name))
        client.delete(_rbac_path("roles", name))
        client.delete(config_map_path(name))
    return leftovers


def access(client: Client, name: str) -> tuple[str | None, str | None]:
    """Return the names of the Role and the RoleBinding for a ConfigMap, each None if it is absent."""
    role, binding = (client.find(_rbac_path(plural, name)) for plural in ("roles", "rolebindings"))
    return rbac_name(name) if role else None, rbac_name(name) if binding else None


def _names(client: Client) -> _Names:
    """Work out the ConfigMap's names by pattern, because reading must work on a node without PyYAML."""
    text = cluster_config.read_text(client)
    stored = re.search(r"""\bkubernetesVersion["']?: *["']?([^\s"',}]+)""", text)
    if not stored:
        raise BallastError(
            "ConfigMap kube-system/kubeadm-config has no kubernetesVersion, on which the kubelet ConfigMap's name "
            "depends. Set it to the running version with `kubectl -n kube-system edit configmap kubeadm-config`."
        )
    version = Version.parse(stored[1])
    rules = rules_for(version)
    gate = re.search(r"""^[^#\n]*\bUnversionedKubeletConfigMap["']?: *(\w+)""", text, re.MULTILINE)
    unversioned = rules.unversioned_kubelet_config
    if gate and rules.kubelet_config_gate:
        unversioned = gate[1].lower() in ("true", "yes", "on", "y")
    versioned = f"{UNVERSIONED}-{version.series}"
    return _Names(version, versioned, UNVERSIONED if unversioned else versioned)


def _resolve(client: Client, names: _Names) -> Tree:
    try:
        config_map = client.find(config_map_path(UNVERSIONED))
    except Forbidden:
        # A node may read only the name that kubeadm wrote, and is forbidden the other even when it is absent.
        if names.written == UNVERSIONED:
            raise
        config_map = None
    config_map = config_map or client.find(config_map_path(names.versioned))
    if config_map is None:
        raise _absent(names)
    return config_map


def _written(client: Client, names: _Names) -> Tree:
    return client.find(config_map_path(names.written)) or _resolve(client, names)


def _absent(names: _Names) -> NotFound:
    return NotFound(
        f"The kubelet's ConfigMap is absent: kube-system has neither {UNVERSIONED} nor {names.versioned}, the name for "
        f"the stored kubernetesVersion {names.version.tag}. If that version was edited by hand, put it back. "
        "Otherwise restore the ConfigMap with `kubeadm init phase upload-config kubelet --config FILE`.",
        404,
    )


def _patch_one(client: Client, name: str, patch: Tree, check: bool) -> tuple[Tree, Tree]:
    """Patch one ConfigMap. Its hash annotation is left stale, which tells kubeadm to keep the content as the user's."""

    def patched(before: Tree) -> Tree:
        after = merge_patch(before, patch)
        return before if same_value(kubelet_meaning(before), kubelet_meaning(after)) else after

    deleted = f"ConfigMap kube-system/{name} was deleted while it was being changed. Run again."
    return patch_document(client, config_map_path(name), KEY, patched, if_absent=deleted, check=check)


def _copy(client: Client, source: Tree, name: str, check: bool) -> bool:
    """Copy the ConfigMap. Its RBAC comes first, so that a node never finds one that it may not read."""
    metadata = {"name": rbac_name(name), "namespace": "kube-system"}
    rule = {"apiGroups": [""], "resources": ["configmaps"], "resourceNames": [name], "verbs": ["get"]}
    groups = ("system:nodes", "system:bootstrappers:kubeadm:default-node-token")
    binding = client.find(_rbac_path("rolebindings", source["metadata"]["name"])) or {}
    wanted: dict[str, Tree] = {
        "roles": {"kind": "Role", "rules": [rule]},
        "rolebindings": {
            "kind": "RoleBinding",
            "roleRef": {"apiGroup": _RBAC, "kind": "Role", "name": rbac_name(name)},
            "subjects": binding.get("subjects") or [{"apiGroup": _RBAC, "kind": "Group", "name": g} for g in groups],
        },
    }
    changed = False
    for plural, fields in wanted.items():
        body = {"apiVersion": f"{_RBAC}/v1", "metadata": metadata, **fields}
        changed |= _create_if_absent(client, _rbac_path(plural, name), body, check)

    def mirror(config_map: Tree | None) -> Tree | None:
        if config_map and config_map.get("data") == source.get("data"):
            return None
        config_map = config_map or {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}
        copied = {field: source["metadata"].get(field, {}) for field in ("annotations", "labels")}
        return {**merge_patch(config_map, {"metadata": copied}), "data": source.get("data")}

    if name == source["metadata"]["name"]:
        return changed
    path = config_map_path(name)
    return (mirror(client.find(path)) is not None if check else client.update(path, mirror)) or changed


def _create_if_absent(client: Client, path: str, body: Tree, check: bool) -> bool:
    return client.find(path) is None if check else client.update(path, lambda found: None if found else body)


def _rbac_path(plural: str, name: str) -> str:
    return namespaced_path("kube-system", plural, rbac_name(name), group=_RBAC)
