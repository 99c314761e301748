"""What module node_evidence reports of one host."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Optional, Union

from .etcd import Member
from .parsing import Unreadable


@dataclass(frozen=True)
class Unit:
    # In systemd's words, such as `active`, `activating` or `failed`.
    state: str
    is_enabled: bool


@dataclass(frozen=True)
class Disk:
    # The folders on it that a node needs.
    folders: list[str]
    size: int
    # What the kubelet counts as free: without the blocks that are reserved for root.
    free: int
    # 0 where the file system has no such limit.
    inodes: int
    free_inodes: int
    is_read_only: bool


@dataclass(frozen=True)
class Complaint:
    """What the API says is wrong with a Node or a pod, or has warned of."""

    subject: str
    node: str
    reason: str


@dataclass(frozen=True)
class Complaints:
    nodes: list[Complaint]
    pods: list[Complaint]
    events: list[Complaint]


@dataclass(frozen=True)
class EvidenceReport:
    # By the host's own clock.
    began: float
    ended: float
    # Those that are installed.
    units: dict[str, Unit]
    disks: list[Disk]
    # From /proc/meminfo, in bytes.
    memory: dict[str, int]
    # The HTTP status of /readyz, or 0 for no answer, at each server that its kubeconfigs name.
    endpoints: Union[dict[str, int], Unreadable]
    # None on a host that is no client of etcd.
    etcd: Union[list[Member], Unreadable, None]
    # On request.
    cluster: Union[Complaints, Unreadable, None]
    # Each component's file as it is now, in mid-change too. None if it is missing.
    configs: dict[str, Optional[str]]
    logs: dict[str, Union[str, Unreadable]]
