"""Each operation edits the lab and its inventory, and says which playbook carries it out."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

import yaml

from tests.chaos import disks
from tests.e2e import etcd_damage
from tests.e2e.harness import LOCAL_ENDPOINT, TOOLBOX, VIRTUAL_IP, address, flag, resource

VERSIONS = ("1.33.4", "1.34.3")


@dataclass
class Job:
    verify: Callable[[], None]
    playbook: str = "cluster"
    options: tuple = ()
    variables: dict = field(default_factory=dict)
    # Hosts that the job takes out.
    leaving: tuple = ()
    # Called just before the run that follows the fault.
    before_next_run: Callable[[], None] = lambda: None
    # What that run must fail with. `verify` then takes the mistake out of the inventory.
    failure: str = ""
    # Whoever runs it again asks for another, so it is the cluster playbook that must find nothing to do.
    repeats: bool = False


def new_lab(lab):
    """With short timeouts, so that a fault outlasts them."""
    disks.take_away(lab)
    quota = flag("etcd", quota_backend_bytes=str(256 << 20))
    timeouts = {"ready_timeout": 45, "join_timeout": 60, "drain_timeout": 45, "lock_timeout": 900}
    lab.up(workers=1, versions=VERSIONS, cluster_configuration__quota=quota, **timeouts)
    disks.give(lab, lab.hosts)


def _worker(lab):
    return lab.hosts[-1]


def _endpoint(lab):
    return yaml.safe_load(lab.stored())["controlPlaneEndpoint"]


def build(lab, _round, _ledger):
    return Job(lab.assert_healthy)


def reset(lab, _round, _ledger):
    def verify():
        for host in lab.hosts:
            assert set(lab.processes(host)) <= {"containerd"}, host
            assert not lab.ssh(host, "find /etc/kubernetes /var/lib/etcd -type f ! -name '.*' 2>/dev/null; true"), host

    return Job(verify, "reset")


def _exchange(lab, old):
    prefix = old.rstrip("0123456789")
    new = f"{prefix}{max(int(host.removeprefix(prefix)) for host in lab.hosts if host.startswith(prefix)) + 1}"
    lab.run("add", new)
    disks.give(lab, [new])

    def verify():
        assert new in lab.nodes() and old not in lab.nodes()

    return Job(verify, variables={"remove": [old]}, leaving=(old,))


def join(lab, _round, _ledger):
    return _exchange(lab, _worker(lab))


def replace(lab, round_, _ledger):
    return _exchange(lab, lab.control_planes[round_.variant % 3])


def _flagged(lab, hosts, program, word):
    def verify():
        for host in hosts:
            assert word in lab.command_line(host, program), host

    return Job(verify)


def api_flag(lab, round_, _ledger):
    lab.set(cluster_configuration__api=flag("apiServer", max_requests_inflight=1000 + round_.number))
    return _flagged(lab, lab.control_planes, "kube-apiserver", f"--max-requests-inflight={1000 + round_.number}")


def etcd_flag(lab, round_, _ledger):
    lab.set(cluster_configuration__etcd=flag("etcd", max_txn_ops=1000 + round_.number))
    return _flagged(lab, lab.control_planes, "etcd", f"--max-txn-ops={1000 + round_.number}")


def kubelet_flag(lab, round_, _ledger):
    lab.set(kubelet_extra_args={"max-pods": 100 + round_.number})
    return _flagged(lab, lab.hosts, "kubelet", f"--max-pods={100 + round_.number}")


def bad_flag(lab, _round, _ledger):
    lab.set(cluster_configuration__bad=flag("apiServer", no_such_flag="1"))

    def verify():
        for host in lab.control_planes:
            assert lab.holds(host, f"curl -fsk https://{address(host)}:6443/readyz"), f"{host} has no API server"
        lab.set(cluster_configuration__bad=None)

    return Job(verify, failure="unknown flag: --no-such-flag")


def upgrade(lab, _round, _ledger):
    lab.set(version=VERSIONS[1])

    def verify():
        assert f"kubernetesVersion: v{VERSIONS[1]}" in lab.stored()
        for (host, name), pid in lab.pids().items():
            if name in ("kubelet", "kube-apiserver"):
                assert VERSIONS[1] in lab.ssh(host, f"/proc/{pid}/exe --version"), (host, name)

    return Job(verify)


def renew(lab, round_, _ledger):
    name, port = (("apiserver", 6443), ("etcd-server", 2379))[round_.variant % 2]
    hosts = [host for number, host in enumerate(lab.control_planes) if number != round_.variant % 3]
    for host in hosts:
        lab.issue_short_lived(host, name, "48h")
    # An embedded certificate does not rotate, so this kubelet needs a new one too.
    worker = _worker(lab)
    issue = f"kubeadm kubeconfig user --org=system:nodes --client-name=system:node:{worker}"
    config = yaml.safe_load(lab.ssh(lab.control_planes[0], issue))
    config["clusters"][0]["cluster"]["server"] = f"https://{_endpoint(lab)}"
    lab.ssh(worker, "cat > /etc/kubernetes/kubelet.conf", stdin=yaml.safe_dump(config))

    def verify():
        assert not lab.holds(worker, "grep -q client-certificate-data /etc/kubernetes/kubelet.conf")
        for host in hosts:
            lab.ssh(
                host, f"openssl s_client -connect 127.0.0.1:{port} </dev/null | openssl x509 -noout -checkend 9000000"
            )

    return Job(verify, "renew_certificates")


def keys(lab, round_, _ledger):
    """Through all three phases."""
    kind, file = (("etcd_ca", "etcd/ca.crt"), ("front_proxy_ca", "front-proxy-ca.crt"))[round_.variant % 2]

    def trusted():
        return {lab.ssh(host, f"cat /etc/kubernetes/pki/{file}") for host in lab.control_planes}

    before = trusted()
    lab.set(**{f"keys__{kind}": {kind: ["chaos"], "encryption": ["chaos"]}})
    lab.set(confirm__keys=lab.consents())
    lab.kubectl("create", "secret", "generic", "precious", "--from-literal=word=swordfish")

    def verify():
        (after,) = trusted()
        assert after not in before and after.count("BEGIN") == 1
        lab.etcdctl("get /registry/secrets/default/precious | grep -qa k8s:enc:", host=lab.control_planes[0])
        assert lab.get("secret", "precious")["data"] == {"word": "c3dvcmRmaXNo"}

    return Job(verify)


def endpoint(lab, _round, _ledger):
    assert _endpoint(lab) == LOCAL_ENDPOINT
    lab.set(virtual_ip=VIRTUAL_IP)
    lab.set(confirm__endpoint=lab.consents())

    def verify():
        assert _endpoint(lab) == f"{VIRTUAL_IP}:7443"
        assert lab.holds(_worker(lab), f"ss -Htnp state established dst {VIRTUAL_IP} | grep kubelet")

    return Job(verify)


def add_on(lab, _round, _ledger):
    labels, path = {"app": "chaos"}, lab.inventory.parent / "add-on.yml"
    container = {"name": "idle", "image": TOOLBOX, "command": ["sleep", "999999"]}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [container], "terminationGracePeriodSeconds": 0}}
    spec = {"selector": {"matchLabels": labels}, "template": pod, "minReadySeconds": 2}
    path.write_text(yaml.safe_dump(resource("apps/v1", "Deployment", "chaos", spec=spec)))
    lab.set(manifests=[str(path)])
    return Job(lambda: lab.kubectl("rollout", "status", "deployment/chaos", "--timeout=60s"))


def maintain(lab, round_, _ledger):
    hosts = [lab.control_planes[round_.variant % 3], _worker(lab)]

    def boots():
        return {lab.ssh(host, "cat /proc/sys/kernel/random/boot_id") for host in hosts}

    before = boots()

    def verify():
        assert boots().isdisjoint(before)

    return Job(verify, "maintain", (f"--limit={','.join(hosts)}",), {"maintenance": "chaos", "reboot": "always"})


def defragment(lab, _round, _ledger):
    host = lab.control_planes[0]
    lab.ssh(host, f"for n in $(seq 60); do head -c 1000000 /dev/urandom | {lab.etcdctl_line('put /filler')}; done")
    revision = json.loads(lab.etcdctl("del /filler -w json", host=host))["header"]["revision"]
    lab.etcdctl(f"compact --physical {revision}", host=host)

    def verify():
        assert max(each["dbSize"] for each in lab.etcd_statuses()) < 50 << 20

    return Job(verify, "repair_etcd")


def corruption(lab, round_, _ledger):
    mark = etcd_damage.put_mark(lab, lab.control_planes[0])
    etcd_damage.alter(lab, lab.control_planes[round_.variant % 3], mark)

    def verify():
        assert etcd_damage.marks(lab, lab.control_planes) == {mark}

    return Job(verify, "repair_etcd")


def backup(lab, round_, _ledger):
    folder = lab.inventory.parent / f"backups-{round_.number}"

    def verify():
        assert [path.stat().st_size > 100_000 for path in folder.iterdir()] == [True]

    return Job(verify, "backup", variables={"backup_dir": str(folder), "backup_keep": 1}, repeats=True)


def restore(lab, _round, ledger):
    folder, began = lab.inventory.parent / "backups", []
    lab.play("backup", backup_dir=str(folder), backup_keep=1).succeeded()
    saved = ledger.held()
    return Job(
        lambda: ledger.assert_back_at(saved, began[0]),
        "restore",
        variables={"restore_from": str(next(folder.iterdir()))},
        before_next_run=lambda: began.append(ledger.next_number()),
        repeats=True,
    )
