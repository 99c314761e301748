"""HAProxy and keepalived on this host."""

from __future__ import annotations

import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .._base import layout
from .._base.errors import BallastError
from .._host import system
from .._kubeadm.kubeadm import private_dir
from .._packages import packages
from .._schema.host import BalancerService
from . import ownership
from .ownership import CONFIGS

# With the handover itself, this stays within the three seconds of a client's second retry.
_REQUEST_SECONDS = 1.5


def observe() -> dict[str, BalancerService]:
    """Describe both services. Someone else's configuration may hold passwords, so it is left out."""
    states = system.unit_states(list(CONFIGS))
    found: dict[str, BalancerService] = {}
    for service, path in CONFIGS.items():
        text = system.read_text(path) or ""
        found[service] = BalancerService(
            config=text if ownership.is_ours(text) else None,
            foreign=bool(ownership.someone_elses(service, states[service])),
            running=system.is_running(states[service]) and system.is_enabled(states[service]),
            reload_owed=os.path.exists(_reload_marker(service)),
        )
    return found


def _reload_marker(service: str) -> str:
    return f"{layout.RUN_DIR}/reload-{service}"


def _earlier_copy(service: str) -> str:
    return f"{CONFIGS[service]}.before-ballast"


def configure(service: str, config: str) -> bool:
    if theirs := ownership.someone_elses(service, system.unit_state(service)):
        raise BallastError(f"Found {theirs}. This host {ownership.objection(service)}")
    packages.ensure_program(service)
    path = CONFIGS[service]
    current = system.read_text(path)
    if current != config:
        if service == "haproxy":
            _validate(config)
        if current and not ownership.is_ours(current):
            system.write(_earlier_copy(service), current, 0o600)
        system.write(_reload_marker(service), "")
        system.write(path, config)
    if service == "haproxy":
        _allow_our_ports()
    # A reload hands the listening sockets over, and old connections finish in the old process.
    refreshed = system.ensure_running(service, refresh="reload" if os.path.exists(_reload_marker(service)) else None)
    system.remove(_reload_marker(service))
    return refreshed


def _allow_our_ports() -> None:
    """Let HAProxy use any port. SELinux allows it only web ports."""
    if system.attempt("getsebool", "haproxy_connect_any").stdout.split()[-1:] == ["off"]:
        system.run("setsebool", "-P", "haproxy_connect_any=1")


def _validate(config: str) -> None:
    with private_dir() as folder:
        system.write(f"{folder}/haproxy.cfg", config)
        system.run("haproxy", "-c", "-f", f"{folder}/haproxy.cfg")


def remove(service: str) -> bool:
    """Take our configuration away. A service that also reads someone else's files goes on with those."""
    path = CONFIGS[service]
    if not ownership.is_ours(system.read_text(path)):
        return False
    is_shared = bool(ownership.other_files(service, system.unit_state(service)))
    if not is_shared:
        system.attempt("systemctl", "disable", "--now", service)
    if os.path.exists(_earlier_copy(service)):
        system.rename(_earlier_copy(service), os.path.realpath(path))
    elif is_shared:
        system.write(path, "")
    else:
        system.remove(path)
    if is_shared:
        system.run("systemctl", "try-reload-or-restart", service)
    return True


@contextmanager
def deferring_new_connections() -> Iterator[None]:
    """Hold back new connections while keepalived stops, since none can follow the virtual IP to another host.

    Requests that are under way get time to end. A new one's first packet is dropped, and its retry finds the heir.
    """
    config = system.read_text(layout.KEEPALIVED_CONFIG) or ""
    tools = ("iptables", "ip6tables") if ownership.is_ours(config) else ()
    rule = ("INPUT", "--wait", "--protocol=tcp", "--syn", f"--dport={layout.BALANCER_PORT}", "--jump=DROP")
    for tool in tools:
        # The timer takes the rule away even if this process is killed.
        if not system.attempt(
            "systemd-run", "--collect", "--on-active=15", "--timer-property=AccuracySec=1s", tool, "--delete", *rule
        ).returncode:
            system.attempt(tool, "--insert", *rule)
    time.sleep(_REQUEST_SECONDS if tools else 0)
    try:
        yield
    finally:
        for tool in tools:
            system.attempt(tool, "--delete", *rule)


def signal(*, serving: bool) -> bool:
    """Say whether this node wants API traffic. False if it publishes no signal."""
    command = f"{'enable' if serving else 'disable'} server serving/switch\n"
    with socket.socket(socket.AF_UNIX) as control:
        control.settimeout(5)
        try:
            control.connect(layout.HAPROXY_SOCKET)
        except (FileNotFoundError, ConnectionRefusedError):
            return False
        control.sendall(command.encode())
        answer = control.recv(4096).decode().strip()
    if answer:
        raise BallastError(f"HAProxy refused `{command.strip()}`: {answer}. Run the load_balancer role first.")
    return True
