"""Read what may explain a fault on this host. Each part is read alone, since any may be what is broken."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from .._api.client import Client, namespaced_path
from .._balancer import pointers
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._cluster import nodes
from .._etcd.gateway import Etcd
from .._host import access, installed, probes, system
from .._schema.etcd import Member
from .._schema.evidence import Complaint, Complaints, Disk, EvidenceReport, Unit
from .._schema.parsing import Unreadable, known
from . import logs

Value = TypeVar("Value")
_UNITS = (layout.KUBELET, layout.CONTAINERD, "crio", "haproxy", "keepalived", "ballast-routes")
_FOLDERS = (layout.KUBERNETES_DIR, layout.KUBELET_DIR, "/var/lib/containerd", "/var/log", "/run")
_MOST_OBJECTS, _MOST_COMPLAINTS = 5000, 200


def _attempt(read: Callable[[], Value]) -> Value | Unreadable:
    try:
        return read()
    except (BallastError, OSError) as error:
        return Unreadable(str(error))


def report(log_bytes: int, *, with_cluster: bool) -> EvidenceReport:
    began = time.time()
    units = {
        name: Unit(state["ActiveState"], system.is_enabled(state))
        for name, state in system.unit_states(_UNITS).items()
        if state.get("LoadState") in ("loaded", "masked", "bad-setting", "error")
    }
    paths = {name: layout.config_path(name) for name in (*layout.STATIC_PODS, layout.KUBELET)}
    memory = re.findall(r"^(MemTotal|MemAvailable): +(\d+)", system.read_text("/proc/meminfo") or "", re.MULTILINE)
    return EvidenceReport(
        began=began,
        units=units,
        disks=disks([*_FOLDERS, known(_attempt(installed.etcd_data_dir)) or layout.DEFAULT_ETCD_DIR]),
        memory={name: int(size) << 10 for name, size in memory},
        endpoints=_attempt(lambda: {url: probes.api_status(url, 5) for url in set(pointers.on_this_node().values())}),
        etcd=_attempt(_members),
        cluster=_attempt(lambda: complaints(access.admin(patience=0, timeout=10))) if with_cluster else None,
        configs={name: system.read_text(path) for name, path in paths.items()},
        logs=logs.read(list(units), log_bytes),
        ended=time.time(),
    )


def disks(folders: list[str]) -> list[Disk]:
    found: dict[int, Disk] = {}
    for folder in filter(os.path.isdir, folders):
        usage = os.statvfs(folder)
        size, free = usage.f_blocks * usage.f_frsize, usage.f_bavail * usage.f_frsize
        disk = Disk([], size, free, usage.f_files, usage.f_favail, bool(usage.f_flag & os.ST_RDONLY))
        found.setdefault(os.stat(folder).st_dev, disk).folders.append(folder)
    return list(found.values())


def _members() -> list[Member] | None:
    return Etcd.of_this_node().members() if installed.flags(layout.API_SERVER) or installed.is_etcd_host() else None


def complaints(client: Client) -> Complaints:
    """List what is wrong. The messages of pods and Events are left out, since they quote what a container printed."""

    def listed(path: str, describe: Callable[[Tree], list[Complaint]], selector: str | None = None) -> list[Complaint]:
        items = islice(client.items(path, fieldSelector=selector), _MOST_OBJECTS)
        return list(islice((each for item in items for each in describe(item)), _MOST_COMPLAINTS))

    return Complaints(
        nodes=listed(nodes.PATH, _of_node),
        pods=listed(namespaced_path("kube-system", "pods"), _of_pod, "status.phase!=Succeeded"),
        events=listed(namespaced_path("kube-system", "events"), _of_event, "type=Warning"),
    )


def _of_node(node: Tree) -> list[Complaint]:
    name, conditions = node["metadata"]["name"], dig(node, "status", "conditions") or []
    return [
        Complaint(f"Node {name}", name, f"{each['type']} is {each['status']}: {each.get('message', 'no reason')}")
        for each in conditions
        if (each["status"] != "True" if each["type"] == "Ready" else each["status"] == "True")
        and each["type"].endswith(("Ready", "Pressure", "Unavailable"))
    ]


def _of_pod(pod: Tree) -> list[Complaint]:
    status = pod.get("status", {})
    containers = [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]
    reasons = [dig(each, "state", "waiting", "reason") for each in containers]
    reasons += [each.get("reason") for each in status.get("conditions", []) if each["status"] != "True"]
    reason = next(filter(None, reasons), status.get("phase", "unknown"))
    subject = f"Pod kube-system/{pod['metadata']['name']}"
    return [] if nodes.is_ready(pod) else [Complaint(subject, pod["spec"].get("nodeName", ""), reason)]


def _of_event(event: Tree) -> list[Complaint]:
    subject = " ".join(dig(event, "involvedObject", part) or "" for part in ("kind", "name"))
    when = event.get("lastTimestamp") or event["metadata"]["creationTimestamp"]
    return [Complaint(subject, dig(event, "source", "host") or "", f"{event.get('reason')}, last at {when}")]
