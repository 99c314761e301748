"""Decide which cluster each host of the inventory belongs to, before any is contacted."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

from ...module_utils._base.errors import Refusal
from ...module_utils._base.text import listing
from .._intent.cluster import cluster_name
from .._intent.variables import CLUSTER_VARIABLES, PREFIX, Variables
from .inputs import Inputs
from .task import Task

_NAME = f"{PREFIX}cluster"


def names_of(task: Task, hosts: set[str]) -> dict[str, str]:
    """Return each host's cluster. A name in the play's own variables tells no hosts apart, so it is ignored."""
    return {host: _name(task.inventory_variables(host, ["cluster"]), host) for host in sorted(hosts)}


def _name(variables: Variables, host: str) -> str:
    name = variables.last("cluster", cluster_name, "")
    if variables.problems:
        raise Refusal([f"It is unknown which cluster {host} is of. {variables.problems[0]}"])
    return name


def _is_written_out(task: Task, host: str) -> bool:
    """Tell whether the inventory states the name. One that a survey fills in is the same for every host."""
    return task.origins_of(host, Variables({})).secrets_in(_NAME) is None


def differences_outside(task: Task, names: dict[str, str], playing: list[str]) -> list[str]:
    """Name the hosts of a cluster that have other cluster-wide variables, and so most likely belong to another."""
    first = playing[0]
    outside = sorted({host for host, name in names.items() if name == names[first]} - set(playing))
    is_named = bool(outside and names[first]) and not task.is_extra(_NAME) and _is_written_out(task, first)
    read = partial(task.inventory_variables, names=CLUSTER_VARIABLES, only_evaluated=is_named)
    model = read(first) if outside else Variables({})
    dissenters = defaultdict(list)
    for host in outside:
        for name in _differences(task, model, read(host), is_named=is_named):
            dissenters[PREFIX + name].append(host)
    if not dissenters:
        return []
    hosts = sorted({host for each in dissenters.values() for host in each})
    return [
        f"{listing(dissenters)} is a setting of the whole cluster, but differs between {first} and "
        f"{listing(hosts)}, outside {task.scope}. If those are two clusters, give each its own {_NAME} in the "
        "inventory. Otherwise set it once, for all hosts."
    ]


def _differences(task: Task, one: Variables, other: Variables, *, is_named: bool) -> list[str]:
    """List the variables that differ. In a named cluster, skip those that only one has, as set_fact leaves such."""
    layers = one.values.keys() & other.values.keys() if is_named else one.values.keys() | other.values.keys()
    unequal = {layer for layer in layers if one.values.get(layer) != other.values.get(layer)}
    names = sorted({layer.partition("__")[0].removeprefix(PREFIX) for layer in unequal})
    if not names:
        return []
    # They may still mean the same.
    readings = [Variables(each.values) for each in (one, other)]
    first, second = (Inputs(task, each).cluster_intent() for each in readings)
    return [name for name in names if name in first.differences(second) or any(each.problems for each in readings)]
