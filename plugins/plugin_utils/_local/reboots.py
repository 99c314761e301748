"""Wait for a host that reboots, which only the controller can do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...module_utils._actions.action import Result
from ...module_utils._actions.maintenance import AskAboutReboot
from ...module_utils._base.errors import BallastError
from ...module_utils._base.waiting import attempts
from .controller import ControllerAction

if TYPE_CHECKING:
    from .._engine.task import Task


@dataclass(frozen=True)
class AwaitReboot(ControllerAction):
    timeout: float

    title = "wait until it is back"
    outwaits_silence = True

    def carry_out(self, task: Task) -> Result:
        for _elapsed in attempts(self.timeout, first=2):
            try:
                if not self.ask(task, AskAboutReboot())["is_to_come"]:
                    return {"changed": False}
                problem = "it has not gone down"
            except BallastError as error:
                problem = str(error)
            task.remove_remote_folder()
        raise BallastError(
            f"It is not back after {self.timeout:.0f} s: {problem.rstrip('.')}. It stays cordoned. Look at its "
            "console, then run maintain again. A slow machine needs a longer kubeadm_reboot_timeout."
        )
