"""Take clusters side by side. Ansible's `run_once` would serve only one, so each cluster's first host leads it.

A leader works through a list of calls, each a phase on a host, and the last call returns the next list. So a cluster
that fails, or waits for its lock, keeps no other from taking its own and releasing it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .._model.world import Role
from .._report import results
from . import ending, planning, stepping
from .layout import Item
from .task import Task
from .workspace import Workspace

_PLAN, _GO_ON = {"phase": "lead", "title": "plan"}, {"phase": "go_on", "title": "go on"}


def _calls(phase: str, hosts: Iterable[str], title: str = "") -> list[Item]:
    return [{"phase": phase, "host": host, "title": f"{title} {host}".strip()} for host in hosts]


def _steps(laid_out: Mapping[str, Any]) -> list[Item]:
    waves = laid_out.get("work", {}).values()
    return [{"phase": "step", **item} for wave in waves for items in wave.values() for item in items]


def lay_out(opened: Mapping[str, Mapping[str, Any]], playing: list[str]) -> tuple[list[Item], dict[str, Any]]:
    """Return the role's tasks, and each host's calls in them. `opened` says by leader which hosts to ask."""
    outsiders = {host: others for each in opened.values() for host, others in each["outsiders"].items()}
    work = {
        "Read the clusters": {
            host: [{**call, "may_suffice": True} for call in _calls("read_cluster", each["control_planes"])]
            for host, each in opened.items()
        },
        "Read the hosts": {host: _calls("read_node", [host, *outsiders.get(host, [])]) for host in playing},
        "Plan": {host: [_PLAN] for host in opened},
        "Verdict": {host: [] for host in opened},
    }
    kinds = ("calls", "calls", "lead", "verdict")
    return [{"kind": kind, "title": title, "wave": title} for kind, title in zip(kinds, work, strict=True)], work


def lead(task: Task, run: Workspace) -> dict[str, Any]:
    """Plan or report, and return the calls that follow from it."""
    planned = planning.make_plan(task, run)
    hosts, calls = planned.get("lock_hosts", []), []
    if run.locked:
        run.held_back.drop()
        calls = [*_steps(planned), _GO_ON]
    elif planned["then"] == "act":
        run.held_back.put(True)
        calls = [*_calls("lock", hosts, "take the lock on"), *_steps(planned), _GO_ON]
    elif planned["then"] == "pause":
        calls = [{**call, "waits": call["host"] == hosts[-1]} for call in _calls("pause", hosts, "ask for a pause on")]
    return {"changed": planned.get("changed", False), "calls": calls}


def go_on(task: Task, run: Workspace) -> dict[str, Any]:
    """Observe and plan again if another run has been there. Otherwise clean up, and end."""
    if run.held_back and run.locked and not run.failure:
        groups = run.groups.read()
        hosts = sorted(groups[Role.CONTROL_PLANE] | groups[Role.ETCD])
        cluster = _calls("read_cluster", sorted(groups[Role.CONTROL_PLANE]), "read the cluster through")
        return {"calls": [*_calls("settle", hosts, "wait for"), *cluster, *_calls("read_again", hosts, "read"), _PLAN]}
    steps = _steps(stepping.clean_up(task, run))
    return {"calls": [] if run.ended else [*steps, {"phase": "end", "title": "end"}]}


def verdict(_task: Task, run: Workspace) -> dict[str, Any]:
    """Fail on the leader of a cluster that has failed, now that no other is at work."""
    failure = results.failure_of([ending.result_of(run)])
    return {"failed": True, "msg": failure} if failure else {}
