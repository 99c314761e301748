"""What `status` has found in one or more clusters, in Prometheus's text format. What is unknown has no sample."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from . import status

PREFIX = "kubeadm_"
# All are gauges.
HELP = {
    "status_reported": "Whether status could report on the cluster at all.",
    "status_timestamp_seconds": "When status read the cluster.",
    "cluster_info": "The version of Kubernetes that the cluster's configuration names.",
    "api_up": "Whether the cluster could be read through its API.",
    "problems": "The number of problems that status lists.",
    "tolerated_failures": "How many more control-plane nodes may fail.",
    "drift": "Whether the cluster differs from the inventory.",
    "refusals": "The number of reasons for which the cluster playbook would refuse.",
    "lock_held": "Whether a run holds the lock.",
    "paused": "Whether the last run paused before its end.",
    "trial_open": "Whether an upgrade is on trial.",
    "trial_info": "The versions of the upgrade that is on trial.",
    "node_up": "Whether the host could be read.",
    "node_ready": "Whether the Node is Ready.",
    "node_edits": "The number of settings that were edited on the node, or that its host adds.",
    "node_pending_steps": "The number of steps that the cluster playbook would take on the node.",
    "component_info": "The version of a component on the node.",
    "certificate_expiry_timestamp_seconds": "When the certificate expires.",
    "certificates_due": "The number of the node's certificates that are due for renewal.",
    "backup_scheduled": "Whether the host has a timer for backups.",
    "backup_age_seconds": "The age of the timer's last good backup, when status read it.",
    "etcd_healthy": "Whether the member answers, and is in touch with a quorum.",
    "etcd_size_bytes": "The size of the member's database, which counts against its quota.",
    "etcd_used_bytes": "The part of the member's database that is in use.",
    "etcd_quota_bytes": "The member's quota.",
}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})

# A metric's name, its value or None, and its own labels.
_Sample = tuple[str, int | None, dict[str, Any]]


def _escaped(text: str) -> str:
    return text.encode(errors="replace").decode().translate(_ESCAPES)


def _of_cluster(found: dict[str, Any]) -> Iterator[_Sample]:
    has_report = "time" in found
    yield "status_reported", has_report, {}
    if not has_report:
        return
    trial = found.get("trial")
    values = {
        "status_timestamp_seconds": found["time"],
        "api_up": found["api"],
        "problems": len(found["problems"]),
        "tolerated_failures": found["tolerates_failures"],
        "drift": found["drifted"],
        "refusals": len(found["refusals"]) if found["api"] else None,
        "lock_held": status.is_locked(found),
        "paused": found["paused"],
        "trial_open": bool(trial) if trial or found["api"] else None,
    }
    yield from ((name, value, {}) for name, value in values.items())
    if found["version"]:
        yield "cluster_info", 1, {"version": found["version"]}
    if trial:
        yield "trial_info", 1, {"from": trial["from"], "to": trial["to"]}
    for node in found["nodes"]:
        for name, value, labels in _of_node(node, is_planned=found["api"] and not found["refusals"]):
            yield name, value, {"node": node["name"], **labels}


def _of_node(node: dict[str, Any], *, is_planned: bool) -> Iterator[_Sample]:
    etcd, server, backup = (node[part] or {} for part in ("etcd", "api_server", "backup"))
    is_examined = bool(node["certificates"])
    values = {
        "node_ready": {"Ready": True, "NotReady": False}.get(node["state"]),
        "node_edits": len(node["drift"]) if node["drift"] or node["compared"] else None,
        "node_pending_steps": len(node["pending"]) if is_planned and node["answers"] else None,
        "certificates_due": len(node["certificates_due"]) if is_examined else None,
        "backup_scheduled": bool(backup) if backup or (is_examined and node["role"] == "control plane") else None,
        "backup_age_seconds": backup.get("age_seconds"),
        "etcd_healthy": etcd.get("healthy"),
        "etcd_size_bytes": etcd.get("size"),
        "etcd_used_bytes": etcd.get("in_use"),
        "etcd_quota_bytes": etcd.get("quota"),
    }
    yield "node_up", node["answers"], {"role": node["role"]}
    yield from ((name, value, {}) for name, value in values.items())
    versions = {"kubelet": node["kubelet"], "kube-apiserver": server.get("version"), "etcd": etcd.get("version")}
    for component, version in versions.items():
        yield "component_info", 1 if version else None, {"component": component, "version": version}
    for certificate, expires in node["certificates"].items():
        yield "certificate_expiry_timestamp_seconds", expires, {"certificate": certificate}


def render(reports: Sequence[dict[str, Any]], hide: Callable[[str], str] = str) -> str:
    """Write the results of `status.assess`, one for each cluster. `hide` takes the secrets out of a label.

    A cluster that was refused has only its `name`. Left out, it would vanish from the file and fire no alert.
    """
    # By labels, since a collector rejects a file that repeats a series, as two hosts with one Node name would.
    series: dict[str, dict[str, int]] = {name: {} for name in HELP}
    for found in reports:
        for name, value, labels in _of_cluster(found):
            if value is not None:
                pairs = {"cluster": found["name"], **labels}.items()
                series[name][",".join(f'{key}="{_escaped(hide(str(text)))}"' for key, text in pairs)] = int(value)
    lines = []
    for name, samples in series.items():
        lines += [f"# HELP {PREFIX}{name} {HELP[name]}", f"# TYPE {PREFIX}{name} gauge"] if samples else []
        lines += (f"{PREFIX}{name}{{{labels}}} {value}" for labels, value in samples.items())
    return "".join(f"{line}\n" for line in lines)
