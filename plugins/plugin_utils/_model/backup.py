"""What a verified backup says of itself."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from ...module_utils._backup import archive
from ...module_utils._base.trees import Tree
from . import certificates
from .certificates import Certificate
from .view import Stored


@dataclass(frozen=True)
class Backup:
    stored: Stored
    ca: Certificate | None
    created: datetime
    digest: str = ""
    has_snapshot: bool = True
    has_ca_key: bool = True
    # The hand edits on the node that it was taken from.
    edits: Tree = field(default_factory=dict)
    etcd_ca: Certificate | None = None
    # The cluster CAs that it accepts.
    authorities: tuple[Certificate, ...] = ()

    @classmethod
    def parse(cls, manifest: dict[str, Any]) -> Backup:
        return cls(
            stored=Stored.parse(manifest),
            ca=certificates.parse(manifest["ca"]),
            created=datetime.fromtimestamp(manifest["created"], UTC),
            digest=archive.fingerprint(manifest),
            has_snapshot=archive.SNAPSHOT in manifest["checksums"],
            has_ca_key=sum(path.endswith("/ca.key") for path in manifest["files"]) >= 2,
            edits=manifest["edits"],
            etcd_ca=certificates.parse(manifest.get("etcd_ca")),
            authorities=tuple(certificates.parse_all(manifest["ca"])),
        )
