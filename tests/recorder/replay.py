"""Put a recording through the parsers and the planner, as the engine does with what its modules return."""

from datetime import datetime

from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.facts import Facts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.view import View
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.world import Host, Role, World
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import planner

from tests.recorder.recording import describe_step

ROLES = {"kube_control_plane": Role.CONTROL_PLANE, "kube_node": Role.WORKER, "kube_etcd": Role.ETCD}


def _no_file(name, where):
    raise AssertionError(f"{where} names {name}, but a recording holds no files")


def world_of(recording):
    hosts, intents = [], []
    for alias, recorded in sorted(recording["hosts"].items()):
        variables = Variables(recorded["variables"])
        intents.append(read_cluster_intent(variables, _no_file))
        intent = read_host_intent(variables, _no_file, _no_file)
        assert variables.problems == []
        roles = frozenset(role for group, role in ROLES.items() if group in recorded["groups"])
        hosts.append(Host(alias, roles, intent=intent, observed=Facts.parse(recorded["node_info"]["node"])))
    return World(
        intents[0],
        tuple(hosts),
        # Blank hosts have no view to give.
        view=View.parse(recording["cluster_info"]["cluster"]) if recording["cluster"] else None,
        routes_agent=recording["routes_agent"],
        now=datetime.fromisoformat(recording["time"]),
    )


def plan_of(recording):
    """Return today's plan, in the form of the recording's own."""
    plan = planner.plan(world_of(recording), "cluster")
    assert plan.refusals == []
    return [[describe_step(step.host, step.title, step.reason) for step in wave] for wave in plan.waves]
