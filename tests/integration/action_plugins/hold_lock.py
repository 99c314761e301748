"""Takes a run's lock, or ends the run, as the converge role does, but with a renewal every second."""

from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import keeper, locking
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.internals import Action
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.task import Task
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.workspace import Run, Workspace

TERMS = {"hosts": ["cp1"], "control_planes": 1, "claims_needed": 1, "timeout": 0, "contended": False}


class ActionModule(Action):
    def run(self, tmp=None, task_vars=None):
        task, run = Task(self, task_vars), Workspace(Run(**task_vars["__kubeadm_run"]["workspace"]))
        keeper._RENEW_EVERY = 1
        run.lock_terms.put(locking.LockTerms(**TERMS, generations={"cp1": 0}, transitions=None))
        return locking.lock(task, run)
