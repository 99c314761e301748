"""Planning, and laying the plan out as tasks."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._etcd.quorum import majority
from .._local import reporting
from .._model.world import World
from .._plan import planner, report
from .._plan.steps import Plan, Step, listing
from . import other_runs
from .gathering import gather, refusal
from .task import Task
from .workspace import Workspace


def make_plan(task: Task, run: Workspace) -> dict[str, Any]:
    """A `failure` is raised by a later task, so that `stats` are published first."""
    idle = {"locks": False, "beats": [], "failure": ""}
    try:
        return {**idle, **reporting.READ_ONLY.get(run.operation, _plan)(task, run, gather(task, run))}
    except BallastError as error:
        run.put("refused")
        return {**idle, "failure": str(error), "stats": {"kubeadm_outcome": "refused"}}


def _plan(task: Task, run: Workspace, world: World) -> dict[str, Any]:
    plan = planner.plan(world, run.operation)
    rival = "" if run.has("locked") else other_runs.rival(world, run.holder)
    lock_hosts = [host.alias for host in world.control_planes if host.observed]
    run.put("lock_terms", value=_lock_terms(world, plan, lock_hosts, contended=bool(rival)))
    if rival and not task.check_mode and other_runs.must_outwait(world, plan):
        task.say(f"The cluster is in use by {rival}. The plan is made once that has ended.")
        return {"locks": True, "lock_hosts": lock_hosts, "stats": {"kubeadm_outcome": "stopped"}}
    for warning in [
        *plan.warnings,
        *([f"The cluster is in use by {rival}, so this plan may be out of date."] if rival and plan.waves else []),
    ]:
        task.warn(warning)
    if plan.refusals:
        raise refusal(plan.refusals)
    if run.get("digest") != plan.digest:
        task.say(report.describe(plan, world.confirmation, with_diff=task.diff_mode))
    run.put("digest", value=plan.digest)
    if world.intent.expect_plan not in ("", plan.digest):
        raise refusal(
            [
                f"The plan has digest {plan.digest}, but {world.intent.expect_plan} was approved. Review this one "
                "with --check --diff."
            ]
        )
    outcome = "unchanged" if not plan.waves else "planned" if task.check_mode else "stopped"
    result = {
        "stats": {"kubeadm_plan": {**report.as_data(plan), "cluster": world.confirmation}, "kubeadm_outcome": outcome}
    }
    if task.check_mode or not plan.waves:
        run.put("last", value=[])
        return {**result, "changed": bool(plan.waves)}
    run.put("cleanup", value=plan.cleanup)
    return {**result, "locks": True, "lock_hosts": lock_hosts, "beats": lay_out(run, plan)}


def _lock_terms(world: World, plan: Plan, lock_hosts: list[str], *, contended: bool) -> dict[str, Any]:
    return {
        "hosts": lock_hosts,
        "control_planes": len(world.control_planes),
        "claims_needed": 0 if plan.survivors_suffice else majority(len(world.control_planes)),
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
