"""The sysctls that a kubelet sets by itself. With protectKernelDefaults it does not start without them instead."""

from __future__ import annotations

from pathlib import Path

from .._base.layout import KUBELET_SYSCTL_CONFIG, MANAGED_MARK
from .._host import system

SYSCTLS = {
    "vm.overcommit_memory": "1",
    "vm.panic_on_oom": "0",
    "kernel.panic": "10",
    "kernel.panic_on_oops": "1",
    "kernel.keys.root_maxkeys": "1000000",
    "kernel.keys.root_maxbytes": "25000000",
}
_LIVE = "/proc/sys"


def apply() -> bool:
    files = {Path(_LIVE, *name.split(".")): value for name, value in SYSCTLS.items()}
    unset = {file: value for file, value in files.items() if file.exists() and file.read_text().strip() != value}
    for file, value in unset.items():
        file.write_text(value)
    lines = "".join(f"{name} = {value}\n" for name, value in SYSCTLS.items())
    return system.write(KUBELET_SYSCTL_CONFIG, f"# {MANAGED_MARK}\n{lines}") or bool(unset)
