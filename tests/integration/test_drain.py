"""No kubelet runs here, so an evicted pod stays, as it does on a node that has just died."""

import threading

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import drain as draining
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import nodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.drain import Drain

NAMESPACE = "/api/v1/namespaces/default"


@pytest.fixture
def client(cluster):
    client = connect(cluster.kubeconfig, backend="builtin")
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "uid": "1", "controller": True}
    spec = {"nodeName": "dying", "serviceAccountName": "web", "containers": [{"name": "web", "image": "web"}]}
    client.create(nodes.PATH, {"metadata": {"name": "dying"}})
    client.create(f"{NAMESPACE}/serviceaccounts", {"metadata": {"name": "web"}})
    client.create(f"{NAMESPACE}/pods", {"metadata": {"name": "web", "ownerReferences": [owner]}, "spec": spec})
    yield client
    client.request("DELETE", f"{NAMESPACE}/pods/web", query={"gracePeriodSeconds": 0})
    client.delete(f"{NAMESPACE}/serviceaccounts/web")
    client.delete(nodes.path_of("dying"))


def test_a_drain_stops_waiting_once_the_node_is_found_dead(client):
    def drain(timeout):
        return Drain(client, timeout, False, False, lambda _line: None).run(["dying"])

    with pytest.raises(BallastError, match="pod default/web on dying to end"):
        drain(1)
    silence = {"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}}
    threading.Timer(2, client.merge_patch, (f"{nodes.path_of('dying')}/status", silence)).start()

    assert drain(30) == []


def test_a_run_takes_only_a_runs_cordon_for_its_own(client):
    def state():
        node = client.get(nodes.path_of("dying"))
        return node["spec"].get("unschedulable", False), nodes.summary(node)["cordoned_by_us"]

    def drain(**options):
        with pytest.raises(BallastError, match="did not finish"):
            Drain(client, 0, False, False, lambda _line: None, **options).run(["dying"])
        return state()

    assert drain() == (True, False)
    assert drain(for_run=True) == (True, False)
    assert not draining.uncordon(client, "dying", for_run=True)
    assert draining.uncordon(client, "dying", for_run=False)

    assert drain(for_run=True) == (True, True)
    assert drain() == (True, False)
    client.merge_patch(nodes.path_of("dying"), {"metadata": {"annotations": {"ballast.kubeadm/cordoned": "true"}}})
    assert draining.uncordon(client, "dying", for_run=True), "an earlier release marked every cordon so"
