"""StatefulSets that keep their data only in an emptyDir, which an eviction deletes."""

from __future__ import annotations

from .._base.trees import Tree

SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict"
_SAFE_VOLUMES = f"{SAFE_TO_EVICT}-local-volumes"
# Nothing that a pod writes to these outlives it. `csi` is the inline kind.
_PASSING = {"emptyDir", "ephemeral", "csi", "configMap", "secret", "projected", "downwardAPI", "image", "gitRepo"}


def _is_lasting_storage(pod: Tree, volume: Tree) -> bool:
    if "hostPath" not in volume:
        return _PASSING.isdisjoint(volume)
    # Such as the host's time zone or certificates.
    mounts = [mount for container in pod["spec"]["containers"] for mount in container.get("volumeMounts", [])]
    only_read = {bool(mount.get("readOnly")) for mount in mounts if mount["name"] == volume["name"]} == {True}
    return not only_read and volume["hostPath"].get("type") not in ("File", "Socket", "CharDevice")


def stateful_set_at_risk(pod: Tree) -> str:
    """Return NAMESPACE/NAME of the StatefulSet that would lose data with this pod, or nothing."""
    metadata, volumes = pod["metadata"], pod["spec"].get("volumes", [])
    annotations = metadata.get("annotations", {})
    if "deletionTimestamp" in metadata or annotations.get(SAFE_TO_EVICT) == "true":
        return ""
    safe = {name.strip() for name in annotations.get(_SAFE_VOLUMES, "").split(",")}
    unsafe = [volume for volume in volumes if "emptyDir" in volume and volume["name"] not in safe]
    if not unsafe or any(_is_lasting_storage(pod, volume) for volume in volumes):
        return ""
    owners = (owner for owner in metadata.get("ownerReferences", []) if owner.get("controller"))
    return next((f"{metadata['namespace']}/{owner['name']}" for owner in owners if owner["kind"] == "StatefulSet"), "")
