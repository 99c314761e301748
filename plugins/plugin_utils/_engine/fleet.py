"""A play that spans several clusters. Each gets a run of its own, and the play's run only holds them together.

Before any host is contacted, the role's first survey reads every host's variables. Then the clusters go in turn,
through the same tasks as a single one, or side by side.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ...module_utils._base.errors import BallastError, Refusal
from ...module_utils._base.text import listing
from .._intent.cluster import ClusterIntent
from .._model.secrets import Secrets
from .._model.world import Role
from .._plan import operation as operations
from .._plan.operation import InFleet
from .._report.results import SKIPPED, ClusterResult
from . import clusters, ending, fleet_rules, gathering, plan_files, planning, side_by_side, stepping, survey
from .layout import tasks_by_host
from .survey import Report
from .task import Task
from .workspace import Place, Workspace


class Fleet(NamedTuple):
    # By cluster, in the run's order: its hosts that run the role, in the play's order.
    playing: dict[str, list[str]]
    in_turn: bool
    # By cluster, for those that have such a host.
    intents: dict[str, ClusterIntent]


def run_of(task: Task, whole: Workspace) -> Workspace:
    """Return the run of the own host's cluster, once it has one."""
    name = whole.cluster_of.read().get(task.own_host) if whole.fleet else None
    own = whole.run_of[name].get() if name else None
    return Workspace(own) if own else whole


def read_variables(task: Task, whole: Workspace) -> dict[str, Any]:
    names = whole.cluster_of.read()
    if task.host not in names:
        return {"skipped": True}
    first = next(host for host in whole.playing.read() if names.get(host) == names[task.host])
    if task.host == first:
        try:
            plan_files.begin(task, whole)
        except Refusal as refusal:
            whole.early_refusals.put(refusal.reasons)
    survey.require_lockstep(task)
    whole.report[task.host].put(survey.read_variables(task, whole, marks_all=task.host == first))
    return {}


def make_plan(task: Task, whole: Workspace) -> dict[str, Any]:
    """Check the fleet, and hand its clusters to the role."""
    reports = {host: found for host in whole.playing.read() if (found := whole.report[host].get())}
    gathering.keep(task, whole, Secrets.union(found.secrets for found in reports.values()))
    try:
        fleet = _checked(task, whole, reports)
    except BallastError as error:
        plan_files.refused(task, whole, error)
        return planning.hand_to_role(task, whole, planning.refuse(whole, error))
    whole.fleet.put(fleet)
    names = ", ".join(fleet.playing)
    if fleet.in_turn:
        task.say(f"This run takes these clusters in turn, and stops at the first that fails or pauses: {names}.")
        tasks = [{"kind": "turn", "title": f"Cluster {name}", "wave": name} for name in fleet.playing]
        work: dict[str, Any] = fleet.playing
    else:
        task.say(f"This run takes these clusters side by side: {names}.")
        opened = {hosts[0]: _open(task, whole, name, hosts) for name, hosts in fleet.playing.items() if hosts}
        tasks, work = side_by_side.lay_out(opened, [host for hosts in fleet.playing.values() for host in hosts])
    return {"then": "fleet", "work": work, "tasks_of": tasks_by_host(task.own_host, [], tasks, work)}


def _checked(task: Task, whole: Workspace, reports: dict[str, Report]) -> Fleet:
    if whole.early_refusals:
        raise Refusal(whole.early_refusals.read())
    operation, names = operations.named(whole.operation), whole.cluster_of.read()
    hosts = fleet_rules.grouped({host: names[host] for host in sorted(task.hosts_of_whole_play() & names.keys())})
    if operation.in_fleet is InFleet.NEVER:
        raise Refusal([f"{fleet_rules.spanning(hosts)}, and {whole.operation} takes one. Choose it with --limit."])
    problems = (problem for found in reports.values() for problem in found.problems)
    if unreadable := sorted({problem for problem in problems if problem.startswith(fleet_rules.ORDER)}):
        raise Refusal(unreadable)
    intents = {host: found.cluster_intent for host, found in reports.items()}
    order = fleet_rules.order_of(hosts, set(names.values()), intents)
    if task.is_batch:
        raise Refusal([f"With `serial`, the batches would not keep to {fleet_rules.ORDER}. Take `serial` out."])
    present = fleet_rules.grouped({host: names[host] for host in reports})
    playing = {name: present.get(name, []) for name in order}
    changes = not operation.report and operation.in_fleet is InFleet.IN_TURN
    by_cluster = {name: intents[each[0]] for name, each in present.items()}
    refusals = list(fleet_rules.collisions(by_cluster)) if changes else []
    in_turn = changes and not task.check_mode
    for name in order if in_turn else ():
        refusals += _problems(task, whole, name, hosts[name], {host: reports[host] for host in playing[name]})
    if refusals:
        raise Refusal(refusals)
    return Fleet(playing, in_turn, by_cluster)


def _problems(task: Task, whole: Workspace, name: str, hosts: list[str], reports: dict[str, Report]) -> list[str]:
    """List what would stop a cluster, as far as that is known before the first is changed."""
    if gone := [host for host in hosts if host not in reports]:
        return [_dropped_out(name, gone)]
    found = gathering.input_problems(reports, hosts, operations.named(whole.operation))
    found += clusters.differences_outside(task, whole.cluster_of.read(), hosts)
    return [f"Cluster {name}: {problem}" for problem in found]


def _dropped_out(name: str, hosts: list[str]) -> str:
    return (
        f"{listing(hosts)} of cluster {name} failed earlier in this playbook, was unreachable, or skips the role. See "
        "to that, or leave it out with --limit."
    )


def _open(task: Task, whole: Workspace, name: str, playing: list[str]) -> dict[str, Any]:
    """Begin one cluster's run, with a folder, a lock and tokens of its own. Returns which hosts to ask."""
    names = whole.cluster_of.read()
    fixed = survey.new_run(task, whole.operation, whole.playbook_pid)
    run, in_turn = Workspace(fixed), whole.fleet.read().in_turn
    run.place.put(Place(name, whole.started))
    plan_files.hand_on(whole, run, name)
    # The clusters share one log, and may share a secret that only one knows as such.
    run.secrets.put(task.secrets)
    groups = {role: {host for host in hosts if names[host] == name} for role, hosts in whole.groups.read().items()}
    if refusals := [] if in_turn else clusters.differences_outside(task, names, sorted(playing)):
        run.early_refusals.put(refusals)
        groups = {role: set() for role in Role}
    whole.run_of[name].put(fixed)
    return survey.assign(run, playing, groups)


def _runs(task: Task, whole: Workspace) -> dict[str, Workspace]:
    """Return the runs that have begun, and hide from now on whatever any of them does."""
    runs = {name: Workspace(fixed) for name in whole.fleet.read().playing if (fixed := whole.run_of[name].get())}
    gathering.keep(task, whole, Secrets.union(run.secrets.read() for run in runs.values()))
    return runs


def _held_back(name: str, before: Workspace) -> ClusterResult | None:
    """Return a cluster's result if the one before it bars the way. Only proof that it ended well lets the run go on."""
    last = ending.result_of(before)
    if last.outcome not in ("changed", "unchanged") or last.failure:
        what = {"paused": "has paused", "refused": "was refused"}.get(last.outcome, "has stopped")
        return ClusterResult(name, SKIPPED, reason=f"{last.name} {what}")
    if asker := before.pause_asked.get():
        return ClusterResult(name, SKIPPED, reason=f"{asker} asked for a pause")
    if unread := before.unread.get():
        reason = f"{listing(unread)} of {last.name} could not be read"
        failure = (
            f"It was not begun, since {reason}, so nothing is proved there. Repair that, or leave it out with --limit."
        )
        return ClusterResult(name, SKIPPED, failure, reason)
    return None


def begin_turn(task: Task, whole: Workspace) -> dict[str, Any]:
    """Begin the next cluster, if all before it have ended well. The result takes the place of that of `begin`."""
    name, playing, runs = task.args["cluster"], whole.fleet.read().playing, _runs(task, whole)
    begun = task.variable("__kubeadm_run")
    same = {"workspace": begun["workspace"], "throttle": begun["throttle"]}
    before = list(playing)[: list(playing).index(name)]
    if list(runs) != before or (before and _held_back(name, runs[before[-1]])):
        return {**same, "playing": []}
    return {**same, "playing": playing[name], **_open(task, whole, name, playing[name])}


def sum_up(task: Task, whole: Workspace) -> dict[str, Any]:
    fleet, runs = whole.fleet.read(), _runs(task, whole)
    for run in runs.values():
        if run.lock_progress and not run.ended:  # none of its hosts was left to end it
            stepping.end(task, run)
    found = [
        ending.result_of(runs[name]) if name in runs else _not_begun(task, whole, name, runs) for name in fleet.playing
    ]
    # If a task has failed, so has every host. Failing again would make the recap blame one of another cluster.
    has_failed = task.own_host in whole.playing.read() and task.own_host not in task.play_hosts()
    return {**ending.conclude(task, found, fleet.intents, whole.operation), "has_failed": has_failed}


def _not_begun(task: Task, whole: Workspace, name: str, runs: dict[str, Workspace]) -> ClusterResult:
    if not whole.fleet.read().in_turn:
        names = whole.cluster_of.read()
        hosts = sorted(host for host in task.hosts_of_whole_play() if names.get(host) == name)
        return ClusterResult(name, "stopped", _dropped_out(name, hosts))
    held_back = _held_back(name, list(runs.values())[-1]) if runs else None
    return held_back or ClusterResult(name, SKIPPED, ending.BROKE_OFF, "the play broke off")
