"""Up, down or unknown. Only what is surely down may be restarted past the gate."""

import socket
import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._change import health
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import probes
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import static_pods

from tests.unit.module_utils.simulation import API, ETCD, SCHEDULER

real_http_status = probes.http_status


@pytest.mark.parametrize(("status", "verdict"), [(200, True), (401, True), (500, False), (403, None), (0, None)])
def test_only_a_clear_answer_makes_an_api_server_down(control_plane, status, verdict):
    control_plane.statuses[":6443"] = status
    assert health.serving(static_pods.running()) == {ETCD: True, API: verdict}
    assert health.down() == ({API} if verdict is False else set())


def test_a_blip_is_not_an_outage(control_plane):
    over = time.monotonic() + 2
    control_plane.statuses[":2381"] = lambda: 200 if time.monotonic() > over else 503
    assert health.down() == set()


def test_an_api_server_is_down_with_its_only_etcd(control_plane):
    control_plane.statuses[":2381"] = 503
    assert health.down() == {ETCD, API}
    control_plane.run_with(API, **{"etcd-servers": "https://a,https://b"})
    assert health.down() == {ETCD}


def test_an_etcd_without_a_health_port_is_unknown(control_plane):
    control_plane.run_with(ETCD, **{"listen-metrics-urls": ""})
    assert health.serving(static_pods.running()) == {ETCD: None, API: True}


def test_what_has_no_process_is_down(control_plane):
    control_plane.stop_unit("kubelet")
    control_plane.stop_pod(SCHEDULER)
    assert health.down() == {"kubelet", SCHEDULER}


def test_a_tenants_etcd_is_never_taken_for_ours(node):
    node.spawn(["/bin/etcd"], "/kubepods/pod0a1b2c3d-0000-1111-2222-333344445555/container")
    node.spawn(["/bin/etcd"], "/system.slice/etcd.service")
    assert static_pods.stop([ETCD], 0) == []
    ours = node.spawn(["/bin/etcd"], f"/kubepods.slice/kubepods-pod{'0' * 32}.slice/container")
    assert static_pods.running()[ETCD].pid == ours


def test_a_probe_tells_a_closed_port_from_an_answer(node, mirror):
    mirror.pages.update({"/up": b"ok", "/down": 500})
    assert [real_http_status(mirror.url + path) for path in ("/up", "/down")] == [200, 500]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        node.guard.ports.add(port)
        assert real_http_status(f"http://127.0.0.1:{port}/", refused=503) == 503
        assert probes.unreachable_reason("127.0.0.1", port) is None
