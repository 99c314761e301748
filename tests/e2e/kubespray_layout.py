"""A cluster laid out as Kubespray 2.32 does by default, going by its roles. Kubespray itself does not run here.

The lab's mirror lacks its images, so BusyBox stands in for nginx and for the CNI's agent. kube-proxy stays on iptables.
"""

import base64
import secrets
import tomllib

import yaml

from tests.e2e import plain_kubeadm
from tests.e2e.harness import TOOLBOX, address, eventually, resource

PKI, ETCD_PKI, DNS = "/etc/kubernetes/ssl", "/etc/ssl/etcd/ssl", "10.233.0.3"
BALANCER = "/etc/kubernetes/manifests/nginx-proxy.yml"
CNI_ENDPOINT, CNI_AGENT = "kubernetes-services-endpoint", "cni-agent"
ENCRYPTION, SCHEDULER = f"{PKI}/secrets_encryption.yaml", "/etc/kubernetes/kubescheduler-config.yaml"
ETCD_CLIENT = {"caFile": "ca.pem", "certFile": "node-cp1.pem", "keyFile": "node-cp1-key.pem"}
MIRROR, CONTAINERD = "http://192.0.2.1", "2.1.9"
CONTAINERD_UNIT = """\
[Unit]
Description=containerd container runtime
After=network.target local-fs.target dbus.service
[Service]
ExecStartPre=-/sbin/modprobe overlay
ExecStart=/usr/local/bin/containerd
Type=notify
Delegate=yes
KillMode=process
Restart=always
RestartSec=5
TasksMax=infinity
OOMScoreAdjust=-999
[Install]
WantedBy=multi-user.target
"""
# The lab needs restrict_oom_score_adj, and Debian's build must be told where the CNI's plugins are.
CONTAINERD_CONFIG = """\
version = 3
root = "/var/lib/containerd"
state = "/run/containerd"
oom_score = 0
[plugins."io.containerd.cri.v1.runtime"]
max_container_log_line_size = 16384
restrict_oom_score_adj = true
[plugins."io.containerd.cri.v1.runtime".cni]
bin_dirs = ["/opt/cni/bin"]
[plugins."io.containerd.cri.v1.runtime".containerd]
default_runtime_name = "runc"
[plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc.options]
SystemdCgroup = true
[plugins."io.containerd.cri.v1.images"]
snapshotter = "overlayfs"
discard_unpacked_layers = true
[plugins."io.containerd.cri.v1.images".pinned_images]
sandbox = "{pause}"
[plugins."io.containerd.cri.v1.images".registry]
config_path = "/etc/containerd/certs.d"
"""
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
    "systemReserved": {"cpu": "50m", "memory": "128Mi"},
    "eventRecordQPS": 50,
    "eventBurst": 60,
    "protectKernelDefaults": True,
    "shutdownGracePeriod": "60s",
    "shutdownGracePeriodCriticalPods": "20s",
    "containerLogMaxFiles": 7,
    "imageGCLowThresholdPercent": 75,
    "imageMinimumGCAge": "3m",
    "maxParallelImagePulls": 1,
    "memorySwap": {"swapBehavior": "NoSwap"},
    "kubeAPIQPS": 60,
    "kubeAPIBurst": 120,
    "registryPullQPS": 7,
    "registryBurst": 14,
    "runtimeRequestTimeout": "3m",
    "tlsMinVersion": "VersionTLS12",
}
CLUSTER = {
    "clusterName": "cluster.local",
    "certificatesDir": PKI,
    "controlPlaneEndpoint": f"{address('cp1')}:6443",
    "networking": {"podSubnet": "10.244.0.0/16", "serviceSubnet": "10.233.0.0/18"},
    "etcd": {
        "external": {
            "endpoints": [f"https://{address('cp1')}:2379"],
            **{field: f"{ETCD_PKI}/{name}" for field, name in ETCD_CLIENT.items()},
        }
    },
    "apiServer": {
        "certSANs": ["localhost", "127.0.0.1", "lb-apiserver.kubernetes.local"],
        "extraArgs": [
            {"name": "profiling", "value": "False"},
            {"name": "request-timeout", "value": "1m0s"},
            {"name": "encryption-provider-config", "value": ENCRYPTION},
        ],
    },
    "scheduler": {
        "extraArgs": [{"name": "config", "value": SCHEDULER}],
        "extraVolumes": [
            {"name": "kubescheduler-config", "hostPath": SCHEDULER, "mountPath": SCHEDULER, "readOnly": True}
        ],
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
        f"{new} -subj /CN=node -CA ca.pem -CAkey ca-key.pem {names} -keyout node-cp1-key.pem -out node-cp1.pem",
    )
    settings = {
        "DATA_DIR": "/var/lib/etcd",
        **dict.fromkeys(("ADVERTISE_CLIENT_URLS", "LISTEN_CLIENT_URLS"), url),
        "TRUSTED_CA_FILE": f"{ETCD_PKI}/ca.pem",
        "CERT_FILE": f"{ETCD_PKI}/node-cp1.pem",
        "KEY_FILE": f"{ETCD_PKI}/node-cp1-key.pem",
        "CLIENT_CERT_AUTH": "true",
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


def _install_containerd(lab, host):
    """From upstream's archive, in place of the package."""
    path = "/etc/containerd/config.toml"
    pause = tomllib.loads(lab.ssh(host, f"cat {path}"))["plugins"]["io.containerd.grpc.v1.cri"]["sandbox_image"]
    archive = f"{MIRROR}/containerd/v{CONTAINERD}/containerd-{CONTAINERD}-linux-$(dpkg --print-architecture).tar.gz"
    lab.ssh(
        host,
        "systemctl stop containerd && dpkg --purge --force-all containerd && systemctl unmask containerd && "
        f"curl -fsS --noproxy '*' {archive} | tar -xz --no-same-owner -C /usr/local",
    )
    _put(lab, host, "/etc/systemd/system/containerd.service", CONTAINERD_UNIT)
    _put(lab, host, path, CONTAINERD_CONFIG.format(pause=pause))
    lab.ssh(host, "systemctl daemon-reload && systemctl reenable containerd && systemctl start containerd")


def _write_mounted_files(lab):
    key = {"name": "key", "secret": base64.b64encode(secrets.token_bytes(32)).decode()}
    encryption = {
        "apiVersion": "apiserver.config.k8s.io/v1",
        "kind": "EncryptionConfiguration",
        "resources": [{"resources": ["secrets"], "providers": [{"secretbox": {"keys": [key]}}, {"identity": {}}]}],
    }
    scheduler = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": "/etc/kubernetes/scheduler.conf"},
    }
    _put(lab, "cp1", ENCRYPTION, yaml.safe_dump(encryption))
    _put(lab, "cp1", SCHEDULER, yaml.safe_dump(scheduler))
    lab.ssh("cp1", f"chmod 640 {ENCRYPTION}")


def _start_cni_agent(lab):
    """It is ready where the address that Kubespray gives Calico answers."""
    where = {"KUBERNETES_SERVICE_HOST": "localhost", "KUBERNETES_SERVICE_PORT": "6443"}
    container = {
        "name": "agent",
        "image": TOOLBOX,
        "command": ["sh", "-c", "trap exit TERM; sleep 999999 & wait"],
        "envFrom": [{"configMapRef": {"name": CNI_ENDPOINT}}],
        "readinessProbe": {
            "tcpSocket": {"host": "127.0.0.1", "port": 6443},
            "periodSeconds": 2,
            "failureThreshold": 30,
        },
    }
    labels = {"app": CNI_AGENT}
    pod = {"hostNetwork": True, "tolerations": [{"operator": "Exists"}], "containers": [container]}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    objects = [
        resource("v1", "ConfigMap", CNI_ENDPOINT, data=where),
        resource("apps/v1", "DaemonSet", CNI_AGENT, spec=spec),
    ]
    lab.kubectl("apply", "--namespace=kube-system", "--filename=-", stdin=yaml.safe_dump_all(objects))
    await_cni_agent(lab)


def await_cni_agent(lab):
    def ready():
        return lab.get("daemonset", CNI_AGENT, "--namespace=kube-system")["status"]["numberReady"]

    eventually(lambda: ready() == len(lab.hosts), every=1)


def _install_kubelet(lab, host):
    """From plain binaries, with its own unit."""
    _install_containerd(lab, host)
    plain_kubeadm.give_pod_network(lab, host)
    lab.ssh(
        host,
        "cp /usr/bin/kube{adm,let,ctl} /usr/local/bin && dpkg --purge --force-all kubeadm kubelet kubectl && "
        f"mkdir -p {PKI} /etc/kubernetes/manifests && ln -s {PKI} /etc/kubernetes/pki",
    )
    _put(lab, host, "/etc/systemd/system/kubelet.service", KUBELET_UNIT)
    _put(lab, host, "/etc/kubernetes/kubelet.env", KUBELET_ENVIRONMENT.format(host=host, address=address(host)))
    config = plain_kubeadm.documents(lab, {}, {**KUBELET, "address": address(host)})[1]
    _put(lab, host, "/etc/kubernetes/kubelet-config.yaml", yaml.safe_dump(config))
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
    """On cp1 and w1."""
    _start_etcd(lab)
    plain_kubeadm.together(lambda host: _install_kubelet(lab, host), lab.hosts)
    _write_mounted_files(lab)
    cluster, kubelet, kube_proxy = plain_kubeadm.documents(lab, CLUSTER, {"clusterDNS": [DNS]})
    config = yaml.safe_dump_all([cluster, kubelet, {**kube_proxy, "hostnameOverride": "cp1"}])
    output = lab.ssh("cp1", f"cat > init.yaml && kubeadm init --config=init.yaml {_IGNORE}", stdin=config)
    join = "kubeadm join " + output.rpartition("kubeadm join ")[2].replace("\\\n", " ") + f" {_IGNORE}"
    lab.ssh("w1", join)
    plain_kubeadm.together(lambda host: _turn_to_loopback(lab, host), lab.hosts)
    system = "--namespace=kube-system"
    proxy = lab.kubectl("get", "configmap", "kube-proxy", system, "--output=yaml")
    lab.kubectl("replace", "--filename=-", stdin=proxy.replace(CLUSTER["controlPlaneEndpoint"], "127.0.0.1:6443"))
    lab.kubectl("delete", "pods", system, "--selector=k8s-app=kube-proxy")
    _start_cni_agent(lab)
    # Its CoreDNS is not kubeadm's.
    lab.kubectl("delete", "service", "kube-dns", system)
    lab.kubectl("expose", "deployment", "coredns", system, "--port=53", "--protocol=UDP", f"--cluster-ip={DNS}")
    lab.kubectl("set", "env", "deployment/coredns", system, "OWNER=kubespray")
    lab.kubectl("rollout", "status", "deployment/coredns", system, "--timeout=180s")
    lab.kubectl("wait", "--for=condition=Ready", "nodes", "--all", "--timeout=180s")
