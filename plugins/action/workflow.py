# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from ansible.plugins.action import ActionBase

from ..module_utils._base.errors import BallastError
from ..plugin_utils._engine import locking, planning, ssh, stepping, survey
from ..plugin_utils._engine.task import Task
from ..plugin_utils._engine.workspace import Workspace

_PHASES: dict[str, Callable[[Task, Workspace], dict[str, Any]]] = {
    "open_survey": survey.open_survey,
    "read_cluster": survey.read_cluster,
    "read_node": survey.read_node,
    "plan": planning.make_plan,
    "lock": locking.lock,
    "settle": locking.settle,
    "confirm_lock": locking.confirm,
    "gate": stepping.gate,
    "step": stepping.run_step,
    "clean_up": stepping.clean_up,
    "end": stepping.end,
}


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        task = Task(self, task_vars or {})
        try:
            if task.args["phase"] == "begin":
                return survey.begin(task)
            result = _PHASES[task.args["phase"]](task, Workspace(**task.variable("__kubeadm_run")["workspace"]))
        except BallastError as error:
            return {"failed": True, "msg": str(error), **error.details}
        finally:
            task.remove_remote_folder()
        return {**result, "ansible_facts": task.discovered} if task.discovered else result

    def _transfer_data(self, remote_path: str, data: str | bytes) -> str:
        """Without pipelining, Ansible would put each module on the controller's disk, with its secret options."""
        if not (ssh.is_ssh(self._connection) and hasattr(os, "memfd_create")):
            return str(super()._transfer_data(remote_path, data))
        with os.fdopen(os.memfd_create("module"), "wb") as file:
            os.fchmod(file.fileno(), 0o600)
            file.write(data.encode(errors="surrogateescape") if isinstance(data, str) else data)
            file.flush()
            # Not our own number, which in a PID namespace may not be the one that /proc knows.
            self._transfer_file(f"{os.path.realpath('/proc/self')}/fd/{file.fileno()}", remote_path)
        return remote_path
