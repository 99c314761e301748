"""One entry of kubeadm_charts, as the controller sends it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._base.trees import Path, Tree
from .._files import secrecy


@dataclass(frozen=True)
class Chart:
    name: str
    namespace: str
    # A name in `repo`, an oci:// reference, or the name in a local archive.
    chart: str
    version: str
    repo: str = ""
    values: Tree = field(default_factory=dict)
    # A local archive's digest, and itself in base64.
    digest: str = ""
    archive: str = field(default="", repr=False)
    # Whether to wait for its workloads.
    wait: bool = True
    # More to wait for: each has `kind` and `name`, and may have `namespace` and `condition`.
    awaits: Sequence[Mapping[str, str]] = ()
    namespace_labels: Mapping[str, str] = field(default_factory=dict)
    # It is the pod network, or a part of it.
    is_network: bool = False
    # The source's login, and its CA as PEM. They are no part of the release.
    username: str = field(default="", repr=False)
    password: str = field(default="", repr=False)
    ca: str = field(default="", repr=False)

    @property
    def key(self) -> str:
        return f"{self.namespace}/{self.name}"

    def is_hidden(self, path: Path, value: Any) -> bool:
        """Say whether a value is secret. A list is one value, and may hold variables with passwords."""
        words = [*path, *(re.findall(r"[\w-]+", str(value)) if isinstance(value, list) else [])]
        is_secret = any(map(secrecy.names_a_secret, words)) or secrecy.holds_keys(str(value))
        return is_secret and value is not None and not isinstance(value, bool)
