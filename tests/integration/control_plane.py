"""etcd and kube-apiserver as plain processes, with certificates and ConfigMaps from the real kubeadm."""

import atexit
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import ApiError, Client, connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version, rules_for
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import attempts
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import lease

from lab import binaries

NEWEST = "1.34.3"
CONFIG_MAPS = "/api/v1/namespaces/kube-system/configmaps"
ROLES = "/apis/rbac.authorization.k8s.io/v1/namespaces/kube-system/roles"
ROLE_BINDINGS = "/apis/rbac.authorization.k8s.io/v1/namespaces/kube-system/rolebindings"
# kubeadm and the API server refuse to advertise loopback. This documentation address is never dialled.
ADVERTISED = "192.0.2.1"
# Bearer tokens, with the user and groups that each stands for.
TOKENS = {"admin": "admin,1,system:masters", "node": "system:node:cp1,2,system:nodes", "nobody": "nobody,3"}

_RUN_MODULE = """
import runpy, sys
sys.path.insert(0, sys.argv.pop(1))
sys.modules.update(dict.fromkeys(sys.argv.pop(1).split()))
runpy.run_module("ansible_collections.ballast.kubeadm.plugins.modules." + sys.argv.pop(1), run_name="__main__")
"""
_HELD_PORTS = ExitStack()
atexit.register(_HELD_PORTS.close)


def free_port() -> int:
    """It stays bound, or the kernel could give it out again. It refuses connections until a server listens on it."""
    holder = _HELD_PORTS.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


def run_module(name: str, *, check: bool = False, without: str = "", **params: object) -> dict:
    """Run a module in its own process. `without` names packages to hide from it, as on a bare node."""
    arguments = {"ANSIBLE_MODULE_ARGS": {**params, "_ansible_check_mode": check, "_ansible_diff": True}}
    done = subprocess.run(
        [sys.executable, "-c", _RUN_MODULE, os.environ["ANSIBLE_COLLECTIONS_PATH"], without, name],
        input=json.dumps(arguments, default=str),
        capture_output=True,
        text=True,
        check=False,
    )
    assert not done.stderr, done.stderr
    return json.loads(done.stdout)


class ControlPlane:
    def __init__(self, version: str, folder: Path) -> None:
        self.version = version
        self.folder = folder
        self.api = rules_for(Version.parse(version)).config_api
        self.port = free_port()
        self.server = f"https://127.0.0.1:{self.port}"
        self.etcd = f"http://127.0.0.1:{free_port()}"
        self.pki = folder / "pki"
        self.kubeconfig = str(folder / "admin.conf")
        self.client: Client
        self._programs = binaries.kubernetes(version)
        self._processes: list[subprocess.Popen] = []
        self._uploaded: dict[str, list[tuple[str, dict]]] = {}

    def start(self) -> None:
        config = self._init_file({})
        for name in ("ca", "apiserver"):
            self.kubeadm("init", "phase", "certs", name, "--config", config)
        Path(self.kubeconfig).write_text(self.new_kubeconfig("admin", "system:masters"))
        (self.folder / "tokens.csv").write_text("".join(f"{token},{user}\n" for token, user in TOKENS.items()))
        try:
            self._start_processes()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()
        shutil.rmtree(self.folder / "etcd", ignore_errors=True)

    def reset(self, **cluster_configuration: object) -> None:
        """Remove the lock and kubeadm's objects, then put back what kubeadm uploads for these settings."""
        self.client.delete(lease.PATH)
        for collection, item in self._kubeadm_objects():
            self.client.delete(f"{collection}/{item['metadata']['name']}")
        key = json.dumps(cluster_configuration)
        if key in self._uploaded:
            for collection, item in self._uploaded[key]:
                self.client.create(collection, {**item, "metadata": {**item["metadata"], "resourceVersion": None}})
            return
        # Uploading the kubelet's ConfigMap also annotates the Node, and waits for it to exist.
        node = {"metadata": {"name": "cp1", "labels": {"kubernetes.io/hostname": "cp1"}}}
        self.client.update("/api/v1/nodes/cp1", lambda found: None if found else node)
        config = self._init_file(cluster_configuration)
        self.kubeadm("init", "phase", "upload-config", "all", "--config", config, "--kubeconfig", self.kubeconfig)
        self._uploaded[key] = self._kubeadm_objects()

    def kubeadm(self, *arguments: object) -> subprocess.CompletedProcess:
        done = subprocess.run(
            [self._programs / "kubeadm", *map(str, arguments)],
            env={"PATH": f"{self._programs}:{os.defpath}", "HOME": str(self.folder)},
            capture_output=True,
            text=True,
            timeout=90,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done

    def upload_certificates(self) -> None:
        config = self._init_file({})
        self.kubeadm(
            "init", "phase", "upload-certs", "--upload-certs", "--config", config, "--kubeconfig", self.kubeconfig
        )

    def module(self, name: str, **params: object) -> dict:
        """Run a module against this cluster, on the built-in back end unless `without` says otherwise."""
        return run_module(name, **{"kubeconfig": self.kubeconfig, "without": "kubernetes", **params})

    def new_kubeconfig(self, user: str, group: str) -> str:
        """The text of a kubeconfig with a client certificate, made by kubeadm."""
        command = ("alpha", "kubeconfig", "user") if self.api == "v1beta2" else ("kubeconfig", "user")
        return self.kubeadm(*command, "--client-name", user, "--org", group, "--config", self._init_file({})).stdout

    def kubeconfig_for(self, user: dict, **cluster: object) -> str:
        """Write a kubeconfig with this `user` section, and with overrides for its `cluster` section."""
        cluster = {"server": self.server, "certificate-authority": "pki/ca.crt", **cluster}
        document = {
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": user}],
        }
        path = self.folder / f"{os.urandom(4).hex()}.conf"
        path.write_text(yaml.safe_dump(document))
        return str(path)

    def snapshot(self) -> dict[str, str]:
        """The resourceVersion of everything that a module might write."""
        found = [*self._kubeadm_objects(), ("lock", self.client.find(lease.PATH))]
        return {f"{at}/{item['metadata']['name']}": item["metadata"]["resourceVersion"] for at, item in found if item}

    def _kubeadm_objects(self) -> list[tuple[str, dict]]:
        return [
            (collection, item)
            for collection in (CONFIG_MAPS, ROLES, ROLE_BINDINGS)
            for item in self.client.items(collection)
            if item["metadata"]["name"].startswith(("kubeadm", "kubelet-config"))
        ]

    def _init_file(self, cluster_configuration: dict) -> Path:
        api_version = f"kubeadm.k8s.io/{self.api}"
        documents = [
            {
                "apiVersion": api_version,
                "kind": "InitConfiguration",
                "localAPIEndpoint": {"advertiseAddress": ADVERTISED, "bindPort": self.port},
                "nodeRegistration": {"name": "cp1", "criSocket": f"unix://{self.folder}/cri.sock"},
            },
            {
                "apiVersion": api_version,
                "kind": "ClusterConfiguration",
                "kubernetesVersion": f"v{self.version}",
                "certificatesDir": str(self.pki),
                "controlPlaneEndpoint": f"127.0.0.1:{self.port}",
                **cluster_configuration,
            },
        ]
        path = self.folder / "init.yaml"
        path.write_text(yaml.safe_dump_all(documents))
        return path

    def _spawn(self, program: Path, flags: dict[str, object]) -> None:
        with (self.folder / f"{program.name}.log").open("w") as log:
            command = [str(program), *(f"--{name}={value}" for name, value in flags.items())]
            self._processes.append(subprocess.Popen(command, stdout=log, stderr=log, env={"PATH": os.defpath}))

    def _start_processes(self) -> None:
        etcd, peer = self.etcd, f"http://127.0.0.1:{free_port()}"
        self._spawn(
            binaries.etcd() / "etcd",
            {
                "data-dir": self.folder / "etcd",
                "listen-client-urls": etcd,
                "advertise-client-urls": etcd,
                "listen-peer-urls": peer,
                "initial-advertise-peer-urls": peer,
                "initial-cluster": f"default={peer}",
                "unsafe-no-fsync": "true",
            },
        )
        self._spawn(
            self._programs / "kube-apiserver",
            {
                "etcd-servers": etcd,
                "bind-address": "127.0.0.1",
                "secure-port": self.port,
                "advertise-address": ADVERTISED,
                "endpoint-reconciler-type": "none",
                "authorization-mode": "RBAC",
                "disable-admission-plugins": "ServiceAccount",
                "client-ca-file": self.pki / "ca.crt",
                "token-auth-file": self.folder / "tokens.csv",
                "enable-bootstrap-token-auth": "true",
                "tls-cert-file": self.pki / "apiserver.crt",
                "tls-private-key-file": self.pki / "apiserver.key",
                "service-account-issuer": "https://kubernetes.default.svc",
                "service-account-key-file": self.pki / "apiserver.key",
                "service-account-signing-key-file": self.pki / "apiserver.key",
                "service-cluster-ip-range": "10.96.0.0/24",
            },
        )
        self.client = connect(self.kubeconfig, backend="builtin")
        probe = connect(self.kubeconfig, backend="builtin", patience=0)
        for _elapsed in attempts(120):
            if any(process.poll() is not None for process in self._processes):
                break
            try:
                probe.text("/readyz")
                probe.get("/api/v1/namespaces/kube-system")
                return
            except ApiError:
                continue
        logs = "\n".join(log.read_text()[-2000:] for log in self.folder.glob("*.log"))
        raise RuntimeError(f"Kubernetes {self.version} did not start:\n{logs}")
