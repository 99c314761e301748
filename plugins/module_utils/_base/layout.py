"""Where things live on a node, and the names that the controller and the nodes share."""

from __future__ import annotations

ETCD = "etcd"
API_SERVER = "kube-apiserver"
CONTROLLER_MANAGER = "kube-controller-manager"
SCHEDULER = "kube-scheduler"
KUBELET = "kubelet"
CONTAINERD = "containerd"
# Among what restarts, it means that every pod is removed while containerd is replaced.
SHIMS = "containerd-shim"
STATIC_PODS = (ETCD, API_SERVER, CONTROLLER_MANAGER, SCHEDULER)
RESTARTABLE = (*STATIC_PODS, KUBELET, CONTAINERD)
BINARIES = ("kubeadm", "kubelet", "kubectl")
# The names that kubeadm_waive_proofs takes.
PROOFS = (
    *("writes", "apis", "admission", "kubelet-access", "tokens", "secrets", "logs", "etcd", "workload"),
    *("node", "pods", "new-pod", "dns", "settings", "services", "node-ports", "pod-network"),
    *("runtimes", "pulls", "deprecations", "placement"),
    *("applications", "joins", "logins", "aggregation", "refusals", "controllers", "liveness", "errors"),
)
# The certificates that kubeadm renews, by its names for them, each with its CA and the static pod that uses it.
RENEWABLE = {
    "apiserver": ("ca", API_SERVER),
    "apiserver-etcd-client": ("etcd-ca", API_SERVER),
    "apiserver-kubelet-client": ("ca", API_SERVER),
    "etcd-healthcheck-client": ("etcd-ca", ""),
    "etcd-peer": ("etcd-ca", ETCD),
    "etcd-server": ("etcd-ca", ETCD),
    "front-proxy-client": ("front-proxy-ca", API_SERVER),
    "admin.conf": ("ca", ""),
    "super-admin.conf": ("ca", ""),
    "controller-manager.conf": ("ca", CONTROLLER_MANAGER),
    "scheduler.conf": ("ca", SCHEDULER),
}
# Each with the component that reads it.
KUBECONFIGS = {
    "admin.conf": "",
    "super-admin.conf": "",
    "controller-manager.conf": CONTROLLER_MANAGER,
    "scheduler.conf": SCHEDULER,
    "kubelet.conf": KUBELET,
}
AUTHORITIES = ("ca", "etcd-ca", "front-proxy-ca")

# Where each static pod's settings are in a ClusterConfiguration.
CONFIG_SECTIONS = {
    ETCD: ("etcd", "local"),
    API_SERVER: ("apiServer",),
    CONTROLLER_MANAGER: ("controllerManager",),
    SCHEDULER: ("scheduler",),
}

KUBERNETES_DIR = "/etc/kubernetes"
MANIFEST_DIR = f"{KUBERNETES_DIR}/manifests"
PATCH_DIR = f"{KUBERNETES_DIR}/ballast-patches"
DEFAULT_PKI_DIR = f"{KUBERNETES_DIR}/pki"
DEFAULT_ETCD_DIR = "/var/lib/etcd"
ADMIN_CONF = f"{KUBERNETES_DIR}/admin.conf"
KUBELET_CONF = f"{KUBERNETES_DIR}/kubelet.conf"
BOOTSTRAP_CONF = f"{KUBERNETES_DIR}/bootstrap-kubelet.conf"

KUBELET_DIR = "/var/lib/kubelet"
KUBELET_CONFIG = f"{KUBELET_DIR}/config.yaml"
KUBELET_FLAGS = f"{KUBELET_DIR}/kubeadm-flags.env"
KUBELET_INSTANCE_CONFIG = f"{KUBELET_DIR}/instance-config.yaml"
# Where no package brings one.
KUBELET_UNIT = "/etc/systemd/system/kubelet.service"
# On a dedicated etcd host, whose kubelet knows no cluster.
STANDALONE_DROP_IN = "/etc/systemd/system/kubelet.service.d/20-ballast-etcd.conf"
KUBELET_CERTIFICATE = f"{KUBELET_DIR}/pki/kubelet-client-current.pem"
KUBELET_SERVING_CERTIFICATE = f"{KUBELET_DIR}/pki/kubelet-server-current.pem"
# What kubeadm gives the kubelet where systemd-resolved runs.
RESOLVED_CONF = "/run/systemd/resolve/resolv.conf"

CNI_CONFIG_DIR = "/etc/cni/net.d"
CONTAINERD_CONFIG = "/etc/containerd/config.toml"
CONTAINERD_HOSTS_DIR = "/etc/containerd/certs.d"
# Last by name, so that it wins over a drop-in of the host's own.
PROXY_DROP_IN = "/etc/systemd/system/containerd.service.d/zz-ballast-proxy.conf"
# Any user can read a unit's `Environment`, and these URLs may hold a password.
PROXY_URLS = "/etc/containerd/ballast-proxy.env"
CONTAINERD_SOCKET = "unix:///run/containerd/containerd.sock"

STATE_DIR = "/var/lib/ballast"
UPGRADE_SNAPSHOT = f"{STATE_DIR}/before-upgrade.db"
REPAIR_SNAPSHOT = f"{STATE_DIR}/before-repair.db"
TRANSFER = f"{STATE_DIR}/transfer"
SET_ASIDE_DIR = f"{STATE_DIR}/set-aside"
ORIGINALS_DIR = f"{STATE_DIR}/originals"
RUN_DIR = "/run/ballast"

# The most that one entry of kubeadm_files may hold, or replace.
MAX_FILE_BYTES = 8 << 20

API_PORT = 6443
ETCD_CLIENT_PORT = 2379
ETCD_PEER_PORT = 2380
KUBELET_PORT = 10250
BALANCER_PORT = 7443
SIGNAL_PORT = 7444
HAPROXY_CONFIG = "/etc/haproxy/haproxy.cfg"
HAPROXY_SOCKET = "/run/ballast-haproxy.sock"
KEEPALIVED_CONFIG = "/etc/keepalived/keepalived.conf"
MANAGED_MARK = "Managed by ballast.kubeadm"

MODULES_CONFIG = "/etc/modules-load.d/ballast.conf"
KUBELET_SYSCTL_CONFIG = "/etc/sysctl.d/99-ballast-kubelet.conf"
SYSCTL_CONFIG = "/etc/sysctl.d/90-ballast.conf"
# Last by name, for what a file of the host's own turns off.
LATE_SYSCTL_CONFIG = "/etc/sysctl.d/zz-ballast.conf"
FORWARD_UNIT = "/etc/systemd/system/ballast-forward.service"
ROUTES_AGENT = "/usr/local/libexec/ballast-routes"
ROUTES_UNIT = "/etc/systemd/system/ballast-routes.service"

BACKUP_PROGRAM = "/usr/local/libexec/ballast-backup.zip"
BACKUP_SERVICE = "/etc/systemd/system/ballast-backup.service"
BACKUP_TIMER = "/etc/systemd/system/ballast-backup.timer"

# The line of a join's progress after which the next member may enter etcd.
NOW_VOTING = "its etcd member votes"

PROOF_LABEL = "ballast.kubeadm/proof"
OWNED_ANNOTATION = "ballast.kubeadm/owned"
# On the nodes that a rollout has still to drain.
STEERING_TAINT = "ballast.kubeadm/to-be-drained"
CORDON_ANNOTATION = "ballast.kubeadm/cordoned"
# Its values: for a step of a run, which any later run may lift, or for a task of the user's own.
RUN_CORDON, USER_CORDON = "true", "user"
# Only the end of that node's maintenance lifts this one.
MAINTENANCE_CORDON = "maintenance"


def manifest_path(component: str) -> str:
    return f"{MANIFEST_DIR}/{component}.yaml"


def config_path(component: str) -> str:
    """Return the file that kubeadm renders for a component."""
    return KUBELET_CONFIG if component == KUBELET else manifest_path(component)


def key_pair(pki_dir: str, name: str) -> tuple[str, str]:
    """Return the files of a certificate that kubeadm knows by this name."""
    stem = f"{pki_dir}/etcd/{name.removeprefix('etcd-')}" if name.startswith("etcd-") else f"{pki_dir}/{name}"
    return f"{stem}.crt", f"{stem}.key"


def host_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def peer_url(address: str) -> str:
    return f"https://{host_port(address, ETCD_PEER_PORT)}"


def client_url(address: str) -> str:
    return f"https://{host_port(address, ETCD_CLIENT_PORT)}"
