"""The facts of a cluster that a preset's values follow from. None depends on which hosts are in the run."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ....module_utils._base import layout
from ....module_utils._schema.pod_network import PodNetworkReport
from ....module_utils._schema.state import State
from ..._intent.cluster import ClusterIntent
from ..._model.pod_network import Situation
from ..._model.view import Stored
from ..._model.world import World
from ..endpoint import wanted as endpoints
from ..endpoint.names import split_endpoint
from ..settings.goals import Goal, Networking, families_of, founding_config


def of_new_cluster(world: World) -> Situation:
    stored = founding_config(world)
    goal = Goal(world.intent, stored, stored.version)
    endpoint = split_endpoint(goal.config("cluster").get(endpoints.FIELD) or "")
    return Situation(_facts(goal, endpoint, sum(not host.etcd_only for host in world.hosts)))


def of_cluster(intent: ClusterIntent, found: PodNetworkReport, hosts: Collection[str], *, changes: bool) -> Situation:
    """Describe it as it will be when add-ons are applied: if the run `changes` settings, with the inventory's.

    `hosts` are those that the inventory means to be nodes.
    """
    stored = Stored.parse(found.cluster_config, None, found.kube_proxy_config, found.state)
    endpoint = endpoints.address_after(intent, stored) if changes else stored.cluster.get(endpoints.FIELD)
    own = [node.addresses[0] for node in found.nodes if node.control_plane and node.addresses]
    place = split_endpoint(endpoint) if endpoint else (min(own, default=""), layout.API_PORT)
    staying = [{name.lower() for name in names} - {*intent.remove} for names in (hosts, (n.name for n in found.nodes))]
    if not changes:
        intent = replace(intent, cluster_configuration={}, kube_proxy_configuration={})
        stored = replace(stored, state=State())
    has_proxy_pods = any(each.name == "kube-proxy" for each in found.daemon_sets)
    facts = _facts(Goal(intent, stored, stored.version), place, max(map(len, staying)))
    # An older kubeadm did not note that it left kube-proxy out. With no Ready node, init may only not have got to it.
    if not has_proxy_pods and any(node.ready for node in found.nodes):
        facts.update(kube_proxy=False, nftables=False)
    return Situation({**facts, "has_proxy_pods": has_proxy_pods}, found.releases, found.daemon_sets, found.has_routes)


def _facts(goal: Goal, endpoint: tuple[str, int], nodes: int) -> dict[str, Any]:
    networking = Networking.of(goal.config("cluster"))
    subnets = dict(zip(families_of(networking.pod_subnet), networking.pod_subnets, strict=True))
    has_kube_proxy = "kube-proxy" not in goal.disabled_addons()
    return {
        "ipv4": 4 in subnets,
        "ipv6": 6 in subnets,
        "ipv6_first": families_of(networking.service_subnet)[:1] == [6],
        "pod_subnet_v4": subnets.get(4, ""),
        "pod_subnet_v6": subnets.get(6, ""),
        "kube_proxy": has_kube_proxy,
        "has_proxy_pods": False,
        "nftables": has_kube_proxy and goal.config("kube_proxy").get("mode") == "nftables",
        "api_host": endpoint[0],
        "api_port": str(endpoint[1]),
        "api_on_loopback": endpoint[0] in ("127.0.0.1", "::1", "localhost"),
        "one_node": nodes == 1,
        "kubernetes": goal.stored.version,
    }
