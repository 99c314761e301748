"""What a node reports about the places of the inventory's files."""

import os

from ansible_collections.ballast.kubeadm.plugins.module_utils._files import inventory_files
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import admission


def test_whatever_is_not_a_small_regular_file_is_an_obstacle_and_is_not_read(node):
    plain = node.put("/opt/data/file", "text")
    os.symlink(plain, node.path("/opt/link"))
    os.mkfifo(node.path("/opt/pipe"))
    os.truncate(node.put("/opt/large", ""), 9 << 20)
    expected = {
        "/opt/data/file": "",
        "/opt/absent": "",
        "/opt/data": "is a folder",
        "/opt/link": f"is a link to {plain}",
        "/opt/pipe": "is a device, pipe or socket",
        "/opt/large": "is over 8 MiB, too large to keep a copy of",
        "/opt/data/file/below": "cannot be reached (Not a directory)",
    }
    assert {path: inventory_files.describe_place(node.path(path)).obstacle for path in expected} == expected
    assert [path for path in expected if inventory_files.describe(node.path(path), secret=False)] == [
        "/opt/data/file",
        "/opt/link",
    ]


def test_a_path_is_also_known_by_the_name_that_kubeadm_has_for_it(node):
    key = node.put("/srv/ssl/ca.key", "key")
    os.makedirs(node.path("/etc/kubernetes"))
    os.symlink(key.parent, node.path("/etc/kubernetes/pki"))
    assert inventory_files.describe_place(str(key)).aliases == [node.path("/etc/kubernetes/pki/ca.key")]


def test_keys_in_the_file_that_is_replaced_are_not_shown(node):
    path = node.put("/etc/keys.yaml", "providers: [{aescbc: {keys: [{name: a, secret: c2VjcmV0}]}}]")
    assert inventory_files.describe(str(path), secret=False).text is None


def test_static_pods_are_short_of_whatever_they_request_more_of_than_the_node_offers():
    pods = [{"spec": {"containers": [{"resources": {"requests": {"cpu": "250m", "memory": "100Mi"}}}]}}] * 2
    assert admission.shortages(pods, {"cpu": "500m", "memory": "204800Ki", "pods": "2"}) == []
    assert admission.shortages(pods, {"cpu": "499m", "memory": "209M", "pods": "1"}) == [
        "499m of cpu where they need 0.5",
        "209M of memory where they need 209715200",
        "1 of pods where they need 2",
    ]
