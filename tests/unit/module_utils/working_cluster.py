"""Answers for the real proofs, on top of the scripted node. They show our decisions, and nothing about Kubernetes."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._change import proofs
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import probes
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.applications import OwnPods
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.errors import ErrorRate
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.survey import Survey

from tests.unit.module_utils.simulation import API, ETCD, MANAGER, NODE, SCHEDULER, failed

SYSTEM = "/api/v1/namespaces/kube-system"
DNS_SERVICE, DNS_ENDPOINTS = f"{SYSTEM}/services/kube-dns", f"{SYSTEM}/endpoints/kube-dns"
KUBE_PROXY = "/api/v1/pods/kube-proxy"
CONTAINERD_CONFIG = "/etc/containerd/config.toml"
_LEASES = "/apis/coordination.k8s.io/v1/namespaces"
_CHOOSE = proofs.choose


def _choose(occasion):
    """All but those that only a real API server can answer. The integration tests and the lab have them."""

    def is_answered(proof):
        return isinstance(proof, OwnPods) or not isinstance(proof, Survey | ErrorRate)

    return proofs.Proofs(*(list(filter(is_answered, each)) for each in _CHOOSE(occasion)))


class WorkingCluster:
    """A component that runs with the word `harm` in its settings stays healthy, and stops doing its job.

    The kubelet then gives pods a wrong resolver, containerd starts no pod, the API server refuses tokens, etcd refuses
    large objects, and the controller manager makes no pods while it leads.
    """

    def __init__(self, node, monkeypatch):
        self.node = node
        self.dns_answers = self.services_answer = True
        self._api, self._tick = node._api_request, node._tick
        node._api_request, node._tick = self._api_request, self._run_kubelet_and_elections
        node.etcd_refusal = self._etcd_refusal
        node.answers["getent"] = self._resolve
        monkeypatch.setattr(proofs, "choose", _choose)
        monkeypatch.setattr(probes, "served_certificate", lambda *_where: b"served")
        monkeypatch.setattr(probes, "connects", lambda *_where: self.services_answer)
        node.state.probe_pod = None
        node.state.objects[NODE]["status"].update(
            allocatable={"pods": "110"}, addresses=[{"type": "InternalIP", "address": "192.0.2.11"}]
        )
        node.store(DNS_SERVICE, metadata={"labels": {"k8s-app": "kube-dns"}}, spec={"clusterIP": "10.96.0.10"})
        node.store(DNS_ENDPOINTS, subsets=[{"addresses": [{"ip": "10.244.0.2"}]}])
        node.store(
            "/api/v1/namespaces/default/services/kubernetes", spec={"clusterIP": "10.96.0.1", "ports": [{"port": 443}]}
        )
        node.store(
            KUBE_PROXY,
            metadata={"namespace": "kube-system", "labels": {"k8s-app": "kube-proxy"}},
            spec={"containers": [{"name": "a"}]},
            status={"phase": "Running"},
        )
        node.store(f"{_LEASES}/kube-node-lease/leases/cp1")
        for name in (MANAGER, SCHEDULER):
            node.store(f"{_LEASES}/kube-system/leases/{name}", spec={"holderIdentity": "cp2_a"})

    def _harms(self, pod):
        return "harm" in self.node.state.pods.get(pod, (0, ""))[1]

    def _resolve(self, _argv, before_exec, **_options):
        (resolver,) = before_exec.args[0].values()
        return "" if self.dns_answers and "10.96.0.10" in Path(resolver).read_text() else failed()

    def _etcd_refusal(self, body):
        return self._harms(ETCD) and "compare" in body and "etcdserver: request is too large"

    def _run_kubelet_and_elections(self):
        self._tick()
        node, state = self.node, self.node.state
        for name in (MANAGER, SCHEDULER):
            lease = state.objects[f"{_LEASES}/kube-system/leases/{name}"]["spec"]
            lease["holderIdentity"] = lease["holderIdentity"] or ("cp1_a" if name in state.pods else "cp2_a")
        manifest = node.read(layout.manifest_path("ballast-proof"))
        if state.probe_pod and state.probe_pod[1] != manifest:
            node.end(state.probe_pod[0])
            state.probe_pod = None
        can_start = {"kubelet", "containerd"} <= state.units.keys() and "harm" not in (
            node.read(CONTAINERD_CONFIG) or ""
        )
        if manifest and can_start and not state.probe_pod:
            pid = node.spawn(["pause"])
            node.put(f"/proc/{pid}/environ", f"BALLAST_PROOF={json.loads(manifest)['metadata']['name']}")
            server = "10.96.0.53" if "harm" in state.kubelet_settings else "10.96.0.10"
            node.put(f"/proc/{pid}/root/etc/resolv.conf", f"nameserver {server}\n")
            state.probe_pod = pid, manifest

    def _api_request(self, method, url, headers, data):
        path, query, body = urlsplit(url).path, parse_qs(urlsplit(url).query), json.loads(data or "{}")
        if self.node.state.api_status is not None:
            return self._api(method, url, headers, data)
        if "dryRun" in query:
            answer = {"spec": {"volumes": ["token"]}}
        elif path.endswith(("/token", "/tokenreviews")):
            answer = {"status": {"token": "a", "authenticated": not self._harms(API)}}
        elif path.endswith("/configz"):
            answer = {"kubeletconfig": json.loads(self.node.state.kubelet_settings)}
        elif path == f"{SYSTEM}/pods" and "labelSelector" in query:
            answer = {"items": self._pods_of_deployments(query["labelSelector"][0].partition("=")[2])}
        else:
            return self._api(method, url, headers, json.dumps(body))
        return 200, json.dumps(answer).encode()

    def _pods_of_deployments(self, name):
        objects = self.node.state.objects
        leads = objects[f"{_LEASES}/kube-system/leases/{MANAGER}"]["spec"]["holderIdentity"] == "cp1_a"
        exists = f"/apis/apps/v1/namespaces/kube-system/deployments/{name}" in objects
        pod = {"metadata": {"name": name}, "spec": {"nodeName": "cp1"}}
        return [pod] if exists and not (leads and self._harms(MANAGER)) else []
