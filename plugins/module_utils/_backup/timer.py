"""The systemd timer that takes backups on this host, its settings, and what came of its last turn."""

from __future__ import annotations

import os
import shlex
import sys
import time
from dataclasses import asdict
from typing import Any

from .._base import layout
from .._base.errors import BallastError
from .._host import record, system
from .._packages import packages
from .._schema.host import BackupTimer, Schedule
from .._schema.parsing import parse_stored
from . import disks

STATE = f"{layout.STATE_DIR}/backups.json"
_TIMER, _SERVICE = "ballast-backup.timer", "ballast-backup.service"
# Of the code that a timer runs. The first saves no snapshot of an etcd that is not its host's own or recorded as
# dedicated, leaves other people's static pods out, and lets plain archives leave the host.
FIRST_PROGRAM, PROGRAM = 1, 2


def plain_way_out(schedule: Schedule, remote: str) -> str:
    """Say how archives would leave the host unencrypted, if they would. `remote` is why `dir` is no local disk."""
    if schedule.age_recipients:
        return ""
    if schedule.copy_command:
        return "copy_command takes them off the host"
    return f"{schedule.dir} is on {remote}, not on a local disk" if remote else ""


def why_refused(way_out: str) -> str:
    return (
        f"The scheduled backups hold every key and Secret and are not encrypted, but {way_out}. Set age_recipients in "
        "kubeadm_backup_schedule, since no passphrase is ever put on a node, or allow it with "
        "kubeadm_backup_plaintext: true. Then run the cluster playbook."
    )


def require_private(schedule: Schedule, *, plaintext: bool) -> None:
    """Refuse plain archives that would leave this host, unless `plaintext` allows them."""
    way_out = "" if plaintext else plain_way_out(schedule, disks.why_not_local(schedule.dir))
    if way_out:
        raise BallastError(why_refused(way_out))


def read() -> dict[str, Any]:
    return record.read_versioned(STATE)


def note(**fields: Any) -> bool:
    return system.write_json(STATE, {**read(), **fields, "format": record.FORMAT})


def observe() -> BackupTimer | None:
    if not os.path.exists(layout.BACKUP_TIMER):
        return None
    found, states = read(), system.unit_states([_TIMER, _SERVICE])
    is_whole = all(map(os.path.exists, (layout.BACKUP_PROGRAM, layout.BACKUP_SERVICE)))
    crashed = f"{_SERVICE} failed: see its journal." if states[_SERVICE].get("ActiveState") == "failed" else ""
    is_over = states[_TIMER].get("SubState") == "elapsed"
    return BackupTimer(
        schedule=parse_stored(Schedule, found["schedule"]) if found.get("schedule") else None,
        program=found.get("program", FIRST_PROGRAM),
        plaintext=found.get("plaintext", False),
        is_set=is_whole and system.is_running(states[_TIMER]) and system.is_enabled(states[_TIMER]),
        age=int(time.time() - found["succeeded"]) if "succeeded" in found else None,
        newest=found.get("newest"),
        problem=found.get("problem") or crashed or ("Its on_calendar names no time to come." if is_over else ""),
    )


def calendar_error(expression: str) -> str:
    result = system.attempt("systemd-analyze", "calendar", "--", expression)
    if not result.returncode and "Next elapse: never" in result.stdout:
        return "that time never comes"
    return system.tail(result.stderr, 1) if result.returncode else ""


def _own_code() -> bytes:
    """Read the zip file in which Ansible sent this module and its imports. Python can run it as it is."""
    code = system.read_bytes(getattr(__spec__.loader, "archive", ""))
    if not code:
        raise BallastError(
            "The backup's program is taken from the zip file that Ansible sends, and this step has none. Run again, "
            "with Ansible's own linear strategy."
        )
    return code


def install(schedule: Schedule, module: str, *, plaintext: bool) -> bool:
    """Set the timer, which runs `module`."""
    require_private(schedule, plaintext=plaintext)
    system.write(layout.BACKUP_PROGRAM, _own_code())
    if schedule.age_recipients:
        packages.ensure_program("age")
    if schedule.copy_command and not system.which(schedule.copy_command[0]):
        raise BallastError(f"It has no program {schedule.copy_command[0]}, which copy_command names. Install that.")
    service = f"""[Unit]
Description=Back up the Kubernetes control plane
After=kubelet.service

[Service]
Type=oneshot
Environment=PYTHONPATH={layout.BACKUP_PROGRAM}
ExecStart={shlex.quote(sys.executable)} -m {module}
TimeoutStartSec=2h
"""
    timer = f"""[Timer]
OnCalendar={schedule.on_calendar}
Persistent=true
AccuracySec=1s
RandomizedDelaySec=30

[Install]
WantedBy=timers.target
"""
    for path, text in ((layout.BACKUP_SERVICE, service), (layout.BACKUP_TIMER, timer)):
        system.write(path, f"# {layout.MANAGED_MARK}\n{text}")
    system.run("systemctl", "daemon-reload")
    system.ensure_running(_TIMER, refresh="restart")
    # Last, so that an interrupted step is planned again.
    note(schedule=asdict(schedule), program=PROGRAM, plaintext=plaintext)
    return True


def remove() -> bool:
    """Remove the backup timer, and keep its archives."""
    if not os.path.exists(layout.BACKUP_TIMER):
        return False
    system.attempt("systemctl", "disable", "--now", _TIMER, _SERVICE)
    system.remove(STATE, layout.BACKUP_PROGRAM, layout.BACKUP_SERVICE, layout.BACKUP_TIMER)
    system.attempt("systemctl", "daemon-reload")
    return True
