"""Everything that the collection needs of Ansible under a private name. No other file may use such a name.

Nothing here replaces a method or assigns to a private attribute.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ansible._internal._datatag._tags import Origin
from ansible.playbook.role_include import IncludeRole
from ansible.plugins.action import ActionBase

from . import ssh


class Action(ActionBase):
    """An action plugin that offers, under public names, what Ansible gives only to subclasses."""

    @property
    def task(self) -> Any:
        return self._task

    @property
    def connection(self) -> Any:
        return self._connection

    @property
    def loader(self) -> Any:
        return self._loader

    def templar_for(self, variables: dict[str, Any]) -> Any:
        return self._templar.copy_with_new_env(available_variables=variables)

    def decrypt(self, data: bytes) -> bytes:
        """Decrypt a vaulted file in memory, where Ansible's own helper would use a temporary file."""
        return bytes(self._loader._vault.decrypt(data))

    def run_module(self, name: str, args: dict[str, Any], variables: dict[str, Any]) -> dict[str, Any]:
        return self._execute_module(module_name=name, module_args=args, task_vars=variables)

    def pack_module(self, name: str, variables: dict[str, Any]) -> None:
        self._configure_module(name, {}, variables)

    @contextmanager
    def connection_no_log(self, is_on: bool) -> Iterator[None]:
        """Set no_log for the connection alone, so that the task's result still shows."""
        context = self._connection._play_context
        before, context.no_log = context.no_log, is_on
        try:
            yield
        finally:
            context.no_log = before

    def remove_remote_folder(self) -> None:
        self._remove_tmp_path(None)

    def forget_remote_folder(self) -> None:
        self._connection._shell.tmpdir = None

    @property
    def loading(self) -> dict[str, Any]:
        """The arguments with which Ansible loads a task, as if it were included here."""
        own, manager = self._task, self._task.get_variable_manager()
        return {"block": own._parent, "role": own._role, "variable_manager": manager, "loader": self._loader}

    def _transfer_data(self, remote_path: str, data: str | bytes) -> str:
        """Send a module from memory. Without pipelining, Ansible would put it on disk, with its secret options."""
        if not (ssh.is_ssh(self._connection) and hasattr(os, "memfd_create")):
            return str(super()._transfer_data(remote_path, data))
        with os.fdopen(os.memfd_create("module"), "wb") as file:
            os.fchmod(file.fileno(), 0o600)
            file.write(data.encode(errors="surrogateescape") if isinstance(data, str) else data)
            file.flush()
            # Not our own number, which in a PID namespace may not be the one that /proc knows.
            self._transfer_file(f"{os.path.realpath('/proc/self')}/fd/{file.fileno()}", remote_path)
        return remote_path


def origin_of(value: Any) -> Any:
    """Return the file, line and column that Ansible read a value from, if it knows."""
    return Origin.get_tag(value)


def computed_names(variable_manager: Any, host: str) -> set[str]:
    """Return the names that set_fact and register gave a host."""
    return set(variable_manager._nonpersistent_fact_cache.get(host, ()))


def load_role(include: IncludeRole, variable_manager: Any, loader: Any) -> str:
    """Parse the role that a task names, and return its folder."""
    include.get_block_list(None, variable_manager, loader)
    return str(include._role_path)
