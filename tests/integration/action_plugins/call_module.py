"""Reads a file on the host as the engine would, and says only how long it is, or why it could not."""

import base64

from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.internals import Action
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.task import Task


class ActionModule(Action):
    def run(self, tmp=None, task_vars=None):
        task = Task(self, task_vars)
        self.pack_module("ansible.builtin.slurp", task_vars)
        try:
            content = task.call("ansible.builtin.slurp", src=task.args["path"])["content"]
            task.say(f"It has {len(base64.b64decode(content))} bytes")
        except BallastError as error:
            task.say(str(error))
        task.remove_remote_folder()
        return {}
