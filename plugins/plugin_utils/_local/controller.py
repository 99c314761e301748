"""An action that the controller does, with the host's help."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from ...module_utils._actions.action import Action, Result, plain

if TYPE_CHECKING:  # the planner builds these actions, and knows nothing of Ansible
    from .._engine.task import Task


@dataclass(frozen=True)
class ControllerAction(Action):
    # The host is meant not to answer for a while, so that is no trouble to report.
    outwaits_silence: ClassVar[bool] = False

    def carry_out(self, task: Task) -> Result:
        raise NotImplementedError

    def ask(self, task: Task, action: Action) -> Result:
        """Have the host run a short action that holds no reference."""
        return task.run_action(action, plain(action))
