"""The routed pod network's table and agent."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import config_map_path
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access
from ansible_collections.ballast.kubeadm.plugins.module_utils._pod_network import agent, routes

from tests.unit.module_utils.simulation import ADDRESS, NODE, failed


def test_each_pod_subnet_is_routed_to_the_nodes_first_address_of_its_family(control_plane):
    addresses = [{"type": "InternalIP", "address": each} for each in (ADDRESS, "2001:db8::1", "192.0.2.99")]
    control_plane.store(NODE, spec={"podCIDRs": ["10.0.1.0/24", "fd00:1::/64"]}, status={"addresses": addresses})
    client = access.admin()
    assert [routes.publish(client, "10.0.0.0/16,fd00::/16", ["cp1"]) for _run in range(2)] == [True, False]
    assert routes.read(client)["routes"] == {"10.0.1.0/24": ADDRESS, "fd00:1::/64": "2001:db8::1"}


def test_no_table_is_published_without_a_new_nodes_subnet(control_plane):
    with pytest.raises(BallastError, match="No pod subnet was given to cp1"):
        routes.publish(access.admin(), "10.0.0.0/24", ["cp1"])
    assert control_plane.events == []


def test_a_damaged_table_is_reported_with_its_cure(control_plane):
    control_plane.store(config_map_path("ballast-routes"), data={"table": "{"})
    with pytest.raises(BallastError, match=r"is damaged\. Delete it"):
        routes.read(access.admin())


def test_the_agent_restarts_only_for_new_code(node):
    node.install("iptables")
    assert [agent.install(code) for code in ("one", "one", "two")] == [True, False, True]
    assert node.happened("restart") == ["restart ballast-routes"] * 2


def test_the_agent_stays_on_disk_until_it_has_taken_its_routes_away(node):
    node.install("iptables")
    agent.install("code")
    node.answers["--remove"] = failed()
    with pytest.raises(BallastError):
        agent.remove()
    node.answers.clear()
    assert [agent.remove(), agent.remove()] == [True, False]
    assert list(node.files()) == ["/usr/bin/iptables"]
