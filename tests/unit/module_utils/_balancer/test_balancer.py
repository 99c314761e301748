"""HAProxy, keepalived, and turning traffic away from an API server."""

import hashlib
import json
import os
import socket
import threading
import time
from contextlib import nullcontext

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.endpoint import CheckVirtualIp, StopBalancers
from ansible_collections.ballast.kubeadm.plugins.module_utils._balancer import balancer, neighbours, traffic, virtual_ip
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import probes
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import BalancerService
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.endpoint import balancer_files

from tests.unit.module_utils.simulation import ADDRESS, failed, quiet

OURS = f"# {layout.MANAGED_MARK}\n"
THEIRS = "frontend web\n  bind :80\n  stats auth admin:hunter2\n"
DEFAULT = "frontend main\n  bind *:5000\n"
ENDPOINTS = "/api/v1/namespaces/default/endpoints/kubernetes"
SLICE = "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices/kubernetes"


@pytest.fixture
def host(node):
    node.install("haproxy")
    node.put(layout.HAPROXY_CONFIG, DEFAULT)
    digest = hashlib.sha256(DEFAULT.encode()).hexdigest()
    node.answers["rpm --query --dump haproxy"] = f"{layout.HAPROXY_CONFIG} 28 1 {digest} 0100644 root root 1 0 0 X"
    node.start_unit("haproxy")
    node.state.enabled.add("haproxy")
    return node


def test_someone_elses_balancer_is_neither_shown_nor_removed(host):
    host.put(layout.HAPROXY_CONFIG, THEIRS)
    assert balancer.observe()["haproxy"] == BalancerService(None, foreign=True, running=True, reload_owed=False)
    assert not balancer.remove("haproxy")
    assert (host.read(layout.HAPROXY_CONFIG), host.events) == (THEIRS, [])


@pytest.mark.parametrize("runs", [True, False])
@pytest.mark.parametrize(
    ("service", "files"),
    [
        ("keepalived", {"/etc/keepalived/keepalived.conf": "include /etc/keepalived/conf.d/*.conf\n"}),
        ("keepalived", {"/etc/keepalived/keepalived.conf": "virtual_server 10.0.0.5 80 {\n}\n"}),
        ("keepalived", {"/etc/keepalived/keepalived.conf": f"include a\n# Not {layout.MANAGED_MARK}\n"}),
        ("keepalived", {"/etc/default/keepalived": 'DAEMON_ARGS="-f ROOT/etc/k.conf"', "/etc/k.conf": "include a"}),
        ("haproxy", {"/etc/haproxy/haproxy.cfg": "listen web :80\n"}),
        ("haproxy", {"/etc/haproxy/conf.d/web.cfg": THEIRS}),
    ],
)
def test_whatever_someone_has_configured_is_never_replaced_or_stopped(host, service, files, runs):
    for path, text in files.items():
        host.put(path, text.replace("ROOT/etc", host.path("/etc")))
    (host.start_unit if runs else host.stop_unit)(service)
    before = host.files("/etc")

    assert balancer.observe()[service].foreign
    with pytest.raises(BallastError, match=f"a configuration of its own for {service}"):
        balancer.configure(service, OURS)
    assert not balancer.remove(service)
    assert (host.files("/etc"), host.events) == (before, [])


def test_a_keepalived_that_runs_without_the_usual_file_is_someone_elses(host):
    assert [found.foreign for found in balancer.observe().values()] == [False, False]
    host.start_unit("keepalived")
    assert balancer.observe()["keepalived"].foreign


def test_a_haproxy_that_has_since_been_given_other_files_goes_on_with_those(host):
    balancer.configure("haproxy", OURS)
    host.put("/etc/haproxy/conf.d/web.cfg", THEIRS)
    host.put("/etc/default/haproxy", f'EXTRAOPTS="-f {host.path("/etc/haproxy/conf.d")}"')

    assert balancer.remove("haproxy")
    assert (host.read(layout.HAPROXY_CONFIG), host.events[1:]) == (DEFAULT, ["try-reload-or-restart haproxy"])


@pytest.mark.parametrize("lets_go", [True, False])
def test_haproxy_takes_the_port_of_kubesprays_balancer_or_that_is_put_back(host, monkeypatch, lets_go):
    manifest = f"{layout.MANIFEST_DIR}/nginx-proxy.yml"
    host.put(manifest, "pod")
    monkeypatch.setattr(probes, "refuses", lambda *_place: lets_go and not os.path.exists(manifest))
    monkeypatch.setattr(probes, "connects", lambda *_place: "reload haproxy" in host.events)

    with nullcontext() if lets_go else pytest.raises(BallastError, match=r"(?s)still listens on port 6443.*put back"):
        StopBalancers([], manifest, [6443], OURS).run(quiet)

    assert (os.path.exists(manifest), host.read(layout.HAPROXY_CONFIG)) == (
        (False, OURS) if lets_go else (True, DEFAULT)
    )


FLOATING, PEER = "192.0.2.250", "192.0.2.12"


@pytest.fixture
def answering(node, monkeypatch):
    """By address, the hardware addresses that answer."""
    found = {PEER: {"peer"}}
    link = {"ifname": "eth0", "link_type": "ether", "flags": [], "address": "own"}
    node.answers["ip -json"] = json.dumps([{**link, "addr_info": [{"local": ADDRESS, "prefixlen": 24}]}])
    monkeypatch.setattr(neighbours, "ask", lambda _link, asked: {each: found.get(each, set()) for each in asked})
    return found


@pytest.mark.parametrize("holders", [set(), {"peer"}])
def test_a_virtual_ip_may_be_free_or_with_a_peer(answering, holders):
    answering[FLOATING] = holders
    assert CheckVirtualIp(FLOATING, [PEER]).run(quiet) == {"changed": False}


@pytest.mark.parametrize("holders", [{"stranger"}, {"peer", "stranger"}])
def test_any_other_holder_stops_a_restore_and_the_drill_is_told_how_to_go_on(answering, holders):
    answering[FLOATING] = holders
    with pytest.raises(BallastError, match=r"in use by the machine with hardware address stranger,.*drill.*cut off"):
        CheckVirtualIp(FLOATING, [PEER], restoring=True).run(quiet)


def test_so_does_the_hosts_own_address_and_a_question_that_cannot_be_asked(node, answering):
    with pytest.raises(BallastError, match="this host's interface eth0"):
        CheckVirtualIp(ADDRESS).run(quiet)
    node.answers["ip -json"] = failed("no netlink")
    with pytest.raises(BallastError, match=r"(?s)Cannot tell.*no netlink"):
        CheckVirtualIp(FLOATING).run(quiet)
    assert "no netlink" in virtual_ip.observe(FLOATING).holders.problem


def test_a_host_whose_keepalived_has_the_address_asks_nobody_when_it_is_observed(node):
    node.put(layout.KEEPALIVED_CONFIG, balancer_files.keepalived({FLOATING: "eth0"}, ADDRESS, [PEER], selinux=False))
    assert (virtual_ip.observe(FLOATING), node.commands) == (None, [])
    assert virtual_ip.observe(PEER).address == PEER


def test_a_new_configuration_is_reloaded_once_and_the_old_one_comes_back_at_the_end(host):
    assert [balancer.configure("haproxy", text) for text in (OURS, OURS, OURS + "more")] == [True, False, True]
    assert balancer.remove("haproxy")
    assert host.events == ["reload haproxy", "reload haproxy", "disable haproxy"]
    assert host.files("/etc") == {"/etc/haproxy/haproxy.cfg": DEFAULT}


def test_a_configuration_that_haproxy_rejects_is_never_written(host):
    host.answers["haproxy -c"] = failed("unknown keyword")
    with pytest.raises(BallastError, match="unknown keyword"):
        balancer.configure("haproxy", OURS)
    assert (host.files("/etc"), host.events) == ({"/etc/haproxy/haproxy.cfg": DEFAULT}, [])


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
