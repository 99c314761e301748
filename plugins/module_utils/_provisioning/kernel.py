"""Sysctls, modules, swap and forwarding together: reading them, setting them, and requiring them after a boot."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._base.waiting import wait_until
from .._host import installed, system
from .._packages import packages
from .._pod_network import forwarding
from .._schema.kernel import Kernel
from . import drift, kernel_modules, swap, sysctls
from .drift import Drift, Needs

IPVS = "ip_vs"


def _cni_plugins() -> list[str]:
    """List the types in the configuration that is in use."""
    text = next(map(system.read_text, installed.cni_configs()), "")
    return sorted(set(re.findall(r'"type"\s*:\s*"([\w.-]+)"', text or "")))


def observe() -> Kernel:
    """Read files, but for the FORWARD policy, which only iptables can tell."""
    switches, plugins = sysctls.observe(), _cni_plugins()
    is_routed, is_new = os.path.exists(layout.ROUTES_AGENT), not os.path.exists(layout.KUBELET_CONF)
    families = [4, 6] if is_new or switches[sysctls.FORWARDING[6]].now == "1" else [4]
    return Kernel(
        sysctls=switches,
        modules=kernel_modules.observe(),
        swap=system.swap_is_on(),
        swap_at_boot=swap.at_boot(),
        forward_drops=forwarding.observe(families) if is_routed or is_new or not plugins else [],
        cni_plugins=plugins,
    )


def provide(needs: Needs) -> bool:
    """Set all of these, now and for each boot. A module comes before the sysctls that it brings."""
    changes = [
        needs.no_swap and swap.turn_off(),
        IPVS in needs.modules and packages.ensure_program("ipset"),
        kernel_modules.load(needs.modules),
        sysctls.switch_on(needs.sysctls),
        forwarding.accept(needs.forwarded),
    ]
    return any(changes)


def _unmet(needs: Needs) -> list[Drift]:
    """List what is wrong now. A module that loads on demand may not have been asked for since the boot."""
    found = (each for each in drift.find(needs, observe()) if each.is_now)
    return [each for each in found if not (each.kind == drift.MODULE and each.name in needs.automatic)]


def unmet(needs: Needs) -> list[str]:
    return [each.subject for each in _unmet(needs)]


def require(needs: Needs, *, unmet_before: Collection[str], timeout: float) -> None:
    """Wait until all that held before holds again. A CNI's agent may take a while to switch forwarding on."""

    def lost() -> list[Drift]:
        return [each for each in _unmet(needs) if each.subject not in unmet_before]

    if found := wait_until(lost, timeout, every=2, done=lambda still: not still):
        subjects = {each.subject for each in found}
        causes = [each for each in drift.find(needs, observe()) if each.subject in subjects and not each.is_now]
        raise BallastError(
            f"Its pods would not work as before: {listing([each.found for each in (*found, *causes)], 12)}."
        )
