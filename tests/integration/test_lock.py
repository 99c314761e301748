import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import Forbidden, connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import lease
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import Lease

from tests.integration.control_plane import ROLE_BINDINGS, ROLES


@pytest.fixture
def client(cluster, backend):
    return connect(cluster.kubeconfig, backend=backend)


def test_only_a_new_acquisition_counts_as_a_transition(client):
    assert lease.read(client) == Lease("", -1)
    assert lease.acquire(client, "a", timeout=0)
    assert not lease.acquire(client, "a", timeout=0)
    assert not lease.release(client, "b")
    assert lease.read(client) == Lease("a", 0)
    assert lease.release(client, "a")
    assert not lease.release(client, "a")
    assert lease.acquire(client, "a", timeout=0)
    assert lease.read(client) == Lease("a", 1)


def test_a_second_run_waits_and_gets_the_lock_on_release(client):
    lease.acquire(client, "a", timeout=0)
    started = time.monotonic()
    threading.Timer(0.5, lease.release, (client, "a")).start()
    assert lease.acquire(client, "b", timeout=20)
    assert time.monotonic() - started >= 0.5


@pytest.mark.parametrize("stamp", ["2001-01-01T00:00:00.000000Z", "2101-01-01T00:00:00.000000Z"])
def test_an_abandoned_lock_expires_after_its_duration_whatever_its_clock_said(cluster, stamp):
    client = cluster.client
    lease.acquire(client, "a", timeout=0, duration=1)
    client.merge_patch(lease.PATH, {"spec": {"renewTime": stamp, "acquireTime": stamp}})
    started = time.monotonic()
    assert lease.acquire(client, "b", timeout=20)
    assert time.monotonic() - started >= 1
    for action in (lease.renew, lease.require):
        with pytest.raises(lease.LockLost, match="'b' holds it"):
            action(client, "a")


def test_a_renewed_lock_does_not_expire(cluster):
    lease.acquire(cluster.client, "a", timeout=0, duration=2)
    with ThreadPoolExecutor() as pool:
        rival = pool.submit(lease.acquire, cluster.client, "b", timeout=3.5)
        while not rival.done():
            lease.renew(cluster.client, "a", 2)
            time.sleep(0.2)
    assert isinstance(rival.exception(), lease.LockHeld)
    assert rival.exception().holder == "a"


def test_renewing_never_takes_a_free_lock(client):
    with pytest.raises(lease.LockLost, match="nobody"):
        lease.renew(client, "a")


def test_the_lock_is_released_on_failure(client):
    with pytest.raises(ZeroDivisionError), lease.held(client, None, timeout=0, operation="test"):
        raise ZeroDivisionError
    assert lease.read(client) == Lease("", 0)


def test_holders_never_overlap(cluster):
    inside = threading.Lock()

    def work(_number):
        with lease.held(cluster.client, None, timeout=60, operation="test"):
            assert inside.acquire(blocking=False)
            time.sleep(0.05)
            inside.release()

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(work, range(10)))
    assert lease.read(cluster.client).transitions == 9


def test_the_module_predicts_takes_renews_and_releases(cluster):
    def lock(**params):
        result = cluster.module("lock", without="kubernetes yaml", **params)
        return result.get("changed", "failed"), result["holder"]

    assert lock(holder="a", check=True) == (True, "a")
    assert cluster.client.find(lease.PATH) is None
    assert lock(holder="a") == (True, "a")
    assert lock(holder="a") == (False, "a")
    assert lock(holder="b", timeout=0) == ("failed", "a")
    assert lock(holder="b", state="released") == (False, "a")
    assert lock(holder="a", state="released", check=True) == (True, "")
    assert lock(holder="a", state="released") == (True, "")
    assert lock(holder="a", state="released") == (False, "")


def test_a_holder_is_outwaited_once_even_if_the_lease_cannot_be_written(cluster):
    rule = {"apiGroups": ["coordination.k8s.io"], "resources": ["leases"], "verbs": ["get"]}
    subject = {"kind": "User", "name": "nobody"}
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "kubeadm-test-reader"}
    cluster.client.create(ROLES, {"metadata": {"name": role["name"]}, "rules": [rule]})
    cluster.client.create(ROLE_BINDINGS, {"metadata": {"name": role["name"]}, "subjects": [subject], "roleRef": role})
    lease.acquire(cluster.client, "a", timeout=0, duration=1)
    reader, gone = connect(cluster.kubeconfig_for({"token": "nobody"}), backend="builtin"), set()

    with pytest.raises(lease.LockHeld):
        lease.acquire(reader, "b", timeout=0, gone=gone)
    assert gone == set()
    with pytest.raises(Forbidden):
        lease.acquire(reader, "b", timeout=20, gone=gone)
    assert gone == {"a"}
    assert lease.acquire(cluster.client, "b", timeout=0, gone=gone)
