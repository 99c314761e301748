"""Counting by key, in a real etcd. The lab checks it against what an encrypting API server writes."""

from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import census
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.gateway import Etcd, encode


def test_every_page_is_counted_and_no_neighbour(cluster):
    etcd = Etcd((cluster.etcd,), None, None, None)
    values = {f"secrets/a/{n}": "k8s:enc:aescbc:v1:new:..." for n in range(201)}
    values |= {"secrets/z/last": "k8s:enc:aescbc:v1:old:...", "secrets/z/plain": "k8s\0", "secretsx/a": "k8s\0"}
    values |= {"example.org/widgets/a": "k8s:enc:kms:v2:vault:..."}
    puts = [{"requestPut": {"key": encode(f"/census/{key}"), "value": encode(value)}} for key, value in values.items()]
    for half in (puts[:110], puts[110:]):
        etcd.call("kv/txn", {"success": half})

    assert census.count(etcd, "/census", ["secrets", "widgets.example.org", "pods"]) == {
        "secrets": {"aescbc new": 201, "aescbc old": 1, "identity": 1},
        "widgets.example.org": {"kms v2 vault": 1},
        "pods": {},
    }
    assert sum(census.count(etcd, "/census", ["*.*"])["*.*"].values()) == len(values)
