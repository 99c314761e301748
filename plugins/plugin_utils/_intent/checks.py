"""kubeadm_checks and kubeadm_soak. No message quotes a command or a URL."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from ...module_utils._base.errors import BallastError
from ...module_utils._schema.checks import Check, Objects
from . import values
from .variables import Variables

MOST_CHECKS, LONGEST_TIMEOUT, LONGEST_SOAK = 100, 3600, 86400
_KINDS = ("command", "url", "object")
_PATTERNS = {
    "kind": (r"[A-Za-z][A-Za-z0-9]*", "a kind such as Deployment"),
    "name": (r"(?!\.\.?$)[^\s/%]+", "an object's name, with its namespace apart"),
    "namespace": (r"[a-z0-9]([a-z0-9-]*[a-z0-9])?", "a namespace's name"),
    "apiVersion": (r"([a-z0-9][a-z0-9.-]*/)?v[a-z0-9]+", "a version such as apps/v1"),
    "selector": (r"[\w./=!,() -]+", "a label selector such as app=web"),
    "condition": (r"[\w./-]+(=(?i:true|false|unknown))?", "a condition such as Available or Degraded=False"),
}


def name_of(value: Any, where: str) -> str:
    """Read the name of a check or a proof."""
    name = values.text(value, where).lower()
    if not 0 < len(name) <= 80 or "," in name or not name.isprintable():
        raise BallastError(f"{where} needs a name of 1 to 80 characters, with no comma. Correct it.")
    return name


def _word(value: Any, where: str) -> str:
    # YAML reads an unquoted `true` or 1.10 as something that would be spelt differently.
    if isinstance(value, bool) or not isinstance(value, str | int) or "\0" in str(value):
        raise BallastError(f"{where} must be text. Quote it.")
    return str(value)


def _command(value: Any, where: str) -> tuple[str, ...]:
    try:
        given = values.items(value, where)
    except BallastError:
        given = []
    if not given or given[0] == "":
        raise BallastError(f"{where} must be a list of a program and its arguments. For a shell, use [sh, -c, LINE].")
    return tuple(_word(each, f"{where}[{index}]") for index, each in enumerate(given))


def _env(value: Any, where: str) -> dict[str, str]:
    if not isinstance(value, dict) or not all(re.fullmatch(r"[A-Za-z_]\w*", str(name), re.ASCII) for name in value):
        raise BallastError(f"{where} must be a map from names of environment variables to their values.")
    return {str(name): _word(each, f"{where}.{name}") for name, each in value.items()}


def _url(value: Any, where: str) -> str:
    url = _word(value, where).strip().lstrip("\ufeff")
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not re.fullmatch(r"[!-~]+", url):
        raise BallastError(f"{where} is not an http or https URL. Correct it, and percent-encode spaces and non-ASCII.")
    return url.partition("#")[0]


def _objects(value: Any, where: str) -> Objects:
    given = dict(values.record(value, where, *_PATTERNS, required=("kind",)))
    if isinstance(labels := given.get("selector"), dict):
        given["selector"] = ",".join(f"{key}={_word(each, f'{where}.selector')}" for key, each in labels.items())
    found = {key: _word(each, f"{where}.{key}").strip() for key, each in given.items() if each is not None}
    for key, text in found.items():
        if not re.fullmatch(_PATTERNS[key][0], text, re.ASCII):
            raise BallastError(f"{where}.{key} is {text!r}, but must be {_PATTERNS[key][1]}.")
    if ("name" in found) == ("selector" in found):
        raise BallastError(f"{where} needs either a name or a selector. Give it just one of them.")
    if found["kind"].lower() == "secret":
        raise BallastError(f"{where} is about a Secret, which a worker would then be let read. Check what uses it.")
    condition, _equals, status = found.pop("condition", "").partition("=")
    version = found.pop("apiVersion", "")
    return Objects(**found, api_version=version, condition=condition, status=status.capitalize() or "True")


def _seconds(value: Any, where: str, least: int, most: int) -> int:
    seconds = values.count(value, where)
    if not least <= seconds <= most:
        raise BallastError(f"{where} is {seconds}, but must be from {least} to {most} seconds.")
    return seconds


def _check(entry: Any, where: str) -> Check:
    if not isinstance(entry, dict):
        raise BallastError(f"{where} must be a map with a name, and one of command, url and object.")
    record = values.record(entry, where, "name", "timeout", "env", *_KINDS, required=("name",))
    given = {key: value for key, value in record.items() if value is not None}
    if sum(kind in given for kind in _KINDS) != 1:
        raise BallastError(f"{where} needs exactly one of command, url and object. Make a check of each.")
    if "env" in given and "command" not in given:
        raise BallastError(f"{where} has env, which only a command can use. Remove it.")
    return Check(
        name_of(given["name"], f"{where}.name"),
        _seconds(given.get("timeout", Check.timeout), f"{where}.timeout", 1, LONGEST_TIMEOUT),
        command=_command(given["command"], f"{where}.command") if "command" in given else (),
        env=_env(given.get("env", {}), f"{where}.env"),
        url=_url(given["url"], f"{where}.url") if "url" in given else "",
        objects=_objects(given["object"], f"{where}.object") if "object" in given else None,
    )


def read_checks(variables: Variables) -> tuple[Check, ...]:
    checks = variables.appended("checks", values.list_of(_check))
    for name in (name for name, times in Counter(each.name for each in checks).items() if times > 1):
        variables.problems.append(f"kubeadm_checks has the name {name} twice. Give each check its own.")
    if len(checks) > MOST_CHECKS:
        variables.problems.append(f"kubeadm_checks has {len(checks)} entries. Keep it to {MOST_CHECKS}.")
    return tuple(checks)


def read_soak(variables: Variables) -> int:
    return variables.last("soak", lambda value, where: _seconds(value, where, 0, LONGEST_SOAK), 0)
