"""The proofs of what a cluster could do, against a real API server. No controller runs, so tests do their part."""

import os
import time
from threading import Timer
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import bystanders
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import nodes, tokens
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access, installed
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import heartbeat
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import (
    admitted,
    applications,
    joins,
    liveness,
    logins,
)

from tests.e2e.harness import resource
from tests.integration.addons import workload

RBAC = "/apis/rbac.authorization.k8s.io/v1"


@pytest.fixture
def shop(cluster, addons, monkeypatch):
    """A namespace of its own with a healthy Deployment, seen as from a control-plane node."""
    client, name = connect(cluster.kubeconfig, backend="builtin", patience=0), f"shop-{os.urandom(3).hex()}"
    monkeypatch.setattr(access, "admin", lambda **_terms: client)
    monkeypatch.setattr(installed, "local_server", lambda: cluster.server)
    monkeypatch.setattr(layout, "ADMIN_CONF", cluster.kubeconfig)
    client.create("/api/v1/namespaces", resource("v1", "Namespace", name))
    client.create(f"/api/v1/namespaces/{name}/serviceaccounts", resource("v1", "ServiceAccount", "default"))
    node = {"metadata": {"name": name, "labels": {"shop": name}}, "status": {"capacity": {"pods": "9"}}}
    client.create(nodes.PATH, node)
    web, deployments = workload("Deployment", "web"), f"/apis/apps/v1/namespaces/{name}/deployments"
    web["spec"]["template"]["spec"]["nodeSelector"] = {"shop": name}
    client.create(deployments, web)
    addons.roll_out(f"{deployments}/web")
    yield SimpleNamespace(client=client, name=name, web=f"{deployments}/web", path=f"/api/v1/namespaces/{name}")
    client.delete(f"{deployments}/web")
    # Other tests share the API server, and some of them judge every pod on it.
    client.request("DELETE", f"/api/v1/namespaces/{name}/pods", query={"gracePeriodSeconds": 0})
    client.delete(heartbeat.lease_path(name))
    client.delete(nodes.path_of(name))


def why(proof):
    try:
        proof.attempt()
    except BallastError as error:
        return str(error)
    return ""


def recorded(proof):
    proof.record()
    assert not why(proof)
    return proof


def test_a_workload_that_goes_down_fails_unless_it_was_down_or_is_being_deployed(shop):
    proof = recorded(applications.Workloads(lambda: shop.client))
    shop.client.merge_patch(f"{shop.web}/status", {"status": {"availableReplicas": 0}})
    assert why(proof) == f"Deployment {shop.name}/web is not healthy: 0 of 1 pods are ready."
    recorded(applications.Workloads(lambda: shop.client))
    shop.client.merge_patch(shop.web, {"spec": {"template": {"metadata": {"annotations": {"release": "2"}}}}})
    assert not why(proof)


@pytest.mark.parametrize(
    ("silent_for", "comes_back", "counts"),
    [(0, False, True), (30, False, False), (30, True, True)],
    ids=["reporting", "dead", "late"],
)
def test_a_node_that_died_just_before_is_not_blamed_on_the_change(shop, monkeypatch, silent_for, comes_back, counts):
    def renewed(ago):
        stamp = time.strftime("%Y-%m-%dT%H:%M:%S.000000Z", time.gmtime(time.time() - ago))
        return {"spec": {"leaseDurationSeconds": 40, "renewTime": stamp}}

    monkeypatch.setattr(liveness, "_RENEWAL_SECONDS", 2)
    client, template = shop.client, shop.client.get(shop.web)["spec"]["template"]
    client.merge_patch(
        f"{nodes.path_of(shop.name)}/status", {"status": {"conditions": [{"type": "Ready", "status": "True"}]}}
    )
    pod = {"metadata": {**template["metadata"], "name": "web"}, "spec": {**template["spec"], "nodeName": shop.name}}
    client.create(f"{shop.path}/pods", pod)
    client.create(heartbeat.lease_path(), {"metadata": {"name": shop.name}, **renewed(silent_for)})
    if comes_back:
        Timer(0.5, client.merge_patch, [heartbeat.lease_path(shop.name), renewed(0)]).start()

    proof = recorded(applications.Workloads(lambda: client))
    client.merge_patch(f"{shop.web}/status", {"status": {"availableReplicas": 0}})

    assert bool(why(proof)) == counts


def test_a_workload_must_still_get_its_pods_admitted_and_placed(shop):
    proof, level = recorded(admitted.Pods(thorough=True)), "pod-security.kubernetes.io/enforce"
    shop.client.merge_patch(shop.path, {"metadata": {"labels": {level: "restricted"}}})
    assert "/web could make no new pod: violates PodSecurity" in wait_until(lambda: why(proof), 10)
    shop.client.merge_patch(shop.path, {"metadata": {"labels": {level: None}}})
    shop.client.merge_patch(nodes.path_of(shop.name), {"metadata": {"labels": {"shop": None}}})
    assert wait_until(lambda: "/web would fit no node" in why(proof), 10)


def test_a_quota_that_is_used_up_is_no_fault_but_an_overdrawn_one_is(shop):
    proof = recorded(admitted.Pods(thorough=True))
    shop.client.create(
        f"{shop.path}/resourcequotas", resource("v1", "ResourceQuota", "few", spec={"hard": {"pods": "1"}})
    )

    def use(pods):
        status = {"hard": {"pods": "1"}, "used": {"pods": pods}}
        shop.client.merge_patch(f"{shop.path}/resourcequotas/few/status", {"status": status})

    use("2")
    assert wait_until(lambda: "exceeded quota" in why(proof), 10)
    use("1")
    assert wait_until(lambda: not why(proof), 10)


def test_a_binding_that_opens_secrets_to_everyone_fails(shop):
    proof = recorded(logins.Strangers())
    fields = {
        "subjects": [{"kind": "Group", "name": "system:authenticated"}],
        "roleRef": {"kind": "ClusterRole", "name": "cluster-admin"},
    }
    shop.client.create(f"{RBAC}/clusterrolebindings", {"metadata": {"name": shop.name}, **fields})
    try:
        assert "may now read every Secret" in wait_until(lambda: why(proof), 10)
    finally:
        shop.client.delete(f"{RBAC}/clusterrolebindings/{shop.name}")


def test_a_join_token_must_still_read_the_clusters_settings_and_none_is_left(shop):
    proof = joins.Joins(lambda: False)
    try:
        recorded(proof)
        shop.client.delete(f"{RBAC}/namespaces/kube-system/rolebindings/kubeadm:nodes-kubeadm-config")
        assert "A join token cannot read kubeadm-config" in wait_until(lambda: why(proof), 10)
    finally:
        proof.tidy()
    assert not tokens.ours(shop.client)


def test_a_new_pod_outlasts_a_blip_of_its_node(shop):
    shop.client.update(
        "/api/v1/namespaces/kube-system/serviceaccounts/default",
        lambda found: None if found else {"metadata": {"name": "default"}},
    )
    assert liveness.Tolerating().look() == {"not-ready": "", "unreachable": ""}


def test_a_manifest_may_not_take_the_rights_of_someone_elses_workload_but_may_add_to_them(shop, addons):
    def role(*resources):
        rules = [{"apiGroups": [""], "resources": list(resources), "verbs": ["list"]}]
        return resource("rbac.authorization.k8s.io/v1", "ClusterRole", shop.name, rules=rules)

    subject = {"kind": "ServiceAccount", "name": "default", "namespace": shop.name}
    binding = {
        "metadata": {"name": shop.name},
        "subjects": [subject],
        "roleRef": {"kind": "ClusterRole", "name": shop.name},
    }
    shop.client.create(f"{RBAC}/clusterroles", role("pods", "services"))
    shop.client.create(f"{RBAC}/clusterrolebindings", binding)
    with pytest.raises(BallastError, match=r"(?s)/web may no longer list services.*was undone"):
        addons.run(role("pods"))
    assert shop.client.get(f"{RBAC}/clusterroles/{shop.name}")["rules"][0]["resources"] == ["pods", "services"]
    assert addons.run(role("*"))["changed"]


def test_an_api_service_with_no_server_is_undone(addons, monkeypatch):
    monkeypatch.setattr(bystanders.NewApis, "patience", 0.5)
    spec = {"group": "none.example.org", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1}
    spec["service"] = {"namespace": "default", "name": "absent"}
    with pytest.raises(BallastError, match=r"(?s)v1.none.example.org has no server.*was undone"):
        addons.run(resource("apiregistration.k8s.io/v1", "APIService", "v1.none.example.org", spec=spec))
    assert not addons.uid("/apis/apiregistration.k8s.io/v1/apiservices/v1.none.example.org")
