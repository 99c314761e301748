"""Routed pods beside an iptables FORWARD policy of DROP. Only a host with that policy gets the unit."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from glob import glob

from .._base import layout
from .._host import system
from .._packages import packages
from .._schema.kernel import ForwardDrop

_NAME = "ballast-forward"
_TOOLS = {4: "iptables", 6: "ip6tables"}
_EVERYWHERE = {4: "0.0.0.0/0", 6: "::/0"}
# By the unit that loads them at boot.
_SAVED = {
    4: {"netfilter-persistent": "/etc/iptables/rules.v4", "iptables": "/etc/sysconfig/iptables"},
    6: {"netfilter-persistent": "/etc/iptables/rules.v6", "ip6tables": "/etc/sysconfig/ip6tables"},
}
_DROPS = re.compile(r"^(-P |:)FORWARD DROP", re.MULTILINE)
_ACCEPTS = re.compile(
    r"-A (?!INPUT|OUTPUT)\S+ (?:-([sd]) ([\da-f:./]+) |-([io]) ballast(?:0|\+) )?"
    r'(?:-m comment --comment (?:"[^"]*"|\S+) )?-j ACCEPT'
)
_UNIT = """# {mark}
[Unit]
Description=Accept the traffic of routed pods in chain FORWARD
After=netfilter-persistent.service iptables.service ip6tables.service nftables.service
PartOf=netfilter-persistent.service iptables.service ip6tables.service nftables.service
Before=kubelet.service

[Service]
Type=oneshot
RemainAfterExit=yes
{commands}

[Install]
WantedBy=multi-user.target
"""


def _is_enabled(unit: str) -> bool:
    return bool(glob(f"/etc/systemd/system/*.wants/{unit}.service"))


def _drop(family: int, file: str, rules: str) -> ForwardDrop:
    found = ForwardDrop(family, file, [], [])
    for rule in _ACCEPTS.finditer(rules):
        side, network = rule[1] or rule[3], rule[2] or _EVERYWHERE[family]
        # Only a rule in FORWARD itself is sure to be met by every packet.
        if (side or rule[0].startswith("-A FORWARD ")) and (":" in network) == (family == 6):
            found.sources.extend([network] if side not in ("d", "o") else [])
            found.destinations.extend([network] if side not in ("s", "i") else [])
    return found


def observe(families: Iterable[int]) -> list[ForwardDrop]:
    ours = system.read_text(layout.FORWARD_UNIT) or "" if _is_enabled(_NAME) else ""
    found = []
    for family in families:
        tool = _TOOLS[family]
        # The whole table can be long, so it is read only where the policy makes it matter.
        if system.which(tool) and _DROPS.search(system.attempt(tool, "-w", "-S", "FORWARD", timeout=30).stdout):
            found.append(_drop(family, "", system.attempt(tool, "-w", "-S", timeout=30).stdout))
        for unit, path in _SAVED[family].items():
            saved = (system.read_text(path) or "").partition("*filter")[2].partition("COMMIT")[0]
            if _DROPS.search(saved) and _is_enabled(unit):
                found.append(_drop(family, path, saved + ours))
    return found


def accept(subnets: Sequence[str]) -> bool:
    """Accept the pods' traffic, now and at each boot. The rules come last, so they overrule only the policy."""
    if not subnets:
        return False
    packages.ensure_program("iptables")
    commands = []
    for subnet in subnets:
        tool = system.which(_TOOLS[6 if ":" in subnet else 4])
        for side in ("-s", "-d"):
            rule = f"FORWARD {side} {subnet} -m comment --comment {_NAME} -j ACCEPT"
            commands += [f"ExecStart=-{tool} -w -D {rule}", f"ExecStart={tool} -w -A {rule}"]
            commands += [f"ExecStop=-{tool} -w -D {rule}"]
    system.write(layout.FORWARD_UNIT, _UNIT.format(mark=layout.MANAGED_MARK, commands="\n".join(commands)))
    system.run("systemctl", "daemon-reload")
    return system.ensure_running(_NAME, refresh="restart")


def remove() -> bool:
    if not os.path.exists(layout.FORWARD_UNIT):
        return False
    system.attempt("systemctl", "disable", "--now", _NAME)
    system.remove(layout.FORWARD_UNIT)
    system.run("systemctl", "daemon-reload")
    return True
