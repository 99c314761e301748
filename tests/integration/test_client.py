"""The contract that both back ends meet."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api import client as api
from ansible_collections.ballast.kubeadm.plugins.module_utils._api import cluster_config, kubeconfig, options
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.transports import Answer, NoAnswer
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import lease
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import Lease

from tests.integration.control_plane import CONFIG_MAPS, free_port

PATH = api.config_map_path("kubeadm-test")
OBJECT = {"metadata": {"name": "kubeadm-test"}, "data": {"a": "1"}}


@pytest.fixture
def client(cluster, backend):
    return api.connect(cluster.kubeconfig, backend=backend)


def lose_one_write(client, *, arrives):
    """Break the connection during the next write, after or before the real server has it."""
    transport, send = client._transport, client._transport.send

    def flaky(method, *rest):
        if method == "GET":
            return send(method, *rest)
        transport.send = send
        if arrives:
            send(method, *rest)
        raise NoAnswer("connection reset")

    transport.send = flaky


def test_an_object_is_created_changed_and_deleted(client):
    assert client.find(PATH) is None
    created = client.create(CONFIG_MAPS, OBJECT)
    assert client.merge_patch(PATH, {"data": {"b": "\u00e9"}})["data"] == {"a": "1", "b": "\u00e9"}
    with pytest.raises(api.Conflict):
        client.replace(PATH, created)
    assert client.delete(PATH)
    assert not client.delete(PATH)
    with pytest.raises(api.NotFound) as caught:
        client.get(PATH)
    assert caught.value.status == 404


def test_text_pages_and_selectors(client):
    assert client.text("/readyz") == "ok"
    everything = client.get(CONFIG_MAPS)["items"]
    assert len(everything) > 1
    assert list(client.items(CONFIG_MAPS, limit=1)) == everything
    assert len(list(client.items(CONFIG_MAPS, fieldSelector="metadata.name=kubeadm-config"))) == 1


def test_an_invalid_object_fails_with_the_servers_explanation(client):
    with pytest.raises(api.ApiError, match="RFC 1123") as caught:
        client.create(CONFIG_MAPS, {"metadata": {"name": "Not Valid"}})
    assert caught.value.status == 422


def test_update_creates_and_redoes_its_change_after_a_conflict(client, cluster):
    assert client.update(PATH, lambda found: found or OBJECT)
    assert not client.update(PATH, lambda found: None)

    def change(found):
        cluster.client.merge_patch(PATH, {"data": {"theirs": "1"}})
        return {"metadata": {"name": "kubeadm-test"}, "data": {**found["data"], "ours": "1"}}

    assert client.update(PATH, change)
    assert set(client.get(PATH)["data"]) == {"a", "ours", "theirs"}


@pytest.mark.parametrize("arrives", [True, False])
def test_a_write_without_an_answer_is_finished_and_reported(client, arrives):
    lose_one_write(client, arrives=arrives)
    assert lease.acquire(client, "a", timeout=0)
    assert lease.read(client) == Lease("a", 0)
    lose_one_write(client, arrives=arrives)
    before, after = cluster_config.patch(client, {"clusterName": "other"})
    assert (before["clusterName"], after["clusterName"]) == ("kubernetes", "other")
    assert cluster_config.read(client) == after


@pytest.mark.parametrize(("token", "status"), [("nobody", 403), ("unknown-token", 401)])
def test_a_refusal_fails_long_before_patience_ends(cluster, backend, token, status):
    client = api.connect(cluster.kubeconfig_for({"token": token}), backend=backend, patience=60)
    started = time.monotonic()
    with pytest.raises(api.Forbidden) as caught:
        client.find(PATH)
    assert caught.value.status == status
    assert "unknown-token" not in str(caught.value)
    assert time.monotonic() - started < 15


def test_a_missing_permission_is_called_one_even_without_patience(cluster, backend):
    client = api.connect(cluster.kubeconfig_for({"token": "nobody"}), backend=backend, patience=0)
    with pytest.raises(api.Forbidden, match=r"cannot get resource.*has this permission"):
        client.find(PATH)


def test_a_restarting_server_is_outwaited_and_never_said_to_lack_a_permission(cluster):
    """As for kubeadm's admin.conf, the permission comes from RBAC, which a server reads once its port is open."""
    group, rbac = "late-admins", "rbac.authorization.k8s.io"
    binding = {
        "metadata": {"name": group},
        "roleRef": {"apiGroup": rbac, "kind": "ClusterRole", "name": "cluster-admin"},
        "subjects": [{"apiGroup": rbac, "kind": "Group", "name": group}],
    }
    cluster.client.create(f"/apis/{rbac}/v1/clusterrolebindings", binding)
    path = cluster.folder / "late.conf"
    path.write_text(cluster.new_kubeconfig("late", group))
    hasty, patient = (api.connect(str(path), backend="builtin", patience=seconds) for seconds in (0, 120))
    patient.get(CONFIG_MAPS)

    old = cluster._processes.pop()
    old.kill()
    old.wait()
    cluster._processes.append(subprocess.Popen(old.args, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
    statuses = set()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(patient.get, CONFIG_MAPS)
        while not waiting.done():
            try:
                hasty.get(CONFIG_MAPS)
            except api.ApiError as error:
                assert not isinstance(error, api.Forbidden), error
                statuses.add(error.status)
            time.sleep(0.01)

    print(f"a starting server answered with {statuses}")
    assert waiting.result()["items"] and statuses
    assert cluster.client.text("/readyz") == "ok"


def test_a_refusal_by_a_server_that_is_not_ready_outlasts_the_patience_for_refusals(client):
    """A real server's start is too short to be sure of meeting it."""
    send, ready_at = client._transport.send, time.monotonic() + 4
    client._transport.send = lambda *request: send(*request) if time.monotonic() > ready_at else Answer(403, b"no")
    client.patience = 0
    with pytest.raises(api.Unreachable, match="not ready, as just after its start"):
        client.find(PATH)
    client.patience = 30
    assert client.update(PATH, lambda _found: OBJECT) and client.delete(PATH)


def test_no_answer_is_retried_and_then_unreachable(cluster, backend):
    client = api.connect(cluster.kubeconfig, server=f"https://127.0.0.1:{free_port()}", backend=backend, patience=0.5)
    started = time.monotonic()
    with pytest.raises(api.Unreachable) as caught:
        client.find(PATH)
    assert caught.value.status == 0
    assert time.monotonic() - started >= 0.5


def test_the_servers_certificate_is_verified(cluster, backend):
    untrusting = cluster.kubeconfig_for({"token": "admin"}, **{"certificate-authority": None})
    with pytest.raises(api.Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
        api.connect(untrusting, backend=backend, patience=0).text("/readyz")


def test_a_blocked_eviction_is_not_retried(client):
    pods, budgets = "/api/v1/namespaces/default/pods", "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
    name = f"guarded-{os.urandom(3).hex()}"
    metadata = {"name": name, "labels": {"app": name}}
    client.create(pods, {"metadata": metadata, "spec": {"containers": [{"name": "a", "image": "a"}]}})
    client.merge_patch(f"{pods}/{name}/status", {"status": {"phase": "Running"}})
    client.create(
        budgets, {"metadata": metadata, "spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": name}}}}
    )
    started = time.monotonic()
    with pytest.raises(api.ApiError) as caught:
        client.create(f"{pods}/{name}/eviction", {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": metadata})
    assert caught.value.status == 429
    assert time.monotonic() - started < 5


def test_credentials_may_be_files_or_tokens_and_proxy_variables_are_ignored(cluster, backend, monkeypatch):
    for name in ("https_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    admin = kubeconfig.load(cluster.kubeconfig)
    (cluster.folder / "both.pem").write_bytes(admin.certificate + admin.key)
    (cluster.folder / "token").write_text("admin")
    for user in (
        {"client-certificate": "both.pem", "client-key": "both.pem"},
        {"token": "admin"},
        {"tokenFile": "token"},
    ):
        assert api.connect(cluster.kubeconfig_for(user), backend=backend, patience=0).get(cluster_config.PATH)


def test_an_exec_plugin_needs_the_official_client(cluster):
    version = "client.authentication.k8s.io/v1"
    answer = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": "admin"}})
    path = cluster.kubeconfig_for({"exec": {"apiVersion": version, "command": "echo", "args": [answer]}})
    assert api.connect(path, patience=0).get(cluster_config.PATH)
    with pytest.raises(BallastError, match="needs the Python package"):
        api.connect(path, backend="builtin")


def test_a_child_outlives_its_parent_and_no_key_is_left_on_disk(cluster, backend, tmp_path):
    script = f"""
import os, sys, time
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
client = connect({cluster.kubeconfig!r}, backend={backend!r})
client.text("/readyz")
parent = os.getpid()
if os.fork():
    sys.exit()
while os.getppid() == parent:
    time.sleep(0.05)
print(client.get({cluster_config.PATH!r})["kind"], os.listdir({str(tmp_path)!r}))
"""
    environment = {**os.environ, "PYTHONPATH": os.environ["ANSIBLE_COLLECTIONS_PATH"], "TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=60)
    assert done.stdout == "ConfigMap []\n", done.stderr


def test_the_default_kubeconfig_falls_back_to_the_nodes_own_api_server(cluster, monkeypatch):
    path = cluster.kubeconfig_for({"token": "admin"}, server=f"https://127.0.0.1:{free_port()}")
    params = {"kubeconfig": path, "context": None, "api_timeout": 1}
    monkeypatch.setattr(options, "local_server", lambda: cluster.server)
    with pytest.raises(api.Unreachable):
        options.client_for(params).text("/readyz")
    monkeypatch.setattr(options, "ADMIN_KUBECONFIG", path)
    assert options.client_for(params).text("/readyz") == "ok"


def test_kubeadms_kubeconfig_reads_the_same_without_pyyaml(cluster, monkeypatch):
    expected = kubeconfig.load(cluster.kubeconfig)
    monkeypatch.setattr(kubeconfig, "HAS_YAML", False)
    assert kubeconfig.load(cluster.kubeconfig) == expected
    assert Path(cluster.pki / "ca.crt").read_bytes() == expected.ca


def test_an_expired_page_token_costs_no_item_and_repeats_none(client):
    everything, send = client.get(CONFIG_MAPS)["items"], client._transport.send
    client._transport.send = lambda method, url, *rest: (
        Answer(410, b"") if "continue=" in url else send(method, url, *rest)
    )
    assert len(everything) > 1
    assert list(client.items(CONFIG_MAPS, limit=1)) == everything


def test_the_servers_own_retry_after_is_read_and_obeyed(client):
    """A budget that no controller has seen yet is the one way to make a real server send it."""
    pods, budgets = "/api/v1/namespaces/default/pods", "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
    client.create(pods, {"metadata": {"name": "slow"}, "spec": {"containers": [{"name": "a", "image": "a"}]}})
    client.merge_patch(f"{pods}/slow/status", {"status": {"phase": "Running"}})
    client.create(budgets, {"metadata": {"name": "slow"}, "spec": {"minAvailable": 1, "selector": {}}})
    with pytest.raises(api.ApiError) as caught:
        client.create(
            f"{pods}/slow/eviction", {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "slow"}}
        )
    client.delete(f"{budgets}/slow")
    client.delete(f"{pods}/slow")
    assert (caught.value.status, caught.value.retry_after) == (429, 10)

    answers, began = [Answer(429, b"", "2"), Answer(200, b"ok")], time.monotonic()
    client._transport.send = lambda *_request: answers.pop(0)
    assert (client.text("/"), time.monotonic() - began >= 2) == ("ok", True)
