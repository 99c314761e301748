"""The user's own proofs, as the planner hands them to a node."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from typing import Optional

# How the key of a check begins, among the names of proofs.
CHECK = "check "
# What a step may do about the cordon of a drained node.
KEEPS_CORDON, MAY_UNCORDON = "keep", "lift"


@dataclass(frozen=True)
class Objects:
    kind: str
    name: str = ""
    selector: str = ""
    namespace: str = "default"
    api_version: str = ""
    # Empty if they need only exist, and have rolled out if they are workloads.
    condition: str = ""
    status: str = "True"

    def __str__(self) -> str:
        return f"{self.kind} {self.name}" if self.name else f"{self.kind} with {self.selector}"


@dataclass(frozen=True)
class Check:
    name: str
    timeout: int = 60
    command: Sequence[str] = field(default=(), repr=False)
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    url: str = field(default="", repr=False)
    objects: Optional[Objects] = None
    # It draws on a secret, which its output could give away in any form.
    is_secret: bool = False

    @property
    def key(self) -> str:
        """Name it among proofs. One host reports the objects of all, whose checks may share a name."""
        what = f" {hashlib.sha256(repr(astuple(self.objects)).encode()).hexdigest()[:8]}" if self.objects else ""
        return f"{CHECK}{self.name}{what}"


@dataclass(frozen=True)
class Checks:
    """What one step is judged by, beside its proofs."""

    listed: Sequence[Check] = ()
    soak: int = 0
    # Empty unless the node is drained.
    cordon: str = ""
    # The names of those that fail already, and that this step or a later one may mend.
    excused: Sequence[str] = ()
    # For a host without admin.conf: a kubeconfig that may read the objects.
    access: str = field(default="", repr=False)
