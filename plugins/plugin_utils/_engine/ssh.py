"""Making Ansible's SSH connection, as it comes, fit for steps that take minutes on hosts that may die."""

from __future__ import annotations

from typing import Any

# A host that has died is noticed after 25 seconds at most.
_KEEP_ALIVE = {"ServerAliveInterval": 5, "ServerAliveCountMax": 4}


def is_ssh(connection: Any) -> bool:
    return bool(connection.transport == "ssh")


def keep_alive(connection: Any) -> None:
    """Ansible waits for output without limit. The user's own keep-alive options are left as they are."""
    stated = {name: connection.get_option(name) or "" for name in ("ssh_args", "ssh_common_args", "ssh_extra_args")}
    if "serveraliveinterval" in " ".join(stated.values()).lower():
        return
    options = " ".join(f"-o {name}={value}" for name, value in _KEEP_ALIVE.items())
    connection.set_option("ssh_common_args", f"{stated['ssh_common_args']} {options}")
    # They count only for the process that opens a shared connection, so ours are not shared with other tasks.
    connection.set_option("control_path_dir", f"{connection.get_option('control_path_dir')}/ballast")


class Complaints:
    """Keeps the last line that ssh wrote to stderr, which Ansible censors along with a module's output."""

    def __init__(self, connection: Any) -> None:
        self.last = ""
        self._run = type(connection)._bare_run.__get__(connection)
        connection._bare_run = self._listen

    def _listen(self, *args: Any, **kwargs: Any) -> Any:
        status, output, errors = self._run(*args, **kwargs)
        lines = [line for line in errors.decode(errors="replace").splitlines() if not line.startswith("debug")]
        self.last = " ".join(lines[-2:]).strip()
        return status, output, errors
