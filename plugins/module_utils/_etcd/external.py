"""An etcd that is not kubeadm's static pod, such as the one that Kubespray runs under systemd. It is only read."""

from __future__ import annotations

import os
import re

from .._base import layout
from .._host import system
from .._schema.etcd import Member
from .._schema.host import EtcdService
from .gateway import Etcd, EtcdError, as_listed

_UNIT = "etcd.service"
_ENVIRONMENT = "/etc/etcd.env"
_POD_CGROUP = re.compile(r"pod[0-9a-f_-]{32}")


def _runs_outside_pods() -> bool:
    """Look for an etcd under another unit's name, or in a container of its own."""
    return any(not _POD_CGROUP.search(cgroups) for _pid, _argv, cgroups in system.processes([layout.ETCD]))


def service() -> EtcdService | None:
    """Describe the host's own etcd service, if it has one."""
    state, text = system.unit_state(_UNIT), system.read_text(_ENVIRONMENT)
    runs = state.get("ActiveState") in ("active", "activating") or system.is_enabled(state) or _runs_outside_pods()
    if text is None and not runs and state.get("LoadState") != "loaded":
        return None
    settings = dict(re.findall(r"""^ETCD_(\w+)=["']?([^"'\n]*)""", text or "", re.MULTILINE))
    keys = {os.path.dirname(value) for name, value in settings.items() if name.endswith(("KEY_FILE", "CA_FILE"))}
    return EtcdService(runs, [settings.get("DATA_DIR") or layout.DEFAULT_ETCD_DIR, *sorted(filter(None, keys))])


def members() -> list[Member]:
    """List the members of the external etcd that this node's API server uses."""
    listed = Etcd.of_this_node().call("cluster/member/list").get("members")
    if not listed:
        raise EtcdError("etcd lists no members.")
    return list(map(as_listed, listed))
