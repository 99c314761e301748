"""Read the cluster through one member, then every host, each in a single module call."""

from __future__ import annotations

import getpass
import json
import os
import secrets
import socket
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ansible import constants

from ...module_utils._actions.action import plain
from ...module_utils._addons.manifests import is_url
from ...module_utils._base.errors import BallastError, Refusal
from ...module_utils._base.trees import dig
from ...module_utils._kubeadm.render import Recipe
from ...module_utils._schema.cluster import CallersReport
from ...module_utils._schema.host import HostReport
from ...module_utils._schema.parsing import Unreadable, known, parse, prepare
from ...module_utils._schema.state import State
from .._intent import awx, manifests, presets
from .._intent.cluster import NO_VERSION, ClusterIntent
from .._intent.host import HostIntent, read_helm_url, read_host_intent
from .._intent.proxy import Proxy, read_proxy
from .._intent.variables import CLUSTER_VARIABLES, HOST_VARIABLES
from .._model.evidence import Evidence
from .._model.facts import Facts
from .._model.pod_network import Situation
from .._model.secrets import Secrets
from .._model.view import Stored, View
from .._model.world import Role, stored_in
from .._plan import operation as operations
from .._plan.endpoint.names import endpoint_host
from .._plan.endpoint.wanted import may_move
from .._plan.hosts import runtime_change
from .._plan.hosts.host_files import wanted_files
from .._plan.keys import rotation
from .._plan.settings import key_safety
from .._plan.settings.goals import Goal
from . import charts, checks, clusters, evidence, history, marking, plan_files
from .inputs import Inputs
from .task import HostLost, Task
from .workspace import FOLDER_PREFIX, Run, Workspace

_PLAYBOOKS = Path(__file__).resolve().parents[3] / "playbooks"

prepare(HostReport)


@dataclass(frozen=True)
class Report:
    """What one host's task hands to the planner."""

    cluster_intent: ClusterIntent
    intent: HostIntent
    problems: list[str]
    warnings: list[str]
    secrets: Secrets
    # The variables are sound enough to ask the host anything.
    is_usable: bool
    facts: Facts | None = None
    silence: str = ""
    evidence: Evidence | Unreadable | None = None


def _holder(task: Task, operation: str) -> str:
    try:
        user = task.variable("awx_user_name") or os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run under a user ID that has no name
        user = os.getuid()
    job = f" AWX job {task.awx_job}" if task.awx_job else ""
    return f"{user}@{socket.gethostname()} {operation}{job} {secrets.token_hex(4)}"


def new_run(task: Task, operation: str, playbook_pid: int) -> Run:
    folder = tempfile.mkdtemp(prefix=FOLDER_PREFIX, dir=constants.DEFAULT_LOCAL_TMP)
    return Run(folder, operation, _holder(task, operation), playbook_pid, secrets.token_hex(32), time.time())


def begin(task: Task) -> dict[str, Any]:
    """Open the run's folder, and say which hosts to ask."""
    fixed = new_run(task, task.args["operation"], os.getppid())
    run = Workspace(fixed)
    task.pack_ahead("node_info")
    try:
        try:
            awx.require_whole_inventory(task.variable)
            groups = _groups_of_run(task, run)
        finally:
            if not run.spans:  # in a fleet, each cluster's first host does
                plan_files.begin(task, run)
    except Refusal as refusal:  # this task's output is hidden, so the plan says it
        run.early_refusals.put(refusal.reasons)
        groups = {role: set() for role in Role}
    asked = assign(run, task.play_hosts(), groups)
    nobody: dict[str, Any] = {"control_planes": [], "outsiders": {}}
    return {"workspace": asdict(fixed), "throttle": task.action.task.throttle, **(nobody if run.spans else asked)}


def _groups_of_run(task: Task, run: Workspace) -> dict[Role, set[str]]:
    """Return the hosts in each of our groups. If the play has one cluster, leave out those of any other."""
    groups = {role: task.group(role) for role in Role}
    everyone = set().union(*groups.values())
    playing = sorted(task.hosts_of_whole_play() & everyone)
    if not playing:
        return groups
    names = clusters.names_of(task, everyone)
    run.cluster_of.put(names)
    if len({names[host] for host in playing}) > 1:
        run.spans.put(True)
        return groups
    if refusals := clusters.differences_outside(task, names, playing):
        raise Refusal(refusals)
    return {role: {host for host in hosts if names[host] == names[playing[0]]} for role, hosts in groups.items()}


def assign(run: Workspace, playing: list[str], groups: dict[Role, set[str]]) -> dict[str, Any]:
    """Give a run its hosts, and say which to ask."""
    run.playing.put(playing)
    run.groups.put(groups)
    control_planes = groups[Role.CONTROL_PLANE]
    outside = sorted((control_planes | groups[Role.ETCD]) - set(playing))
    return {
        "control_planes": sorted(control_planes, key=lambda host: (host in outside, host)),
        # Hosts outside the play are reached by delegation, spread over the hosts in it.
        "outsiders": {host: outside[index :: len(playing)] for index, host in enumerate(playing[: len(outside)])},
    }


def check_tags(task: Task) -> dict[str, Any]:
    """Say so if the choice of tags has left the run out. Our own playbooks fail, unless their import has a tag."""
    if task.variable("__kubeadm_run"):
        return {}
    found = (
        f"--tags or --skip-tags leaves out the operation {task.args['operation']}, so nothing was done. The collection "
        "has no tags: each operation, such as upgrade, is a playbook and runs as a whole."
    )
    if Path(task.variable("playbook_dir")).resolve() == _PLAYBOOKS and not task.play.tags:
        raise BallastError(f"{found} Run it without tags, or give its import_playbook a tag of your own.")
    task.warn(found)
    return {}


def forget_view(run: Workspace) -> None:
    for slot in (run.view, run.stored, run.situation, run.view_problems):
        slot.drop()


def read_cluster(task: Task, run: Workspace) -> dict[str, Any]:
    """Read the cluster through one control-plane host. The role tries each, until one sees all of it."""
    if run.silence[task.host] or run.skips_rounds:
        return {"skipped": True}
    inputs = Inputs(task)
    intent = inputs.cluster_intent()
    if inputs.variables.problems:
        return {"stops": True}
    try:
        view, situation = _view(task, run, inputs, intent)
    except HostLost as error:
        run.silence[task.host].put(str(error))
        return {"skipped": True}
    except BallastError as error:
        if error.details.get("unreadable_state"):
            run.unreadable_state.put(str(error))
        run.view_problems.put({**(run.view_problems.get() or {}), task.host: str(error)})
        return {}
    best = max(filter(None, (run.view.get(), view)), key=_worth)
    run.stored.put(best.stored)
    run.view.put(best)
    if situation and best is view:
        run.situation.put(situation)
    is_healthy = (members := known(view.etcd)) and all(member.healthy for member in members)
    return {"stops": bool(is_healthy or dig(view.stored.cluster, "etcd", "external"))}


def _view(task: Task, run: Workspace, inputs: Inputs, intent: ClusterIntent) -> tuple[View, Situation | None]:
    operation, sources = operations.named(run.operation), inputs.manifests()
    # A bad manifest stops only the operations that would apply it.
    mistakes = manifests.problems_in(sources)
    texts = [] if mistakes else manifests.texts_of(sources)
    has_preset = presets.named(intent.pod_network)
    entries = inputs.chart_entries() if has_preset else []
    situation = charts.read_situation(task, run, intent, entries) if has_preset or operation.ignores_variables else None
    listed = charts.of_inventory(inputs, situation) if intent.charts else []
    fetches = listed or any(map(is_url, texts))
    found = task.call(
        "cluster_info",
        version=str(intent.version),
        upgrades="upgrade" in operation.parts,
        workloads=bool(intent.remove) or operation.drains or _pins_containerd(task, run),
        manifests=texts,
        charts=json.dumps(plain(listed)) if listed else None,
        helm_url=read_helm_url(task.variables_of(task.host)) if listed else None,
        proxy=(read_proxy(task.variables_of(task.host)) if fetches else Proxy()).module_option,
        prove=operation.proves,
    )["cluster"]
    if "problem" in found:
        raise BallastError(found["problem"])
    view = View.parse(found)
    if mistakes:
        view = replace(view, manifests=Unreadable(" ".join(mistakes)))
    elif compared := known(view.manifests):
        empty, conflicts = (manifests.true_names(each, sources) for each in (compared.empty, compared.conflicts))
        view = replace(view, manifests=replace(compared, empty=empty, conflicts=conflicts))
    if operation.reads_history:
        run.history.put(history.fetch(task))
    if may_move(intent, view.stored):
        more = task.call("cluster_info", api_callers=True)["cluster"]
        view = replace(view, api_callers=parse(CallersReport, more).api_callers)
    if intent.pod_network == "routed" and not view.routes and not situation:  # it may have another network
        situation = charts.read_situation(task, run, intent, [])
    return view, situation


def _pins_containerd(task: Task, run: Workspace) -> bool:
    """Say whether any host names a version of containerd, since a change of that drains its node."""
    return any(task.has_variable(host, "containerd_version") for host in run.playing.read())


def _worth(view: View) -> tuple[float, bool]:
    """Rank a view. Members that were lost may return with the cluster as it was before a recovery.

    A host whose own etcd is down, or is still to come, sees the API but not the members.
    """
    return view.stored.state.restored, known(view.etcd) is not None


def require_lockstep(task: Task) -> None:
    if task.play.strategy.rpartition(".")[2].removeprefix("mitogen_") in ("free", "host_pinned"):
        raise BallastError(
            f"This play has strategy {task.play.strategy}, but etcd is safe only if hosts take their steps in the "
            "plan's order. Use the linear strategy."
        )


def read_node(task: Task, run: Workspace) -> dict[str, Any]:
    require_lockstep(task)
    if run.skips_rounds or not any(task.host in hosts for hosts in run.groups.read().values()):
        return {"skipped": True}
    report = _with_facts(task, run, read_variables(task, run))
    run.report[task.host].put(replace(report, evidence=evidence.fetch(task, run, report)))
    return {}


def read_again(task: Task, run: Workspace) -> dict[str, Any]:
    """Observe a host anew through another's task, which lacks the variables that the play gives it."""
    run.report[task.host].put(_with_facts(task, run, run.report[task.host].read()))
    return {}


def read_variables(task: Task, run: Workspace, *, marks_all: bool = False) -> Report:
    own = task.variables_of(task.own_host)
    cluster_intent = Inputs(task, own).cluster_intent()
    variables = own if task.host == task.own_host else task.variables_of(task.host)
    intent = read_host_intent(variables, task.read_file, task.find_file)
    variables.report_unknown_names()
    if operations.named(run.operation).ignores_variables:
        cluster_intent, intent = cluster_intent.for_adoption(), HostIntent()
    # The variables of the whole cluster are looked at once, unless a message about this host's may quote them.
    names = (*HOST_VARIABLES, *(CLUSTER_VARIABLES if marks_all or variables.problems else ()))
    found = marking.find(task, task.host, variables, names)
    task.secrets = Secrets.union([task.secrets, found])
    intent, is_usable = checks.with_secrecy(intent, found), not own.problems and not variables.problems
    return Report(cluster_intent, intent, variables.problems, variables.warnings, found, is_usable)


def _with_facts(task: Task, run: Workspace, report: Report) -> Report:
    report = replace(report, facts=None, silence=run.silence[task.host].get() or "")
    if report.silence or not report.is_usable:
        return report
    try:
        return replace(report, facts=_observe(task, run, report.cluster_intent, report.intent))
    except HostLost as error:
        run.silence[task.host].put(str(error))
        return replace(report, silence=str(error))
    except BallastError as error:
        return replace(report, silence=f"it cannot be read: {error}")


def _observe(task: Task, run: Workspace, cluster: ClusterIntent, intent: HostIntent) -> Facts:
    stored, operation = run.stored.get(), operations.named(run.operation)
    if stored and operation.ignores_variables:  # with no variables, whatever the inventory owns would count as deleted
        stored = replace(stored, state=State())
    groups = run.groups.read()
    questions = partial(_questions, cluster, intent, etcd_hosts=groups[Role.ETCD], alias=task.host)
    always = {
        "thorough": operation.thorough,
        "prove": operation.proves,
        "checks": checks.question(task, run, cluster, intent),
        "compare_etcd": operation.compares_etcd,
        "kernel": intent.kernel,
        "virtual_ip": cluster.virtual_ip if task.host in groups[Role.CONTROL_PLANE] else None,
    }
    facts = Facts.parse(task.call("node_info", **questions(stored), **always)["node"])
    if remembered := None if stored else stored_in(facts.record):
        facts = Facts.parse(task.call("node_info", **questions(remembered), **always)["node"])
    if operation.parts and (asked := runtime_change.question(intent, facts)):
        answer = parse(HostReport, task.call("node_info", runtime=asked, proxy=intent.proxy.module_option)["node"])
        facts = replace(facts, runtime=answer.runtime)
    resources = key_safety.resources_to_count(facts, intent, cluster.on_drift)
    dropping = rotation.kinds_to_drop(facts, cluster, stored) if stored and facts.is_control_plane else []
    if resources or dropping:
        more = parse(HostReport, task.call("node_info", census=resources, dependents=dropping)["node"])
        return replace(facts, census=more.census, token_secrets=more.token_secrets, pods_with_ca=more.pods_with_ca)
    return facts


def _questions(
    cluster: ClusterIntent, intent: HostIntent, stored: Stored | None, *, etcd_hosts: set[str], alias: str
) -> dict[str, Any]:
    endpoint = dig(stored.cluster if stored else cluster.cluster_configuration, "controlPlaneEndpoint") or ""
    questions: dict[str, Any] = {
        "files": {file.dest: file.secret for file in wanted_files(intent)},
        "calendar": intent.backup_schedule and intent.backup_schedule.on_calendar,
        "backup_dir": intent.backup_schedule and intent.backup_schedule.dir,
        "resolve": endpoint_host(endpoint),
        "proxy": intent.proxy.module_option,
    }
    version = stored.version if stored else cluster.version
    if intent.prepare and version != NO_VERSION:
        questions["install"] = {"source": asdict(intent.source(None)), "version": str(version)}
    if stored is None:
        return questions
    target = stored.version if cluster.version == NO_VERSION else cluster.version
    if etcd_hosts:  # the planner sees to a change of these, once it knows the hosts
        cluster = replace(cluster, etcd_endpoints=stored.etcd_endpoints)
    goal = Goal(cluster, stored, stored.version)
    if alias in etcd_hosts:
        goal = goal.on_etcd_host()
    else:
        questions["stored"] = {"cluster": stored.cluster, "kubelet": stored.kubelet or {}}
    wanted = Recipe(goal.config("cluster"), goal.config("kubelet"), goal.patches(intent), etcd_only=goal.etcd_only)
    is_held = cluster.upgrade_trial and target[:2] > stored.version[:2]  # so the old kubelets must take the settings
    questions.update(goal=plain(wanted), version=str(stored.version if is_held else target))
    if target != stored.version and target[:2] >= stored.version[:2]:
        coming = replace(goal, version=target).config("cluster")
        repository = coming.get("imageRepository", "")
        if intent.registries:
            questions["registries"] = json.dumps({host: asdict(each) for host, each in intent.registries.items()})
        questions["upgrade"] = {
            "source": asdict(intent.source(None)),
            "target": str(target),
            "since_minor": stored.version.minor + 1,
            "known": list(map(str, cluster.upgrade_path)),
            "repository": repository,
            "etcd_repository": dig(coming, "etcd", "local", "imageRepository") or repository,
            "has_kube_proxy": "kube-proxy" not in goal.disabled_addons(),
            "registry_mirrors": intent.registry_mirrors,
        }
    return questions
