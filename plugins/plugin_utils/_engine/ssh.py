"""Fit Ansible's SSH connection for steps that take minutes, on hosts that may die."""

from __future__ import annotations

from typing import Any

# A host that has died is noticed after 25 seconds at most.
_KEEP_ALIVE = {"ServerAliveInterval": 5, "ServerAliveCountMax": 4}


def is_ssh(connection: Any) -> bool:
    return bool(connection.transport == "ssh")


def keep_alive(connection: Any) -> None:
    """Add keep-alives, unless the user has set them. Ansible would wait for a dead host without limit."""
    stated = {name: connection.get_option(name) or "" for name in ("ssh_args", "ssh_common_args", "ssh_extra_args")}
    if "serveraliveinterval" in " ".join(stated.values()).lower():
        return
    options = " ".join(f"-o {name}={value}" for name, value in _KEEP_ALIVE.items())
    connection.set_option("ssh_common_args", f"{stated['ssh_common_args']} {options}")
    # They count only for the process that opens a shared connection, so ours are not shared with other tasks.
    connection.set_option("control_path_dir", f"{connection.get_option('control_path_dir')}/ballast")


def in_short(error: str) -> str:
    """Keep Ansible's heading and the last of ssh's own lines. Earlier ones are a banner, or the module's."""
    heading, colon, said = error.partition(": ")
    lines = [line for line in said.splitlines() if not line.startswith("debug")]
    return " ".join(f"{heading}{colon}{' '.join(lines[-2:])}".split())
