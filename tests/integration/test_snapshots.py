"""Snapshots of a real etcd: in a backup with external etcd, and on their own."""

import io
import json
import subprocess
import tarfile
import time
from contextlib import nullcontext
from pathlib import Path

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import archive, backup, restored
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import state
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import etcd_data
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.gateway import Etcd, EtcdError, encode
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.state import State
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._local import age, backup_files
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model import certificates

from lab import binaries
from tests.integration.control_plane import CONFIG_MAPS, NEWEST, ControlPlane, free_port


def run(program, *arguments):
    return subprocess.run([binaries.etcd() / program, *map(str, arguments)], check=True, capture_output=True, text=True)


@pytest.fixture
def plane(tmp_path):
    """Only its certificates, and the processes that a test starts."""
    plane = ControlPlane(NEWEST, tmp_path)
    for name in ("etcd-ca", "etcd-server", "apiserver-etcd-client"):
        plane.kubeadm("init", "phase", "certs", name, "--config", plane._init_file({}))
    yield plane
    plane.stop()


def start_etcd(plane, folder, peer, quota=2 << 30):
    """One that demands a client certificate."""
    url, pki = f"https://127.0.0.1:{free_port()}", plane.pki
    flags = {
        **dict.fromkeys(("listen-client-urls", "advertise-client-urls"), url),
        **dict.fromkeys(("listen-peer-urls", "initial-advertise-peer-urls"), peer),
        "initial-cluster": f"default={peer}",
        "data-dir": folder,
        "quota-backend-bytes": quota,
        "client-cert-auth": "true",
        "trusted-ca-file": pki / "etcd/ca.crt",
        "cert-file": pki / "etcd/server.crt",
        "key-file": pki / "etcd/server.key",
    }
    plane._spawn(binaries.etcd() / "etcd", flags)
    etcd = Etcd((url,), str(pki / "etcd/ca.crt"), *layout.key_pair(str(pki), "apiserver-etcd-client"))
    assert wait_until(lambda: etcd.is_sound_voter("default"), 60)
    return etcd


def takes_writes(etcd):
    try:
        etcd.require_writes(0)
    except EtcdError:
        return False
    return True


def put(etcd, key, value):
    etcd.call("kv/put", {"key": encode(key), "value": encode(value)})


@pytest.fixture
def external(plane, tmp_path):
    etcd = start_etcd(plane, tmp_path / "etcd", f"http://127.0.0.1:{free_port()}")
    put(etcd, "/registry/precious", "kept")
    return etcd


@pytest.mark.parametrize(("keys", "quota", "fits"), [(1, 1 << 20, True), (99, 1 << 16, False), (99, 1 << 30, True)])
def test_the_snapshot_of_a_full_etcd_takes_writes_once_restored_if_its_data_fits(plane, tmp_path, keys, quota, fits):
    full = start_etcd(plane, tmp_path / "full", f"http://127.0.0.1:{free_port()}", 1 << 20)
    with pytest.raises(EtcdError, match="space exceeded"):
        for number in range(99):
            put(full, f"/registry/{number % keys}", "x" * 100_000)
            time.sleep(0.05)
    pair = layout.key_pair(str(plane.pki), "apiserver-etcd-client")
    tls = (f"--cacert={plane.pki}/etcd/ca.crt", f"--cert={pair[0]}", f"--key={pair[1]}")
    run("etcdctl", f"--endpoints={full.endpoints[0]}", *tls, "snapshot", "save", tmp_path / "snapshot.db")
    peer = f"http://127.0.0.1:{free_port()}"
    command = [str(binaries.etcd() / "etcdutl"), "snapshot", "restore"]
    staging = Path(etcd_data.staging_dir(str(tmp_path)))
    staging.mkdir()
    (tmp_path / "snapshot.db").rename(staging / "snapshot.db")
    etcd_data.stage(command, str(tmp_path), name="default", members={"default": peer}, token="a", age=0, hashed=True)
    etcd = start_etcd(plane, staging / "new", peer, quota)
    assert not takes_writes(etcd)

    with nullcontext() if fits else pytest.raises(BallastError, match="Raise quota-backend-bytes"):
        restored.make_writable(etcd, lambda _message: None)

    assert takes_writes(etcd) == fits
    assert etcd.call("kv/range", {"key": encode("/registry/0")})["count"] == "1"


def test_a_backup_with_external_etcd_holds_a_snapshot_that_etcdutl_accepts(external, tmp_path, monkeypatch):
    flags = {
        "etcd-servers": f"https://127.0.0.1:{free_port()},{external.endpoints[0]}",
        "etcd-cafile": "/mounted/etcd/ca.crt",
        "etcd-certfile": "/mounted/apiserver-etcd-client.crt",
        "etcd-keyfile": "/mounted/apiserver-etcd-client.key",
        "tls-cert-file": tmp_path / "pki/apiserver.crt",
    }
    container = {
        "name": layout.API_SERVER,
        "command": [layout.API_SERVER, *(f"--{name}={value}" for name, value in flags.items())],
        "volumeMounts": [{"name": "pki", "mountPath": "/mounted"}],
    }
    pod = {
        "spec": {"containers": [container], "volumes": [{"name": "pki", "hostPath": {"path": str(tmp_path / "pki")}}]}
    }
    (tmp_path / "manifests").mkdir()
    (tmp_path / "manifests/kube-apiserver.yaml").write_text(yaml.safe_dump(pod))
    monkeypatch.setattr(layout, "MANIFEST_DIR", str(tmp_path / "manifests"))

    backup.pack({"state": {}}, print, str(tmp_path / "backup.tar.gz"))

    subprocess.run(["tar", "-xf", "backup.tar.gz", "etcd.db"], cwd=tmp_path, check=True)
    assert json.loads(run("etcdutl", "snapshot", "status", tmp_path / "etcd.db", "-w=json").stdout)["revision"] >= 2
    run("etcdutl", "snapshot", "restore", tmp_path / "etcd.db", f"--data-dir={tmp_path}/restored")
    assert b"/registry/precious" in (tmp_path / "restored/member/snap/db").read_bytes()


def test_a_bare_snapshot_tells_its_cluster_and_reaches_the_nodes_as_an_archive(cluster, tmp_path):
    def save():
        run("etcdctl", f"--endpoints={cluster.etcd}", "snapshot", "save", path)
        return path.read_bytes()

    path, ca = tmp_path / "before-upgrade.db", (cluster.pki / "ca.crt").read_text()
    cluster.reset(clusterName="prod")
    cluster.client.create(CONFIG_MAPS, {"metadata": {"name": "kube-root-ca.crt"}, "data": {"ca.crt": ca}})
    for address in ("192.0.2.8", "192.0.2.9"):
        state.patch(cluster.client, {"virtual_ip": address})
    data = save()
    for name in ("kube-root-ca.crt", state.NAME):
        cluster.client.delete(f"{CONFIG_MAPS}/{name}")

    found = backup_files.verify(str(path), "")

    assert (found.is_bare, found.ca, str(found.stored.version)) == (True, certificates.parse(ca), NEWEST)
    assert (found.stored.cluster["clusterName"], found.stored.state) == ("prod", State(virtual_ip="192.0.2.9"))
    assert found.stored.kubelet["staticPodPath"] and abs(found.created.timestamp() - time.time()) < 120
    with backup_files.opened(str(path), "") as stream:
        sent = stream.read()
    assert archive.fingerprint(archive.read(io.BytesIO(sent))) == found.digest
    with tarfile.open(fileobj=io.BytesIO(sent)) as packed:
        assert packed.extractfile("etcd.db").read() == data
    path.write_bytes(b"".join(age.encrypt(io.BytesIO(data), "secret", work_factor=2)))
    assert backup_files.verify(str(path), "secret") == found
    for other, reason in ((data[:-4096], "truncated or damaged"), (save(), "does not show which cluster")):
        path.write_bytes(other)
        with pytest.raises(BallastError, match=reason):
            backup_files.verify(str(path), "")
