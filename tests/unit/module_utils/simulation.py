"""A host that answers just enough to show our own order and decisions. It proves nothing about the real programs."""

import base64
import copy
import io
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit

from ansible_collections.ballast.kubeadm.plugins.module_utils._api.transports import Answer, NoAnswer
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._files.inventory_files import FileEntry, encode
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Recipe
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime import cri, programs

VERSION = "1.34.3"
ADDRESS = "192.0.2.11"
ENDPOINT = "https://192.0.2.10:7443"
PEERS = ["https://192.0.2.12:6443", "https://192.0.2.13:6443"]
NODE = "/api/v1/nodes/cp1"
ETCD, API, MANAGER, SCHEDULER = PODS = layout.STATIC_PODS
_PORTS = {ETCD: 2381, API: 6443, MANAGER: 10257, SCHEDULER: 10259, "kubelet": 10248}
# What the simulation itself keeps, and what a reboot would clear.
_VOLATILE = ("/proc/", "/sys/", "/run/", "/tmp/", "/var/log/")
_QUESTIONS = ("show", "reset-failed", "daemon-reload")


class Killed(BaseException):
    """Like SIGKILL, it lets no `finally` write anything."""


def recipe(version=VERSION, kubelet=None, **flags):
    """`flags` are extra arguments, by section of the ClusterConfiguration."""
    sections = {name: {"extraArgs": each} for name, each in flags.items()}
    sections["etcd"] = {"local": sections.get("etcd", {})}
    return Recipe({"kubernetesVersion": f"v{version}", **sections}, kubelet or {})


def pem(body, kind="CERTIFICATE"):
    return f"-----BEGIN {kind}-----\n{base64.b64encode(body).decode()}\n-----END {kind}-----\n"


def subject(name):
    text = f"system:node:{name}".encode()
    return b"\x0c" + bytes([len(text)]) + text


def kubeconfig_text(user):
    cluster = {"server": ENDPOINT, "certificate-authority-data": base64.b64encode(pem(b"ca").encode()).decode()}
    return json.dumps(
        {
            "clusters": [{"name": "a", "cluster": cluster}],
            "users": [{"name": "a", "user": user}],
            "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
            "current-context": "a",
        }
    )


def member(number, **fields):
    address = f"192.0.2.1{number}"
    urls = {"peerURLs": [f"https://{address}:2380"], "clientURLs": [f"https://{address}:2379"]}
    return {"ID": str(number), "name": f"cp{number}", **urls, **fields}


def documents_of(argv):
    path = next(word for word in argv if word.startswith("--config=")).partition("=")[2]
    return {each["kind"]: each for each in map(json.loads, Path(path).read_text().split("\n---\n"))}


def failed(text="no", code=1):
    return subprocess.CompletedProcess((), code, "", text)


class Node:
    """A static pod with `--crash` never stays up, one with `--unready` fails its probe, and so on: see `_tick`."""

    def __init__(self, root):
        self.root = root
        self.commands = []
        self.why_not_ready = "no network"
        # What the kubelet says of its Node's readiness. With None it says nothing.
        self.ready = lambda: "True"
        # The real ones need a real cluster.
        self.proofs = []
        # As from /etc/default/kubelet.
        self.extra_kubelet_flags = []
        # Starts, stops and requests that change something, in their order.
        self.events = []
        # Folders in which no new file can be made.
        self.full = set()
        # Answers by a part of the command line or URL. They come before the built-in ones, the newest first.
        self.answers = {}
        self.statuses = {}
        # etcd's complaint about a request, if it has one.
        self.etcd_refusal = lambda _body: None
        # The runtime's complaint about a pull, if it has one.
        self.pull_refusal = lambda _image: "not found"
        # A longer one makes long waits cheap.
        self.shortest_pause = 0.001
        # What happens just after an event.
        self.after = {}
        self.state = SimpleNamespace(
            now=1000.0, pid=100, units={}, enabled=set(), pods={}, objects={}, api_status=None, signs=True
        )
        self.state.etcd = SimpleNamespace(members=[], leader="1", down=set(), alarms=[], snapshot=b"", version="3.6.5")
        self._epoch = time.time() - self.state.now
        self._writes_left = self._last_write = None
        self._simulating = False

    def path(self, name):
        return f"{self.root}/{name.removeprefix(str(self.root)).lstrip('/')}"

    def put(self, name, text):
        path = Path(self.path(name))
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True)
        path.write_text(text)
        return path

    def read(self, name):
        try:
            with open(self.path(name), "rb", buffering=0) as file:
                return file.read().decode(errors="replace")
        except FileNotFoundError:
            return None

    def files(self, under="/"):
        names = (f"{top}/{name}" for top, _folders, names in os.walk(self.path(under)) for name in names)
        names = ("/" + name.removeprefix(str(self.root)).lstrip("/") for name in names)
        return {name: self.read(name) for name in names if not name.startswith(_VOLATILE)}

    def entries(self, files):
        """`files` maps paths to text, or to None."""
        return [FileEntry(self.path(path), text and encode(text.encode())) for path, text in files.items()]

    def install(self, *programs, version=VERSION):
        for name in programs:
            self.put(f"/usr/bin/{name}", f"{name} v{version}").chmod(0o755)

    def which(self, program):
        paths = (self.path(f"{folder}/{program}") for folder in ("/usr/local/bin", "/usr/bin"))
        return next(filter(os.path.exists, paths), None)

    def ran(self, part):
        return [line for line in map(" ".join, self.commands) if part in line]

    def happened(self, *starts):
        return [event for event in self.events if event.startswith(starts)]

    def note(self, event):
        self.events.append(event)
        if event in self.after:
            self.after.pop(event)()

    # Kills

    def before_write(self, event="", path=""):
        """Filling a temporary file and renaming it count as one write, and so does a chain of empty folders."""
        if self._writes_left is None or self._simulating or path.startswith(f"{self.root}/run/ballast-"):
            return
        previous, self._last_write = self._last_write, event
        if (event == "open" and "/.ballast-" in path) or (event == previous and event in ("os.mkdir", "os.rmdir")):
            return
        if not self._writes_left:
            raise Killed
        self._writes_left -= 1

    @contextmanager
    def _as_the_host(self):
        before, self._simulating = self._simulating, True
        try:
            yield
        finally:
            self._simulating = before

    def _tree(self, top):
        for entry in os.scandir(top):
            if entry.is_dir():
                yield entry.path, None
                yield from self._tree(entry.path)
            else:
                found = entry.stat()
                yield entry.path, (found.st_ino, found.st_mtime_ns, found.st_size, found.st_mode)

    def checkpoint(self):
        """Returns the way back to this moment. It rewrites only the files that have changed since."""
        state, marks = copy.deepcopy(self.state), dict(self._tree(self.root))
        contents = {path: Path(path).read_bytes() for path, mark in marks.items() if mark}

        def rewind():
            self.state = copy.deepcopy(state)
            found = dict(self._tree(self.root))
            for path in reversed(found):
                if path not in marks or found[path] != marks[path]:
                    (os.unlink if found[path] else os.rmdir)(path)
            for path, mark in marks.items():
                if not mark and path not in found:
                    os.mkdir(path)
                elif mark and found.get(path) != mark:
                    Path(path).write_bytes(contents[path])
                    os.chmod(path, mark[-1])
                    # No later write can have this time, however coarse the file system's clock is.
                    os.utime(path, ns=(0, 0))
                    marks[path] = (os.stat(path).st_ino, 0, *mark[2:])

        return rewind

    def outcome(self):
        """A kill may leave a dotted temporary file, which nothing reads."""
        files = {
            path: (text, os.stat(self.path(path)).st_mode)
            for path, text in self.files().items()
            if "/.ballast-" not in path or "/.ballast-spare-" in path
        }
        return files, {pod: text for pod, (_pid, text) in self.state.pods.items()}, set(self.state.units)

    def kills(self, act):
        """Kills `act` before each of its writes in turn, from the same start. Yields the outcome without a kill."""
        rewind = self.checkpoint()
        act()
        expected = self.outcome()
        for writes in count():
            rewind()
            self._writes_left, self._last_write = writes, None
            try:
                act()
            except Killed:
                pass
            else:
                assert writes > 1, "there was next to nothing to kill"
                return
            finally:
                self._writes_left = None
            self.sleep(5)
            yield expected

    # Time and processes

    def monotonic(self, _clock=None):
        return self.state.now

    def time(self):
        return self._epoch + self.state.now

    def sleep(self, seconds):
        self.state.now += max(seconds, self.shortest_pause)
        with self._as_the_host():
            self._tick()

    def spawn(self, argv, cgroup="/system.slice/a"):
        self.state.pid += 1
        folder = f"/proc/{self.state.pid}"
        self.put(f"{folder}/cmdline", "\0".join(argv) + "\0")
        self.put(f"{folder}/cgroup", f"0::{cgroup}\n")
        self.put(f"{folder}/stat", f"1 (a) {'0 ' * 19}{int(self.state.now * os.sysconf('SC_CLK_TCK'))}")
        return self.state.pid

    def end(self, pid):
        shutil.rmtree(self.path(f"/proc/{pid}"), ignore_errors=True)

    def kill(self, pid, number):
        self.before_write()
        (pod,) = (pod for pod, (its_pid, _text) in self.state.pods.items() if its_pid == pid)
        self.note(f"signal {number} to {pod}")
        if number not in (signal.SIGSTOP, signal.SIGCONT):
            self.stop_pod(pod)

    def stop_pod(self, pod):
        with self._as_the_host():
            self.end(self.state.pods.pop(pod)[0])
        self.note(f"stop {pod}")

    def _tick(self):
        """The kubelet's part: processes follow the manifests, a token gets a certificate, and the Node a beat."""
        if "kubelet" not in self.state.units:
            return
        if "crash" in (self.read(layout.KUBELET_CONFIG) or ""):
            self.end(self.state.units.pop("kubelet"))
            return
        for pod in PODS:
            text = self.read(layout.manifest_path(pod))
            if pod in self.state.pods:
                started_from = self.state.pods[pod][1]
                if (started_from != text and "--deaf" not in started_from) or "--brief" in started_from:
                    self.stop_pod(pod)
            elif text and "--crash" in text:
                self.state.pid += 1
                name = f"/var/log/pods/kube-system_{pod}-cp1_a/{pod}/{self.state.pid}.log"
                os.utime(self.put(name, "time stderr F Error: unknown flag: --crash\n"), (self.time(), self.time()))
            elif text:
                self.state.pods[pod] = (self.spawn([pod], f"/kubepods/pod{'a' * 32}/container"), text)
                self.note(f"start {pod}")
        if self.state.signs and os.path.exists(layout.BOOTSTRAP_CONF) and not os.path.exists(layout.KUBELET_CONF):
            self.certify("new")
        self._report()

    def _report(self):
        if NODE in self.state.objects and self.ready():
            beat = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.time()))
            condition = {
                "type": "Ready",
                "status": self.ready(),
                "message": self.why_not_ready,
                "lastHeartbeatTime": beat,
            }
            self.state.objects[NODE].setdefault("status", {})["conditions"] = [condition]

    def certify(self, serial):
        self.put(layout.KUBELET_CERTIFICATE, pem(subject("cp1") + serial.encode()) + pem(b"key", "PRIVATE KEY"))
        self.put(layout.KUBELET_CONF, kubeconfig_text({"client-certificate": layout.KUBELET_CERTIFICATE}))

    def start_unit(self, unit):
        self.stop_unit(unit)
        flags = "".join((self.read(layout.KUBELET_FLAGS) or "").split('"')[1:2]).split()
        own = [f"--config={layout.KUBELET_CONFIG}", *flags, *self.extra_kubelet_flags] if unit == "kubelet" else []
        self.state.units[unit] = self.spawn([unit, "--kubeconfig=a", *own])
        if unit == "kubelet":
            self.state.kubelet_settings = self.read(layout.KUBELET_CONFIG)

    def stop_unit(self, unit):
        if unit in self.state.units:
            self.end(self.state.units.pop(unit))

    # Commands

    def attempt(self, *argv, **options):
        self.commands.append(argv)
        if argv[0] == "systemctl" and argv[1] not in _QUESTIONS:
            self.before_write()
        line = " ".join(argv)
        answer = next((answer for part, answer in reversed(self.answers.items()) if part in line), self.answer)
        with self._as_the_host():
            result = answer(argv, **options) if callable(answer) else answer
        if isinstance(result, subprocess.CompletedProcess):
            return result
        return subprocess.CompletedProcess(argv, 0, result if isinstance(result, str) else "", "")

    def answer(self, argv, before_exec=None, **_options):
        if argv[:2] == ("systemctl", "show") and argv[-1] == "containerd" and "ExecStart" in argv[2]:
            return f"ExecStart={{ argv[]={self._containerd()} ; }}" if self.which("containerd") else ""
        if argv[0] == "systemctl":
            return self._systemctl(argv[1], [word for word in argv[2:] if not word.startswith("-")])
        if argv[1:2] in (("version",), ("--version",)):
            return self.read(argv[0])
        if argv[1:3] == ("plugins", "list"):
            is_bad = "bad" in (self.read(self._containerd().split()[0]) or "")
            return f"io.containerd.grpc.v1 cri linux/amd64 {'error' if is_bad else 'ok'}"
        if argv[1:4] == ("config", "images", "list"):
            return "\n".join(f"registry.example/{name}:v1" for name in (API, "kube-proxy", "pause"))
        if argv[1:3] == ("init", "phase") and before_exec:
            self._render(argv[3], documents_of(argv), *before_exec.args)
        return ""

    def _containerd(self):
        """The command that its unit starts."""
        drop_in = self.read(programs.DROP_IN)
        return drop_in.split("ExecStart=")[-1].strip() if drop_in else f"{self.path('/usr/bin/containerd')} --own-flag"

    def cri_call(self, _endpoint, method, message, _timeout=0):
        """Each static pod is a sandbox of its name."""
        if "containerd" not in self.state.units:
            raise BallastError("no answer")
        if method.endswith("/PullImage") and (refusal := self.pull_refusal(message[1][1])):
            raise cri.Refused(refusal)
        if method.endswith("/ListPodSandbox"):
            return b"".join(cri.encode({1: {1: pod}}) for pod in self.state.pods)
        if method.endswith("/PodSandboxStatus"):
            return cri.encode({1: {6: {1: {2: {1: 2}}}}})
        if method.endswith("/StopPodSandbox") and message[1] in self.state.pods:
            self.stop_pod(message[1])
        return b""

    def _systemctl(self, verb, units):
        if verb == "show":
            return "\n\n".join(
                f"ActiveState={'active' if unit in self.state.units else 'inactive'}\n"
                f"UnitFileState={'enabled' if unit in self.state.enabled else 'disabled'}\n"
                f"MainPID={self.state.units.get(unit, 0)}"
                for unit in units
            )
        for unit in units if verb not in _QUESTIONS else ():
            if verb == "restart":
                self.start_unit(unit)
            if verb in ("stop", "disable"):
                self.stop_unit(unit)
            if verb in ("enable", "disable"):
                (self.state.enabled.add if verb == "enable" else self.state.enabled.discard)(unit)
            self.note(f"{verb} {unit}")
        return ""

    def _render(self, phase, documents, view):
        cluster = documents["ClusterConfiguration"]
        if phase == "kubelet-start":
            self.put(f"{view[layout.KUBELET_DIR]}/config.yaml", json.dumps(documents["KubeletConfiguration"]))
        for pod in {"etcd": PODS[:1], "control-plane": PODS[1:]}.get(phase, ()):
            section = cluster
            for key in layout.CONFIG_SECTIONS[pod]:
                section = section.get(key, {})
            flags = {each["name"]: each["value"] for each in section.get("extraArgs", [])}
            text = self.manifest(pod, cluster["kubernetesVersion"], **flags)
            self.put(f"{view[layout.MANIFEST_DIR]}/{pod}.yaml", text)

    def manifest(self, pod, version=f"v{VERSION}", **extra):
        usual = {
            ETCD: {
                "name": "cp1",
                "data-dir": layout.DEFAULT_ETCD_DIR,
                "initial-advertise-peer-urls": f"https://{ADDRESS}:2380",
                "listen-metrics-urls": "http://127.0.0.1:2381",
            },
            API: {"advertise-address": ADDRESS, "etcd-servers": f"https://{ADDRESS}:2379"},
        }
        flags = "".join(f"    - --{name}={value}\n" for name, value in {**usual.get(pod, {}), **extra}.items())
        return (
            f"spec:\n  containers:\n  - name: {pod}\n    image: registry.example/{pod}:{version}\n"
            f"    livenessProbe: {{httpGet: {{port: {_PORTS[pod]}}}}}\n    command:\n    - {pod}\n{flags}"
        )

    # The network

    def http_status(self, url, timeout=2, *, refused=0):
        for part, status in reversed(self.statuses.items()):
            if part in url:
                return status() if callable(status) else status
        if url.startswith((ENDPOINT, *PEERS)):
            return 200
        (name,) = (name for name, port in _PORTS.items() if f":{port}/" in url)
        if name in self.state.pods:
            return 500 if "--unready" in self.state.pods[name][1] else 200
        return 200 if name in self.state.units else refused

    def etcd_request(self, url, data, **_options):
        etcd, body = self.state.etcd, json.loads(data)
        server, _slash, path = url.partition("/v3/")
        number = urlsplit(server).hostname[-1]
        if number in etcd.down or (number == "1" and ETCD not in self.state.pods):
            raise ConnectionRefusedError("refused")
        if refusal := self.etcd_refusal(body):
            raise HTTPError(url, 400, "", {}, io.BytesIO(refusal.encode()))
        answer = {}
        if path == "cluster/member/list":
            answer = {"members": etcd.members}
        elif path == "maintenance/status":
            errors = [f"alarm:{alarm}" for alarm in etcd.alarms]
            answer = {"header": {"member_id": number}, "leader": etcd.leader, "version": etcd.version, "errors": errors}
        elif path == "kv/range":
            answer = {"header": {"revision": "1"}}
        elif path == "maintenance/snapshot":
            return io.BytesIO(etcd.snapshot)
        elif path == "maintenance/transfer-leadership":
            etcd.leader = body["targetID"]
            self.note(f"lead cp{etcd.leader}")
        elif path == "cluster/member/remove":
            etcd.members = [each for each in etcd.members if each["ID"] != body["ID"]]
            self.note(f"remove cp{body['ID']}")
        elif path == "maintenance/alarm":
            answer = {"alarms": [{"alarm": alarm} for alarm in etcd.alarms]}
            if body["action"] == "DEACTIVATE":
                etcd.alarms.remove(body["alarm"])
                self.note(f"disarm {body['alarm']}")
        elif path == "kv/txn" and etcd.alarms:
            raise HTTPError(url, 429, "", {}, io.BytesIO(b"database space exceeded"))
        elif path == "kv/deleterange":
            self.note(f"forget {base64.b64decode(body['key']).decode()}")
        return io.BytesIO(json.dumps(answer).encode())

    def store(self, path, **fields):
        metadata = {"name": path.rpartition("/")[2], "resourceVersion": "1", **fields.pop("metadata", {})}
        self.state.objects[path] = {"metadata": metadata, **fields}

    def api_transport(self, credentials, _path, _timeout):
        return SimpleNamespace(server=credentials.server, send=lambda *asked: Answer(*self._api_request(*asked)))

    def _api_request(self, method, url, _headers, data):
        if self.state.api_status == 0:
            raise NoAnswer("refused")
        if self.state.api_status:
            return self.state.api_status, b"no"
        objects, path, body = self.state.objects, urlsplit(url).path, json.loads(data or "{}")
        if method == "GET" and "?" in url:
            items = [each for name, each in objects.items() if name.rpartition("/")[0] == path]
            return 200, json.dumps({"items": items, "metadata": {"resourceVersion": "1"}}).encode()
        if method == "POST":
            path += f"/{body['metadata']['name']}"
            if path in objects:
                return 409, b"exists"
        elif path.removesuffix("/status") not in objects:
            return 404, b"absent"
        if method == "PATCH":
            objects[path.removesuffix("/status")]["status"].update(body["status"])
        elif method == "DELETE":
            del objects[path]
        elif method != "GET":
            objects[path] = body
        if method != "GET":
            self.note(f"{method} {path}")
        return 200, json.dumps(objects.get(path, {})).encode()

    def signal_balancer(self, *, serving):
        self.note("balancer on" if serving else "balancer off")
        return True

    # Starting points

    def become_worker(self):
        self.install("kubeadm", "kubelet", "kubectl", "containerd")
        self.certify("old")
        self.put(f"{layout.DEFAULT_PKI_DIR}/ca.crt", pem(b"ca"))
        self.put(
            layout.KUBELET_CONFIG, '{"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration"}'
        )
        self.put(layout.KUBELET_FLAGS, f'KUBELET_KUBEADM_ARGS="--node-ip={ADDRESS}"\n')
        for unit in ("containerd", "kubelet"):
            self.state.enabled.add(unit)
            self.start_unit(unit)
        self.store(NODE, spec={})
        self._report()

    def become_control_plane(self):
        """cp1, which leads an etcd of three."""
        self.become_worker()
        for pod in PODS:
            self.put(layout.manifest_path(pod), self.manifest(pod)).chmod(0o600)
        self.put(layout.ADMIN_CONF, kubeconfig_text({"token": "a"}))
        self.put(f"{layout.DEFAULT_PKI_DIR}/ca.key", "the CA's key")
        self.put(f"{layout.DEFAULT_PKI_DIR}/apiserver.crt", pem(b"old"))
        self.put(f"{layout.DEFAULT_ETCD_DIR}/member/snap/db", "live data")
        self.state.etcd.members = [member(number) for number in (1, 2, 3)]
        self.sleep(1)
        self.events.clear()

    def run_with(self, pod, **flags):
        """Has a static pod run with other flags already."""
        self.put(layout.manifest_path(pod), self.manifest(pod, **flags))
        self.sleep(1)
        self.sleep(1)
        self.events.clear()


def quiet(_line):
    """Takes progress."""
