"""A node's labels and taints against a real API server. No kubelet runs, so the tests end evicted pods themselves."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.marks import (
    Evictions,
    ForeseeMarks,
    JudgeMarks,
    MarkNode,
    UndoMarks,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import nodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.checks import Check, Checks

PODS = "/api/v1/namespaces/default/pods"
BUDGETS = "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
EVICTS, REPELS = ({"key": "own", "effect": effect} for effect in ("NoExecute", "NoSchedule"))
CONTAINERS = [{"name": "web", "image": "web"}]
ON_SSD = {"nodeSelectorTerms": [{"matchExpressions": [{"key": "disk", "operator": "In", "values": ["ssd"]}]}]}


def wanted(*taints, **labels):
    return {"labels": labels, "taints": list(taints), "reserved": [], "lift": False}


class Site:
    def __init__(self, client):
        self.client, self.made, self.evicted = client, [], []
        self.meanwhile = lambda: None

    def create(self, path, name, metadata=(), **fields):
        self.client.create(path, {"metadata": {"name": name, **dict(metadata)}, **fields})
        self.made.append(f"{path}/{name}")

    def pod(self, name, kind="ReplicaSet", metadata=(), **spec):
        owner = {"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": "1", "controller": True}
        metadata = {"ownerReferences": [owner], "labels": {"app": "marked"}, **dict(metadata)}
        self.create(PODS, name, metadata, spec={"nodeName": "m1", "containers": CONTAINERS, **spec})
        status = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
        self.client.merge_patch(f"{PODS}/{name}/status", {"status": status})

    def budget(self, allowed):
        if f"{BUDGETS}/marked" not in self.made:
            self.create(BUDGETS, "marked", spec={"minAvailable": 1, "selector": {"matchLabels": {"app": "marked"}}})
        status = {"observedGeneration": 1, "disruptionsAllowed": allowed, "currentHealthy": 9, "desiredHealthy": 1}
        self.client.merge_patch(f"{BUDGETS}/marked/status", {"status": status})

    def progress(self, _line):
        for pod in self.client.items(PODS, labelSelector="app=marked"):
            if "deletionTimestamp" in pod["metadata"]:
                assert self.node()["spec"]["unschedulable"] and EVICTS not in self.marks().taints
                self.evicted.append(pod["metadata"]["name"])
                self.client.request("DELETE", f"{PODS}/{self.evicted[-1]}", query={"gracePeriodSeconds": 0})
                self.meanwhile()

    def mark(self, marks, timeout=10, **fields):
        return MarkNode("m1", Evictions(consent="c:"), timeout, marks, **fields).run(self.progress)

    def node(self):
        return self.client.get(nodes.path_of("m1"))

    def marks(self):
        return nodes.read_marks(self.client, "m1")

    def refuses(self, marks, message, **fields):
        before = self.marks()
        with pytest.raises(BallastError, match=f"(?s){message}") as failure:
            self.mark(marks, **fields)
        assert self.marks() == before and not self.node()["spec"].get("unschedulable")
        return failure.value


@pytest.fixture
def site(cluster, monkeypatch):
    site = Site(connect(cluster.kubeconfig, backend="builtin"))
    monkeypatch.setattr(access, "admin", lambda **_options: site.client)
    for name in ("m1", "m2"):
        site.create(nodes.PATH, name, status={"conditions": [{"type": "Ready", "status": "True"}]})
    site.mark(wanted(disk="ssd"))
    yield site
    for path in site.made:
        if site.client.find(path):
            site.client.request("DELETE", path, query={"gracePeriodSeconds": 0})
        if site.client.find(path):
            site.client.merge_patch(path, {"metadata": {"finalizers": None}})


def test_a_taint_evicts_just_the_pods_that_it_would_delete_and_within_their_budget(site):
    site.pod("plain")
    site.pod("for-a-while", tolerations=[{**EVICTS, "operator": "Exists", "tolerationSeconds": 60}])
    site.pod("for-good", tolerations=[{"key": "own", "operator": "Exists"}])
    site.pod("static", "Node", {"annotations": {"kubernetes.io/config.mirror": "x"}})
    site.budget(0)
    site.refuses(wanted(EVICTS), "did not finish.*held by PodDisruptionBudget default/marked.*not changed", timeout=0)
    assert site.evicted == []
    site.budget(2)
    assert site.mark(wanted(EVICTS), evicts=True)["changed"]
    assert sorted(site.evicted) == ["for-a-while", "plain"] and not site.node()["spec"].get("unschedulable")
    assert EVICTS in site.marks().taints and site.marks().owned == {"taints": ["own:NoExecute"]}


def test_a_pod_that_comes_back_past_the_cordon_is_not_left_to_the_taint(site):
    site.pod("back")
    site.budget(5)
    site.meanwhile = lambda: site.pod(f"back-{len(site.evicted)}")
    site.refuses(wanted(EVICTS), "came to m1 in spite of its cordon")


def test_data_that_would_be_lost_names_its_consent(site):
    site.pod("db", "StatefulSet", volumes=[{"name": "data", "emptyDir": {}}])
    site.refuses(wanted(EVICTS), "add c:default/db to kubeadm_confirm")


def test_a_label_that_a_pod_needs_stays_unless_that_is_waived(site):
    site.pod("picky", nodeSelector={"disk": "ssd"})
    site.refuses(wanted(disk="hdd"), "Pod default/picky needs the labels.*add placement to kubeadm_waive_proofs")
    site.refuses(wanted(EVICTS, disk="ssd"), "No node would be left for the pods of ReplicaSet default/picky")
    assert site.mark(wanted(disk="ssd", more="x"))["changed"]
    site.mark(wanted(), waived=["placement"])
    assert site.marks().labels == {} and site.evicted == []


def test_a_daemon_set_is_judged_by_its_template(site):
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": ON_SSD}}
    template = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": CONTAINERS, "affinity": affinity}}
    spec = {"selector": {"matchLabels": {"a": "b"}}, "template": template}
    site.create("/apis/apps/v1/namespaces/default/daemonsets", "agent", spec=spec)
    site.pod("agent", "DaemonSet")
    site.refuses(wanted(), "DaemonSet default/agent would lose its pod on m1, as it needs")
    site.refuses(wanted(EVICTS, disk="ssd"), "DaemonSet default/agent would lose its pod on m1, as it does not")
    assert site.mark(wanted(REPELS, disk="ssd"))["changed"]


def test_the_end_of_a_rollout_must_leave_a_workload_a_node_that_its_volume_reaches(site):
    def foresee(*names, leaving=()):
        others = [
            name for node in site.client.items(nodes.PATH) if (name := node["metadata"]["name"]) not in ("m1", "m2")
        ]
        ForeseeMarks(dict.fromkeys(names, wanted(REPELS, disk="ssd")), [*leaving, *others]).run(print)

    site.pod("app", volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}])
    foresee("m1")
    for names, leaving in [(("m1", "m2"), ()), (("m1",), ("m2",))]:
        with pytest.raises(BallastError, match="No node would be left for the pods of ReplicaSet default/app"):
            foresee(*names, leaving=leaving)
    volume = {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "local": {"path": "/data"}}
    volume |= {"claimRef": {"namespace": "default", "name": "data"}, "nodeAffinity": {"required": ON_SSD}}
    site.create("/api/v1/persistentvolumes", "marked", spec=volume)
    with pytest.raises(BallastError, match="No node would be left"):
        foresee("m1")


def test_a_failed_check_undoes_the_marks_also_after_a_kill(site, tmp_path):
    once = Checks([Check("app", 1, ("mkdir", str(tmp_path / "once")))])
    before = site.marks()
    failure = site.refuses(wanted(REPELS, disk="hdd"), "Check app held before.*was undone", checks=once)
    assert failure.details == {"rolled_back": True}

    site.mark(wanted(REPELS, disk="hdd"), stays_on_trial=True)
    with pytest.raises(BallastError, match=r"(?s)Check app held before.*now puts back"):
        JudgeMarks(once, is_after=True).run(print)
    with pytest.raises(BallastError, match=r"(?s)Check app held before.*was undone"):
        site.mark(wanted(REPELS, disk="hdd"), checks=once)
    assert site.marks() == before


def test_an_undo_that_puts_a_taint_back_respects_budgets_too(site):
    site.mark(wanted(EVICTS))
    site.mark(wanted(), stays_on_trial=True)
    site.pod("newcomer")
    site.budget(0)
    with pytest.raises(BallastError, match="held by PodDisruptionBudget"):
        UndoMarks("m1", Evictions(), 0).run(site.progress)
    site.budget(1)
    UndoMarks("m1", Evictions(), 10).run(site.progress)
    assert site.evicted == ["newcomer"] and EVICTS in site.marks().taints
