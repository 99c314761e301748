"""Running one step of the plan, and paying what a stopped run still owes."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Any

from ...module_utils._base.errors import BallastError
from .._intent.cluster import digest_of, manifest_sources
from .._intent.files import read_files
from .._local.transfers import ERRANDS
from .._model import certificates
from .._plan.hosts.host_files import encode
from .._plan.steps import LATE, Plan, Step
from . import keeper, locking, planning
from .task import HostLost, Task
from .workspace import Workspace

_POLL_SECONDS = 30
# The step goes on by itself on the node, so a connection that returns within this time loses nothing.
_RECONNECT_SECONDS = 45
_CHECK_THE_LEASE = ("node_change", "cluster_settings")
_CHANGED_MEANWHILE = "changed on the controller after the plan was made. Run again."


def _require_earlier_steps(run: Workspace, wave: str) -> None:
    """Ansible goes on when a host drops out, so each wave looks for proof that the last one ended."""
    if run.has("clear", wave):
        return
    for key in run.get("before", wave):
        if not run.has("done", key):
            step = run.get("step", key)
            raise BallastError(
                f"The rollout stops, because {step.host} did not finish its step: {step.title}. Run again to resume."
            )
    run.put("clear", wave)


def _applies(run: Workspace, step: Step) -> bool:
    return step.if_deferred is None or run.has("deferred", step.if_deferred[0]) == step.if_deferred[1]


def gate(task: Task, run: Workspace) -> dict[str, Any]:
    """Before hooks, which Ansible runs without us."""
    _require_earlier_steps(run, task.args["wave"])
    return {"applies": _applies(run, run.get("step", task.args["step"]))}


def _late_arguments(task: Task, run: Workspace, step: Step) -> dict[str, Any]:
    args = dict(step.args)
    late: dict[str, Any] = {
        "token": run.token,
        "certificate_key": run.certificate_key,
        "lock_holder": run.holder,
        "now": run.started,
    }
    if step.module in _CHECK_THE_LEASE and not run.has("lease"):
        late["lock_holder"] = None  # the claims were confirmed instead
    for name, value in late.items():
        if args.get(name) == LATE:
            args[name] = value
    if args.get("ca_hashes") == LATE:
        args["ca_hashes"] = [run.get("ca_pin")]
    if args.get("manifests") == LATE:
        args["manifests"] = manifest_sources(task.variables_of(task.own_host), task.read_file)
        if digest_of(args["manifests"]) != args.pop("digest"):
            raise BallastError(f"kubeadm_manifests {_CHANGED_MEANWHILE}")
    if any(entry.get("content") == LATE for entry in args.get("files", [])):
        contents = {file.digest: data for file, data in read_files(task.variables_of(task.host), task.read_file)}
        args["files"] = [_with_content(entry, contents) for entry in args["files"]]
    return args


def _with_content(entry: dict[str, Any], contents: dict[str, bytes]) -> dict[str, Any]:
    if entry.get("content") != LATE:
        return entry
    if entry["digest"] not in contents:
        raise BallastError(f"The content of {entry['dest']} {_CHANGED_MEANWHILE}")
    return {"dest": entry["dest"], "mode": entry["mode"], "content": encode(contents[entry["digest"]])}


def _run_job(task: Task, run: Workspace, job: str, step: Step) -> dict[str, Any]:
    args = _late_arguments(task, run, step)
    args.update(job_id=f"{run.holder.rpartition(' ')[2]}-{job}", job_wait=_POLL_SECONDS, job_until=step.until or None)
    began, lost_since = run.get("began", job) or time.monotonic(), None
    run.put("began", job, value=began)
    while True:
        keeper.report(task, run)
        try:
            result = task.call(step.module or "", **args, job_age=time.monotonic() - began)
        except HostLost as error:
            lost_since = lost_since or time.monotonic()
            if step.optional or time.monotonic() - lost_since > _RECONNECT_SECONDS:
                raise HostLost(
                    f"{error}. The node finishes or undoes its step by itself. Run again when it is back."
                ) from None
            task.say(f"{task.host}: the connection is lost; trying again")
            time.sleep(3)
            continue
        if not result.get("pending"):
            return result
        if step.until in result["progress"]:
            return {**result, "changed": True}
        lost_since = None
        task.say(f"{task.host}: {[step.title, *result['progress']][-1]}")


def _perform(task: Task, run: Workspace, key: str, step: Step) -> dict[str, Any]:
    if step.module is None:
        return {}
    if step.module in ERRANDS:
        run.put("stats", value={**(run.get("stats") or {}), **ERRANDS[step.module](task, **step.args).get("stats", {})})
        return {"changed": True}
    result = _run_job(task, run, step.job or key, step)
    for path in result.get("too_large", []):
        task.warn(f"{path} is mounted by the control plane, but is over 8 MiB and not in the backup.")
    ca = certificates.parse(result.get("ca"))
    if ca:
        run.put("ca_pin", value=ca.pin)
    if len(step.args.get("nodes", [])) > 1 and "deferred" in result:
        for name in step.args["nodes"]:
            (run.put if name in result["deferred"] else run.drop)("deferred", name)
    return {key: result[key] for key in ("changed", "progress", "restarted", "applied") if key in result}


def run_step(task: Task, run: Workspace) -> dict[str, Any]:
    key = task.args["step"]
    wave = key.rpartition(".")[0]
    step: Step = run.get("step", key)
    if run.has("failed", wave, task.host):
        return {"skipped": True}
    _require_earlier_steps(run, wave)
    result: dict[str, Any] = {"skipped": True}
    if _applies(run, step):
        if step.disruptive and not run.has("confirmed", wave):
            raise BallastError(f"{step.host}: this run's lock is not confirmed, so it changes nothing more. Run again.")
        if step.opens:
            run.put("owed", step.opens)
        try:
            result = _perform(task, run, key, step)
        except BallastError as error:
            if not (step.optional and isinstance(error, HostLost)) and not wave.startswith("cleanup"):
                run.put("failed", wave, task.host)
                raise BallastError(f"{step.host} could not {step.title}: {error}", **error.details) from None
            task.warn(f"{step.host} could not {step.title}: {error}")
        if step.closes:
            run.drop("owed", step.closes)
    run.put("done", key)
    return result


def clean_up(task: Task, run: Workspace) -> dict[str, Any]:
    """Newest debts first. A run that has lost the lock leaves them to the run that has it."""
    debts = {} if run.has("lost") else run.get("cleanup") or {}
    owed = [steps for debt, steps in reversed(debts.items()) if run.has("owed", debt)]
    waves = [[replace(step, disruptive=False, optional=True)] for steps in owed for step in steps]
    return {"beats": planning.lay_out(run, Plan(waves), cleaning=True)}


def end(task: Task, run: Workspace) -> dict[str, Any]:
    locking.release(task, run)
    last = run.get("last")
    if run.has("refused"):
        return {"stats": {"kubeadm_outcome": "refused"}}
    if last is None or not all(run.has("done", key) for key in last):
        return {"stats": {"kubeadm_outcome": "stopped"}}
    return {"stats": {**(run.get("stats") or {}), "kubeadm_outcome": "changed" if last else "unchanged"}}
