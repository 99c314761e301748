"""What the timer runs: one backup into a folder on this host."""

from __future__ import annotations

import logging
import os
import time
from contextlib import suppress
from pathlib import Path

from .._base import layout
from .._base.errors import BallastError
from .._config.documents import load_yaml
from .._etcd import snapshot
from .._host import jobs, record, system, transaction
from .._schema.host import Schedule
from . import archive, backup, names, timer

_LOG = logging.getLogger(__name__)
_PLAIN = f"{layout.STATE_DIR}/scheduled-backup"
# etcd may share the disk, and must not find it full.
_SPARE_BYTES = 64 << 20


def _require_space(folder: str) -> None:
    """Require room for the snapshot, its archive, and the copy in the folder."""
    size = int(snapshot.source().call("maintenance/status").get("dbSize", 0))
    for place, needed in ((layout.STATE_DIR, 2 * size + _SPARE_BYTES), (folder, size + _SPARE_BYTES)):
        if system.free_bytes(place) < needed:
            raise BallastError(f"{place} has {system.free_bytes(place) >> 20} MiB free, and needs {needed >> 20}.")


def _shelve(schedule: Schedule, cluster: str) -> Path:
    """Verify the archive and copy it to the folder. Once it is encrypted, this host cannot open it."""
    path = Path(schedule.dir, names.for_now(cluster, encrypted=bool(schedule.age_recipients)))
    partial = f"{schedule.dir}/.partial-{os.uname().nodename}"
    try:
        with open(_PLAIN, "rb") as plain:
            archive.read(plain)
        system.remove(partial)
        if schedule.age_recipients:
            recipients = [f"--recipient={key}" for key in schedule.age_recipients]
            system.run("age", *recipients, f"--output={partial}", _PLAIN, timeout=3600)
        else:
            system.run("cp", _PLAIN, partial, timeout=3600)
        system.sync(partial)
        system.rename(partial, str(path))
    finally:
        system.remove(partial)
    return path


def take(schedule: Schedule, *, plaintext: bool = False) -> Path:
    """Take a backup, and only then delete older ones."""
    with jobs.host_to_itself():
        if transaction.pending_restarts() is not None or record.read().unfinished:
            raise BallastError("It was skipped, because a change of this node is unfinished.")
        described = backup.describe(record.read().kept)
        name = load_yaml(described["cluster_config"]).get("clusterName") or "kubernetes"
        cluster = f"{name}-{described['state']['id'][:8]}"
        os.makedirs(schedule.dir, mode=0o700, exist_ok=True)
        timer.require_private(schedule, plaintext=plaintext)  # a share may have been mounted there since the plan
        try:
            system.remove(_PLAIN, f"{_PLAIN}.db", f"{_PLAIN}.db.partial")  # of a turn that was killed
            _require_space(schedule.dir)
            for path in backup.pack(described, _LOG.info, _PLAIN)["too_large"]:
                _LOG.warning("%s is too large, and is left out.", path)
            saved = _shelve(schedule, cluster)
        finally:
            system.remove(_PLAIN)
    timer.note(succeeded=time.time(), newest=str(saved))
    names.prune(saved, cluster, schedule.keep)
    return saved


def main() -> str | None:
    os.umask(0o077)
    settings = timer.read()
    schedule = Schedule(**settings["schedule"])
    try:
        saved = take(schedule, plaintext=settings.get("plaintext", False))
        if schedule.copy_command:
            copied = system.attempt(*(word.replace("{}", str(saved)) for word in schedule.copy_command), timeout=3600)
            if copied.returncode:
                raise BallastError(f"It is saved, but copy_command failed: {system.tail(copied.stderr, 3)}")
    except (BallastError, OSError) as error:
        with suppress(OSError):  # on a full disk, the unit's state still tells
            timer.note(problem=str(error))
        return str(error)
    timer.note(problem="")
    return None


if __name__ == "__main__":
    raise SystemExit(main())
