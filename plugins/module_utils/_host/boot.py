"""This host's boot: which one it is, whether another is needed, and asking for it."""

from __future__ import annotations

from . import system


def current() -> str:
    return (system.read_text("/proc/sys/kernel/random/boot_id") or "").strip()


def is_outdated() -> bool:
    """By the word of the distribution's own tools."""
    if system.read_bytes("/run/reboot-required") is not None:
        return True
    return bool(system.which("needs-restarting")) and system.attempt("needs-restarting", "-r").returncode == 1


def reboot_soon() -> None:
    """Late enough for this step's answer to leave the host."""
    system.run("systemd-run", "--on-active=2", "--timer-property=AccuracySec=100ms", "systemctl", "reboot")
