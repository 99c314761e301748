"""What the scenarios of proofs share: a cluster that is in use, and what "as it was" means."""

from tests.e2e.harness import address, eventually, resource

NODE_PORT = 30080
CLEARED = {
    **{f"{name}_configuration": {} for name in ("cluster", "kubelet", "kube_proxy", "containerd")},
    "kubelet_extra_args": {},
    "files": [],
    "patches": [],
}
_FILES = "/etc/kubernetes/manifests/* /var/lib/kubelet/{config.yaml,kubeadm-flags.env} /etc/containerd/config.toml"


def put_to_use(lab):
    lab.deploy("web", node="w1")
    ports = [{"port": 80, "targetPort": 8080, "nodePort": NODE_PORT}]
    lab.apply(
        resource("v1", "Service", "outside", spec={"type": "NodePort", "selector": {"app": "web"}, "ports": ports})
    )
    eventually(lambda: serves(lab))
    return lab


def serves(lab):
    """A name from inside a pod, and the NodePort on every node."""
    fetch = ("exec", "deployment/web", "--", "nslookup", "kubernetes.default.svc.cluster.local")
    urls = [f"http://{address(host)}:{NODE_PORT}" for host in lab.hosts]
    outside = f'python3 -c "import urllib.request as r; [r.urlopen(url, timeout=2) for url in {urls}]"'
    return lab.attempt("kubectl", *fetch).returncode == 0 and lab.holds("w1", outside)


def state(lab):
    files = {host: lab.ssh(host, f"cat {_FILES} 2>/dev/null | sha256sum") for host in lab.hosts}
    stored = [lab.stored(), lab.stored("kubelet-config", "kubelet"), lab.stored("kube-proxy", "config.conf")]
    pods = [pod["metadata"]["uid"] for pod in lab.get("pods", "--selector=app=web")["items"]]
    marks = {name: (node["metadata"]["labels"], _lasting_taints(node)) for name, node in lab.nodes().items()}
    return files, stored, pods, marks


def _lasting_taints(node):
    return [each for each in node["spec"].get("taints", []) if not each["key"].startswith("node.kubernetes.io/")]


def leftovers(lab):
    kinds = "pods,deployments,replicasets,services,endpointslices,configmaps,secrets"
    names = lab.kubectl("get", kinds, "--namespace=kube-system", "--output=name").split()
    hosts = [host for host in lab.hosts if lab.holds(host, "ls /etc/kubernetes/manifests/*proof*")]
    return [name for name in names if "ballast-proof" in name] + hosts


def assert_stopped(lab, variables, *phrases):
    """The change is refused, or undone on its first node."""
    before, pids = state(lab), lab.pids()
    outcome = lab.play(**variables).failed(*phrases)
    print(f"stopped after {outcome.seconds:.0f} s")
    assert len({host for host, _program in lab.restarted_since(pids)}) <= 1
    assert state(lab) == before
    eventually(lambda: serves(lab) and not leftovers(lab), 30)
    lab.assert_healthy(lab.control_planes)
    return outcome
