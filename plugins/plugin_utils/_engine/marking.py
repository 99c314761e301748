"""Find the secret values among one host's variables, and in the files that they name."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...module_utils._base.errors import BallastError
from .._intent import secret_values, values
from .._intent.charts import file_names
from .._intent.manifests import is_path
from .._intent.secret_values import Secret
from .._intent.variables import PREFIX, Variables
from .._model.secrets import Secrets
from . import vaulted
from .inputs import TEMPLATE, Inputs
from .origins import Origins
from .task import Task

# These repeat what a run has printed, but for `change`: it must not sway a plan, so the history hides its secrets.
# Nor must `plan_dest`, which nothing quotes.
_OUR_OWN_WORDS = ("confirm", "expect_plan", "not_secret", "change", "plan_dest")


def find(task: Task, host: str, variables: Variables, names: Collection[str]) -> Secrets:
    """Find the secrets in the variables `names`, which are given without their prefix."""
    origins, layers = task.origins_of(host, variables), {}
    for layer, value in variables.values.items():
        name = layer.partition("__")[0].removeprefix(PREFIX)
        if name in names and name not in _OUR_OWN_WORDS:
            layers[layer] = marked = origins.mark(layer, value)
            if name == "registries" and isinstance(by_host := secret_values.structure_of(marked), dict):
                layers[layer] = {registry: _with_secret_password(entry) for registry, entry in by_host.items()}
            if name in _READERS and (entries := secret_values.entries_of(marked)):
                files = _Files(task, variables, origins, is_shown=bool({layer, PREFIX + name} & origins.not_secret))
                layers[layer] = [each for entry in entries for each in _READERS[name](files, entry)]
    # A check is no setting of a node, so a field that is also named `command` has nothing to hide.
    checks = {layer: layers.pop(layer) for layer in list(layers) if layer.partition("__")[0] == f"{PREFIX}checks"}
    found = secret_values.find(layers)
    return Secrets.union([found, Secrets(secret_values.find(checks).texts)]) if checks else found


def _with_secret_password(entry: Any) -> Any:
    """Mark an entry's password, wherever it comes from."""
    entry = secret_values.structure_of(entry)
    return (
        {**entry, "password": Secret(entry["password"])} if isinstance(entry, dict) and entry.get("password") else entry
    )


@dataclass(frozen=True)
class _Files:
    """Adds to an entry the marked text of the files that it names. The variable's own reading says what is wrong."""

    task: Task
    variables: Variables
    origins: Origins
    is_shown: bool

    def _text(self, name: str, *, renders: bool = True) -> Any:
        with suppress(BallastError):
            is_template = renders and name.lower().endswith(TEMPLATE)
            read = Inputs(self.task, self.variables).read if is_template else self.task.read_file
            text = read(name, "").decode("utf-8-sig", errors="replace")
            if self.is_shown:
                return text
            if vaulted.is_vault_file(self.task.find_file(name, "")):
                return Secret(text)
            return self.origins.mark_rendering(self.task.template_in(name, ""), text) if is_template else text
        return None

    def of_manifest(self, entry: Any) -> list[Any]:
        with suppress(BallastError):
            if isinstance(entry, str) and is_path(name := values.text(entry, "")):
                return [entry, *map(self._text, Inputs(self.task, self.variables).list_files(name, ""))]
        return [entry]

    def of_chart(self, entry: Any) -> list[Any]:
        entry = secret_values.structure_of(entry)
        if not isinstance(entry, dict):
            return [entry]
        found = [_with_secret_password(entry)]
        with suppress(BallastError):
            names = file_names(entry.get("values_files") or [], "")
            found += [{"name": entry.get("name"), "values": self._text(name)} for name in names]
        return found

    def of_file(self, entry: Any) -> list[Any]:
        """Mark the content of an entry of kubeadm_files. Its own `secret` counts, whatever the content comes from."""
        if not isinstance(entry, dict):
            return [entry]
        content = entry.get("content") or (entry.get("src") and self._text(str(entry["src"]).strip(), renders=False))
        with suppress(BallastError):
            if entry.get("secret") is not None:
                content = secret_values.mark_all(content) if values.boolean(entry["secret"], "") else None
        return [{**entry, "content": content}]


_READERS = {"manifests": _Files.of_manifest, "charts": _Files.of_chart, "files": _Files.of_file}
