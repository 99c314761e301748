"""Each operation edits the lab and its inventory, and says which playbook carries it out."""

from collections.abc import Callable
from dataclasses import dataclass, field

import yaml

from tests.e2e.harness import LOCAL_ENDPOINT

VERSIONS = ("1.32.2", "1.32.3", "1.33.4", "1.34.0", "1.34.3")


@dataclass
class Job:
    verify: Callable[[], None]
    playbook: str = "cluster"
    variables: dict = field(default_factory=dict)
    # Hosts that the job takes out.
    leaving: tuple = ()
    # Called just before the run that follows the fault.
    before_last_run: Callable[[], None] = lambda: None


def _next_name(lab, prefix):
    return f"{prefix}{max(int(host.removeprefix(prefix)) for host in lab.hosts if host.startswith(prefix)) + 1}"


def _exchange(lab, prefix, leaving):
    new = _next_name(lab, prefix)
    lab.run("add", new)

    def verify():
        assert new in lab.nodes() and not set(leaving) & set(lab.nodes())

    return Job(verify, variables={"remove": list(leaving)}, leaving=tuple(leaving))


def join(lab, _round, _ledger):
    """The worker of the last such round leaves, so that the lab does not grow."""
    return _exchange(lab, "w", [host for host in lab.hosts if host.startswith("w") and host != "w1"])


def replace(lab, round_, _ledger):
    return _exchange(lab, "cp", [lab.control_planes[round_.variant % 3]])


def reconfigure(lab, round_, _ledger):
    value = 1000 + round_.number
    program, flag = (("etcd", "max-txn-ops"), ("kube-apiserver", "max-requests-inflight"), ("kubelet", "max-pods"))[
        round_.variant % 3
    ]
    section = {"extraArgs": {flag: value}}
    layers = {
        "etcd": {"cluster_configuration__etcd": {"etcd": {"local": section}}},
        "kube-apiserver": {"cluster_configuration__api": {"apiServer": section}},
        "kubelet": {"kubelet_extra_args": {flag: value}},
    }
    lab.set(**layers[program])

    def verify():
        for host in lab.hosts if program == "kubelet" else lab.control_planes:
            assert f"--{flag}={value}" in lab.command_line(host, program), host

    return Job(verify)


def running_version(lab):
    return yaml.safe_load(lab.stored())["kubernetesVersion"].removeprefix("v")


def upgrade(lab, _round, _ledger):
    version = VERSIONS[VERSIONS.index(running_version(lab)) + 1]
    lab.set(version=version)

    def verify():
        assert running_version(lab) == version
        for host in lab.hosts:
            for name, (pid, _line) in lab.processes(host).items():
                if name in ("kubelet", "kube-apiserver"):
                    assert f"v{version}" in lab.ssh(host, f"/proc/{pid}/exe --version"), (host, name)

    return Job(verify)


def renew(lab, round_, _ledger):
    name, port = (("apiserver", 6443), ("etcd-server", 2379))[round_.variant % 2]
    hosts = [host for number, host in enumerate(lab.control_planes) if number != round_.variant % 3]
    for host in hosts:
        lab.issue_short_lived(host, name, "48h")
    # An embedded certificate does not rotate, so this kubelet needs a new one too.
    issue = "kubeadm kubeconfig user --org=system:nodes --client-name=system:node:w1"
    config = yaml.safe_load(lab.ssh(lab.control_planes[0], issue))
    config["clusters"][0]["cluster"]["server"] = f"https://{LOCAL_ENDPOINT}"
    lab.ssh("w1", "cat > /etc/kubernetes/kubelet.conf", stdin=yaml.safe_dump(config))

    def verify():
        assert not lab.holds("w1", "grep -q client-certificate-data /etc/kubernetes/kubelet.conf")
        for host in hosts:
            lab.ssh(
                host, f"openssl s_client -connect 127.0.0.1:{port} </dev/null | openssl x509 -noout -checkend 9000000"
            )

    return Job(verify, "renew_certificates")


def restore(lab, _round, ledger):
    folder = lab.inventory.parent / "backups"
    with ledger.paused():
        lab.play("backup", backup_dir=str(folder), backup_keep=1).succeeded()
        saved = ledger.held()
    ledger.await_writes()
    sent = set()
    variables = {"restore_from": str(next(folder.iterdir())), "confirm": lab.confirmation(lab.control_planes[0])}
    return Job(
        lambda: ledger.assert_back_at(saved, sent),
        "restore",
        variables,
        before_last_run=lambda: sent.update(ledger.logged("sent")),
    )
