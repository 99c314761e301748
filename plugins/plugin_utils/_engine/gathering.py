"""From the hosts' reports to the world that the planner is given."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...module_utils._addons import manifests, releases
from ...module_utils._base.errors import BallastError, Refusal
from ...module_utils._base.text import listing
from ...module_utils._base.urls import without_password
from .._intent.cluster import NO_VERSION, SURVIVOR, manifest_sources
from .._local import backup_files, local_kubeconfig, transfers
from .._model.backup import Backup
from .._model.world import Host, Role, World
from .._plan import operation as operations
from .._plan.operation import Operation
from . import charts, vaulted
from .survey import Report
from .task import Task
from .workspace import Workspace

_ROUTES_AGENT = Path(__file__).parents[3] / "roles/converge/files/ballast_routes.py"


_PER_HOST = {
    "kubelet_configuration": " To differ by host or group, use kubeadm_patches with target kubeletconfiguration.",
    "cluster_configuration": " For a static pod's settings that differ by host, use kubeadm_patches.",
}


def _input_problems(reports: dict[str, Report], playing: list[str], operation: Operation) -> list[str]:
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
    if not problems and first.version == NO_VERSION and operation.parts:
        problems.append('kubeadm_version is not set. Set it, like "1.34.3", in group_vars beside the inventory.')
    return problems


def gather(task: Task, run: Workspace) -> World:
    operation, groups = operations.named(run.operation), {role: task.group(role) for role in Role}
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
    reports: dict[str, Report] = {alias: run.get("report", alias) for alias in sorted({*playing, *always_read})}
    problems = _input_problems(reports, playing, operation)
    problems += filter(None, [run.get("unreadable_state")])
    if problems:
        raise Refusal(problems)
    for warning in [*misnamed, *sorted({warning for found in reports.values() for warning in found.warnings})]:
        task.warn(warning)
    hosts, in_play = [], set(playing)
    for alias in sorted(aliases):
        host = Host(alias, frozenset(role for role, group in groups.items() if alias in group), alias in in_play)
        found = reports.get(alias)
        hosts.append(replace(host, intent=found.intent, observed=found.facts, problem=found.silence) if found else host)
    intent = reports[playing[0]].cluster_intent
    if intent.kubeconfig_dest and local_kubeconfig.names_a_folder(intent.kubeconfig_dest):
        raise Refusal([f"kubeadm_kubeconfig_dest is {intent.kubeconfig_dest}, a folder. Give the full path of a file."])
    kubeconfig = local_kubeconfig.inspect(intent.kubeconfig_dest) if intent.kubeconfig_dest else None
    first_charts = charts.of_inventory(task) if intent.charts and not run.has("view") else []
    return World(
        intent,
        tuple(hosts),
        run.get("view"),
        run.get("view_problems") or {},
        _ROUTES_AGENT.read_text(),
        kubeconfig,
        _backup(task, intent.restore_from) if operation.reads_backup else None,
        run.has("round_ended"),
        task.group_name(Role.CONTROL_PLANE),
        task.scope,
        *(
            _manifests(task, is_new="init" in operation.parts and not run.has("view"))
            if intent.manifests
            else ((), False)
        ),
        tuple(filter(None, (releases.change_of(chart, []) for chart in first_charts))),
        frozenset(task.hosts_in("etcd")),
    )


def _manifests(task: Task, *, is_new: bool) -> tuple[tuple[dict[str, Any], ...], bool]:
    """What they would create in a new cluster, and whether they draw on the vault."""
    from_vault = [task.draws_on_vault("manifests")]

    def read(name: str, where: str) -> bytes:
        from_vault.append(vaulted.is_vault_file(task.find_file(name, where)))
        return task.read_file(name, where)

    creations = []
    for number, source in enumerate(manifest_sources(task.variables_of(task.own_host), read), 1):
        where = f"Entry {number} of kubeadm_manifests"

        if is_new and manifests.is_url(source):  # only the nodes are known to reach it
            creations.append({"object": f"whatever {without_password(source)} holds", "new": True, "fields": []})
        elif is_new:
            creations += map(manifests.creation_of, manifests.parse(source, where))
    return tuple(creations), any(from_vault)


def _backup(task: Task, path: str) -> Backup | None:
    try:
        return None if path in ("", SURVIVOR) else backup_files.verify(path, *transfers.backup_secrets(task))
    except BallastError as error:
        raise Refusal([str(error)]) from None
