"""Snapshots of a real etcd: in a backup with external etcd, and on their own."""

import io
import json
import subprocess
import tarfile
import time

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import archive, backup
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import state
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.gateway import Etcd, EtcdError, encode
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._local import age, backup_files
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model import certificates

from lab import binaries
from tests.integration.control_plane import CONFIG_MAPS, NEWEST, ControlPlane, free_port


def run(program, *arguments):
    return subprocess.run([binaries.etcd() / program, *map(str, arguments)], check=True, capture_output=True, text=True)


@pytest.fixture
def external(tmp_path):
    """An etcd that demands a client certificate."""
    plane = ControlPlane(NEWEST, tmp_path)
    for name in ("etcd-ca", "etcd-server", "apiserver-etcd-client"):
        plane.kubeadm("init", "phase", "certs", name, "--config", plane._init_file({}))
    url, peer, pki = f"https://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", plane.pki
    flags = {
        **dict.fromkeys(("listen-client-urls", "advertise-client-urls"), url),
        **dict.fromkeys(("listen-peer-urls", "initial-advertise-peer-urls"), peer),
        "initial-cluster": f"default={peer}",
        "data-dir": tmp_path / "etcd",
        "client-cert-auth": "true",
        "trusted-ca-file": pki / "etcd/ca.crt",
        "cert-file": pki / "etcd/server.crt",
        "key-file": pki / "etcd/server.key",
    }
    plane._spawn(binaries.etcd() / "etcd", flags)
    etcd = Etcd((url,), str(pki / "etcd/ca.crt"), *layout.key_pair(str(pki), "apiserver-etcd-client"))

    def takes_a_value():
        try:
            return etcd.call("kv/put", {"key": encode("/registry/precious"), "value": encode("kept")})
        except EtcdError:
            return False

    try:
        assert wait_until(takes_a_value, 60)
        yield etcd
    finally:
        plane.stop()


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
    assert (found.stored.cluster["clusterName"], found.stored.state) == ("prod", {"virtual_ip": "192.0.2.9"})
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
