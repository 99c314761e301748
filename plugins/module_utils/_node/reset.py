"""Taking Kubernetes off a host."""

from __future__ import annotations

import os
from collections.abc import Collection

from .._spec import layout
from . import balancer, etcd_data, installed, record, routes, static_pods, system, transaction
from .kubeadm import Kubeadm

_KUBECONFIGS = ("admin", "super-admin", "kubelet", "bootstrap-kubelet", "controller-manager", "scheduler")


def _empty(folder: str, keep: Collection[str] = ()) -> None:
    """The folder itself may be a mount point."""
    for parent, _folders, names in os.walk(folder, topdown=False):
        system.remove(*(path for path in (f"{parent}/{name}" for name in names) if path not in keep))
        if parent != folder and not os.listdir(parent):
            os.rmdir(parent)


def forget_failed_attempt(*, keep_data: bool = False) -> None:
    """Clear what an unfinished init or join left. Other people's static pods, and the inventory's files, stay."""
    keep = record.read().get("files", {})
    pki, data_dir = installed.pki_dir(), installed.etcd_data_dir()
    had_etcd = bool(installed.flags(layout.ETCD))
    system.attempt("systemctl", "stop", "kubelet")
    static_pods.stop(list(layout.STATIC_PODS), grace=0)
    system.remove(*(f"{layout.KUBERNETES_DIR}/{name}.conf" for name in _KUBECONFIGS), f"{layout.KUBELET_DIR}/pki")
    _empty(pki, keep)
    if keep_data:
        etcd_data.set_aside(data_dir)
    if had_etcd:
        _empty(data_dir)


def reset() -> bool:
    """Packages, images and kernel settings stay. Leaving etcd is the caller's job: kubeadm only warns if it fails."""
    ours = list(record.read().get("files", {}))
    was_node = bool(installed.ca_certificate() or record.read())
    if was_node:
        socket = installed.cri_socket()
        # With admin.conf gone, kubeadm does not spend a minute asking a dead API for its configuration.
        forget_failed_attempt()
        if system.which("kubeadm"):
            Kubeadm.find().run("reset", "--force", f"--cri-socket={socket}", "--skip-phases=remove-etcd-member")
        _flush_service_rules()
    removed = [routes.remove(), balancer.remove("keepalived"), balancer.remove("haproxy")]
    transaction.end()
    system.remove(
        *ours,
        layout.PATCH_DIR,
        f"{layout.KUBERNETES_DIR}/tmp",
        f"{layout.STATE_DIR}/staged",
        layout.UPGRADE_SNAPSHOT,
        layout.TRANSFER,
        record.PATH,
    )
    return was_node or any(removed)


def _flush_service_rules() -> None:
    """kube-proxy's rules would send a later cluster's Service traffic to pods that are gone."""
    for family, tool in (("ip", "iptables"), ("ip6", "ip6tables")):
        system.attempt("nft", "delete", "table", family, "kube-proxy")
        rules = system.attempt(f"{tool}-save").stdout.splitlines()
        kept = [rule for rule in rules if "KUBE-" not in rule]
        if kept != rules:
            system.attempt(f"{tool}-restore", stdin="\n".join([*kept, ""]))
