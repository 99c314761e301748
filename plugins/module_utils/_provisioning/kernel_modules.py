"""Kernel modules: which are loaded, which the next boot loads, and what forbids one."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Sequence

from .._base.errors import BallastError
from .._base.layout import MODULES_CONFIG
from .._host import system
from .._packages import packages
from .._schema.kernel import Modules
from . import boot_files

OVERLAY, BRIDGE_FILTER = "overlay", "br_netfilter"
_FOLDERS = "/lib/modules"


def canonical(name: str) -> str:
    return name.replace("-", "_")


def _seen_at_work() -> set[str]:
    shows = {
        OVERLAY: OVERLAY in (system.read_text("/proc/filesystems") or "").split(),
        BRIDGE_FILTER: os.path.isdir("/proc/sys/net/bridge"),
    }
    return {name for name in shows if shows[name]}


def _forbidden() -> tuple[dict[str, str], dict[str, str]]:
    disabled, blacklisted, installs = {}, {}, set()
    for path in boot_files.in_order("modprobe.d"):
        for line in "\n".join(boot_files.lines(path)).replace("\\\n", " ").splitlines():
            verb, name, *command = [*canonical(line).split(), ""]
            if verb == "blacklist":
                blacklisted[name] = path
            elif verb == "install" and name not in installs:  # the first one counts
                installs.add(name)
                disabled.update({} if re.search("modprobe|insmod", " ".join(command)) else {name: path})
    for word in canonical(system.read_text("/proc/cmdline") or "").split():
        option, _equals, names = word.partition("=")
        kind = {"module_blacklist": disabled, "modprobe.blacklist": blacklisted}.get(option, {})
        kind.update(dict.fromkeys(names.split(","), "the kernel's command line"))
    return disabled, blacklisted


def observe() -> Modules | None:
    folder, at_work = f"{_FOLDERS}/{platform.release()}", _seen_at_work()
    if not os.path.isdir(folder) and at_work == {OVERLAY, BRIDGE_FILTER}:
        return None
    rows = [line.split() for line in (system.read_text("/proc/modules") or "").splitlines()]
    users = {row[0]: row[3].strip("-,").split(",") for row in rows}
    built_in = re.findall(r"(\w+)\.ko$", canonical(system.read_text(f"{folder}/modules.builtin") or ""), re.MULTILINE)
    disabled, blacklisted = _forbidden()
    listed = (line for path in boot_files.in_order("modules-load.d") for line in boot_files.lines(path))
    return Modules(
        loaded=" ".join(sorted(users)),
        built_in=" ".join(sorted({*built_in, *at_work.difference(users)})),
        at_boot=sorted({canonical(line.split()[0]) for line in listed}),
        disabled={
            **{user: path for name, path in disabled.items() for user in users.get(name, []) if user},
            **disabled,
        },
        blacklisted=blacklisted,
    )


def _load(name: str) -> None:
    """Load a module. Enterprise Linux 10 keeps some in a package of their own, which must be the running kernel's."""
    packages.install([] if system.which("modprobe") else ["kmod"])
    if not system.attempt("modprobe", name).returncode:
        return
    package = f"kernel-modules-extra-{platform.release()}"
    if system.which("dnf"):
        if packages.manager().lacks(package):
            raise BallastError(
                f"Kernel {platform.release()} lacks module {name}, which the cluster needs, and no repository has "
                f"{package}. Run `dnf install kernel kernel-modules-extra`, reboot into that kernel, and run again."
            )
        packages.install([package])
    system.run("modprobe", name)


def load(names: Sequence[str]) -> bool:
    """Load modules, now and at each boot."""
    found = observe()
    if not (found and names):
        return False
    missing = [name for name in names if name not in f"{found.loaded} {found.built_in}".split()]
    for name in missing:
        _load(name)
    return boot_files.write(MODULES_CONFIG, dict.fromkeys([*boot_files.lines(MODULES_CONFIG), *names])) or bool(missing)
