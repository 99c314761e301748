"""Swap, kernel modules and sysctls. Each is written only where it differs."""

from __future__ import annotations

import json
import os
import platform
import re
from collections.abc import Sequence

from .._base.layout import CNI_MODULES_CONFIG, MANAGED_MARK, MODULES_CONFIG, SYSCTL_CONFIG
from .._files import originals
from .._host import system
from .._packages import packages

_SYSCTLS = ("net.ipv4.ip_forward", "net.bridge.bridge-nf-call-iptables", "net.bridge.bridge-nf-call-ip6tables")
_IPV6_FORWARDING = "net.ipv6.conf.all.forwarding"
_MODULES = ("overlay", "br_netfilter")
_MODULE_FOLDERS = "/lib/modules"
_SWAP_LINE = re.compile(r"^(?=[ \t]*[^#\s]\S*[ \t]+\S+[ \t]+swap\b)", re.MULTILINE)


def swap_returns_at_boot() -> bool:
    """Ask fstab and systemd, since zram and GPT swap partitions are not in fstab."""
    shown = system.attempt("systemctl", "show", "--property=LoadState,Requires,Wants", "swap.target").stdout
    return "LoadState=masked" not in shown and (".swap" in shown or bool(_SWAP_LINE.search(_fstab())))


def _fstab() -> str:
    return system.read_text("/etc/fstab") or ""


def _sysctl_path(name: str) -> str:
    """Return a sysctl's file. A name with slashes keeps its dots, which an interface may have."""
    return "/proc/sys/" + (name if "/" in name else name.replace(".", "/"))


def _value(name: str) -> str:
    return (system.read_text(_sysctl_path(name)) or "").strip()


def _missing_modules() -> list[str]:
    present = {
        "overlay": "overlay" in (system.read_text("/proc/filesystems") or "").split(),
        "br_netfilter": os.path.isdir("/proc/sys/net/bridge"),
    }
    return [name for name in _MODULES if not present[name]]


def _unset(wanted: dict[str, str]) -> list[str]:
    """List the sysctls that differ. An absent one comes with its module, or else needs no setting."""
    return [name for name, value in wanted.items() if _value(name) not in ("", value)]


def shortcomings() -> list[str]:
    unset = _unset(dict.fromkeys(_SYSCTLS, "1"))
    return [f"load module {name}" for name in _missing_modules()] + [f"set {name}" for name in unset]


def _load(module: str) -> None:
    """Load a module. Enterprise Linux 10 keeps some in a package of their own, which must be the running kernel's."""
    if system.attempt("modprobe", module).returncode:
        if system.which("dnf"):
            packages.install([f"kernel-modules-extra-{platform.release()}"])
        system.run("modprobe", module)


def load_for_pod_network(modules: Sequence[str]) -> bool:
    """Load modules, now and at each boot. A kernel that came with no folder of modules has all that it can have."""
    if not os.path.isdir(f"{_MODULE_FOLDERS}/{platform.release()}"):
        return False
    for module in modules:
        _load(module)
    return system.write(CNI_MODULES_CONFIG, f"# {MANAGED_MARK}\n" + "".join(f"{name}\n" for name in modules))


def _advertised_interfaces() -> list[str]:
    """List the interfaces on which the kernel itself learns a default route. With forwarding on, it would stop."""
    listed = system.attempt("ip", "-json", "-6", "route", "show", "default", "protocol", "ra").stdout
    names = {hop["dev"] for route in json.loads(listed or "[]") for hop in route.get("nexthops", [route])}
    return sorted(name for name in names if _value(_accept_ra(name)) in ("1", "2"))


def _accept_ra(interface: str) -> str:
    return f"net/ipv6/conf/{interface}/accept_ra"


def configure(*, ipv6: bool) -> bool:
    wanted = dict.fromkeys(_SYSCTLS, "1")
    if ipv6:
        wanted.update({**dict.fromkeys(map(_accept_ra, _advertised_interfaces()), "2"), _IPV6_FORWARDING: "1"})
    missing = _missing_modules()
    for module in missing:
        _load(module)
    unset = _unset(wanted)
    for name in unset:
        with open(_sysctl_path(name), "w", encoding="ascii") as file:
            file.write(wanted[name])
    header = f"# {MANAGED_MARK}\n"
    persisted = [
        system.write(MODULES_CONFIG, header + "".join(f"{name}\n" for name in _MODULES)),
        system.write(SYSCTL_CONFIG, header + "".join(f"{name} = {value}\n" for name, value in wanted.items())),
    ]
    return bool(missing or unset) or any(persisted)


def disable_swap() -> bool:
    if not (system.swap_is_on() or swap_returns_at_boot()):
        return False
    if system.swap_is_on():
        system.run("swapoff", "--all")
    if _SWAP_LINE.search(_fstab()):
        originals.keep("/etc/fstab")
        system.write("/etc/fstab", _SWAP_LINE.sub("# ", _fstab()), system.mode_of("/etc/fstab"))
    system.run("systemctl", "mask", "swap.target")
    return True
