"""How the inventory's manifests and charts compare with the cluster."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .record import Layers


@dataclass(frozen=True)
class ObjectChange:
    """For an object, or a Helm release."""

    object: str
    new: bool
    # Each path, with its old and its new value.
    fields: list[list[Any]]
    remark: str = ""
    # Why it could not be compared in a dry run.
    error: str = ""
    # The releases from whose values its old or new fields were rendered.
    releases: list[str] = field(default_factory=list)
    # Its chart no longer renders it, so the upgrade deletes it.
    goes: bool = False


@dataclass(frozen=True)
class Unlisted:
    """An object or a release that is on record, but no longer in the inventory."""

    key: str
    object: str
    holds_data: bool
    created: bool
    # Why it must stay, and the releases that are the only reason.
    kept: str
    holders: list[str] = field(default_factory=list)
    # Why it is not known whether it may go.
    error: str = ""


@dataclass(frozen=True)
class Compared:
    changes: list[ObjectChange]
    dropped: list[Unlisted]
    layers: Layers


@dataclass(frozen=True)
class ComparedCharts(Compared):
    listed: list[str]


@dataclass(frozen=True)
class ComparedManifests(Compared):
    # Why objects that are as they were last applied could not be compared.
    doubts: list[str]
    unready: list[str]
    # The listed objects that kubeadm writes too.
    kubeadms: list[str]
    # The entries that hold no object.
    empty: list[str]
    # Why an object cannot have the owner that the inventory gives it, be that a manifest or a chart.
    conflicts: list[str]
    # A change of manifests or charts was neither kept nor undone.
    interrupted: bool
