"""What a host reports of containerd beside its version and its configuration."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Optional, Union

from .parsing import Unreadable


@dataclass(frozen=True)
class Verdict:
    """The answer to a question about another version or configuration."""

    # Of the containerd that will run. None if that is not on the host yet.
    objection: Optional[str]
    # The release files that the mirrors lack.
    missing: list[str]
    # By id, what the running daemon has met since its start. None unless the version changes.
    deprecations: Union[dict[str, str], Unreadable, None]


@dataclass(frozen=True)
class Runtime:
    # It runs from /usr/local/bin, where no package changes it.
    is_pinned: bool
    # The text of a configuration that is there before containerd is.
    early_config: str
    # The paths of the CAs under certs.d.
    authorities: list[str]
    # By registry, the image of one of its containers.
    images: dict[str, str]
    verdict: Optional[Verdict]
