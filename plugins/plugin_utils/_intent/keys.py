"""Read and check kubeadm_keys."""

from __future__ import annotations

import re
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree
from ...module_utils._keys.kinds import KINDS
from . import values
from .variables import Variables

MOST_NAMES = 8


def _name(value: Any, where: str) -> str:
    if isinstance(value, float | bool):
        raise BallastError(f"{where} holds {value}, which YAML may have made of other text. Quote it.")
    name = str(value) if isinstance(value, int) else values.text(value, where)
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,31}", name):
        raise BallastError(
            f"{where} holds something that cannot name a key. Give a name such as 2027, of up to 32 lower-case "
            "letters, digits, dots and hyphens. The collection makes the key itself."
        )
    return name


def _names(value: Any, where: str) -> list[str]:
    listed = [value] if isinstance(value, int | float) else values.words(value, where)
    if not 1 <= len(listed) <= MOST_NAMES:
        raise BallastError(f"{where} has {len(listed)} names. List from 1 to {MOST_NAMES}, the one to use first.")
    names = [_name(each, where) for each in listed]
    if len(set(names)) < len(names):
        raise BallastError(f"{where} lists a name twice. List each once, the one to use first.")
    return names


def _parse(value: Any, where: str) -> Tree:
    given = values.record(value, where, *KINDS)
    return {kind: None if names is None else _names(names, f"{where}.{kind}") for kind, names in given.items()}


def read_keys(variables: Variables) -> dict[str, tuple[str, ...]]:
    """Return the key names for the kinds that the inventory states."""
    return {kind: tuple(names) for kind, names in variables.merged("keys", _parse).items()}
