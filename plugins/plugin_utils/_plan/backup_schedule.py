"""The timers that take backups on the control-plane hosts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...module_utils._actions.action import plain
from ...module_utils._actions.backup import ScheduleBackups
from ...module_utils._backup import timer
from ...module_utils._base import layout
from ...module_utils._base.trees import Path, dig
from ...module_utils._files.ownership import is_within
from .._model.world import Host
from . import diffs
from .draft import Draft
from .plan import Step


def plan(draft: Draft, hosts: Iterable[Host]) -> None:
    draft.plan.add(*(_step(draft, host) for host in hosts if host.control_plane))


def shortcoming(draft: Draft, host: Host) -> str:
    """Say what a timer's own copy of the code leaves out on this host. One that misses nothing is left alone."""
    found = host.facts.backups
    if not found or found.program != timer.FIRST_PROGRAM:
        return ""
    if not draft.has_local_etcd:
        condition = " if ConfigMap ballast-state is lost" if draft.stored.state.etcd_hosts else ""
        return f"its timer saves no etcd snapshot{condition}"
    return "its timer leaves other people's static pods out" if host.facts.other_manifests else ""


def _step(draft: Draft, host: Host) -> Step | None:
    schedule, found = host.intent.backup_schedule, host.facts.backups
    if schedule is None:
        return Step(host.alias, ScheduleBackups(), reason="its archives stay") if found else None
    if host.facts.calendar_error:
        draft.plan.refuse(
            f"{host.alias}: on_calendar in kubeadm_backup_schedule is {schedule.on_calendar!r}, which its systemd "
            f"cannot use ({host.facts.calendar_error}). Try it with `systemd-analyze calendar`."
        )
    data_dir = dig(draft.shared.config("cluster"), "etcd", "local", "dataDir") or layout.DEFAULT_ETCD_DIR
    for folder in (layout.KUBERNETES_DIR, layout.KUBELET_DIR, data_dir, "/run", "/tmp"):
        if is_within(schedule.dir, folder):
            draft.plan.refuse(
                f"{host.alias}: dir in kubeadm_backup_schedule lies in {folder}, which a reset or a reboot may clear. "
                "Choose another folder."
            )
    way_out = timer.plain_way_out(schedule, host.facts.backup_dir_remote)
    if way_out and not draft.intent.backup_plaintext:
        meanwhile = " To stop its timer until then, run `systemctl stop ballast-backup.timer` there." if found else ""
        draft.plan.refuse(f"{host.alias}: {timer.why_refused(way_out)}{meanwhile}")
    old = {**(plain(found and found.schedule) or {}), "plaintext": bool(found and found.plaintext)}
    new, outdated = {**plain(schedule), "plaintext": bool(way_out)}, shortcoming(draft, host)
    if found and found.is_set and old == new and not outdated:
        return None
    changes: dict[Path, tuple[Any, Any]] = {
        (name,): (old.get(name) or None, value or None)
        for name, value in new.items()
        if (old.get(name) or None) != (value or None)
    }
    # A command may hold a password.
    lines = ["~ backups copy_command"] if changes.pop(("copy_command",), None) else []
    reason = outdated or ("its timer is not running" if old == new else "")
    action = ScheduleBackups(schedule, plaintext=bool(way_out))
    return Step(host.alias, action, reason=reason, diff=(*diffs.field_lines("backups", changes), *lines))
