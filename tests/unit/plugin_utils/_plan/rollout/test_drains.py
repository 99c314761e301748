"""What a drain would destroy or could not do, in every operation that drains."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import DrainNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import local_data, selectors
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._operations.test_maintain import asking
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.versions.test_upgrade import upgrade

DATA = {"node": "w1", "pod": "shop/db-0", "stateful_set": "shop/db"}
CONSENT = f"{w.WORD}:drain:StatefulSet/shop/db"
WORLDS = {
    "upgrade": upgrade,
    "maintain": lambda: asking(w.cluster(), reboot="always"),
    "remove": lambda: w.cluster(remove=("w1",)),
}


@pytest.fixture(params=WORLDS)
def planned(request):
    def make(obstacle, **intent):
        world = w.with_view(WORLDS[request.param](), drain_obstacles=[obstacle])
        return plan(replace(world, intent=replace(world.intent, **intent)), request.param)

    return make


def test_a_stateful_set_with_only_an_emptydir_needs_a_consent_that_names_it(planned):
    for others in ((), (w.WORD, f"{CONSENT}2", "other-00000000:drain:StatefulSet/shop/db")):
        assert w.consents(planned(DATA, confirm=others)) == (CONSENT,)

    result = planned(DATA, confirm=(CONSENT, "other-00000000:drain:StatefulSet/shop/cache"))

    assert "StatefulSet shop/db has only emptyDir" in " ".join(result.warnings)
    drains = w.doing(result, DrainNodes)
    assert drains and all(step.action.delete_emptydir_of == ["shop/db"] and "shop/db" in step.reason for step in drains)


def test_one_on_a_node_that_is_not_drained_needs_none(planned):
    assert planned({**DATA, "node": "elsewhere"}).refusals == []


def test_a_consent_that_stays_in_the_inventory_gives_nothing_to_do():
    assert plan(w.with_view(w.cluster(confirm=(CONSENT,)), drain_obstacles=[DATA]), "cluster").steps == []


def test_two_budgets_over_one_pod_are_refused_unless_budgets_are_bypassed(planned):
    overlap = {"node": "w1", "pod": "shop/web", "overlap": "shop/a, shop/b"}
    assert "PodDisruptionBudgets shop/a, shop/b each select pod shop/web" in w.refusal(planned(overlap))
    assert planned(overlap, drain_bypass_budgets=True).refusals == []


SAFE = local_data.SAFE_TO_EVICT


@pytest.mark.parametrize(
    ("kind", "volume", "annotations", "at_risk"),
    [
        ("StatefulSet", {"projected": {}}, {}, True),
        ("StatefulSet", {"hostPath": {"type": "File"}}, {}, True),
        ("StatefulSet", {"hostPath": {"type": ""}}, {}, False),
        ("StatefulSet", {"persistentVolumeClaim": {}}, {}, False),
        ("StatefulSet", {"emptyDir": {}}, {SAFE: "true"}, False),
        ("StatefulSet", {"emptyDir": {}}, {SAFE: "false"}, True),
        ("StatefulSet", {"emptyDir": {}}, {f"{SAFE}-local-volumes": "data, more"}, False),
        ("StatefulSet", {"emptyDir": {}}, {f"{SAFE}-local-volumes": "more"}, True),
        ("ReplicaSet", {"emptyDir": {}}, {}, False),
    ],
)
def test_which_pods_would_lose_data(kind, volume, annotations, at_risk):
    owners = [{"kind": kind, "name": "db", "controller": True}]
    pod = {
        "metadata": {"namespace": "shop", "annotations": annotations, "ownerReferences": owners},
        "spec": {"containers": [], "volumes": [{"name": "data", "emptyDir": {}}, {"name": "more", **volume}]},
    }
    assert local_data.stateful_set_at_risk(pod) == ("shop/db" if at_risk else "")


def test_a_pod_fits_a_node_by_selector_affinity_and_tolerations():
    def required(*terms):
        return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}

    node = {"metadata": {"name": "w1", "labels": {"os": "linux", "cores": "8"}}}
    absent = {"matchExpressions": [{"key": "control-plane", "operator": "Exists"}]}
    large = {"matchExpressions": [{"key": "cores", "operator": "Gt", "values": ["4"]}]}
    specs = [{}, {"nodeSelector": {"os": "a"}}, {"affinity": required(absent)}, {"affinity": required(absent, large)}]
    assert [selectors.wants_node({"spec": spec}, node) for spec in specs] == [True, False, False, True]

    tolerations = [{"key": "a"}, {"operator": "Exists"}, {"key": "b"}, {"key": "a", "effect": "NoExecute"}]
    taints = [{"key": "a", "effect": "NoSchedule"}]
    found = [selectors.tolerates({"spec": {"tolerations": [each]}}, taints) for each in tolerations]
    assert found == [True, True, False, False]
