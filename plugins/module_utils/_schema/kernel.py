"""A host's sysctls, modules, swap and forwarding, as they are now and as its next boot will leave them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Optional


@dataclass(frozen=True)
class Sysctl:
    # Empty if the kernel lacks it, as before its module is loaded.
    now: str
    # Both are empty if no file sets it.
    at_boot: str
    file: str
    # That file is applied after any that the collection can write.
    is_final: bool


@dataclass(frozen=True)
class Modules:
    # Names with spaces between them. There are hundreds, and a list is parsed item by item.
    loaded: str
    built_in: str
    at_boot: list[str]
    # By module, the file that keeps it from loading at all, and the one that keeps it from loading at boot.
    disabled: dict[str, str]
    blacklisted: dict[str, str]


@dataclass(frozen=True)
class ForwardDrop:
    """A FORWARD policy of DROP, with the ranges that rules accept in spite of it."""

    family: int
    # The saved rules that the next boot loads. Empty for those in force.
    file: str
    sources: list[str]
    destinations: list[str]


@dataclass(frozen=True)
class Kernel:
    sysctls: dict[str, Sysctl]
    # None if the kernel came with no modules to load, and lacks none that shows.
    modules: Optional[Modules]
    swap: bool
    # By swap unit, the file that starts it at boot.
    swap_at_boot: dict[str, str]
    # Read only where the pod network is routed, or is still to come.
    forward_drops: list[ForwardDrop]
    # The types in the CNI configuration that is in use.
    cni_plugins: list[str]
