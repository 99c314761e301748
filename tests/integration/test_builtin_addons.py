"""When a change of CoreDNS stays. No controller runs here, so the tests write its status."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import builtin
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError

PATH = builtin.WORKLOADS["coredns"]


@pytest.fixture
def client(cluster):
    """With a CoreDNS that is not ready."""
    labels = {"k8s-app": "kube-dns"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "a", "image": "a"}]}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    cluster.client.create(PATH.rpartition("/")[0], {"metadata": {"name": "coredns"}, "spec": spec})
    yield cluster.client
    cluster.client.delete(PATH)


def change(client, then=lambda: None, waived=()):
    with builtin.rolled_out_or_undone(client, ["coredns"], 0, print, waived):
        client.merge_patch(PATH, {"spec": {"minReadySeconds": 1}})
        then()


def is_changed(client):
    return "minReadySeconds" in client.get(PATH)["spec"]


def test_one_that_was_not_ready_before_is_judged_all_the_same_unless_that_is_waived(client):
    with pytest.raises(builtin.Undone, match="add dns to kubeadm_waive_proofs"):
        change(client)
    assert not is_changed(client)
    change(client, waived=["dns"])
    assert is_changed(client)


def test_a_change_that_mends_it_stays(client):
    counts = dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1)
    change(client, lambda: client.merge_patch(f"{PATH}/status", {"status": {"observedGeneration": 2, **counts}}))
    assert is_changed(client)


def test_a_change_that_breaks_off_is_put_back(client):
    with pytest.raises(BallastError, match="found nothing"):
        change(client, lambda: client.get(f"{PATH}-absent"))
    assert not is_changed(client)
