"""Drift in a real Prometheus, and diagnose on three faults. The tests share one cluster, which has secrets."""

import base64
import tarfile
from contextlib import contextmanager

import pytest
from ansible.parsing.vault import VaultLib, VaultSecret

from tests import prometheus
from tests.e2e.harness import eventually

pytestmark = pytest.mark.full
VAULTED, IN_A_FILE, BY_HAND = "only-the-vault-knows", "swordfish-in-a-file", "typed-on-the-node"
MANIFESTS = "/etc/kubernetes/manifests"


@pytest.fixture(scope="module")
def cluster(lab, build, folder):
    def adjust(lab):
        vault = VaultLib().encrypt(f"licence: {VAULTED}", VaultSecret(b"password"))
        (lab.inventory / "group_vars/all/vault.yml").write_bytes(vault)
        lab.set(
            cluster="prod",
            change="renew {{ licence }}",
            cluster_configuration={"scheduler": {"extraEnvs": [{"name": "LICENCE", "value": "{{ licence }}"}]}},
            files=[{"dest": "/etc/example.conf", "content": IN_A_FILE, "secret": True}],
        )

    (folder / "password").write_text("password")
    with lab.environment_with({"ANSIBLE_VAULT_PASSWORD_FILE": str(folder / "password")}):
        yield build(adjust, control_planes=1, workers=1)


def assert_no_secret(lab, text):
    keys = lab.ssh("cp1", "for each in /etc/kubernetes/pki/*.key; do sed -n 2p $each; done").split()
    keys += [key[:160] for key in lab.ssh("cp1", "grep -hoP 'key-data: \\K.*' /etc/kubernetes/*.conf").split()]
    marked = [VAULTED, IN_A_FILE, BY_HAND]
    wanted = [*marked, *(base64.b64encode(each.encode()).decode() for each in marked), *keys, "PRIVATE KEY"]
    assert len(keys) > 5 and [each for each in wanted if each in text] == []


@contextmanager
def with_flag(lab, pod, flag):
    path = f"{MANIFESTS}/{pod}.yaml"
    edited = lab.ssh("cp1", f"cp {path} /root/saved.yaml && cat {path}").replace(
        f"- {pod}\n", f"- {pod}\n    - {flag}\n"
    )
    assert flag in edited
    lab.ssh("cp1", f"cat > /root/edited.yaml && mv /root/edited.yaml {path}", stdin=edited + "\n")
    try:
        yield
    finally:
        lab.ssh("cp1", f"mv /root/saved.yaml {path}")


def diagnose(lab, folder, *cause):
    """Returns the archive's files. `cause` must be among the causes, both printed and in the archive."""
    outcome = lab.play("diagnose", diagnose_dir=str(folder)).succeeded()
    (path,) = folder.glob("diagnose-prod-*.tar.gz")
    with tarfile.open(path) as archive:
        files = {each.name.partition("/")[2]: archive.extractfile(each).read().decode() for each in archive}
    print(f"{outcome.seconds:.0f} s, {path.stat().st_size} bytes\n{files['causes.txt']}")
    assert next(iter(files)) == "causes.txt" and outcome.says(*cause).changed == 0
    assert all(each in files["causes.txt"].partition("status reports:")[0] for each in cause)
    assert_no_secret(lab, outcome.output + "".join(files.values()))
    return files


def test_drift_fails_the_nightly_job_and_fires_its_alert(cluster, tmp_path):
    dest = tmp_path / "kubeadm.prom"
    cluster.play("status", metrics_dest=str(dest), status_fails=["drift"]).succeeded()
    prometheus.promtool("check", "metrics", stdin=dest.read_text())
    for sample in ('drift{cluster="prod"} 0', 'paused{cluster="prod"} 0', 'etcd_size_bytes{cluster="prod",node="cp1"}'):
        assert f"kubeadm_{sample}" in dest.read_text()

    with prometheus.watching(tmp_path) as firing, with_flag(cluster, "kube-scheduler", "--log-flush-frequency=7s"):
        assert ("KubeadmDrift", "prod") not in firing()
        nightly = cluster.play("status", metrics_dest=str(dest), status_fails=["problems", "drift"])
        nightly.failed("has drifted from the inventory", "kube-scheduler --log-flush-frequency")
        eventually(lambda: ("KubeadmDrift", "prod") in firing(), 30)

    history = cluster.stored("ballast-history", "runs") + cluster.play("history").succeeded().output
    assert "renew" in history or "[hidden]" in history
    assert_no_secret(cluster, dest.read_text() + nightly.output + history)


def test_a_stopped_kubelet_is_named_and_its_log_loses_its_secrets(cluster, tmp_path):
    drop_in = "/run/systemd/system/kubelet.service.d/chatty.conf"
    chatty = f"[Service]\nExecStopPost=/bin/sh -c 'echo overheard {VAULTED} {IN_A_FILE}; sleep 1'\n"
    cluster.ssh("w1", f"mkdir -p $(dirname {drop_in}) && cat > {drop_in} && systemctl daemon-reload", stdin=chatty)
    cluster.ssh("w1", f"systemctl stop kubelet && rm {drop_in} && systemctl daemon-reload")
    try:
        before = cluster.fingerprint()[0]
        files = diagnose(cluster, tmp_path, "w1: kubelet is not running. It was stopped.")
        assert cluster.fingerprint()[0] == before
    finally:
        cluster.ssh("w1", "systemctl start kubelet")
    assert "overheard [hidden] [hidden]" in files["hosts/w1/kubelet.log"]
    assert "env.LICENCE.value: [hidden]" in files["hosts/cp1/settings.txt"]
    assert {"hosts/cp1/etcd.log", "hosts/cp1/containerd.log", "history.txt", "complaints.json"} < files.keys()


def test_an_endpoint_that_does_not_answer_is_named(cluster, tmp_path):
    server = cluster.ssh("w1", "grep -oP 'server: \\K.*' /etc/kubernetes/kubelet.conf")
    with cluster.firewall("w1", "output", f"tcp dport {server.rpartition(':')[2]} reject with tcp reset"):
        diagnose(cluster, tmp_path, f"The endpoint {server} does not answer w1")


def test_with_the_api_down_its_last_words_are_quoted_and_metrics_are_written(cluster, tmp_path):
    dest = tmp_path / "kubeadm.prom"
    with with_flag(cluster, "kube-apiserver", f"--request-timeout={BY_HAND}"):
        cluster.ssh("cp1", "kill -KILL $(pgrep -xo kube-apiserver); true")  # or it would wait 30 s for its watches
        eventually(lambda: cluster.holds("cp1", f"grep -qs {BY_HAND} /var/log/pods/*kube-apiserver*/*/*.log"))
        diagnose(cluster, tmp_path, "cp1: kube-apiserver is not running.", 'invalid argument "[hidden]"')
        cluster.play("status", metrics_dest=str(dest), status_fails=True).failed("No API server answers")
    assert 'kubeadm_api_up{cluster="prod"} 0' in dest.read_text() and "kubeadm_paused" not in dest.read_text()
    assert_no_secret(cluster, dest.read_text())
