"""The service behind `kubeadm_pod_network: routed`."""

from __future__ import annotations

import hashlib
import sys

from .._base import layout
from .._host import system
from .._packages import packages
from . import forwarding

_UNIT = """# {mark}
[Unit]
Description=Routes to the pods of other Kubernetes nodes
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
ExecStart={python} {agent}
Restart=always
RestartSec=2

[Install]
WantedBy=multi-user.target
"""


def observe() -> str | None:
    """Return the digest of the agent, if it runs."""
    agent = system.read_bytes(layout.ROUTES_AGENT)
    if agent is None or not system.is_running(system.unit_state("ballast-routes")):
        return None
    return hashlib.sha256(agent).hexdigest()


def install(agent: str) -> bool:
    packages.ensure_program("iptables")
    unit = _UNIT.format(
        mark=layout.MANAGED_MARK,
        python="/usr/bin/env python3" if system.which("python3") else sys.executable,
        agent=layout.ROUTES_AGENT,
    )
    changed = [system.write(layout.ROUTES_AGENT, agent), system.write(layout.ROUTES_UNIT, unit)]
    if any(changed):
        system.run("systemctl", "daemon-reload")
    return system.ensure_running("ballast-routes", refresh="restart" if any(changed) else None)


def remove() -> bool:
    had_rules = forwarding.remove()
    if system.read_bytes(layout.ROUTES_AGENT) is None:
        return had_rules
    system.attempt("systemctl", "disable", "--now", "ballast-routes")
    system.run(sys.executable, layout.ROUTES_AGENT, "--remove")
    system.remove(layout.ROUTES_UNIT, layout.ROUTES_AGENT)
    system.run("systemctl", "daemon-reload")
    return True
