"""Counting by key, in a real etcd, and what a real API server has encrypted."""

import base64
import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import census
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.gateway import Etcd, EtcdError, encode
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed
from ansible_collections.ballast.kubeadm.plugins.module_utils._pki import keyrings
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.settings import key_safety

from tests.integration.control_plane import NEWEST, ControlPlane

OLD, NEW = "2026-01-01T10:00", "2026-01-01T10:30"


def test_every_page_is_counted_and_no_neighbour(cluster):
    etcd = Etcd((cluster.etcd,), None, None, None)
    values = {f"secrets/a/{n}": "k8s:enc:aescbc:v1:new:..." for n in range(201)}
    values |= {"secrets/z/last": "k8s:enc:aescbc:v1:old:...", "secrets/z/plain": "k8s\0", "secretsx/a": "k8s\0"}
    values |= {"example.org/widgets/a": "k8s:enc:kms:v2:vault:...", "namespaces/kube-system": "k8s\0"}
    puts = [{"requestPut": {"key": encode(f"/census/{key}"), "value": encode(value)}} for key, value in values.items()]
    for half in (puts[:110], puts[110:]):
        etcd.call("kv/txn", {"success": half})

    assert census.count(etcd, "/census", ["secrets", "widgets.example.org", "pods"]) == {
        "secrets": {"aescbc new": 201, "aescbc old": 1, "identity": 1},
        "widgets.example.org": {"kms v2 vault": 1},
        "pods": {},
    }
    assert sum(census.count(etcd, "/census", ["*.*"])["*.*"].values()) == len(values)


def test_a_prefix_that_holds_no_cluster_gives_no_count(cluster):
    with pytest.raises(EtcdError, match="holds no cluster under /elsewhere/"):
        census.count(Etcd((cluster.etcd,), None, None, None), "elsewhere", ["secrets"])


def configuration(*names):
    keys = [{"name": name, "secret": base64.b64encode(name.encode() * 2).decode()} for name in names]
    resources = [{"resources": ["secrets"], "providers": [{"aescbc": {"keys": keys}}]}]
    return json.dumps(
        {"apiVersion": "apiserver.config.k8s.io/v1", "kind": "EncryptionConfiguration", "resources": resources}
    )


def test_only_the_key_in_use_is_held_back_with_any_prefix_and_colons_in_its_name(tmp_path, monkeypatch):
    flags = {"etcd-prefix": "cluster-a//b/", "encryption-provider-config": str(tmp_path / "keys.json")}
    (tmp_path / "keys.json").write_text(configuration(OLD, NEW))

    class Encrypting(ControlPlane):
        def _spawn(self, program, own):
            super()._spawn(program, {**own, **(flags if program.name == "kube-apiserver" else {})})

    def count(known_flags):
        monkeypatch.setattr(installed, "flags", lambda _pod: known_flags)
        return census.count(Etcd((plane.etcd,), None, None, None), flags["etcd-prefix"], ["secrets"])

    def dropping_all_but(name, counts):
        rings = (keyrings.encryption_keyring(configuration(*names)) for names in ([OLD, NEW], [name]))
        return "".join(key_safety.stranded(*(key_safety.Keys(ring, [], [], []) for ring in rings), counts))

    plane = Encrypting(NEWEST, tmp_path)
    plane.start()
    try:
        plane.client.create("/api/v1/namespaces/kube-system/secrets", {"metadata": {"name": "a"}})
        counts, without_names = count(flags), count({})
    finally:
        plane.stop()

    assert f"holds 1 secrets under aescbc {OLD}" in dropping_all_but(NEW, counts)
    assert f"holds 1 secrets under aescbc {OLD}" in dropping_all_but(NEW, without_names)
    assert dropping_all_but(OLD, counts) == ""
