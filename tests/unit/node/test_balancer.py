"""HAProxy, keepalived, and turning traffic away from an API server."""

import socket
import threading
import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._balancer import balancer, traffic
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError

from tests.unit.node.simulation import ADDRESS, failed, quiet

OURS = f"# {layout.MANAGED_MARK}\n"
THEIRS = "frontend web\n  bind :80\n  stats auth admin:hunter2\n"
ENDPOINTS = "/api/v1/namespaces/default/endpoints/kubernetes"
SLICE = "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices/kubernetes"


@pytest.fixture
def host(node):
    node.install("haproxy")
    node.put(layout.HAPROXY_CONFIG, THEIRS)
    node.start_unit("haproxy")
    node.state.enabled.add("haproxy")
    return node


def test_someone_elses_balancer_is_neither_shown_nor_removed(host):
    assert balancer.observe()["haproxy"] == {"config": None, "foreign": True, "running": True, "reload_owed": False}
    assert not balancer.remove("haproxy")
    assert (host.read(layout.HAPROXY_CONFIG), host.events) == (THEIRS, [])


def test_a_new_configuration_is_reloaded_once_and_the_old_one_comes_back_at_the_end(host):
    assert [balancer.configure("haproxy", text) for text in (OURS, OURS, OURS + "more")] == [True, False, True]
    assert balancer.remove("haproxy")
    assert host.events == ["reload haproxy", "reload haproxy", "disable haproxy"]
    assert host.files("/etc") == {"/etc/haproxy/haproxy.cfg": THEIRS}


def test_a_configuration_that_haproxy_rejects_is_never_written(host):
    host.answers["haproxy -c"] = failed("unknown keyword")
    with pytest.raises(BallastError, match="unknown keyword"):
        balancer.configure("haproxy", OURS)
    assert (host.files("/etc"), host.events) == ({"/etc/haproxy/haproxy.cfg": THEIRS}, [])


def test_a_reload_that_a_kill_prevented_is_made_up_for(host):
    for expected in host.kills(lambda: balancer.configure("haproxy", OURS)):
        balancer.configure("haproxy", OURS)
        assert (host.outcome(), "reload haproxy" in host.events[1:]) == (expected, True)
        host.events[1:] = []  # the first is from the call without a kill


def test_the_signal_goes_to_haproxys_socket_and_a_refusal_is_an_error(node, monkeypatch):
    # A socket's path may have about a hundred characters.
    monkeypatch.setattr(layout, "HAPROXY_SOCKET", node.path("/s"))
    assert not balancer.signal(serving=False)
    heard = []

    def serve():
        for answer in (b"\n", b"No such backend.\n"):
            with listener.accept()[0] as connection:
                heard.append(connection.recv(100))
                connection.sendall(answer)

    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(layout.HAPROXY_SOCKET)
        listener.settimeout(5)
        listener.listen()
        thread = threading.Thread(target=serve)
        thread.start()
        assert balancer.signal(serving=False)
        with pytest.raises(BallastError, match="No such backend"):
            balancer.signal(serving=True)
        thread.join()
    assert heard == [b"disable server serving/switch\n", b"enable server serving/switch\n"]


@pytest.mark.parametrize(("before", "after"), [([ADDRESS, "192.0.2.12"], ["192.0.2.12"]), ([ADDRESS], [ADDRESS])])
def test_a_node_leaves_the_kubernetes_service_unless_it_is_the_last_in_it(control_plane, before, after):
    control_plane.store(ENDPOINTS, subsets=[{"addresses": [{"ip": address} for address in before]}])
    control_plane.store(SLICE, endpoints=[{"addresses": [address]} for address in before])
    traffic.leave(ADDRESS, quiet)
    objects = control_plane.state.objects
    assert [entry["ip"] for entry in objects[ENDPOINTS]["subsets"][0]["addresses"]] == after
    assert [entry["addresses"][0] for entry in objects[SLICE]["endpoints"]] == after
    assert control_plane.events[:2] == ["balancer off", f"forget /registry/masterleases/{ADDRESS}"]


def test_a_node_whose_etcd_is_down_still_drains_from_the_balancers(control_plane):
    control_plane.state.etcd.down.add("1")
    start = time.monotonic()
    traffic.leave(ADDRESS, quiet)
    assert (control_plane.events, time.monotonic() - start >= traffic.DRAIN_SECONDS) == (["balancer off"], True)


@pytest.mark.parametrize(("state", "times"), [("off", 1), ("on", 0)])
def test_selinux_is_told_of_our_ports_though_haproxy_came_with_the_image(node, state, times):
    node.install("haproxy")
    node.answers["getsebool"] = f"haproxy_connect_any --> {state}"
    balancer.configure("haproxy", "text")
    assert len(node.ran("setsebool -P haproxy_connect_any=1")) == times
