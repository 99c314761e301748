"""Read and check kubeadm_backup_schedule."""

from __future__ import annotations

import os
import re
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree
from ...module_utils._schema.host import Schedule
from .._model import bech32
from . import values
from .variables import Variables


def _calendar(value: Any, where: str) -> str:
    if isinstance(value, int):
        raise BallastError(f"{where} is the number {value}, which is what YAML makes of a time such as 3:30. Quote it.")
    if not re.fullmatch(r"[\w*:/,.~+ -]+", values.text(value, where)):
        raise BallastError(f'{where} is {value!r}. Write it as systemd does, such as daily or "*-*-* 03:30".')
    return values.text(value, where)


def _folder(value: Any, where: str) -> str:
    if not values.text(value, where).startswith("/"):
        raise BallastError(f"{where} is {value!r}. Give the full path of a folder on the host.")
    return os.path.normpath(values.text(value, where))


def _recipients(value: Any, where: str) -> list[str]:
    keys = values.texts(value, where)
    for key in keys:
        if not re.fullmatch(r"age1[a-z0-9]{58}", key) or not bech32.payload(key):
            found = "a secret key" if "SECRET" in key.upper() else repr(key)
            raise BallastError(f"{where} holds {found}. Give the public key, age1…, as `age-keygen -y` prints it.")
    return keys


def _command(value: Any, where: str) -> list[str]:
    # YAML reads an unquoted {} as a map.
    words = ["{}" if word == {} else str(word) for word in values.items(value, where)]
    if words and not any("{}" in word for word in words):
        raise BallastError(f'{where} does not say where the archive\'s path goes. Put "{{}}" there.')
    return words


_FIELDS = {
    "on_calendar": _calendar,
    "dir": _folder,
    "keep": values.count,
    "age_recipients": _recipients,
    "copy_command": _command,
}


def _parse(value: Any, where: str) -> Tree:
    given = values.record(value, where, *_FIELDS)
    return {name: None if each is None else _FIELDS[name](each, f"{where}.{name}") for name, each in given.items()}


def read_schedule(variables: Variables) -> Schedule | None:
    given = variables.merged("backup_schedule", _parse)
    return Schedule(**given) if given else None
