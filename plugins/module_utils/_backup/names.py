"""The names of backups in a folder, and retention by those names."""

from __future__ import annotations

import re
import time
from pathlib import Path


def _stem(cluster: str) -> str:
    return re.sub(r"[^\w.-]|^\.", "_", cluster)


def for_now(cluster: str, *, encrypted: bool) -> str:
    return f"{_stem(cluster)}-{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}.tar.gz{'.age' if encrypted else ''}"


def prune(newest: Path, cluster: str, keep: int) -> list[Path]:
    """Delete this cluster's oldest backups. Only names that `for_now` gives count."""
    pattern = re.compile(rf"{re.escape(_stem(cluster))}-\d{{8}}T\d{{6}}Z\.tar\.gz(\.age)?")
    older = sorted(path for path in newest.parent.iterdir() if pattern.fullmatch(path.name) and path != newest)
    doomed = older[: max(len(older) + 1 - keep, 0)] if keep else []
    for path in doomed:
        path.unlink()
    return doomed
