"""Read a kubelet as Kubespray sets it up, with its own unit, flags and file."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from .._base import layout
from .._base.trees import Tree, as_list
from .._host import installed, system
from . import unit

ENVIRONMENT = f"{layout.KUBERNETES_DIR}/kubelet.env"
COMMAND = re.compile(r"^ExecStart=(.+)", re.MULTILINE)
_BALANCERS = tuple(f"{layout.MANIFEST_DIR}/{name}.yml" for name in ("nginx-proxy", "haproxy"))


class Kubelet(NamedTuple):
    config: str
    # Without those that kubeadm's unit gives.
    flags: Tree


def unit_text() -> str:
    return (installed.settled_text(layout.KUBELET_UNIT) or "").replace("\\\n", " ")


def find() -> Kubelet | None:
    """Read it from the files, since systemd may have loaded the other unit in an interrupted import."""
    text = unit_text()
    command = COMMAND.search(text)
    if not command or ENVIRONMENT not in text:
        return None
    flags = unit.flags_of(command[1], ENVIRONMENT)
    config = next(map(system.read_text, as_list(flags.pop("config", None))[-1:]), None)
    return Kubelet(config, flags) if config else None


def balancer() -> str:
    """Find the manifest of the static pod through which a worker reaches the API, if it has one."""
    return next(filter(os.path.isfile, _BALANCERS if os.path.exists(ENVIRONMENT) else ()), "")
