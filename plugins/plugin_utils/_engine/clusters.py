"""Decide which hosts of the inventory belong to this run's cluster, before any is contacted."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

from ...module_utils._base.errors import Refusal
from ...module_utils._base.text import listing
from .._intent.cluster import cluster_name
from .._intent.variables import CLUSTER_VARIABLES, PREFIX, Variables
from .._model.world import Role
from .inputs import Inputs
from .task import Task

_NAME = f"{PREFIX}cluster"


def groups_of_run(task: Task) -> dict[Role, set[str]]:
    """Return the hosts in each of our groups, less those of other clusters."""
    groups = {role: task.group(role) for role in Role}
    everyone = sorted(set().union(*groups.values()))
    playing = sorted(task.hosts_of_whole_play().intersection(everyone))
    if not playing:
        return groups
    names = {host: _name(task.inventory_variables(host, ["cluster"]), host) for host in everyone}
    _require_one({host: names[host] for host in playing})
    # A name in the play's own variables hides that of the inventory, and tells none of its hosts apart.
    own = names[playing[0]]
    ours = {host for host in everyone if names[host] == own}
    is_named = bool(own) and not task.is_extra(_NAME) and _is_written_out(task, playing[0])
    _require_alike(task, playing[0], sorted(ours - set(playing)), is_named=is_named)
    return {role: hosts & ours for role, hosts in groups.items()}


def _name(variables: Variables, host: str) -> str:
    name = variables.last("cluster", cluster_name, "")
    if variables.problems:
        raise Refusal([f"It is unknown which cluster {host} is of. {variables.problems[0]}"])
    return name


def _is_written_out(task: Task, host: str) -> bool:
    """Tell whether the inventory states the name. One that a survey fills in is the same for every host."""
    return task.origins_of(host, Variables({})).secrets_in(_NAME) is None


def _require_one(names: dict[str, str]) -> None:
    hosts = defaultdict(list)
    for host, name in names.items():
        hosts[name].append(host)
    if len(hosts) > 1:
        found = "; ".join(f"{name or f'no {_NAME}'} on {listing(each)}" for name, each in sorted(hosts.items()))
        raise Refusal(
            [
                f"This run spans several clusters ({found}), and a run takes one. Choose it with --limit, or correct "
                f"{_NAME}."
            ]
        )


def _require_alike(task: Task, first: str, outside: list[str], *, is_named: bool) -> None:
    """Refuse hosts with other cluster-wide variables, which most likely belong to another cluster."""
    read = partial(task.inventory_variables, names=CLUSTER_VARIABLES, only_evaluated=is_named)
    model = read(first) if outside else Variables({})
    dissenters = defaultdict(list)
    for host in outside:
        for name in _differences(task, model, read(host), is_named=is_named):
            dissenters[PREFIX + name].append(host)
    if dissenters:
        hosts = sorted({host for each in dissenters.values() for host in each})
        raise Refusal(
            [
                f"{listing(dissenters)} is a setting of the whole cluster, but differs between {first} and "
                f"{listing(hosts)}, outside {task.scope}. If those are two clusters, give each its own {_NAME} in the "
                "inventory. Otherwise set it once, for all hosts."
            ]
        )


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
