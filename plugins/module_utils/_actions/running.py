"""Run an action from a module: node_action, or a public module such as node_drain."""

from __future__ import annotations

import json
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ansible.module_utils.basic import AnsibleModule

from .._host.jobs import Progress, run_step
from .._lock import claim, run_lock
from .action import Action, Result, build

# Ansible ships to a host the files that it sees imported. Only the one that is needed is loaded there.
if TYPE_CHECKING:
    from . import (  # noqa: F401
        addons,
        backup,
        change,
        checks,
        cluster,
        endpoint,
        etcd,
        etcd_care,
        host,
        keys,
        maintenance,
        marks,
        membership,
        network,
        pod_network,
        settings,
        upgrade,
    )


def name_of(action: Action) -> str:
    return f"{type(action).__module__.rpartition('.')[2]}.{type(action).__name__}"


def run_named(module: AnsibleModule, name: str, fields: str, lock: dict[str, Any] | None) -> None:
    """Run the named action with `fields` as JSON. With `lock`, this host must confirm the run's lock first."""
    file, _dot, kind = name.partition(".")
    try:
        action: Action = build(getattr(import_module(f".{file}", __package__), kind), json.loads(fields))
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        module.fail_json(msg=f"This is no action of this release: {name} ({type(error).__name__}).")

    def work(progress: Progress) -> Result:
        holds_lease = run_lock.require(**lock) if lock else False
        return {**action.run(progress), "holds_lease": holds_lease, "pause": claim.pause_asked_by()}

    run_step(module, work, shared=action.uses_only_the_api)


def run_as(module: AnsibleModule, kind: type[Action]) -> None:
    """Run an action whose fields are the module's options."""
    run_step(module, build(kind, module.params).run)
