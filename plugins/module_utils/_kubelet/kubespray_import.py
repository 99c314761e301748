"""Move a node that Kubespray set up to kubeadm's layout."""

from __future__ import annotations

from .._base import layout
from .._etcd import etcd_data
from .._files import originals
from .._host import installed, system
from .._host.transaction import Content, Files
from .._packages import software
from .kubespray import COMMAND, ENVIRONMENT, find, unit_text


def in_kubeadms_layout() -> Files:
    """Return the files that run the kubelet with the same settings. Kubespray's own two stay, unread."""
    found = find()
    if found is None:
        return {}
    originals.keep(layout.KUBELET_UNIT)
    # Its other lines may make reserved cgroups, or restrict the kubelet's network.
    lines = [line for line in unit_text().splitlines(keepends=True) if ENVIRONMENT not in line]
    text = COMMAND.sub(lambda _command: software.kubelet_start(), "".join(lines))
    return {
        layout.KUBELET_CONFIG: Content(found.config.encode(), 0o644),
        layout.KUBELET_FLAGS: Content(installed.kubelet_flags_text(found.flags).encode(), 0o644),
        layout.KUBELET_UNIT: Content(text.encode(), 0o644),
    }


def set_aside(manifest: str) -> bytes | None:
    """Stop Kubespray's balancer pod, and return its manifest if it was there."""
    data = system.read_bytes(manifest)
    if data is not None:
        system.write(f"{etcd_data.new_attic()}/files{manifest}", data, 0o600)
        system.remove(manifest)
    return data
