"""What each public API module does, from its parameters to its result."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from .._base.errors import BallastError
from .._config.cluster import normalise, same_cluster_config
from .._config.components import normalise_kubelet
from .._config.documents import dump_yaml
from .._config.merge import merge_patch
from .._lock import lease
from . import cluster_config, kubelet_config
from .client import Client, Forbidden
from .options import client_for


def run_lock(module: AnsibleModule) -> dict[str, Any]:
    params = module.params
    holder = lease.new_holder("lock") if params["holder"] is None else params["holder"]
    if not holder or params["duration"] < 1:
        raise BallastError("An empty holder or a duration below 1 would lock nobody out. Correct it.")
    client = client_for(params)
    if params["state"] == "released":
        released = lease.read(client).holder == holder if module.check_mode else lease.release(client, holder)
        current = "" if released else lease.read(client).holder
        if current:
            module.warn(f"The lock is held by {current!r}, not by {holder!r}, so it was left alone.")
        return {"changed": released, "holder": current}
    if module.check_mode:
        current = lease.read(client).holder
        if current not in ("", holder):
            module.warn(f"The lock is held by {current!r}, so a real run would wait.")
        return {"changed": current != holder, "holder": holder}
    taken = lease.acquire(client, holder, timeout=params["timeout"], duration=params["duration"])
    return {"changed": taken, "holder": holder}


def run_cluster_config_info(module: AnsibleModule) -> dict[str, Any]:
    config = cluster_config.read(client_for(module.params))
    return {"changed": False, "config": config, "api_version": config.get("apiVersion")}


def run_cluster_config(module: AnsibleModule) -> dict[str, Any]:
    given = normalise(module.params["patch"], "patch")
    # Never written, so that waiting for the lock behind an upgrade cannot put the old version back.
    patch = {name: value for name, value in given.items() if name != "kubernetesVersion"}
    client = client_for(module.params)
    before, after = cluster_config.patch(client, patch, check=True)
    stored, asked = ({"kubernetesVersion": each.get("kubernetesVersion")} for each in (before, given))
    if "kubernetesVersion" in given and not same_cluster_config(stored, asked):
        raise BallastError(
            f"patch.kubernetesVersion differs from the stored {before.get('kubernetesVersion')}. kubeadm takes that "
            "field for what is running, so editing it breaks joins and upgrades. "
            "Remove it from the patch, and use the ballast.kubeadm.upgrade playbook."
        )
    if before != after and not module.check_mode:
        with _locked(client, module, "cluster_config"):
            before, after = cluster_config.patch(client, patch)
    result = {"changed": before != after, "config": after, "api_version": after["apiVersion"]}
    if module._diff and before != after:
        result["diff"] = _diff("kubeadm-config", before, after)
    return result


def run_kubelet_config_info(module: AnsibleModule) -> dict[str, Any]:
    client = client_for(module.params)
    return {"changed": False, **_describe_kubelet(client, module, kubelet_config.read(client))}


def run_kubelet_config(module: AnsibleModule) -> dict[str, Any]:
    patch = normalise_kubelet(module.params["patch"], "patch")
    client = client_for(module.params)

    def apply(check: bool) -> tuple[bool, dict[str, Any], dict[str, Any], bool, list[str]]:
        migrated = module.params["migrate"] and kubelet_config.migrate(client, check=check)
        pruned = kubelet_config.prune(client, check=check, migrated=migrated) if module.params["prune"] else []
        before, after = kubelet_config.patch(client, patch, check=check)
        return bool(migrated or pruned or before != after), before, after, migrated, pruned

    changed, before, after, migrated, pruned = apply(check=True)
    if changed and not module.check_mode:
        with _locked(client, module, "kubelet_config"):
            changed, before, after, migrated, pruned = apply(check=False)
    result = _describe_kubelet(client, module, kubelet_config.read(client, prefer_written=True))
    if module.check_mode and before != after:
        result.update(name=result["write_name"], config=merge_patch(result["config"], patch))
    if module._diff and changed:
        notes = [f"{kubelet_config.UNVERSIONED} and its RBAC are brought up to date"] if migrated else []
        notes += [f"{name} and its RBAC are deleted" for name in pruned]
        result["diff"] = [{"prepared": f"ConfigMap kube-system/{note}"} for note in notes]
        if before != after:
            result["diff"].append(_diff(result["name"], before, after))
    return {**result, "changed": changed, "pruned": pruned}


def _describe_kubelet(client: Client, module: AnsibleModule, found: kubelet_config.KubeletConfigMap) -> dict[str, Any]:
    result: dict[str, Any] = {"name": found.name, "config": found.config, "write_name": found.write_name}
    try:
        role, role_binding = kubelet_config.access(client, found.name)
        result.update(role=role, role_binding=role_binding, stale=kubelet_config.stale(client))
    except Forbidden:
        module.warn("role, role_binding and stale are unknown: these credentials may not read RBAC or list ConfigMaps.")
    return result


def _locked(client: Client, module: AnsibleModule, operation: str) -> AbstractContextManager[str]:
    return lease.held(client, module.params["lock_holder"], timeout=module.params["lock_timeout"], operation=operation)


def _diff(name: str, before: dict[str, Any], after: dict[str, Any]) -> dict[str, str]:
    header = f"ConfigMap kube-system/{name}"
    return {"before_header": header, "after_header": header, "before": dump_yaml(before), "after": dump_yaml(after)}
