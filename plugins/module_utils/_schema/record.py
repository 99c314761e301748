"""A node's record.json: what the collection last wrote there. docs/formats.md describes each field."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Optional, Union

from .._base.trees import Tree

# Each layer's name, with a digest of its content.
Layers = list[list[str]]
Paths = list[list[Any]]


@dataclass(frozen=True)
class OwnedFile:
    secret: bool = False
    restart: list[str] = field(default_factory=list)
    # The collection makes it from a setting. Otherwise it is an entry of kubeadm_files.
    mirror: bool = False


@dataclass(frozen=True)
class Maintenance:
    round: Union[str, float] = ""
    stage: str = ""
    boot_id: str = ""
    pods: list[str] = field(default_factory=list)
    was_ready: Optional[bool] = None
    proofs: list[str] = field(default_factory=list)
    unmet: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SavedBackup:
    at: float
    from_: str = ""
    to: str = ""


@dataclass(frozen=True)
class Record:
    format: Optional[int] = None
    written: dict[str, Optional[str]] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    kept: Tree = field(default_factory=dict)
    files: dict[str, OwnedFile] = field(default_factory=dict)
    kubelet_flags: list[str] = field(default_factory=list)
    containerd: Paths = field(default_factory=list)
    registries: list[str] = field(default_factory=list)
    logins: list[str] = field(default_factory=list)
    patched: bool = False
    layers: Optional[Layers] = None
    cluster: Optional[Tree] = None
    kubelet: Optional[Tree] = None
    owned: dict[str, Paths] = field(default_factory=dict)
    id: str = ""
    authorities: list[str] = field(default_factory=list)
    cluster_name: str = ""
    unfinished: str = ""
    etcd_only: bool = False
    maintenance: Optional[Maintenance] = None
    maintained: list[Union[str, float]] = field(default_factory=list)
    saved_before_upgrade: Optional[SavedBackup] = None
    saved_before_repair: Optional[SavedBackup] = None
    owed_hook: str = ""
    owes_network_proof: bool = False

    @property
    def exists(self) -> bool:
        return self != Record()
