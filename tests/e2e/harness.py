"""Drives `bin/lab` as a user would, and looks at what really runs."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import yaml

from tests.e2e import handovers

CHECKOUT = Path(__file__).resolve().parents[2]
LAB_NAME = os.environ.get("E2E_LAB") or "e2e"
CONTROL_PLANES = ("cp1", "cp2", "cp3")
PODS = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler")
TOOLBOX = "registry.k8s.io/lab/toolbox:1"
VIRTUAL_IP = "192.0.2.250"
LOCAL_ENDPOINT = "127.0.0.1:7443"
PASSPHRASE = "correct horse battery staple"
BLACKOUT = "tcp dport 7443 counter reject with tcp reset"
# For a shell on a host: the process ID of the step that runs there.
STEP_PROCESS = "$(lslocks --noheadings --output PID,PATH | awk '/step.lock/ {print $1}')"
# As documented: how long the lock outlives a run that died with its keepers.
LOCK_SECONDS = 60
# Not Ansible's defaults. A scenario that must hold without them uses `stock_settings`.
FASTER = {"ANSIBLE_PIPELINING": "1", "ANSIBLE_FORKS": "10", "ANSIBLE_PYTHON_INTERPRETER": "/usr/bin/python3"}


def address(host):
    kind = host.rstrip("0123456789")
    return f"192.0.2.{int(host.removeprefix(kind)) + {'etcd': 2, 'cp': 10, 'w': 100}[kind]}"


def eventually(condition, timeout=120, every=0.3):
    deadline = time.monotonic() + timeout
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"not within {timeout} s"
        time.sleep(every)
    return outcome


def newest(folder):
    """By time: a backup's name starts with its cluster's, and a kept folder holds those of earlier clusters too."""
    return max(folder.iterdir(), key=lambda path: path.stat().st_mtime)


@dataclass
class Outcome:
    status: int
    output: str
    seconds: float

    @property
    def changed(self):
        return sum(map(int, re.findall(r" changed=(\d+) ", self.output)))

    @property
    def lines(self):
        return len([line for line in self.output.splitlines() if line.strip()])

    @property
    def words(self):
        """The output on one line, as Ansible wraps messages."""
        return " ".join(self.output.split())

    @property
    def consents(self):
        return re.search(r"kubeadm_confirm=(\S+)", self.failed("kubeadm_confirm=").output)[1].split(",")

    def succeeded(self):
        assert self.status == 0, self.output[-6000:]
        return self

    def failed(self, *phrases):
        assert self.status != 0, self.output[-6000:]
        assert "Traceback" not in self.output, self.output[-6000:]
        return self.says(*phrases)

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.words, f"{phrase!r} is not in:\n{self.output[-6000:]}"
        return self


class Run:
    """A playbook in the background."""

    def __init__(self, argv, environment):
        descriptor, name = tempfile.mkstemp(prefix="play-", suffix=".log", dir=os.environ.get("E2E_LOGS"))
        self._log, self._started = Path(name), time.monotonic()
        self._outcome = None
        self.process = subprocess.Popen(
            argv,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
            start_new_session=True,
        )
        os.close(descriptor)

    @property
    def output(self):
        return self._log.read_text()

    def await_(self, condition, timeout=400):
        def reached():
            assert self.process.poll() is None, self.output[-6000:]
            return re.search(condition, self.output) if isinstance(condition, str) else condition()

        eventually(reached, timeout, every=0.05)

    def wait(self, timeout=1500):
        if self._outcome is None:
            self._outcome = Outcome(self.process.wait(timeout), self.output, time.monotonic() - self._started)
            if "E2E_LOGS" not in os.environ:
                self._log.unlink()
        return self._outcome

    def kill(self, *, everything=False):
        """`everything` takes the lock's keepers too, as the end of an AWX job's container does."""
        marker = Path(f"/proc/{self.process.pid}/cmdline").read_bytes()
        os.killpg(self.process.pid, signal.SIGKILL)
        for entry in Path("/proc").glob("[0-9]*") if everything else []:
            try:
                if (entry / "cmdline").read_bytes() == marker:
                    os.kill(int(entry.name), signal.SIGKILL)
            except (FileNotFoundError, ProcessLookupError):
                continue
        return self.wait()


class Lab:
    def __init__(self, name=LAB_NAME, checkout=CHECKOUT):
        self.name, self.program = name, checkout / "bin/lab"
        self.environment = {**os.environ, **FASTER, "LAB_NAME": name}
        self._runs = 0

    @contextmanager
    def stock_settings(self):
        faster = self.environment
        self.environment = {name: value for name, value in faster.items() if name not in FASTER}
        try:
            yield self
        finally:
            self.environment = faster

    @contextmanager
    def environment_with(self, more):
        usual = self.environment
        self.environment = {**usual, **more}
        try:
            yield self
        finally:
            self.environment = usual

    def attempt(self, *words, stdin=""):
        argv = [self.program, *words]
        return subprocess.run(argv, env=self.environment, input=stdin, capture_output=True, text=True, timeout=1200)

    def run(self, *words, stdin=""):
        result = self.attempt(*words, stdin=stdin)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.strip()

    def up(self, control_planes=3, workers=2, versions=("1.34.3",), prepared=True, vm=False, **variables):
        self.run("down")
        options = [f"--control-planes={control_planes}", f"--workers={workers}", *(f"--version={v}" for v in versions)]
        self.run("up", *options, *(["--prepared"] if prepared else []), *(["--vm=trixie"] if vm else []))
        self.set(**{"pod_network": "routed", **variables})
        return self

    @cached_property
    def inventory(self):
        return Path(self.run("inventory"))

    @property
    def hosts(self):
        return self.group("cp", "w")

    def group(self, *prefixes):
        return sorted(set(re.findall(rf"\b(?:{'|'.join(prefixes)})\d+\b", (self.inventory / "hosts.yml").read_text())))

    @property
    def control_planes(self):
        return self.group("cp")

    def set(self, host=None, **variables):
        """Edit the inventory. Names go without `kubeadm_`, and None takes a variable out."""
        path = self.inventory / (f"host_vars/{host}.yml" if host else "group_vars/all/test.yml")
        current = yaml.safe_load(path.read_text()) if path.exists() else {}
        current.update({f"kubeadm_{name}": value for name, value in variables.items()})
        path.write_text(yaml.safe_dump({name: value for name, value in current.items() if value is not None}))

    def forget(self, host):
        """Take a host out of the inventory."""
        groups = yaml.safe_load((self.inventory / "hosts.yml").read_text())
        for group in groups.values():
            group["hosts"].pop(host, None)
        (self.inventory / "hosts.yml").write_text(yaml.safe_dump(groups))

    def confirmation(self, host="cp1"):
        return (
            "kubernetes-" + self.ssh(host, "openssl x509 -in /etc/kubernetes/pki/ca.crt -outform DER | sha256sum")[:8]
        )

    def start(self, playbook="cluster", *options, **variables):
        self._runs += 1
        extra = {f"kubeadm_{name}": value for name, value in variables.items()}
        extra["test_run"] = f"{os.getpid()}-{self._runs}"  # tells this run's processes from any other's
        return Run([self.program, "play", playbook, *options, "-e", json.dumps(extra)], self.environment)

    def play(self, playbook="cluster", *options, **variables):
        return self.start(playbook, *options, **variables).wait()

    def converge(self, *options, **variables):
        return self.play("cluster", *options, **variables).succeeded()

    def check(self, *options, **variables):
        return self.play("cluster", "--check", "--diff", *options, **variables)

    def consents(self, playbook="cluster", *options, **variables):
        """What the refusal says to paste into kubeadm_confirm."""
        return self.play(playbook, "--check", *options, **variables).consents

    def assert_settled(self):
        before = self.pids()
        assert self.converge().says("Nothing to do").changed == 0
        assert not self.restarted_since(before)

    def module(self, host, name, /, **args):
        words = [
            "exec",
            "ansible",
            host,
            "--become",
            "-m",
            f"ballast.kubeadm.{name}",
            "-a",
            json.dumps(args) if args else "",
        ]
        environment = {**self.environment, "ANSIBLE_CALLBACK_RESULT_FORMAT": "json"}
        output = subprocess.run(
            [self.program, *words], env=environment, input="", capture_output=True, text=True
        ).stdout
        result = json.JSONDecoder().raw_decode(output[output.index("=> {") + 3 :])[0]
        return {**result, "failed": "FAILED" in output.partition("=> {")[0]}

    def action(self, host, name, **fields):
        """Run one action, such as `membership.RetireNode`, with no plan and no lock."""
        return self.module(host, "node_action", name=name, fields=json.dumps(fields))

    def ssh(self, host, line, stdin=""):
        return self.run("ssh", host, line, stdin=stdin)

    def install(self, host, *packages):
        self.ssh(host, f"apt-get update -qq && apt-get install -qq --no-install-recommends {' '.join(packages)}")

    def holds(self, host, line):
        return self.attempt("ssh", host, line).returncode == 0

    def kubectl(self, *words, stdin=""):
        return self.run("kubectl", *words, stdin=stdin)

    def get(self, *words):
        return json.loads(self.kubectl("get", *words, "--output=json"))

    def apply(self, *objects):
        self.kubectl("apply", "--filename=-", stdin=yaml.safe_dump_all(objects))

    def stored(self, name="kubeadm-config", key="ClusterConfiguration"):
        return self.get("configmap", name, "--namespace=kube-system")["data"][key]

    def nodes(self):
        return {node["metadata"]["name"]: node for node in self.get("nodes")["items"]}

    def leader(self, component):
        return self.get("lease", component, "--namespace=kube-system")["spec"]["holderIdentity"].partition("_")[0]

    def processes(self, host):
        """Process ID and command line, by program."""
        rows = [line.split(None, 1) for line in self.ssh(host, "ps -eww -o pid=,args=").splitlines()]
        named = {os.path.basename(command.split()[0]): (int(pid), command) for pid, command in rows}
        return {name: named[name] for name in (*PODS, "kubelet", "containerd", "kube-proxy") if name in named}

    def pids(self, hosts=None):
        return {(host, name): pid for host in hosts or self.hosts for name, (pid, _) in self.processes(host).items()}

    def restarted_since(self, before):
        now = self.pids(sorted({host for host, _ in before}))
        return {key for key, pid in before.items() if now.get(key) != pid}

    def command_line(self, host, program):
        return self.processes(host)[program][1]

    def etcdctl_line(self, *words):
        pki = "/etc/kubernetes/pki/etcd"
        tls = f"--cacert={pki}/ca.crt --cert={pki}/healthcheck-client.crt --key={pki}/healthcheck-client.key"
        endpoint = "--endpoints=https://localhost:2379"  # by name, since an IPv6 member has only ::1
        return f"/proc/$(pgrep -xo etcd)/root/usr/local/bin/etcdctl {endpoint} {tls} {' '.join(words)}"

    def etcdctl(self, *words, host="cp1"):
        return self.ssh(host, self.etcdctl_line(*words))

    def members(self, host="cp1"):
        return json.loads(self.etcdctl("member list -w json", host=host))["members"]

    def revision(self):
        return int(json.loads(self.kubectl("get", "--raw=/api/v1/namespaces?limit=1"))["metadata"]["resourceVersion"])

    def etcd_statuses(self, host=None):
        found = json.loads(self.etcdctl("endpoint status --cluster -w json", host=host or self.control_planes[0]))
        return [each["Status"] for each in found]

    def assert_healthy(self, control_planes=CONTROL_PLANES, nodes=None):
        """One etcd cluster of the right voters, every Node Ready, and no lock, token or cordon left."""
        members = self.members(control_planes[0])
        assert sorted(member.get("name") for member in members if not member.get("isLearner")) == sorted(control_planes)
        assert len(members) == len(control_planes)
        eventually(lambda: {name for name, node in self.nodes().items() if is_ready(node)} == set(nodes or self.hosts))
        self.assert_tidy()

    def assert_tidy(self):
        assert not [name for name, node in self.nodes().items() if node["spec"].get("unschedulable")]
        assert not self.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"].get("holderIdentity")
        secrets = [secret["metadata"]["name"] for secret in self.get("secrets", "--namespace=kube-system")["items"]]
        assert [name for name in secrets if name.startswith(("bootstrap-token-", "kubeadm-certs"))] == []

    def fingerprint(self):
        """Every file that a run could write, and the version of every API object that it could."""
        folders = "/etc/kubernetes /etc/containerd /etc/haproxy /var/lib/ballast /run/ballast /var/lib/kubelet/*.*"
        files = {host: self.ssh(host, f"find {folders} -printf '%p %T@\\n' 2>/dev/null; true") for host in self.hosts}
        if self.attempt("kubectl", "get", "nodes").returncode:
            return files
        objects = self.get("configmaps,secrets,jobs,nodes,leases", "--namespace=kube-system")["items"]
        return files, {
            (item["kind"], item["metadata"]["name"]): _as_configured(item)
            if item["kind"] == "Node"
            else item["metadata"]["resourceVersion"]
            for item in objects
            if item["kind"] != "Lease" or "kubeadm" in item["metadata"]["name"]
        }

    @contextmanager
    def firewall(self, host, hook, rule):
        table = f"table inet test_{hook} {{\n chain block {{\n type filter hook {hook} priority -10\n {rule}\n }}\n}}\n"
        self.ssh(host, "nft -f -", stdin=table)
        try:
            yield
        finally:
            # A reboot may have taken it, or be under way.
            eventually(lambda: self.holds(host, f"nft 'add table inet test_{hook}; delete table inet test_{hook}'"))

    def deploy(self, name, replicas=1, node=None, budget=None, spread=False):
        labels = {"app": name}
        serve = "mkdir /www && hostname > /www/index.html && trap exit TERM; httpd -p 8080 -h /www; sleep 999999 & wait"
        container = {"name": "web", "image": TOOLBOX, "command": ["sh", "-c", serve]}
        container["readinessProbe"] = {"tcpSocket": {"port": 8080}, "periodSeconds": 2}
        pod = {"containers": [container], "terminationGracePeriodSeconds": 1}
        if node:
            pod["nodeSelector"] = {"kubernetes.io/hostname": node}
        if spread:
            rule = {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "ScheduleAnyway"}
            pod["topologySpreadConstraints"] = [{**rule, "labelSelector": {"matchLabels": labels}}]
        spec = {
            "replicas": replicas,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        }
        objects = [resource("apps/v1", "Deployment", name, spec=spec)]
        objects.append(
            resource("v1", "Service", name, spec={"selector": labels, "ports": [{"port": 80, "targetPort": 8080}]})
        )
        if budget:
            objects.append(
                resource(
                    "policy/v1",
                    "PodDisruptionBudget",
                    name,
                    spec={"minAvailable": budget, "selector": {"matchLabels": labels}},
                )
            )
        self.apply(*objects)
        self.kubectl("rollout", "status", f"deployment/{name}", "--timeout=120s")

    def issue_short_lived(self, host, name, validity):
        """One of kubeadm's certificates, or `all`."""
        config = {
            "apiVersion": "kubeadm.k8s.io/v1beta4",
            "kind": "ClusterConfiguration",
            "kubernetesVersion": self.ssh(host, "kubeadm version -o short"),
            "certificateValidityPeriod": validity,
        }
        self.ssh(
            host, f"cat > short.yaml && kubeadm certs renew {name} --config short.yaml", stdin=yaml.safe_dump(config)
        )

    def assert_pods_talk(self, client="w1", server="w2"):
        self.deploy("client", node=client)
        self.deploy("server", node=server)
        fetch = ("exec", "deployment/client", "--", "wget", "-qO-", "-T3", "http://server.default.svc.cluster.local")
        eventually(lambda: self.attempt("kubectl", *fetch).stdout.startswith("server-"))

    def _pod_that_stays(self, host):
        """Through a drain. Returns its UID."""
        labels, container = {"app": "probe"}, {"name": "idle", "image": TOOLBOX, "command": ["sleep", "infinity"]}
        pod = {"containers": [container], "nodeSelector": {"kubernetes.io/hostname": host}}
        spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
        self.apply(resource("apps/v1", "DaemonSet", "probe", spec=spec))
        self.kubectl("rollout", "status", "daemonset/probe", "--timeout=120s")
        return self.get("pods", "--selector=app=probe")["items"][0]["metadata"]["uid"]

    @contextmanager
    def probe(self, host, server, *, from_pod=False, every=0.1):
        """Yields a dict that holds `writes`, `failures` and each of etcd's `handover_ms` afterwards.

        A host keeps the token and the CA that it began with. A pod has those that its kubelet keeps fresh.
        """
        subject = {"kind": "ServiceAccount", "name": "default", "namespace": "default"}
        role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "edit"}
        self.apply(
            resource("rbac.authorization.k8s.io/v1", "RoleBinding", "probe", subjects=[subject], roleRef=role),
        )
        folder = self.ssh(host, "mktemp -d /run/probe-XXXXXX")
        self.ssh(host, f"cat > {folder}/probe.py", stdin=Path(__file__).with_name("probe.py").read_text())
        prefix = ""
        if from_pod:
            uid = self._pod_that_stays(host)
            prefix = "nsenter --net --target $(pgrep -fxo 'sleep infinity') "
            self.ssh(host, f"ln -s /var/lib/kubelet/pods/{uid}/volumes/*projected/*/{{token,ca.crt}} {folder}")
        else:
            token = self.kubectl("create", "token", "default", "--duration=2h")
            self.ssh(host, f"cat > {folder}/token && cp /etc/kubernetes/pki/ca.crt {folder}", stdin=token)
        argv = [self.program, "ssh", host, f"{prefix}python3 {folder}/probe.py {server} {folder} {every}"]
        process = subprocess.Popen(argv, env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        report, began = {}, time.time()
        try:
            with handovers.etcd_logs(self.inventory.parent / "hosts") as logs:
                yield report
        finally:
            self.ssh(host, f"touch {folder}/stop")
            report.update(json.loads(process.communicate(timeout=30)[0]))
            spans = [span for span in handovers.find(logs) if span[1] > began]
            report["failures"] = handovers.explain(report["failures"], spans)
            report["handover_ms"] = [round(1000 * (end - start)) for start, end in spans]
            print(f"probe of {server} from {'a pod on ' if from_pod else ''}{host}: {report}")


def _as_configured(node):
    """Kubernetes lifts its own taints some seconds after a Node has become Ready."""
    taints = [each for each in node["spec"].get("taints", []) if not each["key"].startswith("node.kubernetes.io/")]
    return {**node["spec"], "taints": taints}, node["metadata"]["labels"]


def flag(component, **flags):
    section = {"extraArgs": {name.replace("_", "-"): value for name, value in flags.items()}}
    return {"etcd": {"local": section}} if component == "etcd" else {component: section}


def resource(api_version, kind, name, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def is_ready(item):
    return any(entry["type"] == "Ready" and entry["status"] == "True" for entry in item["status"].get("conditions", []))


def assert_no_failure(*reports):
    """But for one write in each handover of etcd's leadership, as raft drops what it is given meanwhile."""
    for report in reports:
        assert report["writes"] > 20
        assert [each for each in report["failures"] if not each["handover"]] == []
