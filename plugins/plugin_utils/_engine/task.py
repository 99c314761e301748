"""The few things that a phase needs from Ansible."""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.utils.display import Display

from ...module_utils._base.errors import BallastError, redact
from .._intent import secret_values, values
from .._intent.limits import require_modest
from .._intent.variables import KNOWN, PREFIX, Variables, may_be_ours
from .._model.secrets import Secrets
from .._model.world import Role
from . import ssh, vaulted
from .background import detach
from .origins import Inventory, Origins

_GROUPS = {
    Role.CONTROL_PLANE: ("kube_control_plane", "kube-master", "kube_master"),
    Role.WORKER: ("kube_node", "kube-node"),
    Role.ETCD: ("kube_etcd",),
}
_CENSORED = "<error censored due to no log>"
_TRACEBACK = "Traceback (most recent call last)"
_DETAILS = ("stage", "cause", "csr", "rolled_back", "unreadable_state", "lock_lost")
_SIGN_OF_LIFE_SECONDS = 28
# Ansible's errors that name a variable or a file. A filter's may quote what it was given.
_WITHOUT_VALUES = re.compile(r"^(?!.*(filter|test) plugin).*( is undefined|Unable to access|[dD]ecrypt|vault secret)")


class HostLost(BallastError):
    """The connection failed."""


def _plain(value: Any) -> Any:
    """Ansible's own subclasses carry template state, and serialisers reject them."""
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return value.encode(errors="surrogateescape").decode(errors="surrogateescape")
    for kind in (bool, int, float):
        if isinstance(value, kind):
            return kind(value)
    return value if value is None else str(value)


class Task:
    def __init__(self, action: Any, task_vars: dict[str, Any]) -> None:
        self._action = action
        # Ansible would copy each module's options, registry passwords among them, to the node's journal.
        self._vars = {**task_vars, "ansible_no_target_syslog": True}
        self.args: dict[str, Any] = _plain(action._task.args)
        self.own_host: str = str(task_vars["inventory_hostname"])
        # The host that the connection leads to.
        self.host: str = self.args.get("host") or self.own_host
        self.check_mode = bool(action._task.check_mode)
        self.diff_mode = bool(action._task.diff)
        self.discovered: dict[str, Any] = {}
        # What this task must not say, as far as the run knows so far.
        self.secrets = Secrets()
        self._is_lost = False
        self._spoke_at = 0.0
        self._complaints = None
        if ssh.is_ssh(action._connection):
            ssh.keep_alive(action._connection)
            self._complaints = ssh.Complaints(action._connection)

    def variable(self, name: str) -> Any:
        return _plain(self._vars.get(name))

    @property
    def awx_job(self) -> Any:
        return self.variable("awx_job_id") or self.variable("tower_job_id")

    @property
    def strategy(self) -> str:
        return str(self._action._task.get_play().strategy)

    def group(self, role: Role) -> set[str]:
        return self.hosts_in(*_GROUPS[role])

    def hosts_in(self, *groups: str) -> set[str]:
        return {str(host) for name in groups for host in self._vars["groups"].get(name, [])}

    def group_name(self, role: Role) -> str:
        return next((name for name in _GROUPS[role] if self._vars["groups"].get(name)), _GROUPS[role][0])

    def play_hosts(self) -> list[str]:
        """In the order in which Ansible takes them."""
        return list(map(str, self._vars["ansible_play_batch"]))

    def hosts_of_whole_play(self) -> set[str]:
        """Those of every batch of `serial`."""
        return set(map(str, self._vars.get("ansible_play_hosts_all") or self.play_hosts()))

    @property
    def scope(self) -> str:
        """What keeps other hosts out of this run, to follow "outside"."""
        if (
            len(self._vars.get("ansible_play_hosts_all", [])) > len(self.play_hosts())
            and self._action._task.get_play().serial
        ):
            return "this batch of `serial`"
        return "--limit" if self._vars.get("ansible_limit") else "this play"

    @property
    def is_verbose(self) -> bool:
        return bool(Display().verbosity)

    def misnamed_groups(self) -> dict[str, str]:
        """Groups that are nearly ours and hold a host which none of ours does, each with the name that is meant."""
        ours, names = set().union(*map(self.group, Role)), [name for names in _GROUPS.values() for name in names]
        near = {
            str(group): get_close_matches(group.lower(), names, n=1, cutoff=0.8)
            for group, hosts in self._vars["groups"].items()
            if not ours.issuperset(hosts)
        }
        return {group: own[0] for group, found in near.items() for own in _GROUPS.values() if found and found[0] in own}

    @property
    def forks(self) -> int:
        return int(self._vars["ansible_forks"])

    def variables_of(self, host: str) -> Variables:
        """Another host's variables lack those of the play, which only the hosts in it have."""
        written, render = self._written(host)
        resolved: dict[str, Any] = {}
        problems, unevaluated = [], {}
        for name in filter(may_be_ours, map(str, written)):
            try:
                if name.partition("__")[0] not in KNOWN:
                    resolved[name] = None
                    continue
                require_modest(written[name], name, lambda text: vaulted.named_in(text, written))
                resolved[name] = render(written[name])
                if name.partition("__")[0] == f"{PREFIX}files":
                    self._mark_vaulted(written[name], resolved[name])
            except BallastError as error:
                problems.append(str(error))
            except AnsibleError as error:
                unevaluated[name] = str(error)
        variables = Variables(resolved)
        variables.problems += problems
        for name, error_text in unevaluated.items():
            variables.problems.append(self._why_unevaluated(name, error_text, self.origins_of(host, variables)))
        return variables

    def _written(self, host: str, *, with_play: bool = True) -> tuple[Mapping[str, Any], Callable[[Any], Any]]:
        """A host's variables as they are written, and the function that templates a value with them."""
        if host == self.own_host and with_play:
            return self._vars, self.evaluate
        written = {**self._vars["hostvars"].raw_get(host), "hostvars": self._vars["hostvars"]}
        templar = self._action._templar.copy_with_new_env(available_variables=written)
        return written, lambda raw: _plain(templar.template(raw))

    def evaluate(self, raw: Any) -> Any:
        return _plain(self._action._templar.template(raw))

    def inventory_variables(self, host: str, names: Collection[str], *, only_evaluated: bool = False) -> Variables:
        """Some of a host's variables, without the play's. One that cannot be evaluated is as written, or left out."""
        found: dict[str, Any] = {}
        variables = Variables(found)
        try:
            written, render = self._written(host, with_play=False)
        except AnsibleError as error:
            variables.problems.append(f"Its variables cannot be loaded: {str(error).splitlines()[0]}")
            return variables
        wanted = {PREFIX + name for name in names}
        for name in (each for each in written if each.partition("__")[0] in wanted):
            with suppress(BallastError):  # the host's own task reports that
                require_modest(written[name], name, lambda text: vaulted.named_in(text, written))
                try:
                    found[name] = render(written[name])
                except AnsibleError:
                    if not only_evaluated:
                        found[name] = self.as_written(written[name])
        return variables

    def as_written(self, raw: Any) -> Any:
        """Plain data, with nothing templated or decrypted."""
        if isinstance(raw, Mapping):
            return {str(key): self.as_written(item) for key, item in raw.items()}
        if isinstance(raw, list):
            return list(map(self.as_written, raw))
        return vaulted.ciphertext(raw) or _plain(raw)

    def origins_of(self, host: str, variables: Variables) -> Origins:
        shown = set(variables.appended("not_secret", values.texts))
        own = self._action._task
        prompted = {str(each["name"]) for each in own.get_play().vars_prompt or []}
        inventory = Inventory(own.get_variable_manager(), self._vars["hostvars"], shown, prompted)
        return Origins(host, *self._written(host), inventory)

    def _why_unevaluated(self, name: str, error: str, origins: Origins) -> str:
        drawn = origins.secrets_in(name)
        if drawn is not None and not _WITHOUT_VALUES.search(error):
            return f"{name} cannot be evaluated. Ansible's reason may quote a secret: to see it, use a debug task."
        return f"{name} cannot be evaluated: {secret_values.find({name: drawn}).scrub(redact(error))}"

    def is_extra(self, name: str) -> bool:
        return name in self._action._task.get_variable_manager().extra_vars

    @property
    def loading(self) -> dict[str, Any]:
        """What Ansible needs to load a task, as if it were included here."""
        own = self._action._task
        manager, loader = own.get_variable_manager(), self._action._loader
        return {"block": own._parent, "role": own._role, "variable_manager": manager, "loader": loader}

    def load_tasks(self, path: str) -> Any:
        return self._action._loader.load_from_file(path, cache="none", trusted_as_template=True)

    def _mark_vaulted(self, raw: Any, entries: Any) -> None:
        """An entry of kubeadm_files whose content comes from the vault is secret, unless it says otherwise."""
        for index, entry in enumerate(entries if isinstance(entries, list) else []):
            if not isinstance(entry, dict) or "secret" in entry:
                continue
            written = raw[index] if isinstance(raw, list) else raw
            with suppress(BallastError):  # a missing file is reported when it is read
                if "src" in entry and vaulted.is_vault_file(self.find_file(str(entry["src"]).strip(), "")):
                    entry["secret"] = True
            content = written.get("content") if isinstance(written, Mapping) else written
            if entry.get("content") and vaulted.draws_on_vault(content, self._vars):
                entry["secret"] = True

    def find_file(self, name: str, where: str) -> str:
        """A collection's playbook is not beside the user's files, so the inventory and the working folder count too."""
        inventory = self._vars.get("inventory_dir")
        # Ansible would parse what lies inside an inventory that is a folder, so files go beside that.
        roots = [self._vars.get("playbook_dir"), inventory, os.getcwd(), inventory and os.path.dirname(inventory)]
        places = [
            Path(root, folder, Path(name).expanduser()) for root in filter(None, roots) for folder in ("", "files")
        ]
        found = next((place for place in places if place.is_file()), None)
        if found is None:
            raise BallastError(
                f"{where} names {name}, which is not beside the playbook or the inventory, or in the working folder."
            )
        return str(found)

    def read_file(self, name: str, where: str) -> bytes:
        """A vaulted file is opened in memory, where Ansible's own helper would use a temporary file."""
        path = self.find_file(name, where)
        try:
            data = Path(path).read_bytes()
            return bytes(self._action._loader._vault.decrypt(data)) if vaulted.is_vault_file(path) else data
        except (AnsibleError, OSError) as error:
            raise BallastError(f"{where} names {name}, which cannot be read: {error}") from None

    def call(self, module: str, **args: Any) -> dict[str, Any]:
        """Run a module on `host`. Its raw output stays out of -vvv, as it may hold a kubeconfig or a password."""
        context = self._action._connection._play_context
        was_hidden, context.no_log = context.no_log, True
        name = module if "." in module else f"ballast.kubeadm.{module}"
        try:
            given = {key: value for key, value in args.items() if value is not None}
            result = self._action._execute_module(module_name=name, module_args=given, task_vars=self._vars)
        except AnsibleConnectionFailure as error:
            self._is_lost = True
            said = str(error).replace(_CENSORED, self._complaints.last if self._complaints else "")
            raise HostLost(f"it is unreachable ({' '.join(said.split())})") from None
        except AnsibleError as error:
            raise BallastError(str(error)) from None
        finally:
            context.no_log = was_hidden
        self._is_lost = False
        self.discovered.update(result.get("ansible_facts", {}))
        if result.get("failed"):
            said = "\n".join(filter(None, (str(result.get(key) or "").strip() for key in ("msg", "module_stderr"))))
            Display().vvv(str(result.get("origin", "")))
            if _TRACEBACK in said:  # as when its host shuts down under it
                Display().vvv(self.secrets.scrub(redact(said)))
                said = f"Its module broke off with {said.splitlines()[-1]}"
            raise BallastError(said, **{key: _plain(result[key]) for key in _DETAILS if key in result})
        return dict(
            _plain(
                {key: value for key, value in result.items() if key not in ("invocation", "warnings", "deprecations")}
            )
        )

    def pack_ahead(self, module: str) -> None:
        """Ansible packs a module at its first call in a run, while every host waits. This fills its cache sooner."""
        known = {"ansible_python_interpreter": "python3"}  # so that no host is asked
        variables = {**known, "ansible_delegated_vars": {self._action._task.delegate_to: known}}
        detach(lambda: self._action._configure_module(f"ballast.kubeadm.{module}", {}, variables))

    def remove_remote_folder(self) -> None:
        """Without pipelining, modules go through a folder on the host. A lost host is not asked to delete it."""
        with suppress(AnsibleError):
            if not self._is_lost:
                self._action._remove_tmp_path(None)
        self.forget_remote_folder()

    def forget_remote_folder(self) -> None:
        self._action._connection._shell.tmpdir = None

    @contextmanager
    def showing_life(self, subject: str) -> Iterator[None]:
        """A module says nothing until it ends, so speak up whenever this task has been silent for long."""
        began, ended = time.monotonic(), threading.Event()
        self._spoke_at = began

        def tick() -> None:
            while not ended.wait(self._spoke_at + _SIGN_OF_LIFE_SECONDS - time.monotonic()):
                if time.monotonic() - self._spoke_at >= _SIGN_OF_LIFE_SECONDS:
                    self.say(f"{subject}, {time.monotonic() - began:.0f} s so far")

        threading.Thread(target=tick, daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def say(self, message: str) -> None:
        self._spoke_at = time.monotonic()
        Display().display(self.secrets.scrub(redact(message)))

    def warn(self, message: str) -> None:
        Display().warning(self.secrets.scrub(redact(message)))
