"""What a host is asked about kubeadm_checks while it is read."""

from __future__ import annotations

import json
from dataclasses import replace

from ...module_utils._actions.action import plain
from ...module_utils._schema.checks import Check
from .._intent.checks import LONGEST_TIMEOUT, read_checks
from .._intent.cluster import ClusterIntent
from .._intent.host import HostIntent
from .._model.secrets import Secrets
from .._model.world import Role
from .._plan import operation as operations
from .task import Task
from .workspace import Workspace

_BLIP_SECONDS = 5


def with_secrecy(intent: HostIntent, secrets: Secrets) -> HostIntent:
    def is_secret(check: Check) -> bool:
        given = [repr(each) for each in (*check.command, *check.env.values(), check.url) if each]
        return any(secrets.scrub(each) != each for each in given)

    return replace(intent, checks=tuple(replace(each, is_secret=is_secret(each)) for each in intent.checks))


def question(task: Task, run: Workspace, cluster: ClusterIntent, intent: HostIntent) -> str | None:
    """Return node_info's option `checks`. A worker cannot read objects, so the control plane does that for all."""
    operation, playing = operations.named(run.operation), run.playing.read()
    if not (operation.parts or operation.thorough) or operation.reads_backup:
        return None
    listed = [each for each in intent.checks if not each.objects and task.host in playing]
    if task.host in run.groups.read()[Role.CONTROL_PLANE]:
        others = (host for host in playing if host != task.host and task.has_variable(host, "checks"))
        theirs = (each for host in others for each in read_checks(task.inventory_variables(host, ["checks"])))
        listed += {each.key: each for each in (*theirs, *intent.checks) if each.objects}.values()
    listed = [each for each in listed if each.name not in cluster.waive_proofs]
    # After a round or a pause, what its last node's drain moved may still be starting.
    patience = LONGEST_TIMEOUT if run.round_ended or run.paused else _BLIP_SECONDS
    return json.dumps({"listed": plain(listed), "patience": patience}) if listed else None
