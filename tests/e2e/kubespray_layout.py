"""A cluster laid out as Kubespray 2.32 does by default, going by its roles. Kubespray itself does not run here.

The lab's mirror lacks its runtime's archives and its images, so BusyBox stands in for nginx.
"""

import secrets

import yaml

from tests.e2e import plain_kubeadm
from tests.e2e.harness import TOOLBOX, address, eventually, resource

PKI, ETCD_PKI, DNS = "/etc/kubernetes/ssl", "/etc/ssl/etcd/ssl", "10.233.0.3"
BALANCER = "/etc/kubernetes/manifests/nginx-proxy.yml"
CNI_ENDPOINT = "kubernetes-services-endpoint"
KUBELET_UNIT = """\
[Unit]
StartLimitIntervalSec=0
[Service]
EnvironmentFile=-/etc/kubernetes/kubelet.env
ExecStart=/usr/local/bin/kubelet \\
\t\t$KUBE_LOG_LEVEL \\
\t\t$KUBELET_ADDRESS \\
\t\t$KUBELET_HOSTNAME \\
\t\t$KUBELET_ARGS \\
\t\t$KUBELET_CLOUDPROVIDER
Restart=always
RestartSec=2s
[Install]
WantedBy=multi-user.target
"""
KUBELET_ENVIRONMENT = """\
KUBE_LOG_LEVEL="--v=2"
KUBELET_ADDRESS="--node-ip={address}"
KUBELET_HOSTNAME="--hostname-override={host}"
KUBELET_ARGS="--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf \\
--config=/etc/kubernetes/kubelet-config.yaml \\
--kubeconfig=/etc/kubernetes/kubelet.conf \\
--runtime-cgroups=/system.slice/containerd.service \\
 "
KUBELET_CLOUDPROVIDER=""
"""
KUBELET = {
    "nodeStatusUpdateFrequency": "10s",
    "authentication": {
        "anonymous": {"enabled": False},
        "webhook": {"enabled": True},
        "x509": {"clientCAFile": f"{PKI}/ca.crt"},
    },
    "authorization": {"mode": "Webhook"},
    "staticPodPath": "/etc/kubernetes/manifests",
    "cgroupDriver": "systemd",
    "containerRuntimeEndpoint": "unix:///var/run/containerd/containerd.sock",
    "containerLogMaxSize": "10Mi",
    "maxPods": 77,
    "podPidsLimit": -1,
    "readOnlyPort": 0,
    "healthzBindAddress": "127.0.0.1",
    "kubeletCgroups": "/system.slice/kubelet.service",
    "clusterDomain": "cluster.local",
    "rotateCertificates": True,
    "clusterDNS": [DNS],
    "kubeReserved": {"cpu": "100m", "memory": "256Mi"},
    "eventRecordQPS": 50,
}
CLUSTER = {
    "clusterName": "cluster.local",
    "certificatesDir": PKI,
    "controlPlaneEndpoint": f"{address('cp1')}:6443",
    "networking": {"podSubnet": "10.244.0.0/16", "serviceSubnet": "10.233.0.0/18"},
    "etcd": {
        "external": {
            "endpoints": [f"https://{address('cp1')}:2379"],
            "caFile": f"{ETCD_PKI}/ca.pem",
            "certFile": f"{ETCD_PKI}/node.pem",
            "keyFile": f"{ETCD_PKI}/node-key.pem",
        }
    },
    "apiServer": {
        "certSANs": ["localhost", "127.0.0.1", "lb-apiserver.kubernetes.local"],
        "extraArgs": [{"name": "profiling", "value": "False"}, {"name": "request-timeout", "value": "1m0s"}],
    },
}
_IGNORE = f"{plain_kubeadm.IGNORE},ExternalEtcdVersion,DirAvailable--etc-kubernetes-manifests"


def _put(lab, host, path, text):
    lab.ssh(host, f"mkdir -p $(dirname {path}) && cat > {path}", stdin=text)


def _start_etcd(lab):
    """As a service of cp1, which kubeadm takes for external."""
    url, new = f"https://{address('cp1')}:2379", "openssl req -x509 -newkey rsa:2048 -nodes"
    names = f"-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:{address('cp1')}"
    lab.ssh(
        "cp1",
        f"mkdir -p {ETCD_PKI} && cd {ETCD_PKI} && {new} -subj /CN=etcd-ca -keyout ca-key.pem -out ca.pem && "
        f"{new} -subj /CN=node -CA ca.pem -CAkey ca-key.pem {names} -keyout node-key.pem -out node.pem",
    )
    settings = {
        "DATA_DIR": "/var/lib/etcd",
        **dict.fromkeys(("ADVERTISE_CLIENT_URLS", "LISTEN_CLIENT_URLS"), url),
        "TRUSTED_CA_FILE": f"{ETCD_PKI}/ca.pem",
        "CERT_FILE": f"{ETCD_PKI}/node.pem",
        "KEY_FILE": f"{ETCD_PKI}/node-key.pem",
    }
    _put(lab, "cp1", "/etc/etcd.env", "".join(f"ETCD_{name}={value}\n" for name, value in settings.items()))
    _put(
        lab,
        "cp1",
        "/etc/systemd/system/etcd.service",
        "[Service]\nEnvironmentFile=/etc/etcd.env\nExecStart=/usr/bin/etcd\n",
    )
    lab.ssh(
        "cp1",
        "apt-get install -qq --no-install-recommends etcd-server && systemctl daemon-reload && systemctl restart etcd",
    )


def _install_kubelet(lab, host):
    """From plain binaries, with its own unit."""
    plain_kubeadm.give_pod_network(lab, host)
    lab.ssh(
        host,
        "cp /usr/bin/kube{adm,let,ctl} /usr/local/bin && dpkg --purge --force-all kubeadm kubelet kubectl && "
        f"mkdir -p {PKI} /etc/kubernetes/manifests && ln -s {PKI} /etc/kubernetes/pki",
    )
    _put(lab, host, "/etc/systemd/system/kubelet.service", KUBELET_UNIT)
    _put(lab, host, "/etc/kubernetes/kubelet.env", KUBELET_ENVIRONMENT.format(host=host, address=address(host)))
    _put(lab, host, "/etc/kubernetes/kubelet-config.yaml", yaml.safe_dump(plain_kubeadm.documents(lab, {}, KUBELET)[1]))
    lab.ssh(host, "systemctl daemon-reload && systemctl enable kubelet")


def _turn_to_loopback(lab, host):
    if not host.startswith("cp"):
        relay = f"trap exit TERM; nc -ll -p 6443 -e nc {address('cp1')} 6443 & wait"
        container = {"name": "nginx-proxy", "image": TOOLBOX, "command": ["sh", "-c", relay]}
        pod = resource("v1", "Pod", "nginx-proxy", spec={"hostNetwork": True, "containers": [container]})
        pod["metadata"]["namespace"] = "kube-system"
        _put(lab, host, BALANCER, yaml.safe_dump(pod))
        eventually(lambda: lab.holds(host, "curl -fsk https://127.0.0.1:6443/readyz"))
    server = "127.0.0.1" if host.startswith("cp") else "localhost"
    lab.ssh(
        host,
        f"sed -i 's#server: .*#server: https://{server}:6443#' /etc/kubernetes/*.conf && systemctl restart kubelet",
    )


def build(lab):
    _start_etcd(lab)
    plain_kubeadm.together(lambda host: _install_kubelet(lab, host), lab.hosts)
    key = secrets.token_hex(32)
    init = {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "InitConfiguration", "certificateKey": key}
    config = yaml.safe_dump_all([init, *plain_kubeadm.documents(lab, CLUSTER, {"clusterDNS": [DNS]})])
    output = lab.ssh(
        "cp1", f"cat > init.yaml && kubeadm init --config=init.yaml --upload-certs {_IGNORE}", stdin=config
    )
    join = "kubeadm join " + output.rpartition("kubeadm join ")[2].replace("\\\n", " ") + f" {_IGNORE}"
    plain_kubeadm.together(
        lambda host: lab.ssh(
            host, f"{join} --control-plane --certificate-key={key}" if host.startswith("cp") else join
        ),
        lab.hosts[1:],
    )
    plain_kubeadm.together(lambda host: _turn_to_loopback(lab, host), lab.hosts)
    system = "--namespace=kube-system"
    proxy = lab.kubectl("get", "configmap", "kube-proxy", system, "--output=yaml")
    lab.kubectl("replace", "--filename=-", stdin=proxy.replace(CLUSTER["controlPlaneEndpoint"], "127.0.0.1:6443"))
    lab.kubectl("delete", "pods", system, "--selector=k8s-app=kube-proxy")
    # What it gives Calico.
    where = ("--from-literal=KUBERNETES_SERVICE_HOST=localhost", "--from-literal=KUBERNETES_SERVICE_PORT=6443")
    lab.kubectl("create", "configmap", CNI_ENDPOINT, system, *where)
    # Its CoreDNS is not kubeadm's.
    lab.kubectl("delete", "service", "kube-dns", system)
    lab.kubectl("expose", "deployment", "coredns", system, "--port=53", "--protocol=UDP", f"--cluster-ip={DNS}")
    lab.kubectl("set", "env", "deployment/coredns", system, "OWNER=kubespray")
    lab.kubectl("rollout", "status", "deployment/coredns", system, "--timeout=180s")
    lab.kubectl("wait", "--for=condition=Ready", "nodes", "--all", "--timeout=180s")
