"""Backup, restore and recovery from a survivor. The tests run in order."""

import base64
import json
import os
import re
import stat
import tarfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.e2e.harness import CONTROL_PLANES, eventually, newest, resource

pytestmark = pytest.mark.full
PASSPHRASE = "correct horse"
KEY = {"aescbc": {"keys": [{"name": "one", "secret": base64.b64encode(b"k" * 32).decode()}]}}
ENCRYPTED = {
    "files": [
        {
            "dest": "/etc/kubernetes/secrets/encryption.yaml",
            "content": {
                "apiVersion": "apiserver.config.k8s.io/v1",
                "kind": "EncryptionConfiguration",
                "resources": [{"resources": ["secrets"], "providers": [KEY, {"identity": {}}]}],
            },
        }
    ],
    "cluster_configuration": {
        "apiServer": {
            "extraArgs": {"encryption-provider-config": "/etc/kubernetes/secrets/encryption.yaml"},
            "extraVolumes": [
                {"name": "secrets", "hostPath": "/etc/kubernetes/secrets", "mountPath": "/etc/kubernetes/secrets"}
            ],
        }
    },
}


def peak_memory(run):
    """In KiB: of the largest process on the controller, and of the largest module on a node."""
    peaks, own_network = {"ansible-playboo": 0, "python3": 0}, os.readlink("/proc/self/ns/net")

    def sample():
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, TypeError):
                name = (entry / "comm").read_text().strip()
                if name in peaks and os.readlink(entry / "ns/net") != own_network:
                    peaks[name] = max(peaks[name], int(re.search(r"VmHWM:\s*(\d+)", (entry / "status").read_text())[1]))
        return run.process.poll() is not None

    eventually(sample, 600, every=0.2)
    run.wait().succeeded()
    return list(peaks.values())


def test_what_is_saved_before_an_upgrade_restores_a_wiped_host_with_someone_elses_static_pod(lab, tmp_path):
    lab.up(control_planes=1, workers=0, versions=("1.33.4", "1.34.3")).converge()
    image = lab.ssh("cp1", "containerd config dump | grep sandbox_image").split()[-1].strip("\"'")
    spec = {
        "hostNetwork": True,
        "containers": [{"name": "main", "image": image, "volumeMounts": [{"name": "own", "mountPath": "/own"}]}],
        "volumes": [{"name": "own", "hostPath": {"path": "/etc/theirs.conf", "type": "File"}}],
    }
    pod = json.dumps(resource("v1", "Pod", "theirs", spec=spec))
    lab.ssh("cp1", "echo settings > /etc/theirs.conf; cat > /etc/kubernetes/manifests/theirs.yaml", stdin=pod)
    lab.converge(version="1.34.3")
    lab.apply(resource("v1", "ConfigMap", "later"))
    saved, confirm = tmp_path / "before-upgrade.db", lab.confirmation()
    saved.write_bytes(base64.b64decode(lab.ssh("cp1", f"base64 /var/lib/ballast/{saved.name}")))
    lab.run("wipe", "cp1", "--prepared")

    lab.play("restore", restore_from=str(saved), confirm=confirm).succeeded()

    assert lab.attempt("kubectl", "get", "configmap", "later").returncode
    assert lab.ssh("cp1", "cat /etc/theirs.conf") == "settings"
    # Its mirror pod is in the snapshot in any case, so only the host can show that it started.
    eventually(lambda: lab.holds("cp1", "ls /var/log/pods/*_theirs-cp1_*/main/*.log"))

    lab.apply(resource("v1", "ConfigMap", "later"))
    with tarfile.open(saved) as archive:
        (tmp_path / "etcd.db").write_bytes(archive.extractfile("etcd.db").read())
    lab.play("restore", restore_from=str(tmp_path / "etcd.db"), confirm=confirm).succeeded()
    assert lab.attempt("kubectl", "get", "configmap", "later").returncode
    lab.assert_healthy(["cp1"])


def test_memory_does_not_grow_with_the_database(lab, folder, tmp_path):
    lab.up(control_planes=1, workers=0).converge()
    lab.play("backup", backup_dir=str(folder / "other"), backup_plaintext=True).succeeded()
    put = lab.etcdctl_line("put /filler/$n")
    peaks = []
    for first, last in ((1, 50), (51, 500)):
        lab.ssh("cp1", f"for n in $(seq {first} {last}); do head -c 1000000 /dev/urandom | {put} || exit; done")
        peaks.append(peak_memory(lab.start("backup", backup_dir=str(tmp_path), backup_keep=1, backup_plaintext=True)))
        (saved,) = tmp_path.iterdir()
        assert saved.stat().st_size > last * 1_000_000

    print(f"backup took this many KiB on the controller and the node, for 50 MB and 500 MB: {peaks}")
    for small, large in zip(*peaks, strict=True):
        assert 10_000 < large < 1.25 * small


@pytest.fixture(scope="module")
def cluster(build):
    return build(**ENCRYPTED)


def restore(lab, folder, **variables):
    confirm = newest(folder / "own").name.rpartition("-")[0]
    given = {"restore_from": str(newest(folder / "own")), "backup_passphrase": PASSPHRASE, "confirm": confirm}
    return lab.start("restore", **{**given, **variables})


def assert_back(lab):
    lab.assert_healthy()
    assert lab.get("configmap", "precious")["data"] == {"kept": "yes"}
    assert base64.b64decode(lab.get("secret", "precious")["data"]["password"]) == b"swordfish"
    assert "k8s:enc:aescbc" in lab.etcdctl("get /registry/secrets/default/precious | tr -cd '[:print:]'")
    assert lab.attempt("kubectl", "get", "configmap", "later").returncode
    assert len({status["header"]["cluster_id"] for status in lab.etcd_statuses()}) == 1
    # New pods and a new Service: the workers' kubelets and proxies must be following the restored cluster.
    lab.assert_pods_talk()
    assert lab.converge().changed == 0


def test_a_backup_is_private_and_leaves_nothing_on_the_node(cluster, folder):
    cluster.apply(
        resource("v1", "ConfigMap", "precious", data={"kept": "yes"}),
        resource("v1", "Secret", "precious", stringData={"password": "swordfish"}),
    )
    cluster.play("backup").failed("kubeadm_backup_dir is not set", "kubeadm_backup_plaintext")

    outcome = cluster.play("backup", "-vvv", backup_dir=str(folder / "own"), backup_passphrase=PASSPHRASE).succeeded()

    saved = newest(folder / "own")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert saved.read_bytes().startswith(b"age-encryption.org/v1")
    assert not re.search(r"[A-Za-z0-9+/]{500}", outcome.output)
    assert not cluster.holds("cp1", "ls /var/lib/ballast/transfer*")
    cluster.assert_tidy()
    cluster.apply(resource("v1", "ConfigMap", "later"))


def test_bad_archives_a_wrong_confirmation_and_a_partial_restore_are_refused(cluster, folder, tmp_path):
    (tmp_path / "cut").write_bytes(newest(folder / "own").read_bytes()[:-1000])
    other = newest(folder / "other")
    untouched = cluster.fingerprint(), cluster.pids()

    restore(cluster, folder, restore_from=str(tmp_path / "cut")).wait().failed("It is truncated")
    restore(cluster, folder, restore_from=str(other), confirm=other.name.rpartition("-")[0]).wait().failed(
        "belong to another cluster"
    )
    restore(cluster, folder, confirm="kubernetes-00000000").wait().failed(f"kubeadm_confirm={cluster.confirmation()}")
    cluster.play(
        "restore", "--limit=cp1", restore_from=str(newest(folder / "own")), backup_passphrase=PASSPHRASE
    ).failed("must cover the whole control plane")
    restore(cluster, folder, restore_from="survivor").wait().failed("etcd has its quorum")

    assert (cluster.fingerprint(), cluster.pids()) == untouched


def test_a_key_that_etcd_holds_a_value_under_cannot_be_dropped(cluster):
    def with_providers(*providers):
        content = {
            **ENCRYPTED["files"][0]["content"],
            "resources": [{"resources": ["secrets"], "providers": providers}],
        }
        return [{**ENCRYPTED["files"][0], "content": content}]

    cluster.check(files=with_providers(KEY)).succeeded().says("- secrets can no longer be read with identity")
    cluster.etcdctl("put /registry/secrets/default/plain k8s")
    cluster.check(files=with_providers(KEY)).failed("etcd holds 1 secrets under identity")
    cluster.etcdctl("del /registry/secrets/default/plain")


def test_a_killed_restore_on_the_same_hosts_is_finished_by_the_next(cluster, folder):
    before = cluster.revision()
    run = restore(cluster, folder)
    run.await_(r"changed: \[cp\d\] => \(item=set the old data aside")
    run.kill()
    cluster.play().failed("The restore playbook was interrupted")

    restore(cluster, folder).wait().succeeded()

    assert cluster.revision() > before + 1_000_000
    assert cluster.holds("cp2", "ls /var/lib/ballast/set-aside/*/member/snap/db")
    assert_back(cluster)


def test_everything_comes_back_after_the_whole_control_plane_is_wiped(cluster, folder):
    cluster.run("wipe", "cp1")
    for host in CONTROL_PLANES[1:]:
        cluster.run("wipe", host, "--prepared")

    print(f"the restore took {restore(cluster, folder).wait().succeeded().seconds:.0f} s")

    assert_back(cluster)


def test_the_survivor_of_three_carries_on_and_the_others_join_again(cluster):
    confirm = cluster.confirmation()
    cluster.apply(resource("v1", "ConfigMap", "newest"))
    cluster.run("stop", "cp1")
    cluster.run("stop", "cp2")
    cluster.play("status").succeeded().says("No API server answers", "cp1: it is unreachable")

    cluster.play("restore", restore_from="survivor", confirm=confirm).succeeded()

    cluster.assert_healthy(["cp3"], ["cp3", "w1", "w2"])
    cluster.run("start", "cp1")
    cluster.run("wipe", "cp2", "--prepared")
    cluster.converge()
    assert cluster.get("configmap", "newest")
    assert cluster.holds("cp1", "ls /var/lib/ballast/set-aside/*/member/snap/db")
    assert_back(cluster)
