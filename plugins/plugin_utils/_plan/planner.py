"""From intent and observations to a plan. It does no I/O and knows nothing of Ansible."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from .._model.world import World
from . import checks, consent, hiding, naming, terms
from . import operation as operations
from .certificates import other_pods
from .hosts import proxy, runtime_versions
from .membership import etcd_hosts
from .operation import Operation
from .plan import Plan


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Pause the garbage collector. A plan only grows, and each collection would walk all of it again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_cycle_collection()
def plan(world: World, operation: str) -> Plan:
    world = hiding.before_planning(proxy.with_exemptions(world))
    result = _with_pending(world, operation)
    hiding.after_planning(result, world)
    return result


def _with_pending(world: World, operation: str) -> Plan:
    asked = operations.named(operation)
    result = _plan(world, asked)
    if result.refusals or not asked.parts:
        return result
    outside = [host for host in world.hosts if not host.in_play]
    if operation != "cluster" or outside:
        everyone = tuple(replace(host, in_play=host.in_play or host.observed is not None) for host in world.hosts)
        whole = _plan(replace(world, hosts=everyone), operations.named("cluster"))
        planned = {(step.host, step.title) for step in result.steps}
        left = [
            f"{step.host}: {step.title}"
            for step in whole.steps
            if (step.host, step.title) not in planned and step.disruptive
        ]
        result.pending = list(dict.fromkeys(whole.refusals or left))
    unseen = [host.alias for host in outside if host.observed is None and not host.problem]
    result.pending += [f"{listing(unseen)}: outside {world.scope}, and not looked at"] if unseen else []
    silent = [host.alias for host in world.hosts if host.problem and host.name not in world.intent.remove]
    result.pending += [f"{alias}: skipped, since it could not be read" for alias in silent]
    return result


def _plan(world: World, operation: Operation) -> Plan:
    draft = operation.draft(etcd_hosts.with_endpoints(world, operation.parts), operation.parts)
    try:
        naming.check(world)
        operation.plan(draft)
        runtime_versions.require_swaps_to_end_first(draft)
    except BallastError as error:
        draft.plan.refuse(str(error))
    other_pods.warn(draft)
    result = draft.plan
    terms.add(result, world)
    checks.add(draft)
    consent.settle(result, world)
    result.refusals, result.warnings = list(dict.fromkeys(result.refusals)), list(dict.fromkeys(result.warnings))
    result.rounds = [[]] if result.refusals else [*filter(None, result.rounds)] or [[]]
    return result
