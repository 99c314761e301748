"""Swap, kernel modules and sysctls. Each is written only where it differs."""

from __future__ import annotations

import os
import platform
import re

from .._base.layout import MANAGED_MARK, MODULES_CONFIG, SYSCTL_CONFIG
from .._files import originals
from .._packages import packages
from . import system

_SYSCTLS = ("net.ipv4.ip_forward", "net.bridge.bridge-nf-call-iptables", "net.bridge.bridge-nf-call-ip6tables")
_IPV6_FORWARDING = "net.ipv6.conf.all.forwarding"
_MODULES = ("overlay", "br_netfilter")
_SWAP_LINE = re.compile(r"^(?=[ \t]*[^#\s]\S*[ \t]+\S+[ \t]+swap\b)", re.MULTILINE)


def swap_returns_at_boot() -> bool:
    """zram and GPT swap partitions are not in fstab, but systemd knows them."""
    shown = system.attempt("systemctl", "show", "--property=LoadState,Requires,Wants", "swap.target").stdout
    return "LoadState=masked" not in shown and (".swap" in shown or bool(_SWAP_LINE.search(_fstab())))


def _fstab() -> str:
    return system.read_text("/etc/fstab") or ""


def swap_is_on() -> bool:
    return len((system.read_text("/proc/swaps") or "").splitlines()) > 1


def _sysctl_path(name: str) -> str:
    return "/proc/sys/" + name.replace(".", "/")


def _missing_modules() -> list[str]:
    present = {
        "overlay": "overlay" in (system.read_text("/proc/filesystems") or "").split(),
        "br_netfilter": os.path.isdir("/proc/sys/net/bridge"),
    }
    return [name for name in _MODULES if not present[name]]


def _unset(names: tuple[str, ...]) -> list[str]:
    """One that does not exist yet comes with its module, and one that never does needs no setting."""
    return [name for name in names if (system.read_text(_sysctl_path(name)) or "1").strip() != "1"]


def shortcomings() -> list[str]:
    return [f"load module {name}" for name in _missing_modules()] + [f"set {name}" for name in _unset(_SYSCTLS)]


def _load(module: str) -> None:
    """Enterprise Linux 10 keeps some in a package of their own, which must be the running kernel's."""
    if system.attempt("modprobe", module).returncode:
        if system.which("dnf"):
            packages.install([f"kernel-modules-extra-{platform.release()}"])
        system.run("modprobe", module)


def configure(*, ipv6: bool) -> bool:
    names = (*_SYSCTLS, _IPV6_FORWARDING) if ipv6 else _SYSCTLS
    missing = _missing_modules()
    for module in missing:
        _load(module)
    unset = _unset(names)
    for name in unset:
        with open(_sysctl_path(name), "w", encoding="ascii") as file:
            file.write("1")
    header = f"# {MANAGED_MARK}\n"
    persisted = [
        system.write(MODULES_CONFIG, header + "".join(f"{name}\n" for name in _MODULES)),
        system.write(SYSCTL_CONFIG, header + "".join(f"{name} = 1\n" for name in names)),
    ]
    return bool(missing or unset) or any(persisted)


def disable_swap() -> bool:
    if not (swap_is_on() or swap_returns_at_boot()):
        return False
    if swap_is_on():
        system.run("swapoff", "--all")
    if _SWAP_LINE.search(_fstab()):
        originals.keep("/etc/fstab")
        system.write("/etc/fstab", _SWAP_LINE.sub("# ", _fstab()), system.mode_of("/etc/fstab"))
    system.run("systemctl", "mask", "swap.target")
    return True
