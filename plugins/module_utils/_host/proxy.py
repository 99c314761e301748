"""The HTTP proxy of a module's process. Downloads, package managers and ctr all take it from the environment."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

# An option, because Ansible's `environment` would put a password in the process list.
PROXY_OPTION: dict[str, Any] = {"proxy": {"type": "str", "no_log": True}}


def without(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if not name.lower().endswith("_proxy")}


def use(option: str | None) -> None:
    """Set this process's proxy. Without the option, the play's `environment` stays in force."""
    if option:
        for name in os.environ.keys() - without(os.environ).keys():
            del os.environ[name]
        os.environ.update(json.loads(option))
