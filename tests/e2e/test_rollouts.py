"""Pools, zones, pauses and steering, on one control-plane node and four workers."""

import re

import pytest

from tests.e2e.background import every_second
from tests.e2e.harness import eventually

pytestmark = pytest.mark.full
# Each worker's pool and zone.
PLACES = {"w1": ("main", "a"), "w2": ("main", "b"), "w3": ("main", "a"), "w4": ("canary", "b")}
TAINT = "ballast.kubeadm/to-be-drained"


@pytest.fixture(scope="module")
def cluster(build):
    def place(lab):
        for host, (pool, zone) in PLACES.items():
            limit = 2 if pool == "main" else 1
            lab.set(host, pool=pool, max_unavailable=limit, node_labels={"topology.kubernetes.io/zone": zone})

    return build(place, control_planes=1, workers=4, pool_order=["canary", "main"])


def set_verbosity(lab, level):
    """On the workers only, so that no run waits for the control plane."""
    for host in PLACES:
        lab.set(host, kubelet_extra_args={"v": level})


def at_verbosity(lab, level):
    return [host for host in PLACES if f"--v={level}" in lab.command_line(host, "kubelet").split()]


def tainted(lab):
    return {name for name, node in lab.nodes().items() if TAINT in str(node["spec"].get("taints"))}


def test_a_rollout_takes_the_canary_pauses_and_finishes_under_the_same_approval(cluster):
    set_verbosity(cluster, "1")
    checked = cluster.check().succeeded().says("Estimated time: about")
    digest = re.search(r"digest (\w+):", checked.output)[1]

    cluster.converge(expect_plan=digest, max_nodes=1).says("Paused, since kubeadm_max_nodes is 1")
    assert at_verbosity(cluster, "1") == ["w4"]
    cluster.assert_tidy()

    cluster.set("w2", kubelet_extra_args={"v": "4"})
    cluster.check(expect_plan=digest).failed(f"but {digest} was approved")
    set_verbosity(cluster, "1")

    finished = cluster.converge(expect_plan=digest).says(f"This is the rest of plan {digest}")
    assert at_verbosity(cluster, "1") == list(PLACES)
    assert "w2 and w3" not in finished.output.partition("Estimated time")[0], "their zones differ"
    assert "paused" not in cluster.stored("ballast-state", "state")


def test_the_pause_playbook_stops_a_running_rollout(cluster, tmp_path):
    gate, hook = tmp_path / "gate", tmp_path / "wait.yml"
    hook.write_text(f"- wait_for: {{path: {gate}, timeout: 300}}\n  delegate_to: localhost\n  become: false\n")
    set_verbosity(cluster, "2")
    run = cluster.start(hooks={"before_change": [str(hook)]})
    try:
        run.await_("w4: run the before_change hooks\n(?s:.*)wait_for")
        cluster.play("pause").succeeded().says("pauses as soon as that is safe")
    finally:
        gate.touch()
    run.wait().succeeded().says("Pausing before w1", "Run again to go on")
    assert at_verbosity(cluster, "2") == ["w4"]
    cluster.assert_tidy()


def test_a_drain_steers_pods_to_the_node_that_is_done_and_leaves_no_taint(cluster, tmp_path):
    def places():
        pods = cluster.get("pods", "--selector=app=web")["items"]
        return [pod["spec"].get("nodeName") for pod in pods if "deletionTimestamp" not in pod["metadata"]]

    (hook := tmp_path / "nothing.yml").write_text("- debug: {msg: maintained}\n")
    cluster.deploy("web", replicas=4, spread=True)
    assert "w1" in places()
    seen = set()
    with every_second(lambda: seen.update(tainted(cluster))):
        terms = {"hooks": {"maintenance": [str(hook)]}, "reboot": "never", "max_nodes": 2}
        cluster.play("maintain", "--limit=w*", **terms).succeeded().says("Pausing before w2")
    assert seen >= {"w1", "w2", "w3"} and not tainted(cluster)
    # The canary was drained empty, so what it has now came from w1.
    eventually(lambda: "w4" in places() and "w1" not in places(), timeout=30)
    cluster.assert_tidy()


def test_a_label_rolls_and_a_taint_evicts_only_within_the_budget(cluster):
    def labelled():
        return [name for name, node in cluster.nodes().items() if "example.org/tier" in node["metadata"]["labels"]]

    def pods():
        found = cluster.get("pods", "--selector=app=held")["items"]
        return {
            each["metadata"]["uid"]: each["spec"].get("nodeName")
            for each in found
            if "deletionTimestamp" not in each["metadata"]
        }

    cluster.converge()  # what the tests before have left paused
    for host, (_pool, zone) in PLACES.items():
        cluster.set(host, node_labels={"topology.kubernetes.io/zone": zone, "example.org/tier": "a"})
    cluster.converge(max_nodes=1).says("Paused, since kubeadm_max_nodes is 1")
    assert labelled() == ["w4"]
    # A check that fails once w1 has the label. It runs on the worker, as its kubelet.
    look = "kubectl --kubeconfig=/etc/kubernetes/kubelet.conf get node w1 --show-labels"
    cluster.set("w1", checks=[{"name": "bare", "timeout": 3, "command": ["sh", "-c", f"! {look} | grep -q /tier="]}])
    cluster.play().failed("Check bare held before the change", "put back the labels and taints of w1")
    assert labelled() == ["w4"]
    cluster.set("w1", checks=[])
    cluster.converge()
    assert labelled() == list(PLACES)

    cluster.deploy("held", replicas=2, budget=2, spread=True)
    before = pods()
    node = min(before.values())
    cluster.set(node, node_taints=["example.org/own:NoExecute"])
    cluster.play(drain_timeout=5).failed("The drain did not finish", "held by PodDisruptionBudget default/held")
    assert pods() == before and not cluster.nodes()[node]["spec"].get("taints")
    cluster.assert_tidy()

    cluster.kubectl("patch", "pdb", "held", "--type=merge", '--patch={"spec":{"minAvailable":1}}')
    cluster.converge()
    assert [each["key"] for each in cluster.nodes()[node]["spec"]["taints"] if each["effect"] == "NoExecute"] == [
        "example.org/own"
    ]
    assert node not in pods().values()
    cluster.assert_tidy()
    assert not cluster.converge().changed
