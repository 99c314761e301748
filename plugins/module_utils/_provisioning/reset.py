"""Taking Kubernetes off a host."""

from __future__ import annotations

import os

from .._backup import timer
from .._balancer import balancer
from .._base import layout
from .._base.errors import BallastError
from .._etcd import etcd_data, external
from .._files import originals, ownership
from .._host import installed, record, system, transaction
from .._kubeadm.kubeadm import Kubeadm
from .._kubelet import static_pods
from .._pod_network import agent
from .._runtime import containerd
from . import remains

_MACHINE_ID = "/etc/machine-id"


def require_machine(meant: str) -> None:
    found = (system.read_text(_MACHINE_ID) or "").strip()
    if meant and found != meant:
        raise BallastError(
            f"This is machine {found or 'without an id'}, but the plan was made for {meant}, so it is not wiped. Check "
            "its ansible_host, then run again."
        )


def forget_failed_attempt(*, keep_data: bool = False) -> None:
    """Clear what an unfinished init or join left. Other people's static pods, and the inventory's files, stay."""
    _clear(keep=list(record.read().files), keep_data=keep_data)


def _clear(*, keep: list[str], keep_data: bool) -> None:
    """Stop the node, and delete its keys and data by name: their folders may hold other things."""
    credentials, data_dir = ownership.credentials(installed.pki_dir()), installed.etcd_data_dir()
    had_etcd = bool(installed.flags(layout.ETCD))
    system.attempt("systemctl", "stop", "kubelet")
    static_pods.stop(list(layout.STATIC_PODS), grace=0)
    system.remove(*(path for path in credentials if path not in keep))
    system.remove_tree(f"{layout.KUBELET_DIR}/pki")
    if keep_data:
        etcd_data.set_aside(data_dir)
    if had_etcd:
        etcd_data.delete(data_dir)


def reset(*, stray_data: bool = False) -> bool:
    """Delete the node's keys and data, and every copy of them but the timer's archives.

    Packages, images and kernel settings stay. Leaving etcd is the caller's job: kubeadm only warns if it fails.
    """
    ours, data_dir = list(record.read().files), installed.etcd_data_dir()
    has_keys = any(map(os.path.isfile, ownership.credentials(installed.pki_dir())))
    was_node = bool(has_keys or installed.kubelet_certificate() or record.read().exists)
    if was_node:
        socket = installed.cri_socket()
        # The manifests go first, and a reset that is killed must still know where the keys and the data lie.
        manifests = {pod: installed.settled_text(layout.manifest_path(pod)) for pod in layout.STATIC_PODS}
        record.update(written={**record.read().written, **{pod: text for pod, text in manifests.items() if text}})
        # With admin.conf gone, kubeadm does not spend a minute asking a dead API for its configuration.
        _clear(keep=[], keep_data=False)
        if system.which("kubeadm"):
            Kubeadm.find().run("reset", "--force", f"--cri-socket={socket}", "--skip-phases=remove-etcd-member")
        _flush_service_rules()
    stray_data = stray_data and os.path.isdir(f"{data_dir}/member") and not external.service()
    if stray_data:
        static_pods.stop([layout.ETCD], grace=0)
        etcd_data.delete(data_dir)
    # Before the timer goes, whose note says where the archives are.
    removed = [stray_data, remains.delete_copies()]
    removed += [timer.remove(), agent.remove(), balancer.remove("keepalived"), balancer.remove("haproxy")]
    transaction.end()
    system.remove_tree(layout.PATCH_DIR, f"{layout.KUBERNETES_DIR}/tmp", f"{layout.STATE_DIR}/staged")
    if os.path.exists(layout.STANDALONE_DROP_IN):
        system.remove(layout.STANDALONE_DROP_IN)
        system.attempt("systemctl", "daemon-reload")
    if was_node:
        containerd.forget_logins(record.read().logins)
        originals.put_around(dict.fromkeys(ours), owned=ours, owning=[], record=lambda: system.remove(record.PATH))
    return was_node or any(removed)


def _flush_service_rules() -> None:
    """Delete kube-proxy's rules, which would send a later cluster's Service traffic to pods that are gone."""
    for family, tool in (("ip", "iptables"), ("ip6", "ip6tables")):
        system.attempt("nft", "delete", "table", family, "kube-proxy")
        rules = system.attempt(f"{tool}-save").stdout.splitlines()
        kept = [rule for rule in rules if "KUBE-" not in rule]
        if kept != rules:
            system.attempt(f"{tool}-restore", stdin="\n".join([*kept, ""]))
