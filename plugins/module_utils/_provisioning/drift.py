"""Where a host's kernel settings fall short of what a node needs. It is pure, for the planner and the node alike."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._schema.kernel import ForwardDrop, Kernel, Modules
from .sysctls import FORWARDING

SYSCTL, MODULE, SWAP, FORWARD = "sysctl", "module", "swap", "forwarding of"


@dataclass(frozen=True)
class Needs:
    # To be switched on.
    sysctls: Sequence[str] = ()
    modules: Sequence[str] = ()
    # Those of both that a program or the kernel sees to after a boot, unless a file forbids it.
    automatic: Sequence[str] = ()
    no_swap: bool = False
    # The pod subnets that iptables must forward.
    forwarded: Sequence[str] = ()


class Drift(NamedTuple):
    kind: str
    name: str
    # Otherwise it comes with the next boot.
    is_now: bool
    found: str
    # What someone must do, if a run cannot mend it.
    way_out: str = ""

    @property
    def subject(self) -> str:
        return f"{self.kind} {self.name}".strip()


def _of_sysctls(needs: Needs, kernel: Kernel) -> Iterator[Drift]:
    for name, found in ((name, kernel.sysctls[name]) for name in needs.sysctls if name in kernel.sysctls):
        if found.now == "0":
            yield Drift(SYSCTL, name, True, f"{name} is off")
        if found.at_boot == "0":
            way_out = f"Take that line out of {found.file}" if found.is_final else ""
            yield Drift(SYSCTL, name, False, f"{found.file} turns {name} off at boot", way_out)
        # The bridge's filters are on by default.
        elif not found.at_boot and name in FORWARDING.values() and name not in needs.automatic:
            yield Drift(SYSCTL, name, False, f"no file turns {name} on at boot")


def _of_modules(needs: Needs, modules: Modules) -> Iterator[Drift]:
    loaded, built_in = modules.loaded.split(), modules.built_in.split()
    for name in (name for name in needs.modules if name not in built_in):
        if name not in loaded:
            yield Drift(MODULE, name, True, f"module {name} is not loaded")
        comes_by_itself = name in needs.automatic and name in loaded
        if place := modules.disabled.get(name) or (not comes_by_itself and modules.blacklisted.get(name)):
            yield Drift(MODULE, name, False, f"{place} keeps module {name} from loading", f"Take that out of {place}")
        elif name in loaded and not comes_by_itself and name not in modules.at_boot:
            yield Drift(MODULE, name, False, f"no file loads module {name} at boot")


def _accepts(drop: ForwardDrop, subnet: str) -> bool:
    pods = ipaddress.ip_network(subnet)

    def covers(text: str) -> bool:
        network = ipaddress.ip_network(text, strict=False)
        return pods[0] in network and pods[-1] in network

    return drop.family != pods.version or all(any(map(covers, side)) for side in (drop.sources, drop.destinations))


def find(needs: Needs, kernel: Kernel) -> list[Drift]:
    found = [*(_of_modules(needs, kernel.modules) if kernel.modules else ()), *_of_sysctls(needs, kernel)]
    if needs.no_swap:
        found += [Drift(SWAP, "", True, "swap is on")] if kernel.swap else []
        found += [Drift(SWAP, "", False, f"{path} turns swap on at boot") for path in kernel.swap_at_boot.values()]
    for drop in kernel.forward_drops:
        policy = f"the FORWARD policy {f'in {drop.file}' if drop.file else 'of iptables'}"
        cut_off = (subnet for subnet in needs.forwarded if not _accepts(drop, subnet))
        found += [Drift(FORWARD, subnet, not drop.file, f"{policy} drops the pods of {subnet}") for subnet in cut_off]
    return list(dict.fromkeys(found))
