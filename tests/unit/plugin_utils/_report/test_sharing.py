"""What adopt writes once for a group."""

import random
from dataclasses import replace

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import flatten
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._operations.adopt import _obstacle
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption, variable_files

from tests.unit.plugin_utils._plan import worlds as w


def written(world):
    texts = variable_files.render(adoption.describe_cluster(world))
    return {name.split("/")[1]: yaml.safe_load(text) for name, text in texts.items()}


def read_back(files, alias):
    """The kubelet's settings, its flags and the scheduler's, by Ansible's precedence and our layers."""
    places = ("all", "kube_control_plane" if alias.startswith("cp") else "kube_node", alias)
    variables = Variables({name: value for place in places for name, value in files.get(place, {}).items()})
    intent = read_host_intent(variables, None, None)
    assert variables.problems == []
    fields = {path: value for each in intent.patches for path, value in flatten(each["patch"]).items()}
    return fields, intent.kubelet_flags, intent.flag_edits


def with_kubelet(world, alias, live, flags):
    components = w.host(world, alias).facts.components
    components = {**components, "kubelet": replace(components["kubelet"], live=live)}
    return w.with_facts(world, alias, components=components, kubelet_flags=flags)


@pytest.mark.parametrize("seed", range(25))
def test_each_host_keeps_what_it_has_and_a_new_one_gets_what_its_siblings_share(seed):
    chance = random.Random(seed)
    world, had = w.cluster(chance.randint(1, 3), chance.randint(1, 3)), {}
    for alias in [host.alias for host in world.hosts]:
        one, two, three, four = (chance.choices("12", (5, 1))[0] for _ in range(4))
        live = {"address": w.address(alias), "kubeReserved": {"cpu": one, "memory": two}}
        flags, edits = {"v": three, "provider-id": "a"}, {}
        world = with_kubelet(world, alias, live, flags)
        if alias.startswith("cp"):
            world, edits = w.edited(world, alias, "kube-scheduler", v=four), {"kube-scheduler": {"flags": {"v": four}}}
        had[alias] = flatten(live), flags, edits

    files = written(w.with_host(world, w.blank("w9")))

    assert {alias: read_back(files, alias) for alias in had} == had
    for role in ("cp", "w"):
        for part in (0, 1):
            shared = set.intersection(*(set(had[alias][part].items()) for alias in had if alias.startswith(role)))
            expected = {key: value for key, value in shared if key not in (("address",), "provider-id")}
            assert read_back(files, f"{role}9")[part] == expected


def test_nothing_is_shared_with_a_node_that_was_not_read():
    world = w.cluster(1, 3)
    for alias in ("cp1", "w1", "w2"):
        world = with_kubelet(world, alias, {"maxPods": 77}, {})
    assert read_back(written(w.limited(world, "cp1", "w1", "w2")), "w3") == ({}, {}, {})


@pytest.mark.parametrize(("folder", "places"), [("/usr/local/bin", {"all": "2.1.9"}), ("/usr/bin", {})])
def test_containerds_version_is_written_once_unless_a_package_gave_it(folder, places):
    world, name = w.cluster(1, 2), "kubeadm_containerd_version"
    for host in world.hosts:
        found = {"version": "2.1.9", "running": True}
        world = w.with_facts(world, host.alias, containerd=found, runtime={"is_pinned": folder == "/usr/local/bin"})
    assert {place: each[name] for place, each in written(world).items() if name in each} == places


def test_kube_proxys_host_name_is_not_written():
    world = w.cluster()
    stored = replace(world.view.stored, kube_proxy={"hostnameOverride": "cp1", "mode": "ipvs"})
    assert written(w.with_view(world, stored=stored))["all"]["kubeadm_kube_proxy_configuration"] == {"mode": "ipvs"}


def test_a_folder_that_would_hide_a_hosts_file_is_refused(tmp_path):
    (tmp_path / "w1.yml").touch()
    assert "Move that file" in _obstacle(tmp_path / "w1/kubeadm.yml", overwrite=True)
