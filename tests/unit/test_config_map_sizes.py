"""With 5,000 nodes, what each of our ConfigMaps holds stays under the API's limit. ballast-addons names no node."""

import json
from dataclasses import asdict, replace
from ipaddress import ip_address, ip_network

from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import state
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.history import MOST_RUNS, with_run
from ansible_collections.ballast.kubeadm.plugins.module_utils._pod_network import routes
from ansible_collections.ballast.kubeadm.plugins.module_utils._pod_network.routing import routing_table
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.history import OUTCOMES, PastRun
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import history

from tests.unit.plugin_utils._plan import worlds as w

NODES, LIMIT = 5000, 1 << 20
LOCAL = {"controlPlaneEndpoint": "127.0.0.1:7443"}


def names(start, count=NODES):
    """As long as label kubernetes.io/hostname allows."""
    return [f"{start}{number}.".ljust(63, "x") for number in range(count)]


def size(data):
    return sum(len(key.encode()) + len(text.encode()) for key, text in data.items())


def removing(leaver, strangers, **stored):
    """Plan a removal while these Nodes are not in the inventory, so that their balancers miss it."""
    world = w.with_state(w.cluster(stored=LOCAL, remove=(leaver,), confirm=w.AnyConsent()), **stored)
    model = w.node("", "v1.33.4")
    nodes = {name: replace(model, name=name) for name in strangers}
    return plan(w.with_view(world, nodes={**world.view.nodes, **nodes}), "remove")


def state_after(result, **stored):
    assert result.refusals == []
    (note,) = (step.action for step in w.doing(result, WriteSettings) if step.action.removed)
    return state.patched({"data": {"format": "1", "state": json.dumps(stored)}}, note.state, note.removed)["data"]


def test_the_state_when_every_node_misses_a_removal_and_as_many_were_removed_before():
    stored = {"removed": names("gone"), "lagging_groups": [[names("node", NODES - 1), names("cp", 5)]]}

    data = state_after(removing("w1", names("node"), **stored), **stored)

    found = json.loads(data["state"])
    assert len(found["removed"]) == NODES + 1
    assert sorted(name for group, _servers in found["lagging_groups"] for name in group) == sorted(names("node"))
    assert size(data) < LIMIT


def test_lagging_balancers_that_an_earlier_release_noted_move_to_groups():
    stored = {"lagging_balancers": [["a", ["cp1", "old"]], ["b", ["cp2"]], ["c", ["cp1", "old"]], ["left", ["cp1"]]]}

    found = json.loads(state_after(removing("w1", "abcd", **stored), **stored)["state"])

    groups = [[["a", "c"], ["cp1", "old"]], [["b"], ["cp2"]], [["d"], ["cp1", "cp2", "cp3"]]]
    assert found == {"lagging_groups": groups, "removed": ["w1"]}


def test_either_note_keeps_a_lagging_balancer_its_last_api_server():
    for stored in ({"lagging_balancers": [["a", ["cp3", "old"]]]}, {"lagging_groups": [[["a"], ["cp3", "old"]]]}):
        assert "the balancer on a cannot be updated" in w.refusal(removing("cp3", "ab", **stored))


def test_the_routes_of_both_families_with_the_longest_addresses():
    four, six = ip_network("100.128.0.0/9"), ip_network("fd12:3456:789a:bcde:f012:3456::/96")
    first = ip_address("192.168.100.100"), ip_address("fd12:3456:789a:bcde:f012:3456:789a:1000")
    model = w.node("")
    nodes = [
        replace(
            model,
            name=name,
            addresses=[str(each + number) for each in first],
            pod_subnets=[f"{four[number << 8]}/24", f"{six[(0x1000 + number << 16) + 0x1000]}/120"],
        )
        for number, name in enumerate(names("node"))
    ]

    table = routing_table(nodes, f"{four},{six}")

    assert len(table["routes"]) == 2 * NODES
    assert size(routes.data_of(table)) < LIMIT


def test_the_history_of_runs_that_each_changed_every_node():
    deeds = [
        history.Deed(name, f"step {number % 10} ".ljust(200, "x"), OUTCOMES[number % 10 % 3])
        for number, name in enumerate(names("node"))
    ]
    run = PastRun("new", "ann@desk", "cluster", "2027-01-01T00:00:00Z", "done", changes=history.groups(deeds))
    earlier = asdict(run)

    text = with_run([{**earlier, "id": str(number)} for number in range(MOST_RUNS)], run)

    assert sum(len(group["nodes"]) + group["more_nodes"] for group in json.loads(text)[0]["changes"]) == NODES
    assert size({"runs": text}) < LIMIT
