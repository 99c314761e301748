"""The charts of a run: the pod network's preset, which follows from the cluster, and then kubeadm_charts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...module_utils._addons.chart import Chart
from ...module_utils._schema.parsing import parse
from ...module_utils._schema.pod_network import PodNetworkReport
from .._intent import presets
from .._intent.charts import digest_of
from .._intent.cluster import ClusterIntent, read_pod_network
from .._model.pod_network import Situation, Verdict
from .._model.world import Role, World
from .._plan import operation as operations
from .._plan.pod_network import charts, rules, situation
from .inputs import Inputs
from .task import Task
from .workspace import Workspace


def of_inventory(inputs: Inputs, found: Situation | None) -> list[Chart]:
    """List the charts. With a preset and a cluster that could not be read there are none, and the plan refuses."""
    preset = presets.named(read_pod_network(inputs.variables))
    if preset and (not found or found.problem):
        return []
    return charts.complete(preset, inputs.chart_entries(), found or Situation())


def read_situation(task: Task, run: Workspace, intent: ClusterIntent, entries: Sequence[Chart]) -> Situation:
    answer = task.call("cluster_info", pod_network=rules.keys_to_read(intent, entries))["cluster"]
    if "problem" in answer:
        return Situation(problem=answer["problem"])
    groups, operation = run.groups.read(), operations.named(run.operation)
    # Of the operations that apply add-ons, only init leaves the settings alone.
    changes = not operation.ignores_variables and operation.parts != {"init"}
    hosts = groups[Role.CONTROL_PLANE] | groups[Role.WORKER]
    return situation.of_cluster(intent, parse(PodNetworkReport, answer), hosts, changes=changes)


def settle(inputs: Inputs, run: Workspace, world: World) -> tuple[World, list[Chart]]:
    """Give the world the digest of the completed charts, and the verdict on its pod network. List those charts too."""
    intent, found = world.intent, run.situation.get() if world.view else None
    if operations.named(run.operation).ignores_variables:
        return (replace(world, pod_network=rules.for_adoption(found)) if found else world), []
    if presets.named(intent.pod_network) and not world.view and not world.stored:
        found = situation.of_new_cluster(world)
        run.situation.put(found)
    verdict = rules.judge(intent, inputs.chart_entries(), found) if found else Verdict()
    if world.view and (compared := world.charts):
        verdict = replace(verdict, refusals=[*verdict.refusals, *rules.displaced(compared)])
        world = replace(world, view=replace(world.view, charts=rules.keeping_the_network(intent, compared)))
    world = replace(world, pod_network=verdict)
    listed = of_inventory(inputs, found) if intent.charts and (found or not world.view) else []
    if listed and presets.named(intent.pod_network):
        world = replace(world, intent=replace(intent, charts=digest_of(listed)))
    return world, listed
