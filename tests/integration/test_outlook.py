"""What is read ahead of an upgrade, from a real API server and releases that a real helm made."""

import base64
import gzip
import json
from dataclasses import asdict

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import revisions
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout, versions
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import closed_webhooks, removed_apis
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import cluster as observation
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import ClusterReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable, parse
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.upgrade import RemovedApi

from tests.integration.addons import DEFAULT, HOOKS, config_map, release, webhook, workload
from tests.integration.control_plane import NEWEST, free_port

PODS = "/api/v1/namespaces/kube-system/pods"
SECRET = "hunter2-value"


@pytest.fixture
def create(cluster):
    """Creates objects that are gone after the test."""
    made = []

    def create(path, item):
        made.append(f"{path}/{cluster.client.create(path, item)['metadata']['name']}")

    yield create
    for path in reversed(made):
        cluster.client.delete(f"{path}?gracePeriodSeconds=0")


def api_server_pod(node, port):
    note = {"kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint": f"127.0.0.1:{port}"}
    return {
        "metadata": {"name": f"kube-apiserver-{node}", "labels": {"component": "kube-apiserver"}, "annotations": note},
        "spec": {"nodeName": node, "containers": [{"name": "a", "image": "a"}]},
    }


def record(name, payload, version="1", status="deployed"):
    """Helm's Secret for a revision that this API server would no longer take."""
    labels = {"owner": "helm", "name": name, "version": version, "status": status}
    return {
        "metadata": {"name": f"sh.helm.release.v1.{name}.v{version}", "labels": labels},
        "stringData": {"release": base64.b64encode(gzip.compress(json.dumps(payload).encode())).decode()},
    }


def test_only_a_run_that_may_upgrade_reads_ahead_and_it_asks_each_api_server(cluster, create, monkeypatch):
    def admin(server=None, **options):
        return connect(cluster.kubeconfig, server=server, backend="builtin", **options)

    monkeypatch.setattr(layout, "ADMIN_CONF", cluster.kubeconfig)
    monkeypatch.setattr(observation.access, "admin", admin)
    create(PODS, api_server_pod("cp1", cluster.port))
    create(PODS, api_server_pod("cp2", free_port()))
    create("/apis/apps/v1/namespaces/default/daemonsets", workload("DaemonSet", "cilium", image="cilium:v1.18.2"))
    old = {"apiVersion": "storage.k8s.io/v1beta1", "kind": "VolumeAttributesClass", "metadata": {"name": "fast"}}

    def read(target, *, upgrades=True):
        found = observation.observe(
            target_version=target, workloads=True, manifest_sources=[json.dumps(old)], upgrades=upgrades
        )
        return parse(ClusterReport, json.loads(json.dumps(asdict(found)))).outlook

    # Other tests leave Nodes of any version behind.
    monkeypatch.setattr(observation.nodes, "PATH", f"{observation.nodes.PATH}?labelSelector=none")
    assert read(NEWEST) is None and read("1.37.0", upgrades=False) is None
    assert read("1.34.9").removals is None
    assert read("1.36.0").removals.listed == {}
    found = read("1.37.0")
    assert found.removals.listed == {
        "kubeadm_manifests": [RemovedApi("VolumeAttributesClass fast (storage.k8s.io/v1beta1)", "1.37")]
    }
    assert found.removals.requested["cp1"] == [] and "unreachable" in found.removals.requested["cp2"].problem
    assert found.daemon_sets["default/cilium"] == "cilium:v1.18.2"


def test_anyones_release_is_searched_and_no_value_is_shown(addons, create, monkeypatch):
    old = f"---\napiVersion: 'batch/v1beta1' # old\r\nkind: CronJob\nmetadata: {{name: {SECRET}}}\n"
    for secret in (
        record("dated", {"manifest": old}),
        record("dated", {"manifest": ""}, "2", "failed"),
        record("hooked", {"hooks": [{"manifest": old}]}),
        record("moved", {"manifest": old}, status="superseded"),
        record("moved", {"manifest": old.replace("v1beta1", "v1") + "# batch/v1beta1"}, "2"),
        record("broken", {"manifest": f"{old}a: *{SECRET}"}),
        record("odd", {"manifest": 7}),
        record("huge", {"manifest": " " * 200_000}),
        record("unnumbered", {"manifest": old}, "x"),
    ):
        create(f"{DEFAULT}/secrets", secret)
    monkeypatch.setattr(revisions, "_LARGEST_RECORD", 100_000)
    found = removed_apis.recorded(addons.client, range(25, 27))
    for name in ("dated", "hooked"):
        assert found[f"default/{name}"] == [RemovedApi("CronJob (batch/v1beta1)", "1.25")]
    assert all(isinstance(found[f"default/{name}"], Unreadable) for name in ("broken", "odd", "huge"))
    assert not {"default/moved", "default/unnumbered"} & found.keys() and SECRET not in repr(found)
    assert "default/dated" not in removed_apis.recorded(addons.client, range(26, 28))


def test_a_chart_is_searched_as_rendered_and_then_as_recorded(addons, monkeypatch):
    # This API server serves no API that is due to go.
    monkeypatch.setitem(versions.REMOVED_APIS, 35, {"v1": ("ConfigMap",)})
    minors, expected = range(35, 36), [RemovedApi("ConfigMap (v1)", "1.35")]
    claims = addons.compare(release("ahead", config_map(SECRET))).claims.values()
    assert removed_apis.listed(claims, minors) == {"release default/ahead of kubeadm_charts": expected}
    addons.by_hand("install", "ahead", objects=[config_map(SECRET)])
    try:
        assert removed_apis.recorded(addons.client, minors)["default/ahead"] == expected
    finally:
        addons.by_hand("uninstall", "ahead")


def test_webhooks_count_if_they_fail_closed_on_what_an_upgrade_writes(cluster, create):
    def endpoint(pod, node, address, *, ready=True):
        return {"addresses": [address], "nodeName": node, "targetRef": {"name": pod}, "conditions": {"ready": ready}}

    def only_in(namespace):
        return {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}}}

    for family, endpoints in (
        ("IPv4", [endpoint("a", "w1", "10.1.0.1"), endpoint("b", "w2", "10.1.0.2", ready=False)]),
        ("IPv6", [endpoint("a", "w1", "fd00::1")]),
    ):
        metadata = {"name": family.lower(), "labels": {"kubernetes.io/service-name": "gate"}}
        body = {"metadata": metadata, "addressType": family, "endpoints": endpoints}
        create("/apis/discovery.k8s.io/v1/namespaces/default/endpointslices", body)
    gate, dead = ({"service": {"namespace": "default", "name": name}} for name in ("gate", "dead"))
    # The API server never calls them.
    never = {"objectSelector": {"matchLabels": {"never": "set"}}}
    for each in (
        webhook("ahead-own", gate, ["pods"], **never),
        webhook("ahead-system", gate, ["*"], **never, **only_in("kube-system")),
        webhook("ahead-dead", dead, ["pods/eviction"], **never),
        webhook("ahead-url", {"url": "https://127.0.0.1:1"}, ["nodes/*"], **never, **only_in("absent")),
        webhook("ahead-open", gate, ["pods"], "Ignore", **never),
        webhook("ahead-other", gate, ["persistentvolumeclaims"], **never),
        webhook("ahead-elsewhere", gate, ["configmaps"], **never, **only_in("default")),
        webhook("ahead-nowhere", gate, ["pods"], **never, **only_in("absent")),
    ):
        create(HOOKS, each)
    found = {
        each.configuration.removeprefix("ahead-"): (each.resources, each.nodes, each.covers_own_pods)
        for each in closed_webhooks.find(cluster.client)
        if each.configuration.startswith("ahead-")
    }
    assert found == {
        "own": (["pods"], ["w1"], True),
        "system": (["configmaps", "nodes", "pods", "serviceaccounts", "services"], ["w1"], False),
        "dead": (["pods/eviction"], [], False),
        "url": (["nodes", "nodes/status"], None, False),
    }
