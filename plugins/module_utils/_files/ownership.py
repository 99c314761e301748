"""The paths on a node that belong to kubeadm or to the collection, and so not to `kubeadm_files`."""

from __future__ import annotations

from .._base import layout
from .._keys import kinds

ADVICE = "Name a file that kubeadm and this collection do not write."

_KUBECONFIGS = ("admin", "super-admin", "kubelet", "bootstrap-kubelet", "controller-manager", "scheduler")
_WRITTEN_FOR_YOU = (
    *map(layout.config_path, (*layout.STATIC_PODS, layout.KUBELET)),
    layout.KUBELET_FLAGS,
    layout.KUBELET_INSTANCE_CONFIG,
    layout.KUBELET_CERTIFICATE,
    layout.STANDALONE_DROP_IN,
    layout.CONTAINERD_CONFIG,
    layout.PROXY_DROP_IN,
    layout.PROXY_URLS,
    layout.PATCH_DIR,
    layout.STATE_DIR,
    layout.RUN_DIR,
    layout.ROUTES_AGENT,
    layout.ROUTES_UNIT,
    layout.BACKUP_PROGRAM,
    layout.BACKUP_SERVICE,
    layout.BACKUP_TIMER,
    layout.MODULES_CONFIG,
    layout.KUBELET_SYSCTL_CONFIG,
    layout.LATE_SYSCTL_CONFIG,
    layout.FORWARD_UNIT,
    layout.SYSCTL_CONFIG,
    *(f"{folder}/{name}" for folder in ("/usr/bin", "/usr/local/bin") for name in layout.BINARIES),
)
_CONFIG_VARIABLES = {
    layout.CONTAINERD_CONFIG: "kubeadm_containerd_configuration",
    layout.KUBELET_CONFIG: "kubeadm_kubelet_configuration",
    layout.KUBELET_FLAGS: "kubeadm_kubelet_extra_args",
}


def is_within(path: str, top: str) -> bool:
    return f"{path}/".startswith(f"{top.rstrip('/')}/")


def credentials(pki_dir: str) -> list[str]:
    """List the keys, certificates and kubeconfigs that kubeadm makes if they are missing, and kubeadm_keys' own."""
    pairs = [name for name in (*layout.AUTHORITIES, *layout.RENEWABLE) if not name.endswith(".conf")]
    return [
        *(path for name in pairs for path in layout.key_pair(pki_dir, name)),
        f"{pki_dir}/sa.key",
        f"{pki_dir}/sa.pub",
        *kinds.own_files(pki_dir),
        *(f"{layout.KUBERNETES_DIR}/{name}.conf" for name in _KUBECONFIGS),
    ]


def objection(path: str, pki_dir: str = layout.DEFAULT_PKI_DIR, etcd_dir: str = layout.DEFAULT_ETCD_DIR) -> str:
    """Say why the inventory may never put a file at this path, if it may not."""
    if is_within(path, etcd_dir):
        return "belongs to etcd's data"
    for owned in _WRITTEN_FOR_YOU:
        if is_within(path, owned):
            hint = f", from {_CONFIG_VARIABLES[owned]}" if owned in _CONFIG_VARIABLES else ""
            return f"is written by kubeadm or this collection{hint}"
    for needed in (*_WRITTEN_FOR_YOU, *credentials(pki_dir), etcd_dir):
        if path != needed and is_within(needed, path):
            return f"is a folder, which holds {needed}"
    return ""
