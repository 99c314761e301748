"""kubeadm_expect_plan: a digest, or one for each cluster."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from . import values


def digest_for(cluster: str, value: Any, where: str) -> str:
    """Return the digest that approves this cluster's plan. A list that leaves the cluster out approves nothing."""
    if isinstance(value, Mapping):
        value = [f"{name}:{values.text(digest, f'{where}.{name}')}" for name, digest in value.items()]
    if not isinstance(value, list) and ":" not in (bare := values.text(value, where)):
        return bare
    entries = [entry.partition(":")[::2] for entry in values.texts(value, where)]
    digests = dict(entries)
    if not entries or not all(name and digest for name, digest in entries) or len(digests) < len(entries):
        raise BallastError(
            f"{where} must be a digest, or NAME:DIGEST once for each cluster. Copy it from the end of --check --diff."
        )
    if cluster not in digests:
        raise BallastError(
            f"{where} approves plans for {listing(digests)}, but none for {cluster or 'a cluster without a name'}. "
            "Review that with --check --diff, or leave it out with --limit."
        )
    return digests[cluster]
