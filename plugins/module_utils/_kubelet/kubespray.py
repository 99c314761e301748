"""A kubelet as Kubespray sets it up, with its own unit, flags and file, and the same one in kubeadm's layout."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from .._base import layout
from .._base.trees import Tree, as_list
from .._etcd import etcd_data
from .._files import originals
from .._files.transaction import Content, Files
from .._host import installed, system
from .._packages import software
from . import unit

_ENVIRONMENT = f"{layout.KUBERNETES_DIR}/kubelet.env"
_COMMAND = re.compile(r"^ExecStart=(.+)", re.MULTILINE)
_BALANCERS = tuple(f"{layout.MANIFEST_DIR}/{name}.yml" for name in ("nginx-proxy", "haproxy"))


class Kubelet(NamedTuple):
    config: str
    # Without those that kubeadm's unit gives.
    flags: Tree


def _unit_text() -> str:
    return (installed.settled_text(layout.KUBELET_UNIT) or "").replace("\\\n", " ")


def find() -> Kubelet | None:
    """From the files, since systemd may have loaded the other unit in an interrupted import."""
    text = _unit_text()
    command = _COMMAND.search(text)
    if not command or _ENVIRONMENT not in text:
        return None
    flags = unit.flags_of(command[1], _ENVIRONMENT)
    config = next(map(system.read_text, as_list(flags.pop("config", None))[-1:]), None)
    return Kubelet(config, flags) if config else None


def in_kubeadms_layout() -> Files:
    """It runs with the same settings. Kubespray's own two files stay where they are, unread."""
    found = find()
    if found is None:
        return {}
    originals.keep(layout.KUBELET_UNIT)
    # Its other lines may make reserved cgroups, or restrict the kubelet's network.
    lines = [line for line in _unit_text().splitlines(keepends=True) if _ENVIRONMENT not in line]
    text = _COMMAND.sub(lambda _command: software.kubelet_start(), "".join(lines))
    return {
        layout.KUBELET_CONFIG: Content(found.config.encode(), 0o644),
        layout.KUBELET_FLAGS: Content(installed.kubelet_flags_text(found.flags).encode(), 0o644),
        layout.KUBELET_UNIT: Content(text.encode(), 0o644),
    }


def balancer() -> str:
    """The manifest of the static pod through which a worker reaches the API, if it has one."""
    return next(filter(os.path.isfile, _BALANCERS if os.path.exists(_ENVIRONMENT) else ()), "")


def set_aside(manifest: str) -> bytes | None:
    """Stop that static pod, and return its manifest if it was there."""
    data = system.read_bytes(manifest)
    if data is not None:
        system.write(f"{etcd_data.new_attic()}/files{manifest}", data, 0o600)
        system.remove(manifest)
    return data
