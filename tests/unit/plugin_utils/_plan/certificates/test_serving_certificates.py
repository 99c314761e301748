"""Which requests of kubelets are approved, and when."""

import base64
import ipaddress
from dataclasses import asdict, replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import ServingRequest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._local.approvals import ApproveServingCertificates
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.serving_requests import objection
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.unit.plugin_utils._plan import worlds as w

KEY = ec.generate_private_key(ec.SECP256R1())
ON = {"serverTLSBootstrap": True}
OWN = ("w1", w.address("w1"))


def ip(text):
    return x509.IPAddress(ipaddress.ip_address(text))


def request(*names, subject="CN=system:node:w1,O=system:nodes", extension=None, **fields):
    built = x509.CertificateSigningRequestBuilder().subject_name(x509.Name.from_rfc4514_string(subject))
    for each in filter(None, (x509.SubjectAlternativeName(names or [x509.DNSName("w1"), ip(OWN[1])]), extension)):
        built = built.add_extension(each, critical=False)
    pem = built.sign(KEY, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
    usual = {"name": "csr-a", "uid": "a", "username": "system:node:w1", "usages": ["digital signature", "server auth"]}
    return ServingRequest(**{**usual, "request": base64.b64encode(pem).decode(), **fields})


def test_what_a_kubelet_asks_for_is_approved():
    assert objection(request(), OWN) == ""
    assert objection(request(usages=["key encipherment", "digital signature", "server auth"]), OWN) == ""


@pytest.mark.parametrize(
    "asked",
    [
        request(ip(w.address("w2"))),
        request(x509.DNSName("w1"), x509.DNSName("kubernetes")),
        request(x509.DNSName("*")),
        request(x509.UniformResourceIdentifier("w1")),
        request(x509.RFC822Name("w1")),
        request(subject="CN=system:node:w2,O=system:nodes"),
        request(subject="CN=system:node:w1,O=system:nodes,O=system:masters"),
        request(extension=x509.BasicConstraints(True, None)),
        request(usages=["digital signature", "server auth", "client auth"]),
        request(username="mallory"),
        request(request="bm8="),
    ],
)
def test_anything_else_is_not(asked):
    assert objection(asked, OWN)


def having(*requests, **intent):
    world = w.cluster(**intent)
    for host in world.hosts:
        kubelet = host.facts.components["kubelet"]
        on = type(kubelet)(kubelet.version, ON, ON, ON, ON)
        world = w.with_facts(world, host.alias, components={**host.facts.components, "kubelet": on})
    return w.with_view(world, serving_requests=list(requests))


def approved(result):
    assert result.refusals == []
    return [list(step.action.seen) for step in w.doing(result, ApproveServingCertificates)]


def test_they_are_approved_in_a_build_and_in_each_nodes_turn_when_the_setting_comes():
    assert approved(plan(w.new("cp1", "w1"), "cluster")) == []
    assert approved(plan(w.new("cp1", "w1", kubelet_configuration=ON), "cluster")) == [["cp1", "w1"]]
    lines = w.outline(plan(w.cluster(control_planes=1, kubelet_configuration=ON), "cluster"))
    assert lines[-4:] == [
        *("w1: restart kubelet", "cp1: approve the serving certificate of w1"),
        *("w2: restart kubelet", "cp1: approve the serving certificate of w2"),
    ]


@pytest.mark.parametrize("operation", ["cluster", "renew_certificates"])
def test_a_pending_renewal_is_approved_and_any_other_request_is_only_reported(operation):
    assert plan(having(), operation).steps == []
    assert approved(plan(having(request()), operation)) == [["w1"]]
    result = plan(having(request(ip(w.address("w2"))), request(name="csr-b", username="mallory")), operation)
    assert result.steps == []
    assert "Request csr-a" in result.warnings[0] and "Request csr-b" in result.warnings[1]


def test_a_virtual_ip_that_has_floated_onto_a_host_is_not_that_hosts():
    world = w.with_facts(
        having(request(ip("172.16.9.9")), virtual_ip="172.16.9.9"), "w1", addresses={"172.16.9.9/12": "a"}
    )
    assert "'172.16.9.9', which is not known" in str(plan(world, "renew_certificates").warnings)


@pytest.mark.parametrize(
    ("address", "interface"),
    [
        ("10.96.0.1", "kube-ipvs0"),
        ("198.51.100.7", "kube-ipvs0"),
        ("10.96.0.10", "br-lan"),
        (w.address("cp1"), "docker0"),
        (w.address("w2"), "br-lan"),
        ("198.51.100.2", "br-lan"),
        ("172.16.9.8", "br-lan"),
    ],
)
def test_no_kubelet_is_certified_for_a_service_another_node_or_an_old_virtual_ip(address, interface):
    world = w.limited(having(), "cp1", "w1")
    world = w.with_facts(world, "cp1", virtual_addresses={"198.51.100.2/24": "br-lan"})
    world = w.with_facts(world, "w1", virtual_addresses={f"{address}/32": interface, "198.51.100.1/24": "br-lan"})
    world = w.with_state(world, kept=[["172.16.9.8:7443", "172.16.9.8"]])

    def result(asked):
        return plan(w.with_view(world, serving_requests=[request(ip(asked))]), "renew_certificates")

    assert approved(result(address)) == []
    (step,) = w.doing(result("198.51.100.1"), ApproveServingCertificates)
    assert step.action.seen == {"w1": [w.address("w1"), "198.51.100.1", "w1"]}


@pytest.mark.parametrize("hostname", ["cp1", "kubernetes", "kubernetes.default.svc"])
def test_nor_for_their_names(hostname):
    world = w.with_facts(having(request(x509.DNSName(hostname))), "w1", hostname=hostname)
    assert approved(plan(world, "renew_certificates")) == []


def test_a_node_keeps_its_address_though_another_claims_it():
    world = w.with_facts(having(request()), "w2", virtual_addresses={f"{w.address('w1')}/32": "docker0"})
    nodes = {**world.view.nodes, "w2": replace(world.view.nodes["w2"], addresses=[w.address("w2"), w.address("w1")])}
    assert approved(plan(w.with_view(world, nodes=nodes), "renew_certificates")) == [["w1"]]


class Replies:
    def __init__(self, *replies):
        self.replies, self.asked = list(replies), []

    def run_action(self, _action, fields):
        self.asked.append(fields["approve"])
        requests, unserved = self.replies.pop(0) if self.replies[1:] else self.replies[0]
        return {"changed": bool(fields["approve"]), "requests": list(map(asdict, requests)), "unserved": unserved}


def test_the_step_waits_for_a_request_approves_only_that_and_then_waits_for_its_use(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _seconds: None)
    other = request(ip(w.address("w2")), name="csr-b")
    task = Replies(([], ["w1"]), ([request(), other], ["w1"]), ([other], ["w1"]), ([other], []))

    result = ApproveServingCertificates({"w1": OWN}).carry_out(task)

    assert [("csr-a" in each, "csr-b" in each) for each in task.asked] == [(0, 0), (0, 0), (1, 0), (0, 0)]
    assert result["changed"] and "csr-b" in result["unproved"][0]
    late = ApproveServingCertificates({"w1": OWN}, 0).carry_out(Replies(([], ["w1"])))
    assert "w1 serves no certificate" in late["unproved"][0]
