"""The configuration modules, each run in its own process against the newest version."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._api import cluster_config, kubelet_config
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import Conflict, config_map_path
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.cluster import to_neutral
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import lease
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import Lease

from tests.integration.control_plane import CONFIG_MAPS, NEWEST, free_port

WRITERS = [("cluster_config", {"clusterName": "other"}), ("kubelet_config", {"maxPods": 200})]
MODULES = ("lock", "cluster_config", "cluster_config_info", "kubelet_config", "kubelet_config_info")


def edit_stored(cluster, **fields):
    text = yaml.safe_dump({**cluster_config.read(cluster.client), **fields})
    cluster.client.merge_patch(cluster_config.PATH, {"data": {cluster_config.KEY: text}})


@pytest.mark.parametrize(("name", "patch"), WRITERS)
@pytest.mark.parametrize("without", ["kubernetes", ""], ids=["builtin", "official"])
def test_check_mode_predicts_and_a_second_run_does_nothing(cluster, name, patch, without):
    untouched = cluster.snapshot()
    predicted = cluster.module(name, patch=patch, check=True, without=without)
    assert predicted["changed"]
    assert cluster.snapshot() == untouched
    assert cluster.module(name, patch=patch, without=without) == predicted
    assert lease.read(cluster.client) == Lease("", 0)
    written = cluster.snapshot()
    assert not cluster.module(name, patch=patch, without=without)["changed"]
    assert cluster.snapshot() == written


def test_another_spelling_is_no_change_and_needs_no_lock(cluster):
    lease.acquire(cluster.client, "someone", timeout=0)
    untouched = cluster.snapshot()
    same = {"certificateValidityPeriod": "525600m", "kubernetesVersion": NEWEST, "scheduler": {"extraArgs": []}}
    assert cluster.module("cluster_config", patch=same)["changed"] is False
    assert cluster.module("kubelet_config", patch={"maxPods": 110, "syncFrequency": "60s"})["changed"] is False
    assert cluster.snapshot() == untouched


@pytest.mark.parametrize(("name", "patch"), WRITERS)
def test_a_write_needs_the_lock(cluster, name, patch):
    lease.acquire(cluster.client, "someone", timeout=0)
    untouched = cluster.snapshot()
    assert "held by 'someone'" in cluster.module(name, patch=patch, lock_timeout=0)["msg"]
    assert "does not hold" in cluster.module(name, patch=patch, lock_holder="other")["msg"]
    assert cluster.snapshot() == untouched
    assert cluster.module(name, patch=patch, lock_holder="someone")["changed"]
    assert lease.read(cluster.client).holder == "someone"


def test_what_others_stored_is_kept(cluster):
    edit_stored(cluster, futureField={"a": 1}, useHyperKubeImage=True)
    theirs = {"labels": {"a": "b"}, "annotations": {"c": "d"}}
    cluster.client.merge_patch(cluster_config.PATH, {"metadata": theirs, "data": {"ClusterStatus": "old"}})
    config = cluster.module("cluster_config", patch={"clusterName": "other"})["config"]
    assert (config["futureField"], config["useHyperKubeImage"]) == ({"a": 1}, True)
    found = cluster.client.get(cluster_config.PATH)
    assert found["data"]["ClusterStatus"] == "old"
    assert theirs.items() <= found["metadata"].items()


@pytest.mark.parametrize(
    ("name", "patch", "complaint"),
    [
        ("cluster_config", {"apiserver": {}}, "Did you mean apiServer?"),
        ("cluster_config", {"kubernetesVersion": "v1.35.0"}, "ballast.kubeadm.upgrade"),
        ("cluster_config", {"kubernetesVersion": None}, "ballast.kubeadm.upgrade"),
        ("cluster_config", {"apiServer": {"timeoutForControlPlane": "9m"}}, "cannot be expressed in kubeadm's v1beta4"),
        ("cluster_config", {"scheduler": {"extraVolumes": [{"name": "a"}]}}, "extraVolumes.a would have no hostPath"),
        ("kubelet_config", {"maxPod": 1}, "Did you mean maxPods?"),
        ("kubelet_config", {"maxPods": "200"}, "patch.maxPods is text"),
    ],
)
def test_bad_input_changes_nothing(cluster, name, patch, complaint):
    untouched = cluster.snapshot()
    assert complaint in cluster.module(name, patch=patch)["msg"]
    assert cluster.snapshot() == untouched


@pytest.mark.parametrize(
    ("name", "config_map"), [("cluster_config_info", "kubeadm-config"), ("kubelet_config_info", "kubelet-config")]
)
def test_absent_forbidden_and_unreachable_are_told_apart(cluster, name, config_map):
    elsewhere = cluster.kubeconfig_for({}, server=f"https://127.0.0.1:{free_port()}")
    results = {
        "forbidden": cluster.module(name, kubeconfig=cluster.kubeconfig_for({"token": "nobody"}), api_timeout=0),
        "unreachable": cluster.module(name, kubeconfig=elsewhere, api_timeout=0),
    }
    cluster.client.delete(config_map_path(config_map))
    results["absent"] = cluster.module(name)
    for reason, result in results.items():
        assert (result["failed"], result["reason"]) == (True, reason)
        assert reason in result["msg"]
        assert "config" not in result


def test_a_damaged_document_and_a_missing_parser_are_explained(cluster):
    assert "PyYAML is missing" in cluster.module("cluster_config_info", without="kubernetes yaml")["msg"]
    cluster.client.merge_patch(cluster_config.PATH, {"data": {cluster_config.KEY: "a: ["}})
    assert "not a valid YAML mapping" in cluster.module("cluster_config_info")["msg"]


def test_an_older_copy_is_never_read_and_a_newer_one_never_pruned(cluster):
    data = cluster.client.get(config_map_path("kubelet-config"))["data"]
    for name in ("kubelet-config-1.33", "kubelet-config-1.35", "kubelet-config-mine"):
        cluster.client.create(CONFIG_MAPS, {"metadata": {"name": name}, "data": data})
    assert kubelet_config.stale(cluster.client) == ["kubelet-config-1.33"]
    cluster.client.delete(config_map_path("kubelet-config"))
    untouched = cluster.snapshot()
    for result in (cluster.module("kubelet_config_info"), cluster.module("kubelet_config", prune=True)):
        assert "neither kubelet-config nor kubelet-config-1.34" in result["msg"]
    assert cluster.snapshot() == untouched


def test_the_only_copy_is_never_pruned_and_a_write_restores_the_right_name(cluster):
    data = cluster.client.get(config_map_path("kubelet-config"))["data"]
    cluster.client.create(CONFIG_MAPS, {"metadata": {"name": "kubelet-config-1.34"}, "data": data})
    cluster.client.delete(config_map_path("kubelet-config"))
    assert kubelet_config.read(cluster.client).name == "kubelet-config-1.34"
    assert kubelet_config.prune(cluster.client) == []
    result = cluster.module("kubelet_config", patch={"maxPods": 200})
    assert (result["name"], result["config"]["maxPods"]) == ("kubelet-config", 200)


def test_twenty_writers_beside_one_that_ignores_the_lock_lose_no_update(cluster):
    def write(number):
        patch = {"apiServer": {"extraArgs": {f"writer-{number}": number}}}
        return cluster.module("cluster_config", patch=patch, without="" if number % 5 == 0 else "kubernetes")

    intruded = []
    with ThreadPoolExecutor(20) as pool:
        writers = [pool.submit(write, number) for number in range(20)]
        while not all(writer.done() for writer in writers):
            found = cluster.client.get(cluster_config.PATH)
            document = yaml.load(found["data"][cluster_config.KEY], yaml.CSafeLoader)
            name = f"intruder-{len(intruded)}"
            document["scheduler"].setdefault("extraArgs", []).append({"name": name, "value": "1"})
            found["data"][cluster_config.KEY] = json.dumps(document)
            try:
                cluster.client.replace(cluster_config.PATH, found)
            except Conflict:
                continue
            intruded.append(name)
            time.sleep(0.1)
    assert [writer.result().get("msg") for writer in writers] == [None] * 20
    stored = to_neutral(cluster_config.read(cluster.client))
    assert stored["apiServer"]["extraArgs"] == {f"writer-{number}": str(number) for number in range(20)}
    assert list(stored["scheduler"]["extraArgs"]) == intruded != []


def test_the_documented_examples_run(cluster, tmp_path):
    sources = [import_module(f"ansible_collections.ballast.kubeadm.plugins.modules.{name}") for name in MODULES]
    play = {
        "hosts": "localhost",
        "gather_facts": False,
        "vars": {"ansible_python_interpreter": sys.executable},
        "module_defaults": {f"ballast.kubeadm.{name}": {"kubeconfig": cluster.kubeconfig} for name in MODULES},
        "tasks": [task for source in sources for task in yaml.safe_load(source.EXAMPLES)],
    }
    (tmp_path / "examples.yml").write_text(yaml.safe_dump([play]))
    done = subprocess.run(
        [Path(sys.executable).with_name("ansible-playbook"), "--diff", "examples.yml"],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "+maxPods: 200" in done.stdout
    flags = to_neutral(cluster_config.read(cluster.client))["apiServer"]["extraArgs"]
    assert flags == {"event-ttl": "2h", "audit-log-maxage": "30"}
    assert lease.read(cluster.client).holder == ""
