"""When a member that goes to another etcd minor loses its way back."""

from __future__ import annotations

import os
from contextlib import suppress
from glob import glob

from .._base import layout
from .._base.versions import Version
from .._host import installed, transaction
from .._host.transaction import Content
from .gateway import Etcd, EtcdError


class Crossing:
    """Create this while the old member runs. The data keeps its format until every member has the new minor."""

    def __init__(self, new: Content | None) -> None:
        self._path, self._new = layout.manifest_path(layout.ETCD), new
        self._old = transaction.content_of(transaction.settled(self._path))
        self._folder = f"{installed.etcd_data_dir()}/member"
        before, after = (
            installed.image_version(each.data.decode(errors="replace") if each else None) for each in (self._old, new)
        )
        self._is_last = bool(before and after and before.series != after.series and not _another_runs(before.series))
        self._stamp: list[tuple[str, int]] = []

    def _data_stamp(self) -> list[tuple[str, int]]:
        return [(path, os.stat(path).st_mtime_ns) for path in sorted(glob(f"{self._folder}/*/*"))]

    def before_start(self) -> None:
        if self._is_last:
            self._stamp = self._data_stamp()
            transaction.make_final(self._path, self._new)

    def before_undo(self) -> None:
        """Allow the old version again if the data is untouched, as when etcd exited over its flags."""
        with suppress(FileNotFoundError):  # etcd is at work on it
            if self._stamp and self._stamp == self._data_stamp():
                transaction.make_final(self._path, self._old)


def _another_runs(series: str) -> bool:
    own = installed.flag(layout.ETCD, "name", "")
    with suppress(EtcdError):
        others = [each for each in Etcd.of_this_node().members() if each.name != own and each.healthy]
        return any(Version.parse(each.version or "").series == series for each in others)
    return False
