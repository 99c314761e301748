"""Proxies, firewalls and address families."""

import base64
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import PrepareHost
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import InitCluster, JoinNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.network import CheckPorts, OpenFirewall
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host.firewall import Firewalld, Ufw
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import values
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.proxy import Proxy, read_proxy
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import report
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.hosts import host_files, proxy
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w

PROXY = Proxy("http://me:swordfish@proxy:3128", no_proxy=(".example.org",))


def with_proxy_in_place(world, alias):
    world = w.with_intent(world, alias, proxy=PROXY)
    intent = w.host(proxy.with_exemptions(world), alias).intent
    files = {
        file.dest: {"digest": file.digest, "mode": file.mode, "text": None if file.secret else file.text}
        for file in proxy.files(intent.proxy)
    }
    return w.with_facts(world, alias, files=files, record={"format": 1, "files": host_files.record_of(intent)})


def test_containerd_gets_the_proxy_with_the_clusters_own_places_exempt_and_the_plan_shows_no_password():
    found = plan(
        w.with_intent(w.new("cp1", "w1", pod_network="routed", virtual_ip="172.16.9.9"), "w1", proxy=PROXY), "cluster"
    )
    founder, worker = (step.action.files for step in w.doing(found, PrepareHost))
    texts = {file.dest: base64.b64decode(file.content.removeprefix("base64:")).decode() for file in worker}
    exempt = texts[layout.PROXY_DROP_IN].rpartition("=")[2].strip().split(",")
    assert {".example.org", "cp1", w.address("cp1"), "172.16.9.9", "10.96.0.0/12", "10.244.0.0/16"} <= set(exempt)
    assert (founder, texts[layout.PROXY_URLS]) == ([], f"HTTP_PROXY={PROXY.http}\n")
    shown = report.describe(found, "", with_diff=True, in_full=True) + str(report.as_data(found))
    assert "proxy:3128" in shown and "swordfish" not in shown


@pytest.mark.parametrize(
    "other", [replace(PROXY, http="http://me:new@proxy:3128"), replace(PROXY, no_proxy=()), Proxy()]
)
def test_another_proxy_restarts_containerd_and_another_node_does_not(other):
    world = with_proxy_in_place(w.cluster(), "w1")
    assert plan(world, "cluster").steps == []
    assert w.doing(plan(w.with_host(world, w.blank("w3")), "cluster"), ChangeNode) == []
    assert w.outline(plan(w.with_intent(world, "w1", proxy=other), "cluster")) == ["w1: restart containerd"]


def test_a_proxy_that_goes_missing_is_not_taken_for_a_deletion():
    world = w.with_intent(with_proxy_in_place(w.cluster(), "w1"), "w1", proxy=Proxy(), undefined={"proxy", "mirrors"})
    assert w.consents(plan(world, "cluster")) == (f"{w.WORD}:drop-layer:kubeadm_proxy",)


@pytest.mark.parametrize(
    "given", [{"http": "proxy:3128"}, {"https": "http://me:sword$fish@proxy"}, {"no_proxy": "http://a"}, {"ftp": "a"}]
)
def test_a_wrong_proxy_is_named_without_its_password(given):
    variables = Variables({"kubeadm_proxy": given})
    assert not read_proxy(variables)
    assert "kubeadm_proxy" in variables.problems[0] and "fish" not in variables.problems[0]


def test_a_proxy_is_read_from_layers_and_from_text():
    variables = Variables({"kubeadm_proxy__site": {"https": "http://[::1]:3128/"}, "kubeadm_proxy": "no_proxy: a, .b"})
    assert read_proxy(variables) == Proxy("", "http://[::1]:3128/", ("a", ".b"))


def checked(world):
    found = {}
    for step in w.doing(plan(world, "cluster"), CheckPorts):
        for port in step.action.ports:
            found.setdefault(f"{step.host}>{port.host}", []).append(port.number)
    return found


def test_the_ports_that_each_role_needs_are_checked_before_anything_else():
    world = w.new("cp1", "cp2", "w1", "w2")
    assert {type(step.action) for step in plan(world, "cluster").waves[0]} == {CheckPorts}
    found = checked(world)
    assert (found["cp1>cp2"], found["cp2>w1"], found["w1>cp1"]) == (
        [2379, 2380, 6443, 7444, 10250],
        [10250],
        [6443, 7444],
    )
    assert "w1>w2" not in found
    assert checked(w.new("cp1", "w1", virtual_ip="172.16.9.9"))["w1>cp1"] == [6443, 7443]


def test_a_join_checks_only_its_own_ways_and_none_of_a_host_that_is_dead_or_ignored():
    world = w.with_intent(w.dead(w.with_host(w.cluster(), w.blank("w3")), "cp3"), "cp2", firewall="ignore")
    assert checked(world) == {"cp1>w3": [10250], "w3>cp1": [6443]}
    assert checked(w.cluster()) == {}


def test_the_listed_ports_are_checked_in_both_directions_and_opened_between_the_nodes():
    world = w.with_host(w.cluster(1, 0, firewall_ports=("179/tcp", "8472-8473/udp", "ipip")), w.blank("w1"))
    assert checked(world) == {"cp1>w1": [10250, 179, 8472], "w1>cp1": [6443, 179, 8472]}

    world = w.with_intent(w.with_facts(world, "w1", firewalls={"ufw": []}), "w1", firewall="open")
    (step,) = w.doing(plan(world, "cluster"), OpenFirewall)
    assert [Ufw().rules(each)[0] for each in step.action.openings[1:]] == [
        "allow proto tcp from 172.16.0.0/12 to any port 179",
        "allow proto udp from 172.16.0.0/12 to any port 8472:8473",
        "allow from 172.16.0.0/12",
    ]
    assert [Firewalld().rules(each)[0].partition('/12" ')[2] for each in step.action.openings[2:]] == [
        'port port="8472-8473" protocol="udp" accept',
        'protocol value="4" accept',
    ]


@pytest.mark.parametrize(
    ("given", "ports"),
    [
        (179, ["179/tcp"]),
        ("8472/UDP, 179", ["8472/udp", "179/tcp"]),
        (["30000:32767/tcp", "5-5", "IPIP"], ["30000-32767/tcp", "5/tcp", "ipip"]),
    ],
)
def test_ports_are_read_as_people_write_them(given, ports):
    assert values.ports(given, "ports") == ports


@pytest.mark.parametrize("given", ["0", "65536/udp", "9-1", "53/sctp", "udp/53", [True], '1" accept'])
def test_a_wrong_port_is_refused(given):
    with pytest.raises(BallastError, match="Write a port like"):
        values.ports(given, "ports")


@pytest.mark.parametrize("tool", [Firewalld(), Ufw()])
def test_a_firewall_gets_only_what_it_lacks_and_outside_the_limit_for_a_new_peer(tool):
    def opening(world):
        return [each for step in w.doing(plan(world, "cluster"), OpenFirewall) for each in step.action.openings]

    world = w.with_facts(w.cluster(control_planes=1), "cp1", firewalls={tool.name: []})
    assert opening(world) == []
    world = w.with_intent(world, "cp1", firewall="open")
    assert list(map(str, opening(world))) == ["port 10250 from 172.16.0.0/12", "port 6443 from anywhere"]

    world = w.with_facts(world, "cp1", firewalls={tool.name: [r for each in opening(world) for r in tool.rules(each)]})
    assert plan(world, "cluster").steps == []
    joining = w.limited(w.with_host(world, w.blank("cp2")), "cp2")
    assert list(map(str, opening(joining))) == [f"port {port} from {w.address('cp2')}" for port in (2379, 2380)]


def test_what_no_port_shows_is_a_warning():
    world = w.with_facts(w.new("cp1", pod_network="routed"), "cp1", firewalls={"ufw": []})
    assert "forwards the pods'" in str(plan(world, "cluster").warnings)


def founded(addresses, **networking):
    world = w.new("cp1", pod_network="routed", cluster_configuration={"networking": networking} if networking else {})
    return plan(w.with_facts(world, "cp1", addresses=dict.fromkeys(addresses, "eth0")), "cluster")


V4, V6 = "192.0.2.5", "2001:db8::5"


@pytest.mark.parametrize(
    ("addresses", "stated", "node_ip", "defaults"),
    [
        ([V4, V6], {}, V4, {"podSubnet": "10.244.0.0/16"}),
        ([V6], {}, V6, {"podSubnet": "fd00:10:244::/56", "serviceSubnet": "fd00:10:96::/112"}),
        ([V4, V6], {"podSubnet": "fd00::/56"}, V6, {"serviceSubnet": "fd00:10:96::/112"}),
        (
            [V4, V6],
            {"serviceSubnet": "fd00::/112,10.96.0.0/16"},
            f"{V6},{V4}",
            {"podSubnet": "fd00:10:244::/56,10.244.0.0/16"},
        ),
    ],
)
def test_subnets_and_addresses_follow_each_other(addresses, stated, node_ip, defaults):
    (step,) = w.doing(founded(addresses, **stated), InitCluster)
    assert step.action.registration["kubeletExtraArgs"]["node-ip"] == node_ip
    assert step.action.recipe.cluster["networking"] == {**defaults, **stated}


@pytest.mark.parametrize(
    ("addresses", "stated", "reason"),
    [
        ([V6], {"serviceSubnet": "10.96.0.0/12"}, "first service subnet is IPv4"),
        ([V4], {"podSubnet": "10.244.0.0/16,fd00::/56"}, "no IPv6 address"),
        ([V4, V6, "2001:db8::6"], {"podSubnet": "10.244.0.0/16,fd00::/56"}, "several IPv6 addresses"),
    ],
)
def test_a_family_that_a_host_lacks_is_refused(addresses, stated, reason):
    assert reason in w.refusal(founded(addresses, **stated))


def test_a_newcomer_takes_the_family_of_the_cluster_that_it_joins():
    world = w.cluster(stored={"networking": {"serviceSubnet": "fd00::/112"}})
    world = w.with_host(world, w.blank("w3", addresses={f"{V4}/24": "eth0", f"{V6}/64": "eth0"}))
    assert w.doing(plan(world, "cluster"), JoinNode)[0].action.node.address == V6
