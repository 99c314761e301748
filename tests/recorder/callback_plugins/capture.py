"""A callback that copies what the reading modules return, and the plan, into the folder that CAPTURE_TO names."""

import json
import os
import time
import traceback
from pathlib import Path

from ansible.plugins.action import ActionBase
from ansible.plugins.callback import CallbackBase

MODULES = ("node_info", "cluster_info")


def write(kind, describe):
    """Write one file. A fault is written in its place, so that it never changes the run."""
    try:
        text = json.dumps(describe())
    except Exception:
        kind, text = "fault", json.dumps(traceback.format_exc())
    Path(os.environ["CAPTURE_TO"], f"{time.time_ns()}-{os.getpid()}.{kind}.json").write_text(text)


def describe_call(action, variables, result):
    ours = {name: value for name, value in variables.items() if name.startswith("kubeadm_")}
    return {
        "host": action._task.delegate_to or variables["inventory_hostname"],
        "groups": variables["group_names"],
        "variables": action._templar.template(ours),
        "result": result,
    }


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "capture"

    def v2_playbook_on_start(self, playbook):
        # The engine calls these modules inside its own tasks, where no callback sees them. Each task's fork has this.
        execute = ActionBase._execute_module

        def execute_and_copy(action, **call):
            result = execute(action, **call)
            if (module := call["module_name"].rpartition(".")[2]) in MODULES:
                write(module, lambda: describe_call(action, call["task_vars"], result))
            return result

        ActionBase._execute_module = execute_and_copy

    def v2_playbook_on_stats(self, stats):
        write("plan", lambda: stats.custom["_run"]["kubeadm_plan"])
