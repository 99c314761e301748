"""This host's boot: which one it is, whether another is needed, and asking for it."""

from __future__ import annotations

import platform
import time
from functools import partial

from .._base.errors import BallastError
from .._base.waiting import wait_until
from . import installed_kernels, system

# As kubeadm_kernel: whichever the host runs is right.
ANY_KERNEL = "any"
_PATIENCE = 10


def current() -> str:
    return (system.read_text("/proc/sys/kernel/random/boot_id") or "").strip()


def awaited_kernel(pinned: str = "") -> str:
    """Return the kernel that the host should run and does not, or nothing. A container has none of its own."""
    if pinned in (ANY_KERNEL, platform.release()):
        return ""
    images = installed_kernels.images()
    if not images:
        return ""
    if pinned and pinned not in images:
        raise BallastError(f"kubeadm_kernel is {pinned}, but /boot has only {', '.join(images)}. Name one of those.")
    wanted = pinned or installed_kernels.at_next_boot(images)
    return "" if wanted == platform.release() else wanted


def require_kernel(pinned: str = "") -> None:
    if wanted := awaited_kernel(pinned):
        raise BallastError(
            f"It runs kernel {platform.release()}, and should run {wanted}. Make its boot loader start that. If it is "
            f"to stay on this one, set kubeadm_kernel to {platform.release()} for this host."
        )


def _is_asked_for() -> bool:
    """Ask the distribution's own tools whether to reboot. They also know of libraries and firmware."""
    if system.read_bytes("/run/reboot-required") is not None:
        return True
    if not system.which("needs-restarting"):
        return False
    ask = partial(system.attempt, "needs-restarting", "-r", timeout=120)
    result = wait_until(ask, _PATIENCE, every=2, done=lambda ran: ran.returncode in (0, 1))
    if result.returncode in (0, 1):
        return result.returncode == 1
    raise BallastError(
        f"`needs-restarting -r` cannot say whether a reboot is needed: {system.tail(result.stdout + result.stderr)}\n"
        "Repair it, or set kubeadm_reboot to always or never."
    )


def _was_kernel_replaced() -> bool:
    """Say whether the running kernel's file is newer than the boot. Debian may ship a fix under the same name."""
    lines = (line.split() for line in (system.read_text("/proc/stat") or "").splitlines())
    booted = next((int(words[1]) for words in lines if words[:1] == ["btime"]), time.time())
    return booted < installed_kernels.installed_at(platform.release()) < time.time()


def is_outdated(pinned: str = "") -> bool:
    return bool(awaited_kernel(pinned)) or (pinned != ANY_KERNEL and _was_kernel_replaced()) or _is_asked_for()


def reboot_soon() -> None:
    """Reboot, late enough for this step's answer to leave the host."""
    system.run("systemd-run", "--on-active=2", "--timer-property=AccuracySec=100ms", "systemctl", "reboot")
