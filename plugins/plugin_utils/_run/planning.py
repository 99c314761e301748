"""Gathering the reports into a world, planning, and laying the plan out as tasks."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...module_utils._common.errors import BallastError
from .._intent.cluster import NO_VERSION
from .._model.world import Host, World
from .._plan import planner, report
from .._plan.steps import Plan, Step, listing
from . import local_kubeconfig
from .survey import Report
from .task import Task
from .workspace import Workspace

_ROUTES_AGENT = Path(__file__).parents[3] / "roles/converge/files/ballast_routes.py"
# These work on whatever the hosts hold.
_NEED_NO_VERSION = ("reset",)


def _refusal(reasons: list[str]) -> BallastError:
    return BallastError("\n".join(["Refused, and nothing was changed:", *(f"- {reason}" for reason in reasons)]))


def _input_problems(reports: dict[str, Report], playing: list[str], operation: str) -> list[str]:
    hosts_by_problem = defaultdict(list)
    for alias, found in reports.items():
        for problem in dict.fromkeys(found.problems):
            hosts_by_problem[problem].append(alias)
    problems = [f"{listing(aliases)}: {problem}" for problem, aliases in hosts_by_problem.items()]
    first = reports[playing[0]].cluster_intent
    dissenters = defaultdict(list)
    for alias in playing[1:]:
        for name in reports[alias].cluster_intent.differences(first):
            dissenters[name].append(alias)
    problems += [
        f"kubeadm_{name} is a setting of the whole cluster, but differs between {playing[0]} and {listing(aliases)}. "
        "Set it once, in group_vars/all."
        for name, aliases in dissenters.items()
    ]
    if not problems and first.version == NO_VERSION and operation not in _NEED_NO_VERSION:
        problems.append('kubeadm_version is not set. Set it, like "1.34.3", in group_vars beside the inventory.')
    return problems


def _world(task: Task, run: Workspace) -> World:
    control_planes, workers = task.group("control_plane"), task.group("worker")
    aliases = sorted(control_planes | workers)
    playing = [alias for alias in task.play_hosts() if alias in control_planes or alias in workers]
    if not playing:
        raise _refusal(
            ["No host of this play is in group kube_control_plane or kube_node. Add the hosts to those groups."]
        )
    reports: dict[str, Report] = {alias: run.get("report", alias) for alias in sorted({*playing, *control_planes})}
    problems = _input_problems(reports, playing, run.operation)
    if problems:
        raise _refusal(problems)
    for warning in sorted({warning for found in reports.values() for warning in found.warnings}):
        task.warn(warning)
    hosts, in_play = [], set(playing)
    for alias in aliases:
        host = Host(alias, alias in control_planes, alias in workers, alias in in_play)
        found = reports.get(alias)
        hosts.append(replace(host, intent=found.intent, observed=found.facts, problem=found.silence) if found else host)
    intent = reports[playing[0]].cluster_intent
    kubeconfig = local_kubeconfig.inspect(intent.kubeconfig_dest) if intent.kubeconfig_dest else None
    return World(
        intent, tuple(hosts), run.get("view"), run.get("view_problems") or {}, _ROUTES_AGENT.read_text(), kubeconfig
    )


def _rival(world: World, holder: str) -> str:
    """Whoever may be changing the cluster, so that what was observed cannot be trusted."""
    seen = [host for host in world.hosts if host.observed]
    holders = [*([world.view.lease["holder"]] if world.view else []), *(host.facts.claim["holder"] for host in seen)]
    busy = (f"a step on {host.alias}" for host in seen if host.facts.busy)
    return next((name for name in holders if name not in ("", holder)), "") or next(busy, "")


def make_plan(task: Task, run: Workspace) -> dict[str, Any]:
    world = _world(task, run)
    plan = planner.plan(world, run.operation)
    rival = "" if run.has("locked") else _rival(world, run.holder)
    lock_hosts = [host.alias for host in world.control_planes if host.observed]
    run.put("lock_terms", value=_lock_terms(world, lock_hosts, contended=bool(rival)))
    if (
        rival
        and not task.check_mode
        and (plan.waves or plan.refusals or any(host.observed.busy for host in world.hosts if host.observed))
    ):
        task.say(f"The cluster is in use by {rival}. The plan is made once that has ended.")
        return {"locks": True, "lock_hosts": lock_hosts, "beats": [], "summary": {}}
    for warning in [
        *plan.warnings,
        *([f"The cluster is in use by {rival}, so this plan may be out of date."] if rival and plan.waves else []),
    ]:
        task.warn(warning)
    if plan.refusals:
        raise _refusal(plan.refusals)
    if run.get("digest") != plan.digest:
        task.say(report.describe(plan, world.confirmation, with_diff=task.diff_mode))
    run.put("digest", value=plan.digest)
    if world.intent.expect_plan not in ("", plan.digest):
        raise _refusal(
            [
                f"The plan has digest {plan.digest}, but {world.intent.expect_plan} was approved. Review this one "
                "with --check --diff."
            ]
        )
    result = {"summary": {**report.as_data(plan), "cluster": world.confirmation}}
    if task.check_mode or not plan.waves:
        run.put("last", value=[])
        return {**result, "changed": bool(plan.waves), "locks": False, "beats": []}
    run.put("cleanup", value=plan.cleanup)
    return {**result, "locks": True, "lock_hosts": lock_hosts, "beats": lay_out(run, plan)}


def _lock_terms(world: World, lock_hosts: list[str], *, contended: bool) -> dict[str, Any]:
    return {
        "hosts": lock_hosts,
        "control_planes": len(world.control_planes),
        "timeout": world.intent.lock_timeout,
        "contended": contended,
        "generations": {host.alias: host.facts.claim["generation"] for host in world.control_planes if host.observed},
        "transitions": world.view.lease["transitions"] if world.view else None,
    }


def _title(wave: list[Step]) -> str:
    title = listing(dict.fromkeys(step.title for step in wave), 3)
    return title[0].upper() + title[1:]


def lay_out(run: Workspace, plan: Plan, *, cleaning: bool = False) -> list[dict[str, Any]]:
    """A beat is one task for all hosts in lockstep. `work` says what each host of the play does in it."""
    playing = run.get("playing")
    in_play = set(playing)
    beats: list[dict[str, Any]] = []
    prefix = "cleanup " if cleaning else ""
    earlier: list[str] = []
    for number, wave in enumerate(plan.waves, 1):
        title = f"{prefix}{number}/{len(plan.waves)} {_title(wave)}"
        outsiders = sorted({step.host for step in wave} - in_play)
        deputy = {host: playing[index % len(playing)] for index, host in enumerate(outsiders)}
        work: dict[str, list[dict[str, str]]] = defaultdict(list)
        hooks: dict[str, list[dict[str, str]]] = defaultdict(list)
        keys = [f"{prefix}{number}.{index}" for index in range(len(wave))]
        for key, step in zip(keys, wave, strict=True):
            run.put("step", key, value=step)
            actor = deputy.get(step.host, step.host)
            work[actor].append({"step": key, "host": step.host, "title": step.title})
            hooks[actor] += [{"file": path, "node": step.subject or step.host} for path in step.hooks]
        run.put("before", f"{prefix}{number}", value=[] if cleaning else earlier)
        earlier = keys
        if any(step.disruptive for step in wave):
            beats.append({"kind": "confirm", "title": f"lock for {title}", "wave": f"{prefix}{number}"})
        if any(hooks.values()):
            beats.append(
                {"kind": "hooks", "title": title, "wave": f"{prefix}{number}", "work": dict(work), "hooks": dict(hooks)}
            )
        beats.append({"kind": "steps", "title": title, "work": dict(work)})
    if not cleaning:
        run.put("last", value=earlier)
    return beats
