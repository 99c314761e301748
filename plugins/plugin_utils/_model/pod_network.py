"""What a preset's charts follow from, and what speaks against them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._schema.pod_network import DaemonSet, Release


@dataclass(frozen=True)
class Situation:
    # By the names under which presets use them.
    facts: Mapping[str, Any] = field(default_factory=dict)
    releases: Mapping[str, Release] = field(default_factory=dict)
    daemon_sets: Sequence[DaemonSet] = ()
    has_routes: bool = False
    # Why none of this could be read.
    problem: str = ""


@dataclass(frozen=True)
class Verdict:
    refusals: Sequence[str] = ()
    warnings: Sequence[str] = ()
    # For adopt: the preset that would change nothing.
    preset: str = ""
