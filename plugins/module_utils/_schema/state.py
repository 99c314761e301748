"""ConfigMap ballast-state: what the collection owns in the cluster. docs/formats.md describes each field."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Optional

from .record import Layers, Paths

# Each address of the API, with its virtual IP.
Endpoints = list[list[str]]


@dataclass(frozen=True)
class KeyNotes:
    founding: dict[str, str] = field(default_factory=dict)
    dropped: dict[str, list[str]] = field(default_factory=dict)
    published: dict[str, list[str]] = field(default_factory=dict)
    published_at: str = ""
    # Empty while Secrets wait to be rewritten, and None if they never were.
    rewritten: Optional[str] = None


@dataclass(frozen=True)
class TrialNote:
    from_: str
    to: str
    since: float


@dataclass(frozen=True)
class State:
    # None in a cluster that the collection has not written to.
    owned: Optional[dict[str, Paths]] = None
    id: str = ""
    authorities: list[str] = field(default_factory=list)
    name: str = ""
    secret_fields: Optional[list[list[Any]]] = None
    layers: dict[str, Layers] = field(default_factory=dict)
    addon_patches: dict[str, str] = field(default_factory=dict)
    keys: KeyNotes = field(default_factory=KeyNotes)
    etcd_hosts: bool = False
    virtual_ip: str = ""
    moving: Endpoints = field(default_factory=list)
    kept: Endpoints = field(default_factory=list)
    kept_for_pods_until: Optional[str] = None
    upgrading: str = ""
    trial: Optional[TrialNote] = None
    paused: dict[str, str] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    restored: float = 0
    # Pairs of some Nodes and their API servers. Earlier releases wrote the second field, with a pair for each Node.
    lagging_groups: list[list[list[str]]] = field(default_factory=list)
    lagging_balancers: list[list[Any]] = field(default_factory=list)
