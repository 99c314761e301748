"""Ask the run that holds the lock to stop after the nodes that it has begun."""

from __future__ import annotations

from typing import Any

from ...module_utils._base.errors import BallastError
from .._engine.task import Task
from .._model.world import World
from .._plan.operation import Operation


def _pause(task: Task, world: World) -> dict[str, Any]:
    claims = {host.alias: host.facts.claim.holder for host in world.control_planes if host.observed}
    if not claims:
        raise BallastError("No control-plane host answers, so no run can be asked to pause. Check SSH, and run again.")
    hosts = [alias for alias, holder in claims.items() if holder]
    if not hosts:
        other = world.view.lease.holder if world.view else ""
        held = f" The Lease names {other}, which has ended or is no playbook of this collection." if other else ""
        task.say(f"No run is at work, so there is nothing to pause.{held}")
        return {"stats": {"kubeadm_outcome": "unchanged"}}
    task.say(f"{'Would ask' if task.check_mode else 'Asking'} {claims[hosts[0]]} to pause.")
    if task.check_mode:
        return {"stats": {"kubeadm_outcome": "planned"}, "changed": True}
    return {"then": "pause", "lock_hosts": hosts, "stats": {"kubeadm_outcome": "changed"}}


OPERATION = Operation(report=_pause, ignores_variables=True)
