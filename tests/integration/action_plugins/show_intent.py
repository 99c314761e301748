"""Reports what the collection makes of a host's variables, as real Ansible has loaded them.

It goes to a file, since ansible-core 2.22 masks whatever came from the vault in its output.
"""

import json
from pathlib import Path

from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.inputs import Inputs
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.internals import Action
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.task import Task
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.world import Role


class ActionModule(Action):
    def run(self, tmp=None, task_vars=None):
        task = Task(self, task_vars)
        variables = task.variables_of(task.own_host)
        cluster = Inputs(task, variables).cluster_intent()
        host = read_host_intent(variables, task.read_file, task.find_file)
        variables.report_unknown_names()
        found = {
            "groups": [sorted(task.group(role)) for role in Role],
            "cluster": {
                **vars(cluster),
                "version": str(cluster.version),
                "undefined": sorted(cluster.undefined),
                "layers": None,
            },
            "host": {"labels": host.labels, "taints": host.taints, "prepare": host.prepare},
            "files": {file.dest: [file.text, f"{file.mode:o}"] for file in host.files},
            "problems": variables.problems + variables.warnings,
        }
        Path("intent.json").write_text(json.dumps(found, default=str))
        return {}
