"""An adoption as the files of an inventory."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from ...module_utils._base.errors import BallastError
from .._intent.variables import PREFIX
from . import sharing
from .adoption import Adoption

# ansible-core requires PyYAML, but its sanity tests import plugins without it.
with suppress(ImportError):
    import yaml

_TEMPLATE_MARK = re.compile(r"\{[{%#]|^#jinja2:")


def _dump(variables: dict[str, Any]) -> str:
    """Write variables as YAML, so that text from the cluster stays text when Ansible reads it back."""

    def represent(dumper: Any, text: str) -> Any:
        return dumper.represent_scalar("!unsafe" if _TEMPLATE_MARK.search(text) else "tag:yaml.org,2002:str", text)

    dumper: Any = type("Dumper", (yaml.SafeDumper,), {"ignore_aliases": lambda _self, _data: True})
    dumper.add_representer(str, represent)
    named = {PREFIX + name: value for name, value in variables.items()}
    return str(yaml.dump(named, Dumper=dumper, explicit_start=True, sort_keys=False, allow_unicode=True, width=2**30))


def render(found: Adoption) -> dict[str, str]:
    """Return the files' texts by relative path. A value that all hosts of a group share is written once."""
    by_group, by_host = sharing.divide(found.by_host, found.groups, found.identities)
    by_group["all"] = {**found.shared, **by_group.get("all", {})}
    files = {f"group_vars/{group}": variables for group, variables in by_group.items()}
    for alias, variables in by_host.items():
        if variables and ("/" in alias or alias in (".", "..")):
            raise BallastError(f"The host {alias!r} cannot have a folder in host_vars. Rename it in the inventory.")
        files[f"host_vars/{alias}"] = variables
    return {f"{folder}/kubeadm.yml": _dump(variables) for folder, variables in files.items() if variables}
