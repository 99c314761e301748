"""What a verified backup says of itself."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from ...module_utils._backup import archive
from ...module_utils._base.trees import Tree
from ...module_utils._schema.parsing import parse_stored
from ...module_utils._schema.state import State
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
    has_etcd_ca_key: bool = True
    # A snapshot alone. It relies on the hosts' keys, among them those that its values are encrypted with.
    is_bare: bool = False
    encrypted_with: tuple[str, ...] = ()

    @classmethod
    def parse(cls, manifest: dict[str, Any]) -> Backup:
        keys = [path for path, entry in manifest["files"].items() if entry["role"] != archive.POD]
        return cls(
            stored=Stored.parse(
                manifest["cluster_config"], manifest.get("kubelet_config"), None, parse_stored(State, manifest["state"])
            ),
            ca=certificates.parse(manifest["ca"]),
            created=datetime.fromtimestamp(manifest["created"], UTC),
            digest=archive.fingerprint(manifest),
            has_snapshot=archive.SNAPSHOT in manifest["checksums"],
            has_ca_key=sum(path.endswith("/ca.key") for path in keys) >= 2,
            edits=manifest["edits"],
            etcd_ca=certificates.parse(manifest.get("etcd_ca")),
            authorities=tuple(certificates.parse_all(manifest["ca"])),
            has_etcd_ca_key=any(path.endswith("/etcd/ca.key") for path in keys),
            is_bare=manifest.get("bare", False),
            encrypted_with=tuple(manifest.get("encrypted_with", ())),
        )
