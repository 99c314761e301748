"""Make the plan, print it, and hand its first round to the role."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...module_utils._base.errors import BallastError, Refusal
from ...module_utils._base.text import listing
from ...module_utils._etcd.quorum import majority
from .._model.world import World
from .._plan import naming, operation, planner, report
from .._plan.hosts import proxy
from .._plan.plan import Plan
from .._plan.rollout import approvals, estimates
from . import ending, history, other_runs, pausing, plan_files, progress
from .gathering import gather
from .layout import Layout, tasks_by_host
from .locking import LockTerms
from .task import Task
from .workspace import Workspace

_MANY_HOSTS = 3
CLEAN_UP = "clean-up-"


def make_plan(task: Task, run: Workspace) -> dict[str, Any]:
    """Plan, or report. `then` names the role's next file; a run that holds the lock follows `tasks_of` instead."""
    read_only = operation.named(run.operation).report
    if run.paused:
        laid_out = {} if run.skips_rounds else _plan_after_pause(task, run)
        tasks = laid_out.pop("tasks", [])
        return {
            **laid_out,
            "tasks_of": tasks_by_host(task.own_host, run.playing.read(), tasks, laid_out.get("work", {})),
        }
    try:
        world = gather(task, run)
        if read_only and world.intent.cluster:  # without variables, status and adopt can harm nothing
            naming.check(world)
        result = read_only(task, world) if read_only else _plan(task, run, world)
    except BallastError as error:
        plan_files.refused(task, run, error)
        result = refuse(run, error)
    return hand_to_role(task, run, result)


def hand_to_role(task: Task, run: Workspace, result: dict[str, Any]) -> dict[str, Any]:
    result = {"then": "conclude", **result, "stats": run.add_stats(result.get("stats", {}))}
    failure = result.get("failure", "")
    ending.note_failure(run, failure)
    if (failure or result["then"] != "act") and not run.lock_progress and not run.round_ended:
        failure = "\n".join(filter(None, [failure, ending.finish(task, run)]))
    if failure:
        result.update(failure=failure, then="stop", tasks=[{"kind": "stop", "title": "Stop"}])
    tasks_of = tasks_by_host(task.own_host, run.playing.read(), result.pop("tasks", []), result.get("work", {}))
    return {**result, "tasks_of": tasks_of}


def _plan_after_pause(task: Task, run: Workspace) -> dict[str, Any]:
    """Plan as the next run will, and lay out the step that records the digest."""
    try:
        world = replace(gather(task, run), later_round=False)
        step = pausing.note_rest(task, run, world, planner.plan(world, run.operation))
    except BallastError as error:
        pausing.warn_of_lost_approval(task, str(error))
        return {}
    plan = Plan()
    plan.add(step)
    return publish(run, Layout(run.playing.read(), 1, f"{CLEAN_UP}pause-").add(plan.stages))


def refuse(run: Workspace, error: BallastError) -> dict[str, Any]:
    """Put the reasons in the failure, which is all that a notification shows."""
    reasons = error.reasons if isinstance(error, Refusal) else [str(error)]
    heading = "Refused to go on" if run.round_ended else "Refused, and nothing was changed"
    heading += f" in cluster {place.name}" if (place := run.place.get()) else ""
    lines = _merged(reasons, set().union(*run.groups.read().values()))
    failure = "\n".join([f"{heading}:", *(f"- {line}" for line in lines)])
    run.refused.put(True)
    if run.round_ended:
        return {"failure": failure}
    plan = {**report.as_data(Plan()), "refusals": reasons}
    return {"failure": failure, "stats": {"kubeadm_outcome": "refused", "kubeadm_plan": plan}}


def _merged(reasons: list[str], hosts: set[str]) -> Iterator[str]:
    """Give a reason once if many differ only in the host that they name first."""
    alike: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for reason in reasons:
        words = re.split(r"([.:]?(?:[\s,;'()]|$))", reason)
        host = next((word for word in words if word in hosts), "")
        alike[tuple("" if word == host else word for word in words)][host] = reason
    for by_host in alike.values():
        first, *others = by_host
        if len(others) < _MANY_HOSTS:
            yield from by_host.values()
        else:
            yield f"{by_host[first]} The same goes for {listing(others)}."


def _plan(task: Task, run: Workspace, world: World) -> dict[str, Any]:
    stops = pausing.prepare(run, world)
    if stops.batch_mark and stops.batch_mark.exists():
        task.say("An earlier batch of `serial` has paused, so this one does nothing.")
        return {"stats": {"kubeadm_outcome": "paused"}}
    plan = planner.plan(world, run.operation)
    unread = (host for host in world.hosts if host.in_play and host.problem)
    run.unread.put([host.alias for host in unread if host.name not in world.intent.remove])
    other = "" if run.locked else other_runs.at_work(world, run.holder)
    lock_hosts = [host.alias for host in world.control_planes if host.observed]
    act = {"then": "act", "lock_hosts": lock_hosts}
    if not run.locked:
        run.lock_terms.put(_lock_terms(world, plan, lock_hosts, contended=bool(other)))
    if other and not task.check_mode and other_runs.must_outwait(world, plan):
        task.say(f"The cluster is in use by {other}. The plan is made once that has ended.")
        return {**act, "stats": {"kubeadm_outcome": "stopped"}}
    if other and plan.stages:
        plan.warn(f"The cluster is in use by {other}, so this plan may be out of date.")
    _note_few_forks(plan, task.forks)
    for warning in plan.warnings:
        task.warn(warning)
    if plan.refusals:
        raise Refusal(plan.refusals)
    done, digest = progress.steps_before_this_round(run), plan.digest
    if run.digest.get() != digest:
        text = report.describe(
            plan, world.confirmation, with_diff=task.diff_mode, in_full=task.is_verbose, first=done + 1
        )
        estimate = f"\nEstimated time: {estimates.in_words(sum(estimates.shares(plan)))}.{pausing.describe(stops)}"
        task.say(text + (estimate if plan.stages else ""))
    run.digest.put(digest)
    _check_approval(task, run, world, plan, digest)
    plan_files.planned(task, run, world, plan)
    history.prepare(task, run, world, digest)
    outcome = "unchanged" if not plan.stages else "planned" if task.check_mode else "stopped"
    published = {"kubeadm_plan": {**report.as_data(plan), "cluster": world.confirmation}, "kubeadm_outcome": outcome}
    stats = {} if world.later_round else published
    if task.check_mode:
        return {"stats": stats, "changed": bool(plan.stages)}
    progress.expect(run, plan)
    if any(host.intent.proxy for host in world.hosts):
        run.own_places.put(proxy.own_places(world))
    if not plan.stages:
        return {"stats": stats}
    task.pack_ahead("node_action")
    laid_out = publish(run, Layout(run.playing.read(), done + len(plan.steps), last_number=done).add(plan.rounds[0]))
    # Each of these runs one later round, so those rounds add none of their own.
    later = 0 if world.later_round else len(plan.rounds) - 1 + plan.unknown_rounds
    again = [{"kind": "again", "title": "Observe and plan again"}] * later
    return {**act, **laid_out, "tasks": laid_out["tasks"] + again, "stats": stats}


def _check_approval(task: Task, run: Workspace, world: World, plan: Plan, digest: str) -> None:
    approved = world.intent.expect_plan
    if approved:
        run.scope.put(approvals.scope_of(world, plan))
    if world.later_round:
        return
    if paused := approvals.paused_as(world, digest):
        task.say(f"This is the rest of plan {paused}, which was paused. Either digest approves it.")
        run.ends_pause.put(approvals.forget_step(world))
    # A fleet's run that is resumed passes the clusters that it has done.
    if approved not in ("", digest, paused) and (plan.stages or not run.place):
        raise Refusal(
            [f"The plan has digest {digest}, but {approved} was approved. Review this one with --check --diff."]
        )


def _note_few_forks(plan: Plan, forks: int) -> None:
    widest = max(
        (stage.width for stage in plan.stages if any(step.disruptive for step in stage.lanes[0].steps)), default=0
    )
    if widest > forks:
        plan.warn(f"The plan lets {widest} nodes go at a time, but Ansible has {forks} forks. Raise --forks for that.")


def _lock_terms(world: World, plan: Plan, lock_hosts: list[str], *, contended: bool) -> LockTerms:
    return LockTerms(
        hosts=lock_hosts,
        control_planes=len(world.control_planes),
        claims_needed=0 if plan.survivors_suffice or not world.control_planes else majority(len(world.control_planes)),
        timeout=world.intent.lock_timeout,
        contended=contended,
        generations={host.alias: host.facts.claim.generation for host in world.control_planes if host.observed},
        transitions=world.view.lease.transitions if world.view else None,
    )


def publish(run: Workspace, layout: Layout) -> dict[str, Any]:
    """Store the steps in the run's folder, and return their names for the role."""
    for key, entry in layout.entries.items():
        run.step[key].put(entry)
    for key, steps in layout.barriers.items():
        run.barrier[key].put(steps)
    return {"tasks": layout.tasks, "work": layout.work}
