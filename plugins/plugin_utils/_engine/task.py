"""Give a phase what it needs of Ansible: variables, files, module calls and output."""

from __future__ import annotations

import json
import os
import re
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.template import trust_as_template
from ansible.utils.display import Display

from ...module_utils._actions.action import Action
from ...module_utils._actions.running import name_of
from ...module_utils._addons.manifests import decode
from ...module_utils._base.errors import BallastError, redact
from ...module_utils._config.documents import dump_json
from ...module_utils._config.limits import require_modest
from .._intent import secret_values, values
from .._intent.variables import KNOWN, PREFIX, Variables, may_be_ours
from .._model.secrets import Secrets
from .._model.world import Role
from . import internals, ssh, vaulted
from .background import detach
from .origins import Inventory, Origins

_GROUPS = {
    Role.CONTROL_PLANE: ("kube_control_plane", "kube-master", "kube_master"),
    Role.WORKER: ("kube_node", "kube-node"),
    Role.ETCD: ("kube_etcd",),
}
_CENSORED = "<error censored due to no log>"
_NO_PROMPT = re.compile("waiting for .*(privilege escalation|become password) prompt")
_TRACEBACK = "Traceback (most recent call last)"
_DETAILS = ("stage", "cause", "csr", "rolled_back", "unreadable_state", "lock_lost")
_SIGN_OF_LIFE_SECONDS = 28
# Ansible's errors that name a variable or a file. A filter's may quote what it was given.
_WITHOUT_VALUES = re.compile(r"^(?!.*(filter|test) plugin).*( is undefined|Unable to access|[dD]ecrypt|vault secret)")


class HostLost(BallastError):
    """The connection failed."""


def _plain(value: Any) -> Any:
    """Convert to built-in types. Ansible's own subclasses carry template state, and serialisers reject them."""
    if isinstance(value, str):
        return value.encode(errors="surrogateescape").decode(errors="surrogateescape")
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    for kind in (bool, int, float):
        if isinstance(value, kind):
            return kind(value)
    return value if value is None else str(value)


def _why_unevaluated(name: str, error: str, drawn: list[secret_values.Secret] | None) -> str:
    if drawn is not None and not _WITHOUT_VALUES.search(error):
        return f"{name} cannot be evaluated. Ansible's reason may quote a secret: to see it, use a debug task."
    return f"{name} cannot be evaluated: {secret_values.find({name: drawn}).scrub(redact(error))}"


class Task:
    def __init__(self, action: internals.Action, task_vars: dict[str, Any]) -> None:
        self.action = action
        # Ansible would copy each module's options, registry passwords among them, to the node's journal.
        self._vars = {**task_vars, "ansible_no_target_syslog": True}
        self.args: dict[str, Any] = _plain(action.task.args)
        self.own_host: str = str(task_vars["inventory_hostname"])
        # The host that the connection leads to.
        self.host: str = self.args.get("host") or self.own_host
        self.check_mode = bool(action.task.check_mode)
        self.diff_mode = bool(action.task.diff)
        self.discovered: dict[str, Any] = {}
        # What this task must not say, as far as the run knows so far.
        self.secrets = Secrets()
        # The cluster that it works on, if the run has several.
        self.one_of_fleet = ""
        self._renderings: dict[str, str] = {}
        self._is_lost = False
        self._spoke_at = 0.0
        if ssh.is_ssh(action.connection):
            ssh.keep_alive(action.connection)

    def variable(self, name: str) -> Any:
        return _plain(self._vars.get(name))

    @property
    def awx_job(self) -> Any:
        return self.variable("awx_job_id")

    @property
    def play(self) -> Any:
        return self.action.task.get_play()

    def group(self, role: Role) -> set[str]:
        return self.hosts_in(*_GROUPS[role])

    def hosts_in(self, *groups: str) -> set[str]:
        return {str(host) for name in groups for host in self._vars["groups"].get(name, [])}

    def group_name(self, role: Role) -> str:
        return next((name for name in _GROUPS[role] if self._vars["groups"].get(name)), _GROUPS[role][0])

    def play_hosts(self) -> list[str]:
        """Return the play's hosts, in the order in which Ansible takes them."""
        return list(map(str, self._vars["ansible_play_batch"]))

    def hosts_of_whole_play(self) -> set[str]:
        """Return the hosts of every batch of `serial`."""
        return set(map(str, self._vars.get("ansible_play_hosts_all") or self.play_hosts()))

    @property
    def is_batch(self) -> bool:
        return len(self._vars.get("ansible_play_hosts_all", [])) > len(self.play_hosts()) and bool(self.play.serial)

    @property
    def scope(self) -> str:
        """What keeps other hosts out of this run, to follow "outside"."""
        if self.is_batch:
            return "this batch of `serial`"
        return "--limit" if self._vars.get("ansible_limit") else "this play"

    @property
    def is_verbose(self) -> bool:
        return bool(Display().verbosity)

    def misnamed_groups(self) -> dict[str, str]:
        """Find groups whose name is nearly ours and that hold a host which ours lack, with the name that is meant."""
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
        """Evaluate a host's variables. Another host's lack those of the play, which only the hosts in it have."""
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
            drawn = self.origins_of(host, variables).secrets_in(name)
            variables.problems.append(_why_unevaluated(name, error_text, drawn))
        return variables

    def has_variable(self, host: str, name: str) -> bool:
        """Say whether a host has a layer of this variable, without evaluating anything."""
        return any(str(each).partition("__")[0] == PREFIX + name for each in self._written(host)[0])

    def _written(self, host: str, *, with_play: bool = True) -> tuple[Mapping[str, Any], Callable[[Any], Any]]:
        """Return a host's variables as they are written, and the function that templates a value with them."""
        if host == self.own_host and with_play:
            return self._vars, self.evaluate
        written = {**self._vars["hostvars"].raw_get(host), "hostvars": self._vars["hostvars"]}
        return written, self._evaluator(written)

    @cached_property
    def evaluate(self) -> Callable[[Any], Any]:
        return self._evaluator(self._vars)

    def _evaluator(self, variables: dict[str, Any]) -> Callable[[Any], Any]:
        """Template with these variables. A lookup finds its file wherever `find_file` would."""
        search_path = [*variables.get("ansible_search_path", []), *self._roots]
        templar = self.action.templar_for({**variables, "ansible_search_path": search_path})
        return lambda raw: _plain(templar.template(raw))

    def inventory_variables(self, host: str, names: Collection[str], *, only_evaluated: bool = False) -> Variables:
        """Evaluate some of a host's variables, without the play's. One that fails is as written, or left out."""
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
        """Return plain data, with nothing templated or decrypted."""
        if isinstance(raw, Mapping):
            return {str(key): self.as_written(item) for key, item in raw.items()}
        if isinstance(raw, list):
            return list(map(self.as_written, raw))
        return vaulted.ciphertext(raw) or _plain(raw)

    def origins_of(self, host: str, variables: Variables) -> Origins:
        shown = set(variables.appended("not_secret", values.texts))
        prompted = {str(each["name"]) for each in self.play.vars_prompt or []}
        inventory = Inventory(self.action.task.get_variable_manager(), self._vars["hostvars"], shown, prompted)
        return Origins(host, *self._written(host), inventory)

    def is_extra(self, name: str) -> bool:
        return name in self.action.task.get_variable_manager().extra_vars

    def _mark_vaulted(self, raw: Any, entries: Any) -> None:
        """Mark as secret each entry of kubeadm_files whose content comes from the vault, unless it says otherwise."""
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

    @cached_property
    def _roots(self) -> list[str]:
        """The folders with the user's files. A collection's playbook lies elsewhere, so its own is not enough."""
        inventory = self._vars.get("inventory_dir")
        # Ansible would parse what lies inside an inventory that is a folder, so files go beside that.
        roots = [self._vars.get("playbook_dir"), inventory, os.getcwd(), inventory and os.path.dirname(inventory)]
        return list(filter(None, roots))

    def find_file(self, name: str, where: str, *, or_folder: bool = False) -> str:
        places = [Path(root, folder, Path(name).expanduser()) for root in self._roots for folder in ("", "files")]
        found = next((place for place in places if place.is_file()), None)
        found = found or next((place for place in places if or_folder and place.is_dir()), None)
        if found is None:
            raise BallastError(
                f"{where} names {name}, which is not beside the playbook or the inventory, or in the working folder."
            )
        return str(found)

    def read_file(self, name: str, where: str) -> bytes:
        path = self.find_file(name, where)
        try:
            data = Path(path).read_bytes()
            return self.action.decrypt(data) if vaulted.is_vault_file(path) else data
        except (AnsibleError, OSError) as error:
            raise BallastError(f"{where} names {name}, which cannot be read: {error}") from None

    def template_in(self, name: str, where: str) -> str:
        template: str = trust_as_template(decode(self.read_file(name, where), f"{where}, {name},"))
        return template

    def render_file(self, name: str, where: str, variables: Variables) -> str:
        """Render a template with the own host's variables, as module `template` would. The result is only text."""
        path = self.find_file(name, where)
        if path not in self._renderings:
            template, roots = self.template_in(name, where), self._roots
            known = {"ansible_managed": "Ansible managed", **self._vars}
            known["ansible_search_path"] = [*self._vars.get("ansible_search_path", []), *roots]
            templar = self.action.templar_for(known).copy_with_new_env(searchpath=[os.path.dirname(path), *roots])
            require_modest(template, f"{where}, {name},", lambda text: vaulted.named_in(text, self._vars))
            try:
                made = _plain(templar.template(template, escape_backslashes=False))
            except AnsibleError as error:
                drawn = self.origins_of(self.own_host, variables).secrets_in_template(template)
                drawn = drawn or [] if vaulted.is_vault_file(path) else drawn
                raise BallastError(_why_unevaluated(f"{where}, {name},", str(error), drawn)) from None
            self._renderings[path] = made if isinstance(made, str) else "" if made is None else dump_json(made)
        return self._renderings[path]

    def call(self, module: str, **args: Any) -> dict[str, Any]:
        """Run a module on `host`. Its raw output stays out of -vvv, as it may hold a kubeconfig or a password."""
        name = module if "." in module else f"ballast.kubeadm.{module}"
        given = {key: value for key, value in args.items() if value is not None}
        # Below -vvv ssh prints no output, and no_log would only censor its reason for failing.
        hides = not ssh.is_ssh(self.action.connection) or max(Display().verbosity, Display().log_verbosity) > 2
        try:
            with self.action.connection_no_log(hides):
                result = self.action.run_module(name, given, self._vars)
        except AnsibleConnectionFailure as error:
            self._is_lost = True
            raise HostLost(f"it is unreachable ({self._why_unreachable(error)}){self._sudo_advice(error)}") from None
        except AnsibleError as error:
            raise BallastError(f"{error}{self._sudo_advice(error)}") from None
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

    def run_action(self, action: Action, fields: Any, **options: Any) -> dict[str, Any]:
        """Run an action on `host`. Empty fields are left out, or ansible-core 2.22 would mask each `{}` as a secret."""
        return self.call("node_action", name=name_of(action), fields=json.dumps(fields) if fields else None, **options)

    def _why_unreachable(self, error: AnsibleError) -> str:
        """Return ssh's reason. If no_log has censored it, connect again with a command that has nothing to hide."""
        if _CENSORED in str(error):
            try:
                with self.action.connection_no_log(False):
                    self.action.connection.exec_command("true", sudoable=False)
            except AnsibleError as again:
                error = again
        return ssh.in_short(str(error).replace(_CENSORED, "the connection broke off"))

    def _sudo_advice(self, error: AnsibleError) -> str:
        if not (_NO_PROMPT.search(str(error)) and self.action.get_become_option("become_pass")):
            return ""
        return (
            ". The likely cause is sudo-rs, as on Ubuntu 26.04, whose password prompt older versions of Ansible do not "
            "recognise. Set ansible_become_exe to sudo.ws for this host, or use ansible-core 2.22 or later"
        )

    def pack_ahead(self, module: str) -> None:
        """Pack a module in the background. Ansible would do it at the first call, while every host waits."""
        known = {"ansible_python_interpreter": "python3"}  # so that no host is asked
        variables = {**known, "ansible_delegated_vars": {self.action.task.delegate_to: known}}
        detach(lambda: self.action.pack_module(f"ballast.kubeadm.{module}", variables))

    def remove_remote_folder(self) -> None:
        """Delete the folder that modules go through without pipelining, unless the host is lost."""
        with suppress(AnsibleError):
            if not self._is_lost:
                self.action.remove_remote_folder()
        self.action.forget_remote_folder()

    @contextmanager
    def showing_life(self, subject: str) -> Iterator[None]:
        """Print a line whenever this task has been silent for long, since a module says nothing until it ends."""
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

    def _worded(self, message: str) -> str:
        return self.secrets.scrub(redact(f"[{self.one_of_fleet}] {message}" if self.one_of_fleet else message))

    def say(self, message: str) -> None:
        self._spoke_at = time.monotonic()
        Display().display(self._worded(message))

    def warn(self, message: str) -> None:
        Display().warning(self._worded(message))
