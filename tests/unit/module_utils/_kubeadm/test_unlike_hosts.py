"""Hosts that kubeadm would stumble over: a disk for etcd, and another resolver than the first node's."""

import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.enrolment import Enrolment
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Recipe, Renderer

from tests.unit.module_utils.simulation import ADDRESS, recipe


def enrol(node, wanted):
    node.install("kubeadm")
    return Enrolment(Renderer(wanted, Identity("cp1", ADDRESS)), {"ignorePreflightErrors": ["Mem"]}, {}, False)


@pytest.mark.parametrize("kind", ["InitConfiguration", "JoinConfiguration"])
@pytest.mark.parametrize(("names", "passes"), [([], False), (["lost+found"], True), (["lost+found", "member"], False)])
def test_only_etcds_own_data_is_in_the_way_in_its_folder(node, kind, names, passes):
    folder = node.path("/mnt/etcd")
    for name in names:
        node.put(f"{folder}/{name}/a", "")
    document = enrol(node, Recipe({**recipe().cluster, "etcd": {"local": {"dataDir": folder}}})).document(kind)
    check = f"DirAvailable-{folder.replace('/', '-')}"
    assert document["nodeRegistration"]["ignorePreflightErrors"] == ["Mem", *[check] * passes]


@pytest.mark.parametrize(
    ("stated", "has_resolved", "is_unset"),
    [(None, False, True), ("resolved", False, True), ("resolved", True, False), ("/srv/resolv.conf", False, False)],
)
def test_a_joiner_does_not_get_a_resolver_that_only_the_founder_has(node, stated, has_resolved, is_unset):
    if has_resolved:
        node.put(layout.RESOLVED_CONF, "")
    kubelet = {"resolvConf": layout.RESOLVED_CONF if stated == "resolved" else stated} if stated else {}
    enrol(node, recipe(kubelet=kubelet)).begin("join")
    assert list(map(json.loads, node.files(layout.PATCH_DIR).values())) == [{"resolvConf": None}] * is_unset


def test_a_member_keeps_the_resolver_that_it_has_and_its_own_patch_comes_later(node):
    own = {"target": "kubeletconfiguration", "type": "merge", "patch": {"resolvConf": "/a"}}
    renderer = enrol(node, Recipe(recipe().cluster, {"resolvConf": layout.RESOLVED_CONF}, [own])).renderer

    def values():
        return [json.loads(text)["resolvConf"] for _name, text in sorted(renderer.patch_files(["kubelet"]).items())]

    assert values() == ["/a"]
    record.update(written={"kubelet": f"resolvConf: {layout.RESOLVED_CONF}"})
    assert values() == ["/a"]
    record.update(written={"kubelet": "kind: KubeletConfiguration"})
    assert values() == [None, "/a"]
