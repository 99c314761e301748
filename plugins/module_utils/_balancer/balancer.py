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

_CONFIGS = {"haproxy": layout.HAPROXY_CONFIG, "keepalived": layout.KEEPALIVED_CONFIG}
# With the handover itself, this stays within the three seconds of a client's second retry.
_REQUEST_SECONDS = 1.5


def observe() -> dict[str, dict[str, object]]:
    """Someone else's configuration may hold passwords, so it is not returned."""
    states = system.unit_states(list(_CONFIGS))
    found: dict[str, dict[str, object]] = {}
    for service, path in _CONFIGS.items():
        text = system.read_text(path) or ""
        ours = layout.MANAGED_MARK in text
        found[service] = {
            "config": text if ours else None,
            "foreign": not ours and system.is_running(states[service]) and _listens_or_floats(text),
            "running": system.is_running(states[service]) and system.is_enabled(states[service]),
            "reload_owed": os.path.exists(_reload_marker(service)),
        }
    return found


def _listens_or_floats(config: str) -> bool:
    """Debian starts HAProxy with a configuration that does nothing."""
    return any(line.split()[:1] in (["bind"], ["vrrp_instance"]) for line in config.splitlines())


def _reload_marker(service: str) -> str:
    return f"{layout.RUN_DIR}/reload-{service}"


def _foreign_copy(service: str) -> str:
    return f"{_CONFIGS[service]}.before-ballast"


def configure(service: str, config: str) -> bool:
    packages.ensure_program(service)
    path = _CONFIGS[service]
    current = system.read_text(path)
    if current != config:
        if service == "haproxy":
            _validate(config)
        if current and layout.MANAGED_MARK not in current:
            system.write(_foreign_copy(service), current, 0o600)
        system.write(_reload_marker(service), "")
        system.write(path, config)
    if service == "haproxy":
        _allow_our_ports()
    # A reload hands the listening sockets over, and old connections finish in the old process.
    refreshed = system.ensure_running(service, refresh="reload" if os.path.exists(_reload_marker(service)) else None)
    system.remove(_reload_marker(service))
    return refreshed


def _allow_our_ports() -> None:
    """SELinux allows HAProxy only web ports."""
    if system.attempt("getsebool", "haproxy_connect_any").stdout.split()[-1:] == ["off"]:
        system.run("setsebool", "-P", "haproxy_connect_any=1")


def _validate(config: str) -> None:
    with private_dir() as folder:
        system.write(f"{folder}/haproxy.cfg", config)
        system.run("haproxy", "-c", "-f", f"{folder}/haproxy.cfg")


def remove(service: str) -> bool:
    if layout.MANAGED_MARK not in (system.read_text(_CONFIGS[service]) or ""):
        return False
    system.attempt("systemctl", "disable", "--now", service)
    if os.path.exists(_foreign_copy(service)):
        system.rename(_foreign_copy(service), os.path.realpath(_CONFIGS[service]))
    else:
        system.remove(_CONFIGS[service])
    return True


@contextmanager
def deferring_new_connections() -> Iterator[None]:
    """Around the stop of keepalived, since a connection cannot follow the virtual IP to another host.

    Requests that are under way get time to end. A new one's first packet is dropped, and its retry finds the heir.
    """
    config = system.read_text(layout.KEEPALIVED_CONFIG) or ""
    tools = ("iptables", "ip6tables") if layout.MANAGED_MARK in config else ()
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
