"""No kubelet runs here, so an evicted pod stays, as it does on a node that has just died."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest import mock

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import DrainNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import drain as draining
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import last_dns_pod, nodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.drain import Drain
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import DrainObstacle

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


def test_steering_adds_one_taint_and_leaves_the_others(client):
    def taints():
        return nodes.summary(client.get(nodes.path_of("dying"))).taints

    client.merge_patch(nodes.path_of("dying"), {"spec": {"taints": [{"key": "theirs", "effect": "NoSchedule"}]}})
    before = taints()
    assert [nodes.steer(client, "dying", away=True) for _twice in range(2)] == [True, False]
    assert taints() == [*before, {"key": "ballast.kubeadm/to-be-drained", "effect": "PreferNoSchedule"}]
    assert [nodes.steer(client, "dying", away=False) for _twice in range(2)] == [True, False]
    assert taints() == before and not nodes.steer(client, "gone", away=True)


def test_a_run_takes_only_a_runs_cordon_for_its_own(client):
    def state():
        node = client.get(nodes.path_of("dying"))
        return node["spec"].get("unschedulable", False), nodes.summary(node).cordoned_by_us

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


def pod(name="web", **metadata):
    owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "web", "uid": "1", "controller": True}
    spec = {"nodeName": "dying", "containers": [{"name": "web", "image": "web"}]}
    return {"metadata": {"name": name, "ownerReferences": [owner], **metadata}, "spec": spec}


def drain_while(client, meanwhile):
    """`meanwhile` runs once, when the drain first says what it waits for."""
    lines = []

    def progress(line):
        lines.append(line)
        if len(lines) == 1:
            meanwhile()

    assert Drain(client, 10, False, False, progress).run(["dying"]) == []
    return lines[0]


def end(client, path):
    client.request("DELETE", path, query={"gracePeriodSeconds": 0})


def test_a_pod_that_comes_back_under_its_name_is_not_chased(client):
    def come_back():
        end(client, f"{NAMESPACE}/pods/web")
        client.create(f"{NAMESPACE}/pods", pod())

    drain_while(client, come_back)
    assert "deletionTimestamp" not in client.get(f"{NAMESPACE}/pods/web")["metadata"]


def test_a_pod_in_a_terminating_namespace_is_waited_for(client):
    namespace = "/api/v1/namespaces/leaving"
    client.create("/api/v1/namespaces", {"metadata": {"name": "leaving"}})
    client.create(f"{namespace}/pods", pod())
    client.delete(namespace)
    time.sleep(0.5)  # for the admission plugin's cache
    client.merge_patch(f"{NAMESPACE}/pods/web/status", {"status": {"phase": "Succeeded"}})

    assert "leaving/web" in drain_while(client, lambda: end(client, f"{namespace}/pods/web"))


def test_an_operators_budget_is_told_from_a_users_and_may_be_lifted_during_the_drain(client):
    budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
    client.create(budgets, {"metadata": {"name": "web"}, "spec": {"minAvailable": 1, "selector": {}}})
    counts = {"expectedPods": 1, "desiredHealthy": 1, "currentHealthy": 1, "observedGeneration": 1}
    client.merge_patch(f"{budgets}/web/status", {"status": counts})
    running = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
    client.merge_patch(f"{NAMESPACE}/pods/web/status", {"status": running})
    assert [each.operator for each in draining.obstacles(client)] == [""]
    owner = {"apiVersion": "example.org/v1", "kind": "Cluster", "name": "db", "uid": "2"}
    client.merge_patch(f"{budgets}/web", {"metadata": {"ownerReferences": [owner]}})
    assert [each.operator for each in draining.obstacles(client)] == ["Cluster"]

    def make_way():
        client.delete(f"{budgets}/web")
        threading.Timer(
            2, client.merge_patch, (f"{NAMESPACE}/pods/web/status", {"status": {"phase": "Failed"}})
        ).start()

    assert "held by PodDisruptionBudget default/web" in drain_while(client, make_way)


def is_evicted(client, name="web"):
    return "deletionTimestamp" in client.get(f"{NAMESPACE}/pods/{name}")["metadata"]


def test_two_budgets_over_one_pod_are_found_beforehand_and_named_by_the_drain(client):
    budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
    for name in "ab":
        client.create(budgets, {"metadata": {"name": name}, "spec": {"maxUnavailable": 1, "selector": {}}})
    try:
        assert draining.obstacles(client) == [], "Kubernetes ignores budgets for a pod that has not started"
        client.merge_patch(f"{NAMESPACE}/pods/web/status", READY)
        assert draining.obstacles(client) == [DrainObstacle("dying", "default/web", overlap="default/a, default/b")]
        with pytest.raises(BallastError, match="PodDisruptionBudgets default/a, default/b each select pod default/web"):
            Drain(client, 30, False, False, print).run(["dying"])
        with pytest.raises(BallastError, match="to end"):
            Drain(client, 0, True, False, print).run(["dying"])
        assert is_evicted(client)
    finally:
        client.request("DELETE", budgets)


def test_a_stateful_set_keeps_its_emptydir_unless_the_drain_is_given_its_name(client):
    body = pod("web-0")
    body["spec"]["volumes"] = [{"name": "data", "emptyDir": {}}]
    client.create(f"{NAMESPACE}/pods", body)

    def drain(*allowed):
        DrainNodes(["dying"], timeout=0, delete_emptydir_of=allowed).run(print)

    try:
        assert draining.obstacles(client) == [DrainObstacle("dying", "default/web-0", stateful_set="default/web")]
        with mock.patch.object(access, "admin", lambda: client):
            with pytest.raises(BallastError, match="list default/web in delete_emptydir_of"):
                drain("other/web")
            assert not is_evicted(client) and not is_evicted(client, "web-0")
            with pytest.raises(BallastError, match="to end"):
                drain("default/web")
        assert is_evicted(client, "web-0")
    finally:
        end(client, f"{NAMESPACE}/pods/web-0")


DNS_PODS = "/api/v1/namespaces/kube-system/pods"
READY = {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}
NO_ROOM = {"status": {"conditions": [{"type": "PodScheduled", "status": "False"}]}}


@pytest.fixture
def dns(client):
    """Two ready DNS pods on the node. Returns what makes another, on no node."""

    def add(name, node=""):
        body = pod(name, labels={"k8s-app": "kube-dns"})
        client.create(DNS_PODS, {**body, "spec": {**body["spec"], "nodeName": node}})

    client.merge_patch(f"{NAMESPACE}/pods/web/status", {"status": {"phase": "Succeeded"}})
    for name in ("dns-1", "dns-2"):
        add(name, "dying")
        client.merge_patch(f"{DNS_PODS}/{name}/status", READY)
    yield add
    client.request("DELETE", DNS_PODS, query={"gracePeriodSeconds": 0, "labelSelector": "k8s-app=kube-dns"})


def evicted_dns(client):
    return [each["metadata"]["name"] for each in client.items(DNS_PODS) if "deletionTimestamp" in each["metadata"]]


@pytest.mark.parametrize("outcome", [READY, NO_ROOM], ids=["ready", "no room"])
def test_the_last_dns_pod_stays_until_its_relief_is_ready_or_cannot_come(client, dns, outcome):
    seen = []
    turns = [
        lambda: dns("dns-3"),
        lambda: end(client, f"{DNS_PODS}/dns-1"),
        lambda: client.merge_patch(f"{DNS_PODS}/dns-3/status", outcome),
        lambda: end(client, f"{DNS_PODS}/dns-2"),
    ]

    def progress(line):
        seen.append((evicted_dns(client), "another DNS pod" in line))
        turns.pop(0)()

    assert Drain(client, 60, False, False, progress).run(["dying"]) == []
    assert seen == [(["dns-1"], True), (["dns-1"], True), ([], True), (["dns-2"], False)]


def drain_dns(client, timeout=2, name="dying", **options):
    def end_the_evicted(_line):
        for each in evicted_dns(client):
            with suppress(BallastError):  # the other drain was quicker
                end(client, f"{DNS_PODS}/{each}")

    return Drain(client, timeout, False, False, end_the_evicted, **options).run([name])


def dns_left(client):
    return sorted({each["metadata"]["name"] for each in client.items(DNS_PODS)} - set(evicted_dns(client)))


@pytest.fixture
def other(client):
    """A second node, which is Ready. Returns what patches it."""
    client.create(nodes.PATH, {"metadata": {"name": "other"}})
    client.merge_patch(f"{nodes.path_of('other')}/status", {"status": {"conditions": READY["status"]["conditions"]}})
    yield lambda patch: client.merge_patch(nodes.path_of("other"), patch)
    client.delete(nodes.path_of("other"))


def test_the_last_dns_pod_outlasts_the_timeout(client, dns):
    dns("dns-3")

    with pytest.raises(BallastError, match=r"dns-2 stays on dying, as it is the last ready DNS pod.*run again"):
        drain_dns(client)

    assert dns_left(client) == ["dns-2", "dns-3"]


def cordoned(mark):
    return {"metadata": {"annotations": {"ballast.kubeadm/cordoned": mark}}, "spec": {"unschedulable": True}}


@pytest.mark.parametrize(
    ("patch", "stays"),
    [
        ({}, True),
        (cordoned("true"), True),
        (cordoned("maintenance"), True),
        (cordoned("user"), False),
        (cordoned(None), False),
        ({"spec": {"taints": [{"key": "gpu", "effect": "NoSchedule"}]}}, False),
    ],
)
def test_without_room_the_last_dns_pod_goes_only_if_no_other_node_could_take_it(client, dns, other, patch, stays):
    other(patch)
    dns("dns-3")
    client.merge_patch(f"{DNS_PODS}/dns-3/status", NO_ROOM)

    with suppress(BallastError):
        drain_dns(client, for_run=True)

    assert dns_left(client) == (["dns-2", "dns-3"] if stays else ["dns-3"])


@pytest.mark.parametrize(("replicas", "left"), [(1, []), (2, ["dns-1"])])
def test_a_dns_pod_waits_for_a_successor_that_is_not_made_yet_unless_it_is_the_only_replica(
    client, dns, other, replicas, left
):
    sets, labels = "/apis/apps/v1/namespaces/kube-system/statefulsets", {"k8s-app": "kube-dns"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": pod()["spec"]["containers"]}}
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    client.create(sets, {"metadata": {"name": "web"}, "spec": spec})
    end(client, f"{DNS_PODS}/dns-2")

    with suppress(BallastError):
        drain_dns(client)
    client.delete(f"{sets}/web")

    assert dns_left(client) == left


@pytest.fixture
def spread(client, dns, other):
    """One ready DNS pod on each of two nodes."""
    end(client, f"{DNS_PODS}/dns-2")
    dns("dns-2", "other")
    client.merge_patch(f"{DNS_PODS}/dns-2/status", READY)


def test_of_two_drains_that_both_look_before_either_evicts_only_one_takes_its_dns_pod(
    cluster, client, spread, monkeypatch
):
    release = last_dns_pod.release

    def let_the_other_overtake(*arguments, **options):
        monkeypatch.undo()
        version = release(*arguments, **options)
        assert version and drain_dns(connect(cluster.kubeconfig, backend="builtin"), name="other") == []
        return version

    monkeypatch.setattr(last_dns_pod, "release", let_the_other_overtake)
    with pytest.raises(BallastError, match="last ready DNS pod"):
        drain_dns(client)

    assert dns_left(client) == ["dns-1"]


def test_two_drains_side_by_side_leave_one_dns_pod(cluster, client, spread):
    with ThreadPoolExecutor() as pool:
        clients = {name: connect(cluster.kubeconfig, backend="builtin") for name in ("dying", "other")}
        drains = [pool.submit(drain_dns, its, 4, name) for name, its in clients.items()]

    assert len(dns_left(client)) == 1
    assert sorted("last ready DNS pod" in str(each.exception()) for each in drains) == [False, True]


def test_a_lone_dns_pod_goes_at_once(client, dns):
    end(client, f"{DNS_PODS}/dns-2")

    assert "dns-1 on dying to end" in drain_while(client, lambda: end(client, f"{DNS_PODS}/dns-1"))
