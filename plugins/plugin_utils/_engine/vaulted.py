"""Find out whether a value comes from Ansible Vault."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from ansible.parsing.vault import VaultHelper, is_encrypted_file
from jinja2 import Environment, TemplateSyntaxError, nodes

from .internals import origin_of


@cache
def is_vault_file(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return bool(is_encrypted_file(file))
    return False


def ciphertext(value: Any) -> str | None:
    found = VaultHelper.get_ciphertext(value, with_tags=False)
    return found and str(found)


def is_vaulted(value: Any) -> bool:
    """Whether a value, not yet templated, is vaulted or lies in a vaulted file."""
    origin = origin_of(value)
    return bool(ciphertext(value) or (origin and is_vault_file(origin.path or "")))


def draws_on_vault(value: Any, variables: Mapping[str, Any]) -> bool:
    """Whether a value, or any variable that it names, is vaulted. Such a file is private on its host by default."""
    pending = [value]
    followed: set[str] = set()
    while pending:
        item = pending.pop()
        if is_vaulted(item):
            return True
        if isinstance(item, Mapping | list):
            pending += item.values() if isinstance(item, Mapping) else item
        elif isinstance(item, str):
            named = named_in(item, variables)
            pending += [each for name, each in named.items() if name not in followed]
            followed.update(named)
    return False


def named_in(text: str, variables: Mapping[str, Any]) -> dict[str, Any]:
    """Return the variables that a template draws on, as they are written."""
    names = _names_in(str(text)) if "{{" in text or "{%" in text else ()
    return {name: variables[name] for name in names if name in variables and name not in ("vars", "hostvars")}


@cache
def _names_in(template: str) -> set[str]:
    """List the names in a template. Constants count too, for `lookup('vars', 'name')` and `hostvars[host].name`."""
    try:
        tree = Environment().parse(template)
    except TemplateSyntaxError:
        return set()
    return {
        *(node.name for node in tree.find_all(nodes.Name)),
        *(node.attr for node in tree.find_all(nodes.Getattr)),
        *(node.value for node in tree.find_all(nodes.Const) if isinstance(node.value, str)),
    }
