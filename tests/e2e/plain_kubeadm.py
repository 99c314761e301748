"""Clusters by plain kubeadm commands on prepared hosts: what `adopt` takes over, and the benchmarks' baseline."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import yaml

from tests.e2e.harness import address, eventually

ENDPOINT = "127.0.0.1:8443"
KUBECTL = "kubectl --kubeconfig=/etc/kubernetes/admin.conf"
IGNORE = "--ignore-preflight-errors=SystemVerification"
HAPROXY = f"""\
defaults
    mode tcp
    option redispatch 1
    retries 3
    timeout connect 2s
    timeout client 4h
    timeout server 4h
listen api
    bind {ENDPOINT}
    option httpchk GET /readyz
"""


def together(work, hosts):
    with ThreadPoolExecutor(max(len(hosts), 1)) as pool:
        list(pool.map(work, hosts))


def documents(lab, cluster, kubelet):
    """With the settings that any cluster on the lab needs."""
    needed = yaml.safe_load((lab.inventory / "group_vars/all/lab.yml").read_text())
    cluster = {
        "kubernetesVersion": f"v{needed['kubeadm_version']}",
        "networking": {"podSubnet": "10.244.0.0/16"},
        **needed["kubeadm_cluster_configuration__lab"],
        **cluster,
    }
    return [
        {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "ClusterConfiguration", **cluster},
        {
            "apiVersion": "kubelet.config.k8s.io/v1beta1",
            "kind": "KubeletConfiguration",
            **needed["kubeadm_kubelet_configuration__lab"],
            **kubelet,
        },
        {
            "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
            "kind": "KubeProxyConfiguration",
            **needed["kubeadm_kube_proxy_configuration__lab"],
        },
    ]


def balancer(servers):
    return HAPROXY + "".join(
        f"    server {host} {address(host)}:6443 check check-ssl verify none inter 1s fall 2 rise 1\n"
        for host in servers
    )


def give_pod_network(lab, host):
    def subnet(name):
        return f"10.244.{address(name).rpartition('.')[2]}.0/24"

    ipam = {"type": "host-local", "subnet": subnet(host)}
    bridge = {"type": "bridge", "isDefaultGateway": True, "hairpinMode": True, "ipam": ipam}
    routes = [f"ip route add {subnet(other)} via {address(other)}" for other in lab.hosts if other != host]
    lab.ssh(
        host,
        " && ".join(["mkdir -p /etc/cni/net.d", "cat > /etc/cni/net.d/pods.conflist", *routes]),
        stdin=json.dumps({"cniVersion": "0.4.0", "name": "pods", "plugins": [bridge]}),
    )


def build(lab, cluster=None, kubelet=None):
    """init, then all joins at once. Several control-plane hosts get HAProxy on every node, and one no endpoint."""
    hosts, servers = lab.hosts, lab.control_planes

    def prepare(host):
        give_pod_network(lab, host)
        if len(servers) > 1:
            lab.ssh(host, "cat > /etc/haproxy/haproxy.cfg && systemctl enable --now haproxy", stdin=balancer(servers))

    together(prepare, hosts)
    endpoint = {"controlPlaneEndpoint": ENDPOINT} if len(servers) > 1 else {}
    key = secrets.token_hex(32)
    init = {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "InitConfiguration", "certificateKey": key}
    config = yaml.safe_dump_all([init, *documents(lab, {**endpoint, **(cluster or {})}, kubelet or {})])
    output = lab.ssh("cp1", f"cat > init.yaml && kubeadm init --config=init.yaml --upload-certs {IGNORE}", stdin=config)
    join = "kubeadm join " + output.rpartition("kubeadm join ")[2].replace("\\\n", " ") + f" {IGNORE}"
    together(
        lambda host: lab.ssh(host, f"{join} --control-plane --certificate-key={key}" if host in servers else join),
        [host for host in hosts if host != "cp1"],
    )
    lab.kubectl("wait", "--for=condition=Ready", "nodes", "--all", "--timeout=180s")


def upgrade(lab, version):
    """The documented procedure. Like the collection, it fetches on all hosts at once and does API servers first."""
    series = version.rpartition(".")[0]
    install = "apt-get install -qq --allow-change-held-packages"

    def fetch(host):
        pull = f"kubeadm config images pull --kubernetes-version=v{version}" if host.startswith("cp") else "true"
        lab.ssh(
            host,
            f"sed -i -E 's,/v1[.][0-9]+/,/v{series}/,' /etc/apt/sources.list.d/kubernetes.list && apt-get update -qq "
            f"&& {install} kubeadm && {install} --download-only kubelet kubectl && {pull}",
        )

    def insist(host, command):
        """Each new kubelet recreates its static pods, and nothing waits for them, so etcd may lose its quorum."""
        eventually(lambda: lab.holds(host, command), 600)

    together(fetch, lab.hosts)
    for host in lab.control_planes:
        lab.ssh(host, f"kubeadm upgrade {f'apply v{version} --yes' if host == 'cp1' else 'node'} {IGNORE}")
    for host in lab.hosts:
        if host.startswith("w"):
            insist(host, "kubeadm upgrade node")
        insist("cp1", f"{KUBECTL} drain {host} --ignore-daemonsets --delete-emptydir-data")
        lab.ssh(host, f"{install} kubelet kubectl && systemctl daemon-reload && systemctl restart kubelet")
        insist("cp1", f"{KUBECTL} uncordon {host}")


def add_flag(lab, host, component, flag):
    """By hand, in the manifest. Returns once a process runs with it."""
    path = f"/etc/kubernetes/manifests/{component}.yaml"
    lab.ssh(host, f"sed 's/^    - {component}$/&\\n    - {flag}/' {path} > edited && mv edited {path}")
    eventually(lambda: lab.holds(host, f"pgrep -f '^{component} .*{flag}'"), 240, every=0.5)


def replace_manifests_in_turn(lab, flag):
    for host in lab.control_planes:
        add_flag(lab, host, "kube-apiserver", flag)
        lab.ssh(host, f"until curl -fsk https://{address(host)}:6443/readyz; do sleep 0.2; done")
