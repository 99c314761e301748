"""Finding the pods that are given an address for the API. No kubelet runs here, so a test writes their status."""

import time
from contextlib import ExitStack

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import api_callers
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.api_callers import UNKNOWN, WITHDRAWN
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import ApiCaller

HOST, PORT, CALICO = "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "kubernetes-services-endpoint"
OLD = {HOST: "localhost", PORT: "6443"}
DIRECT = [{"name": name, "value": value} for name, value in OLD.items()]
FROM_CALICOS = [{"configMapRef": {"name": CALICO, "optional": True}}]
LONG_AGO, LATER = "2020-01-01T00:00:00Z", "2099-01-01T00:00:00Z"


class Namespace:
    def __init__(self, client, stack):
        self.client, self._stack = client, stack

    def create(self, plural, name, group="api/v1", **fields):
        path = f"/{group}/namespaces/kube-system/{plural}"
        self.client.create(path, {"metadata": {"name": name}, **fields})
        self._stack.callback(self.client.request, "DELETE", f"{path}/{name}", query={"gracePeriodSeconds": 0})
        return f"{path}/{name}"

    def pod(self, started=LATER, phase="Running", spec=None, **container):
        containers = [{"name": "a", "image": "a", **container}]
        path = self.create("pods", "cni", spec={"serviceAccountName": "cni", "containers": containers, **(spec or {})})
        state = {"name": "a", "image": "a", "state": {"running": {"startedAt": started}}}
        self.client.merge_patch(f"{path}/status", {"status": {"phase": phase, "containerStatuses": [state]}})

    def addresses(self):
        return [each.address for each in api_callers.find(self.client) if each.caller == "pod kube-system/cni"]


@pytest.fixture
def system(cluster):
    with ExitStack() as stack:
        found = Namespace(connect(cluster.kubeconfig, backend="builtin"), stack)
        found.create("serviceaccounts", "cni")
        found.create("configmaps", "api", data={**OLD, "kubeconfig": "server: https://192.0.2.250:7443"})
        found.create("secrets", "api", stringData=OLD)
        yield found


def by_key(kind):
    return [{"name": name, "valueFrom": {kind: {"name": "api", "key": name}}} for name in OLD]


@pytest.mark.parametrize(
    ("pod", "addresses"),
    [
        ({}, []),
        ({"env": DIRECT}, ["localhost:6443"]),
        ({"env": DIRECT, "phase": "Succeeded"}, []),
        ({"env": by_key("configMapKeyRef")}, ["localhost:6443"]),
        ({"env": by_key("secretKeyRef")}, ["localhost:6443"]),
        ({"envFrom": [{"configMapRef": {"name": "api"}}]}, ["localhost:6443"]),
        ({"envFrom": [{"configMapRef": {"name": "api"}, "prefix": "OTHER_"}]}, []),
        (
            {"envFrom": [{"secretRef": {"name": "api"}}], "env": [{"name": HOST, "value": "fd00::1"}]},
            ["[fd00::1]:6443"],
        ),
        ({"env": [{"name": "A", "value": "api.example"}, {"name": HOST, "value": "$(A)"}]}, ["api.example:443"]),
        ({"args": ["--master=https://localhost:6443"]}, []),
        ({"args": ["--master=https://localhost:6443"], "spec": {"hostNetwork": True}}, ["localhost:6443"]),
        ({"spec": {"volumes": [{"name": "a", "configMap": {"name": "api"}}]}}, ["192.0.2.250:7443"]),
        (
            {"args": ["--master=https://api.example.org", "https://[fd00::1]/"]},
            ["api.example.org:443", "[fd00::1]:443"],
        ),
        ({"args": ["https://token@git.example", "https://a+b:c@git.example", "https://api.example:$(PORT)"]}, []),
        ({"args": ["https://example.org/docs"], "started": LONG_AGO}, ["example.org:443"]),
        ({"env": by_key("configMapKeyRef"), "started": LONG_AGO}, ["localhost:6443", UNKNOWN]),
        ({"envFrom": FROM_CALICOS, "started": LONG_AGO}, [WITHDRAWN]),
    ],
)
def test_every_way_of_giving_a_pod_the_address_is_read(system, pod, addresses):
    system.pod(**pod)
    assert system.addresses() == addresses


def test_a_pod_that_is_older_than_an_edit_may_still_call_the_old_address(system):
    path = system.create("configmaps", CALICO, data=OLD)
    created = system.client.get(path)["metadata"]["creationTimestamp"]
    system.pod(started=created, envFrom=FROM_CALICOS)
    assert system.addresses() == ["localhost:6443"]

    time.sleep(1.1)
    system.client.merge_patch(path, {"data": {PORT: "7443"}})

    assert system.addresses() == ["localhost:7443", UNKNOWN]


def mounting(name):
    return {"volumes": [{"name": "a", "configMap": {"name": name}}]}


@pytest.mark.parametrize(
    ("key", "text", "doubts"),
    [
        ("kubeconfig", "server: https://HOST", [UNKNOWN]),
        ("config", "clusters:\n- cluster:\n    server: https://HOST\n", [UNKNOWN]),
        ("config", '{"clusters":[{"cluster":{"server":"https://HOST"}}]}', [UNKNOWN]),
        ("app.yaml", "server: https://HOST", []),
    ],
)
def test_so_may_one_that_is_older_than_its_mounted_kubeconfig(system, key, text, doubts):
    path = system.create("configmaps", "router", data={key: text.replace("HOST", "old.example")})
    system.pod(started=system.client.get(path)["metadata"]["creationTimestamp"], spec=mounting("router"))
    assert system.addresses() == ["old.example:443"]

    time.sleep(1.1)
    system.client.merge_patch(path, {"data": {key: text.replace("HOST", "new.example:6443")}})

    assert system.addresses() == [*doubts, "new.example:6443"]


def test_kube_proxy_follows_a_move_however_old_it_is(system):
    system.create("configmaps", "kube-proxy", data={"kubeconfig.conf": "server: https://new.example:6443"})
    system.pod(started=LONG_AGO, spec=mounting("kube-proxy"))

    assert api_callers.find(system.client) == [ApiCaller("pod kube-system/cni", "new.example:6443", follows=True)]


def test_no_pod_is_listed_while_a_config_map_or_a_daemon_set_shows_that_a_kept_address_is_in_use(system):
    system.pod(env=DIRECT)
    template = {
        "metadata": {"labels": {"a": "a"}},
        "spec": {"containers": [{"name": "a", "image": "a", "env": DIRECT}]},
    }
    system.create(
        "daemonsets", "cilium", "apis/apps/v1", spec={"selector": {"matchLabels": {"a": "a"}}, "template": template}
    )

    def callers():
        return [each.caller for each in api_callers.find(system.client, ["127.0.0.1:6443"])]

    assert callers() == ["DaemonSet kube-system/cilium"]
    system.create("configmaps", CALICO, data=OLD)
    assert callers() == [f"ConfigMap kube-system/{CALICO}"]
