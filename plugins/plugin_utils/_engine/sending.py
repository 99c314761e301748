"""Send one action to its host, with its references filled in, and wait until it ends."""

from __future__ import annotations

import time
from dataclasses import replace
from functools import partial
from typing import Any

from ...module_utils._actions import action as references
from ...module_utils._actions.action import Action, TimeRef, plain
from ...module_utils._actions.checks import ACCESS
from ...module_utils._base.errors import BallastError
from ...module_utils._files.inventory_files import encode
from .._intent.charts import digest_of as digest_of_charts
from .._intent.files import read_files
from .._intent.manifests import digest_of, texts_of
from .._local.controller import ControllerAction
from .._model import certificates
from .._plan.addons.delivery import charts_ref, manifests_ref
from .._plan.hosts.host_files import content_ref
from .._plan.plan import Step
from . import charts, keeper, locking
from .inputs import Inputs
from .task import HostLost, Task
from .workspace import Workspace

_POLL_SECONDS = 50
# The step goes on by itself on the node, so a connection that returns within this time loses nothing.
_RECONNECT_SECONDS = 45
# What one step's result holds for later steps.
_HANDED_ON = {references.ETCD_CA: "etcd_ca", references.KEYS: "keys", references.PUBLIC_KEYS: "public_keys"}
_HANDED_ON[references.FILES] = "sibling_files"
_HANDED_ON[ACCESS] = "check_access"


def _fill(task: Task, run: Workspace, reference: Any) -> Any:
    """Return the value behind a reference. Files and manifests may be secret, so they are read again here."""
    if isinstance(reference, TimeRef):
        return run.started
    known = {references.TOKEN: run.token, references.CERTIFICATE_KEY: run.certificate_key}
    known[references.LOCK_HOLDER] = run.holder
    if reference in known:
        return known[reference]
    if reference in (*_HANDED_ON, references.CA, references.CA_PIN):
        return run.handed_on[reference].get()
    inputs = Inputs(task)
    sources = texts_of(inputs.manifests()) if reference.startswith(manifests_ref("")) else []
    if reference == manifests_ref(digest_of(sources)):
        return sources
    listed = charts.of_inventory(inputs, run.situation.get()) if reference.startswith(charts_ref("")) else []
    if reference == charts_ref(digest_of_charts(listed)):
        return plain(listed)
    for file, data in read_files(task.variables_of(task.host), task.read_file):
        if reference == content_ref(file.digest):
            return encode(data)
    raise BallastError("A file, manifest or chart changed on the controller after the plan was made. Run again.")


def send(task: Task, run: Workspace, key: str, step: Step, action: Action) -> dict[str, Any]:
    if isinstance(action, ControllerAction):
        result = action.carry_out(task)
        if action.outwaits_silence:
            run.trouble[task.host].drop()
    else:
        result = _run_job(task, run, step.job or key, step, action)
    if result.get("holds_lease"):
        run.holds_lease.put(True)
    if result.get("pause"):  # sooner than the lock's next renewal
        run.pause_asked.put(result["pause"])
    if "stats" in result:
        run.add_stats(result["stats"])
    for reference, name in _HANDED_ON.items():
        if name in result:
            run.handed_on[reference].put(result[name])
    if ca := certificates.parse(result.get("ca")):
        run.handed_on[references.CA_PIN].put(ca.pin)
        run.handed_on[references.CA].put(result["ca"])
    for warning in result.get("unproved", []):
        task.warn(f"{step.host}: {warning}")
    for path in result.get("too_large", []):
        task.warn(f"{path} is mounted by a static pod, but is too large to be configuration, and not in the backup.")
    return {name: result[name] for name in ("changed", "progress", "restarted", "applied") if name in result}


def _proxy(task: Task, run: Workspace) -> str | None:
    places = run.own_places.get() or ()
    report = run.report[task.host].get() if places else None
    return replace(report.intent.proxy, cluster=places).module_option if report else None


def _run_job(task: Task, run: Workspace, job: str, step: Step, action: Action) -> dict[str, Any]:
    fields = plain(action, partial(_fill, task, run))
    options = {
        "lock": locking.terms_for_host(task, run) if action.needs_lock else None,
        "proxy": _proxy(task, run),
        "job_id": f"{run.holder.rpartition(' ')[2]}-{job}",
        "job_wait": _POLL_SECONDS,
        "job_until": step.until or None,
    }
    began, lost_since = run.job_began_at[job].get() or time.monotonic(), None
    run.job_began_at[job].put(began)
    while True:
        try:
            result = task.run_action(action, fields, **options, job_age=time.monotonic() - began)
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
        keeper.report(task, run)
        task.say(f"{task.host}: {[step.title, *result['progress']][-1]}")
