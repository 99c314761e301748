"""The engine's phases, called in one process in the role's order. Only Ansible's way to the hosts is stood in for.

tests/integration/test_engine.py runs the role itself.
"""

import json
from dataclasses import asdict
from itertools import chain
from types import SimpleNamespace

import pytest
from ansible import constants
from ansible.errors import AnsibleConnectionFailure
from ansible.parsing.dataloader import DataLoader
from ansible.template import Templar
from ansible.utils.display import Display
from ansible.vars.hostvars import HostVars
from ansible_collections.ballast.kubeadm.plugins.action.workflow import ActionModule
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import HostReport
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import keeper, locking, sending
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.task import Task
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.workspace import Run, Workspace

from tests.schema import make


class Rig:
    def __init__(self):
        self.groups = {"kube_control_plane": ["cp1", "cp2", "cp3"], "kube_node": ["w1"]}
        self.playing = ["cp1", "cp2", "cp3", "w1"]
        self.loader = DataLoader()
        self.check_mode, self.serial = False, []
        # What the hosts answer, by module or action. A function gets the host and the options.
        self.answers = {
            "cluster_info": {"cluster": {"problem": "it holds no cluster"}},
            "node_info": self.blank,
            "run_lock": {"lease": None, "generation": 1},
        }
        self.unreachable = set()
        self.reset()

    def reset(self):
        """For another run, with another inventory."""
        self.variables = {"kubeadm_version": "1.34.3"}
        # `computed` is what set_fact has left.
        self.host_variables, self.extra_variables, self.computed = {}, {}, {}
        self.calls, self.said, self.registered = [], [], {}

    def blank(self, host, _options):
        address = f"192.0.2.{sorted(chain(*self.groups.values())).index(host) + 10}/24"
        found = {"identity": {"name": host}, "addresses": {address: "eth0"}, "has_yaml": True, "resolves": True}
        return {"node": asdict(make(HostReport, **found, free_bytes=1 << 40))}

    @property
    def run(self):
        return Workspace(Run(**self.registered["__kubeadm_run"]["workspace"]))

    @property
    def output(self):
        return "\n".join(self.said)

    def sent(self, name):
        return [(host, options) for host, called, options in self.calls if called == name]

    def _execute(self, host, module_name, module_args, task_vars):
        name, options = module_name.rpartition(".")[2], dict(module_args)
        if name == "node_action":
            name, options = options["name"].partition(".")[2], {**options, **json.loads(options.get("fields", "{}"))}
        self.calls.append((host, name, options))
        if host in self.unreachable:
            raise AnsibleConnectionFailure("No route to host")
        answer = self.answers.get(name, {"changed": True, "progress": []})
        return answer(host, options) if callable(answer) else answer

    def action(self, own=None, **args):
        own = own or self.playing[0]
        action = ActionModule.__new__(ActionModule)
        play = SimpleNamespace(strategy="linear", vars_prompt=[], serial=self.serial)
        computed = dict.fromkeys(self.playing, self.computed)
        manager = SimpleNamespace(extra_vars=self.extra_variables, _nonpersistent_fact_cache=computed)
        action._task = SimpleNamespace(args=args, check_mode=self.check_mode, diff=True, throttle=0)
        action._task.get_play = lambda: play
        action._task.get_variable_manager, action._loader = lambda: manager, self.loader
        action._connection = SimpleNamespace(
            transport="local", _shell=SimpleNamespace(tmpdir=None), _play_context=SimpleNamespace(no_log=False)
        )
        action._templar = Templar(self.loader)
        action._remove_tmp_path = lambda _path: None
        action._execute_module = lambda **call: self._execute(args.get("host") or own, **call)
        everyone = list(chain(*self.groups.values()))
        magic = {"groups": self.groups, "ansible_play_batch": self.playing, "ansible_forks": 5}

        def get_vars(host, **_options):
            own_variables = {"inventory_hostname": host, **self.host_variables.get(host, {})}
            return {**magic, **self.variables, **own_variables, **self.extra_variables}

        manager.get_vars = get_vars
        hostvars = HostVars(SimpleNamespace(hosts=everyone, get_host=str), manager, self.loader)
        variables = {**get_vars(own), **self.registered, "hostvars": hostvars}
        action._templar.available_variables = variables
        return action, variables

    def phase(self, phase, own=None, **args):
        action, variables = self.action(own, phase=phase, **args)
        return action.run(task_vars=variables)

    def survey(self, operation="cluster"):
        if not self.registered:
            self.registered["__kubeadm_run"] = self.phase("begin", operation=operation)
        begun = self.registered["__kubeadm_run"]
        any(self.phase("read_cluster", host=host).get("stops") for host in begun["control_planes"])
        for own in self.playing:
            for host in [own, *begun["outsiders"].get(own, [])]:
                self.phase("read_node", own, host=host)
        planned = self.phase("plan")
        self.said += filter(None, [planned.get("failure")])  # the role's next task prints it
        return planned

    def lock(self, planned):
        return [self.phase("lock", host=host) for host in planned["lock_hosts"]]

    def follow(self, planned):
        """Returns the results that failed. Like Ansible, it starts no task after one."""
        failures = []
        tasks = planned.get("tasks") or planned["tasks_of"].get(self.playing[0], [])
        for task in (task for task in tasks if task["kind"] == "steps" and not failures):
            for own in self.playing:
                for item in planned["work"][task["wave"]].get(own, []):
                    result = self.phase("step", own, step=item["step"], host=item["host"])
                    failures += [result] if result.get("failed") else []
                    if result.get("stops"):
                        break
        return failures

    def finish(self):
        closing = self.phase("clean_up")
        self.follow(closing)
        return self.phase("end") if closing["tasks"][-1]["kind"] == "end" else closing

    def play(self, operation="cluster"):
        planned = self.survey(operation)
        self.lock(planned)
        return self.follow(planned), self.finish()


@pytest.fixture
def rig(tmp_path, monkeypatch):
    rig = Rig()
    monkeypatch.setattr(constants, "DEFAULT_LOCAL_TMP", str(tmp_path))
    for method in ("display", "warning"):
        monkeypatch.setattr(Display(), method, lambda message, **_options: rig.said.append(message))
    # No keeper is forked, so each counts as having released at once.
    monkeypatch.setattr(keeper, "start", lambda task, run: run.released[task.host].put({"lease_released": True}))
    monkeypatch.setattr(Task, "pack_ahead", lambda _task, _module: None)
    monkeypatch.setattr(locking, "_PATIENCE", 0)
    monkeypatch.setattr(sending, "time", SimpleNamespace(monotonic=iter(range(0, 10**6, 10)).__next__, sleep=id))
    return rig
