"""A trial as the real kubeadm renders it, and as the real programs take it."""

import tempfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import trial
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.comparison import differences, tree_of
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import emulation, kubeadm
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Recipe, Renderer
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import renderings
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import fitness
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.proof import Disproved
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.storage_versions import StorageVersions
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import HostReport

from lab import binaries
from tests.integration.control_plane import ADVERTISED
from tests.integration.test_versions import kubeadm_in
from tests.schema import make

OLD, NEW = "1.33.4", "1.34.3"
NODE = Identity("cp1", ADVERTISED)


@pytest.fixture
def renderer(monkeypatch, tmp_path):
    """The real kubeadm, with a folder as its root in place of a node's mount namespace."""

    def phase(self, words, folder, patches, *more):
        root = Path(tempfile.mkdtemp(dir=tmp_path))
        (root / "patches").mkdir()
        for name, text in patches.items():
            (root / "patches" / name).write_text(text)
        (root / "config.yaml").write_text(yaml.safe_dump_all([*self.documents("/patches"), *more]))
        kubeadm_in(
            root, SimpleNamespace(version=str(self.recipe.version)), "init", "phase", *words, "--config=/config.yaml"
        )
        return {each.name: each.read_text() for each in (root / folder.lstrip("/")).iterdir()}

    def find(version):
        return kubeadm.Kubeadm(str(binaries.kubernetes(str(version)) / "kubeadm"), version)

    monkeypatch.setattr(Renderer, "_phase", phase)
    monkeypatch.setattr(Renderer, "_kubelet_config", lambda *_args: "")
    monkeypatch.setattr(kubeadm.Kubeadm, "find", find)
    monkeypatch.setattr(kubeadm, "private_dir", tempfile.TemporaryDirectory)
    monkeypatch.setattr(installed, "identity", lambda: NODE)

    def renderer(old=OLD, new=NEW, **flags):
        cluster = {"kubernetesVersion": f"v{old}", "imageRepository": "example.org:5000/k8s"}
        return Renderer(Recipe({**cluster, "apiServer": {"extraArgs": flags}}, trial=new), NODE)

    return renderer


def complaints(renderer):
    """By version, what the real programs reject."""
    found = {}
    for image, (program, *words) in fitness.trial_questions(renderer).items():
        version = image.rpartition(":v")[2]
        if complaint := fitness.complaint_of([str(binaries.kubernetes(version) / program), *words]):
            found[version] = complaint
    return found


def test_a_trial_changes_only_images_and_its_flags_and_is_observed_as_it_was_rendered(renderer):
    tried = renderer()
    plain = replace(tried.recipe, trial="")
    before, after = (each.render(layout.STATIC_PODS) for each in (Renderer(plain, NODE), tried))

    assert after[layout.ETCD] == before[layout.ETCD]
    for pod in emulation.PODS:
        found = differences(pod, tree_of(pod, before[pod]), tree_of(pod, after[pod]))
        assert {path[-1]: new for path, (_old, new) in found.items()} == {
            "image": f"example.org:5000/k8s/{pod}:v{NEW}",
            "emulated-version": "1.33",
            "ballast.kubeadm/emulates": OLD,
            **({"emulation-forward-compatible": "true"} if pod == layout.API_SERVER else {}),
        }
        assert {installed.image_of(before[pod]), installed.image_of(after[pod])} < set(tried.images())
        assert emulation.advances(before[pod], after[pod]) and not emulation.advances(after[pod], before[pod])
    configs = {**after, layout.KUBELET: ""}
    report = make(HostReport, configs=configs, certificates={"apiserver": ""}, kubelet_version=OLD)
    seen = renderings.of(report, plain, plain, Version.parse(NEW))
    assert (seen.goal, set(seen.versions.values())) == (configs, {OLD})
    assert emulation.stage_of(seen.goal[layout.SCHEDULER]) == (Version.parse(OLD), Version.parse(NEW))


def test_the_first_pair_that_can_be_tried_gets_no_flag_that_it_lacks(renderer):
    assert complaints(renderer("1.31.4", "1.32.3")) == {}


@pytest.mark.parametrize(
    ("gate", "rejected_by"), [("PodDisruptionConditions=true", {NEW}), ("HostnameOverride=false", {OLD, NEW})]
)
def test_a_setting_that_only_one_minor_takes_is_found(renderer, gate, rejected_by):
    found = complaints(renderer(**{"feature-gates": gate}))
    assert set(found) == rejected_by
    assert all(gate.partition("=")[0] in complaint for complaint in found.values())


def test_the_api_server_tells_the_stage_of_each_gate(cluster):
    stages = trial.gate_stages(cluster.client)
    assert [stages[name] for name in ("HostnameOverride", "WatchList", "SidecarContainers")] == ["ALPHA", "BETA", ""]


def test_a_storage_version_that_moves_disproves_the_trial(cluster):
    proof = StorageVersions(lambda: cluster.client)
    proof.record()
    proof.attempt()
    # As a step that resumes finds them.
    notes = [*proof.notes(), *(f"stored as {name} another" for name in ("deployments.apps", "pods", "gone.apps"))]
    proof = StorageVersions(lambda: cluster.client)
    proof.recall(notes)
    proof.record()
    with pytest.raises(Disproved, match=r"storage version of deployments\.apps and pods would move"):
        proof.attempt()


def test_only_stateful_sets_with_a_revision_in_the_new_form_are_named(cluster):
    apps, labels = "/apis/apps/v1/namespaces/default", {"labels": {"app": "a"}}
    template = {"metadata": labels, "spec": {"containers": [{"name": "a", "image": "a"}]}}
    cases = {"old": ({"creationTimestamp": None}, 1), "new": ({}, 1), "empty": ({}, 0)}
    for name, (form, replicas) in cases.items():
        spec = {"replicas": replicas, "selector": {"matchLabels": labels["labels"]}, "template": template}
        data = {"spec": {"template": {"metadata": {**labels, **form}}}}
        cluster.client.create(f"{apps}/statefulsets", {"metadata": {"name": name}, "spec": spec})
        cluster.client.create(f"{apps}/controllerrevisions", {"metadata": {"name": name}, "revision": 1, "data": data})
        cluster.client.merge_patch(f"{apps}/statefulsets/{name}/status", {"status": {"updateRevision": name}})
    found = trial.rewritten_stateful_sets(cluster.client)
    for name in cases:
        for kind in ("statefulsets", "controllerrevisions"):
            cluster.client.delete(f"{apps}/{kind}/{name}")
    assert {f"default/{name}" for name in cases}.intersection(found) == {"default/new"}
