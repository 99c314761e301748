"""Find the secret values among one host's variables, and in the files that they name."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from ...module_utils._addons.manifests import is_url
from ...module_utils._base.errors import BallastError
from .._intent import secret_values, values
from .._intent.secret_values import Secret
from .._intent.variables import PREFIX, Variables
from .._model.secrets import Secrets
from . import vaulted
from .task import Task

# These repeat what a run has printed.
_OUR_OWN_WORDS = ("confirm", "expect_plan", "not_secret")


def find(task: Task, host: str, variables: Variables, names: Collection[str]) -> Secrets:
    """Find the secrets in the variables `names`, which are given without their prefix."""
    origins, layers = task.origins_of(host, variables), {}
    for layer, value in variables.values.items():
        name = layer.partition("__")[0].removeprefix(PREFIX)
        if name in names and name not in _OUR_OWN_WORDS:
            layers[layer] = marked = origins.mark(layer, value)
            if name in ("files", "manifests") and isinstance(marked, list):
                is_shown = bool({layer, PREFIX + name} & origins.not_secret)
                read = _file if name == "files" else _manifest
                layers[layer] = [each for entry in marked for each in read(task, entry, is_shown=is_shown)]
    return secret_values.find(layers)


def _text(task: Task, name: Any, *, is_shown: bool) -> str | None:
    with suppress(BallastError):  # the variable's own reading says what is wrong
        text = task.read_file(str(name).strip(), "").decode("utf-8-sig", errors="replace")
        return Secret(text) if vaulted.is_vault_file(task.find_file(str(name).strip(), "")) and not is_shown else text
    return None


def _manifest(task: Task, entry: Any, *, is_shown: bool) -> list[Any]:
    is_name = isinstance(entry, str) and "\n" not in entry and not is_url(entry)
    return [entry, _text(task, entry, is_shown=is_shown)] if is_name else [entry]


def _file(task: Task, entry: Any, *, is_shown: bool) -> list[Any]:
    """Mark the content of an entry of kubeadm_files. Its own `secret` counts, whatever the content comes from."""
    if not isinstance(entry, dict):
        return [entry]
    content = entry.get("content") or (entry.get("src") and _text(task, entry["src"], is_shown=is_shown))
    with suppress(BallastError):
        if entry.get("secret") is not None:
            content = secret_values.mark_all(content) if values.boolean(entry["secret"], "") else None
    return [{**entry, "content": content}]
