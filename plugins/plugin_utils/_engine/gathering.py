"""Combine the inventory and the hosts' reports into the planner's input."""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from ...module_utils._addons import manifests, releases
from ...module_utils._base.errors import BallastError, Refusal
from ...module_utils._base.text import listing
from ...module_utils._base.urls import without_password
from ...module_utils._config.documents import with_text_keys
from ...module_utils._schema.addons import ObjectChange
from .._intent.cluster import NO_VERSION, SURVIVOR, ClusterIntent
from .._intent.manifests import Source, digest_of, objects_in, problems_in
from .._intent.variables import CLUSTER_VARIABLES
from .._local import backup_files, local_kubeconfig, transfers
from .._model.backup import Backup
from .._model.secrets import Secrets
from .._model.world import Host, Role, World
from .._plan import hiding
from .._plan import operation as operations
from .._plan.operation import Operation
from . import charts, fleet_rules, hook_files, marking, pools
from .inputs import Inputs
from .survey import Report
from .task import Task
from .workspace import Workspace

_ROUTES_AGENT = Path(__file__).parents[3] / "roles/converge/files/ballast_routes.py"


_PER_HOST = {
    "kubelet_configuration": " To differ by host or group, use kubeadm_patches with target kubeletconfiguration.",
    "cluster_configuration": " For a static pod's settings that differ by host, use kubeadm_patches.",
}


def input_problems(reports: dict[str, Report], playing: list[str], operation: Operation) -> list[str]:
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
        f"Set it once, in group_vars/all.{_PER_HOST.get(name, '')}"
        for name, aliases in dissenters.items()
    ]
    if "cluster" in dissenters:
        return [
            "kubeadm_cluster differs between the hosts of this run, which takes one cluster. Choose it with --limit."
        ]
    if not problems and first.version == NO_VERSION and operation.parts:
        problems.append('kubeadm_version is not set. Set it, like "1.34.3", in group_vars beside the inventory.')
    return problems


def gather(task: Task, run: Workspace) -> World:
    operation, groups = operations.named(run.operation), run.groups.read()
    variables = task.variables_of(task.own_host)
    shared = marking.find(task, task.own_host, variables, (*CLUSTER_VARIABLES, "cluster"))
    keep(task, run, shared)
    if run.early_refusals:
        raise Refusal(run.early_refusals.read())
    always_read, aliases = groups[Role.CONTROL_PLANE] | groups[Role.ETCD], set().union(*groups.values())
    playing = sorted(aliases.intersection(task.play_hosts()))
    misnamed = [
        f"Group {group} has no effect. Did you mean {meant}?" for group, meant in task.misnamed_groups().items()
    ]
    if not playing:
        raise Refusal(
            [
                "No host of this play is in group kube_control_plane or kube_node. Add the hosts to those groups.",
                *misnamed,
            ]
        )
    reports = {alias: run.report[alias].read() for alias in sorted({*playing, *always_read})}
    secrets = Secrets.union([shared, *(found.secrets for found in reports.values())])
    keep(task, run, secrets)
    run.intent.put(reports[playing[0]].cluster_intent)
    problems = input_problems(reports, playing, operation)
    problems += filter(None, [] if operation.collects_evidence else [run.unreadable_state.get()])
    if problems:
        raise Refusal(problems)
    absent = _absent_clusters(run, reports[playing[0]].cluster_intent)
    for warning in [*misnamed, *absent, *sorted({warning for found in reports.values() for warning in found.warnings})]:
        task.warn(warning)
    hosts, in_play = [], set(playing)
    for alias in sorted(aliases):
        host = Host(alias, frozenset(role for role, group in groups.items() if alias in group), alias in in_play)
        found = reports.get(alias)
        hosts.append(
            replace(host, intent=found.intent, observed=found.facts, problem=found.silence, evidence=found.evidence)
            if found
            else pools.with_pool(task, host)
        )
    intent = replace(reports[playing[0]].cluster_intent, pool_limits=pools.limits(hosts, reports))
    if intent.kubeconfig_dest and local_kubeconfig.names_a_folder(intent.kubeconfig_dest):
        raise Refusal([f"kubeadm_kubeconfig_dest is {intent.kubeconfig_dest}, a folder. Give the full path of a file."])
    kubeconfig = local_kubeconfig.inspect(intent.kubeconfig_dest) if intent.kubeconfig_dest else None
    view, is_new = run.view.get(), "init" in operation.parts and not run.view
    inputs = Inputs(task, variables)
    applies = intent.manifests and operation.parts and (is_new or (view and view.manifest_changes))
    objects, digest = _manifests(inputs.manifests(), is_new=is_new) if applies else ((), "")
    hooks = {path for host in hosts for paths in host.intent.hooks.values() for path in paths}
    world = World(
        intent,
        tuple(hosts),
        view,
        run.view_problems.get() or {},
        _ROUTES_AGENT.read_text(),
        kubeconfig,
        backup=_backup(task, intent.restore_from) if operation.reads_backup else None,
        history=run.history.get(),
        later_round=bool(run.round_ended),
        control_plane_group=task.group_name(Role.CONTROL_PLANE),
        scope=task.scope,
        first_manifests=objects,
        manifests_digest=digest,
        kubespray_etcd=frozenset(task.hosts_in("etcd") - (set().union(*map(task.group, Role)) - aliases)),
        hook_files={path: hook_files.inspect(task, path) for path in sorted(hooks)},
    )
    world, listed = charts.settle(inputs, run, world)
    if not view:
        world = replace(world, first_charts=tuple(filter(None, (releases.change_of(chart, []) for chart in listed))))
    secrets = hiding.with_old_values(world, secrets, only_recorded=operation.ignores_variables)
    keep(task, run, secrets)
    return replace(world, secrets=secrets)


def _absent_clusters(run: Workspace, intent: ClusterIntent) -> list[str]:
    """Warn a run on one cluster that the inventory has lost another, which may have been meant to go first."""
    known = (run.cluster_of.get() or {}).values() if intent.cluster_order else ()
    absent = [name for name in intent.cluster_order if known and name not in (intent.cluster, *known)]
    return [fleet_rules.no_such(absent)] if absent else []


def keep(task: Task, run: Workspace, secrets: Secrets) -> None:
    """Have this task and all later ones hide these texts too."""
    task.secrets = Secrets(task.secrets.texts | secrets.texts)
    run.secrets.put(task.secrets)


def _manifests(sources: list[Source], *, is_new: bool) -> tuple[tuple[ObjectChange, ...], str]:
    """Return what the manifests would create in a new cluster, and a digest of their meaning."""
    if problems := problems_in(sources) if is_new else []:
        raise Refusal(problems)
    creations, meaning = [], []
    for source in sources:
        if manifests.is_url(source.text):  # only the nodes are known to reach it
            creations.append(ObjectChange(f"whatever {without_password(source.text)} holds", new=True, fields=[]))
            meaning.append(source.text)
        else:
            objects = objects_in(source)
            creations += map(manifests.creation_of, objects if is_new else [])
            meaning += (json.dumps(with_text_keys(each)) for each in objects)
    return tuple(creations) if is_new else (), digest_of(meaning)


def _backup(task: Task, path: str) -> Backup | None:
    try:
        return None if path in ("", SURVIVOR) else backup_files.verify(path, *transfers.backup_secrets(task))
    except BallastError as error:
        raise Refusal([str(error)]) from None
