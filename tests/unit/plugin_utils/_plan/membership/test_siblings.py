"""A new node is like its siblings, or the plan says what is missing."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import FILES, plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import (
    JoinNode,
    ReceiveFiles,
    SetKernelDefaults,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import sending
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.workspace import Run, Workspace
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._local.transfers import ReadFiles
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.endpoint.test_endpoint_move import LOCAL, from_kubespray, stated

KEYS, POLICY = "/etc/kubernetes/ssl/secrets_encryption.yaml", "/etc/kubernetes/policy.yaml"
WORKERS = ("w1", "w2")


def holding(digest="a"):
    return {"named_files": {path: {"digest": digest, "named_by": [path]} for path in (KEYS, POLICY)}}


def mounting(stored=None, **newcomer):
    world = w.cluster(2, 0, stored=w.flags(a=KEYS, b=POLICY) if stored is None else stored)
    for alias in ("cp1", "cp2"):
        world = w.with_facts(world, alias, **holding(), keys={**w.OTHER_KEYS, KEYS: {}})
    return w.with_host(w.with_host(world, w.blank("cp3", **newcomer)), w.blank("w1"))


def copied(world):
    result = plan(world, "cluster")
    assert result.refusals == []
    return [path for step in w.doing(result, ReadFiles) for path in step.action.paths]


def test_a_control_plane_host_gets_the_files_before_it_joins_also_under_a_limit():
    for world in (mounting(), w.limited(mounting(), "cp3")):
        read, write, join = w.doing(plan(world, "cluster"), ReadFiles, ReceiveFiles, JoinNode)[:3]
        assert (read.host, read.action.paths) == ("cp1", [POLICY, KEYS])
        assert (write.host, write.action, write.diff) == ("cp3", ReceiveFiles(FILES), (f"+ {POLICY}", f"+ {KEYS}"))
        assert isinstance(join.action, JoinNode)


def test_their_content_reaches_the_next_step_and_neither_a_result_nor_the_disk(tmp_path):
    read, write = w.doing(plan(mounting(), "cluster"), ReadFiles, ReceiveFiles)
    run = Workspace(Run(str(tmp_path), "cluster", "me", 1, "seed", 0))
    task = SimpleNamespace(run_action=lambda _action, _fields: {"parcel": "hunter2"})
    assert sending.send(task, run, "1", read, read.action) == {"changed": False}
    assert plain(write.action, lambda reference: sending._fill(task, run, reference)) == {"parcel": "hunter2"}
    assert [b"hunter2" in path.read_bytes() for path in tmp_path.iterdir()] == [False]


def test_only_what_it_needs_and_lacks_is_copied_but_stale_keys_are_replaced():
    assert copied(mounting(w.flags(a=KEYS))) == [KEYS]
    assert copied(mounting(**holding())) == []
    assert copied(mounting(**holding(digest="b"))) == [KEYS]
    assert copied(w.with_intent(mounting(), "cp3", files=(File(POLICY, "c", 0o600),))) == [KEYS]


@pytest.mark.parametrize(("digest", "why"), [("b", "it differs between cp1 and cp2"), ("", "it is over 1 MiB")])
def test_a_file_that_cannot_be_copied_is_refused_unless_the_host_has_one(digest, why):
    said = w.refusal(plan(w.with_facts(mounting(), "cp2", **holding(digest=digest)), "cluster"))
    assert f"cp3 lacks {POLICY}" in said and why in said and "kubeadm_files" in said
    assert copied(w.with_facts(mounting(**holding(digest="c")), "cp2", **holding(digest=digest))) == []


def growing(workers=2, **options):
    return w.with_host(w.cluster(1, workers, **options), w.blank("w3"))


def tuned(world, *aliases, by_inventory=False, **settings):
    for alias in aliases:
        kubelet = w.host(world, alias).facts.components["kubelet"]
        trees = dict.fromkeys(("live", "base", "goal") if by_inventory else ("live",), settings)
        world = w.with_facts(world, alias, components={"kubelet": replace(kubelet, **trees)})
    return world


def patching(world, alias, patch, kind="merge"):
    return w.with_intent(world, alias, patches=({"target": "kubeletconfiguration", "type": kind, "patch": patch},))


def objections(world):
    result = plan(world, "join")
    return [[each for each in said if each.startswith("w3 would")] for said in (result.refusals, result.warnings)]


def test_settings_that_all_workers_have_are_named_until_the_inventory_states_them():
    world = tuned(growing(), *WORKERS, maxPods=77, kubeReserved={"cpu": "1"}, providerID="a")
    for alias in WORKERS:
        world = w.with_facts(world, alias, kubelet_flags={"v": "2", "pod-infra-container-image": "pause"})
    assert "run with: kubeReserved.cpu, maxPods and --v. State" in w.refusal(plan(world, "cluster"))
    world = w.with_intent(world, "w3", kubelet_flags={"v": "1", "max-pods": "9"})
    assert objections(patching(world, "w3", {"kubeReserved": {"cpu": "2"}})) == [[], []]
    assert objections(patching(world, "w3", [{"op": "add", "path": "/kubeReserved", "value": {}}], "json")) == [[], []]


def test_a_period_that_only_follows_from_a_stated_one_is_not_asked_for():
    period = {"nodeStatusUpdateFrequency": "10s"}
    world = tuned(growing(), *WORKERS, **period)
    assert "run with: nodeStatusUpdateFrequency. State" in w.refusal(plan(world, "cluster"))
    assert objections(patching(world, "w3", period)) == [[], []]


def test_pools_other_roles_and_shared_settings_set_no_rule():
    assert objections(tuned(tuned(growing(), "w1", maxPods=77), "w2", maxPods=78)) == [[], []]
    assert objections(tuned(growing(1), "w1", healthzBindAddress=w.address("w1"))) == [[], []]
    assert objections(tuned(growing(), "cp1", maxPods=77)) == [[], []]
    assert objections(tuned(growing(kubelet_configuration={"maxPods": 5}), *WORKERS, maxPods=77)) == [[], []]


def test_a_choice_of_the_inventory_one_hosts_edit_or_a_partial_view_only_warns_unless_kubespray_built_it():
    chosen = tuned(growing(), *WORKERS, by_inventory=True, maxPods=77)
    partial = w.limited(tuned(growing(), *WORKERS, maxPods=77), "w1", "w3")
    for world in (chosen, tuned(growing(1), "w1", maxPods=77), partial):
        assert list(map(len, objections(world))) == [0, 1]
    assert list(map(len, objections(w.with_facts(chosen, "w1", built_by_kubespray=True)))) == [1, 0]


def running(world, alias, version, folder="/usr/local/bin"):
    found = {"version": version, "running": True}
    return w.with_facts(world, alias, containerd=found, runtime={"is_pinned": folder == "/usr/local/bin"})


@pytest.mark.parametrize(
    ("theirs", "folder", "own", "counts"),
    [
        (("2.1.9", "2.1.4"), "/usr/local/bin", None, [1, 0]),
        (("2.1.9", "2.1.9"), "/usr/local/bin", "1.7.24", [1, 0]),
        (("2.1.9", "2.1.9"), "/usr/local/bin", "2.1.4", [0, 0]),
        (("2.1.9", "2.0.1"), "/usr/local/bin", None, [0, 0]),
        (("1.7.24", "1.7.24"), "/usr/bin", None, [0, 0]),
        (("1.7.24", "1.7.24"), "/usr/bin", "1.7.28", [0, 0]),
        (("1.7.24", "1.7.24"), "/usr/bin", "2.1.9", [0, 1]),
    ],
)
def test_containerd_must_match_only_where_no_package_gave_it(theirs, folder, own, counts):
    world = running(growing(), "w3", own, "/usr/bin") if own else growing()
    for alias, version in zip(WORKERS, theirs, strict=True):
        world = running(world, alias, version, folder)
    assert list(map(len, objections(world))) == counts
    assert objections(w.with_intent(world, "w3", containerd_version=Version(2, 2, 0))) == [[], []]


def test_containerd_does_not_slip_in_beside_another_runtime():
    world, socket = growing(1), "unix:///run/crio/crio.sock"
    world = w.with_facts(world, "w1", identity=replace(w.host(world, "w1").facts.identity, cri_socket=socket))
    assert socket in objections(world)[0][0]
    assert objections(w.with_facts(world, "w3", cri_sockets=[socket])) == [[], []]


def test_a_kubelet_that_protects_the_kernels_defaults_gets_them_first():
    result = plan(patching(growing(), "w3", {"protectKernelDefaults": True}), "cluster")
    assert [type(step.action) for step in w.doing(result, SetKernelDefaults, JoinNode)] == [SetKernelDefaults, JoinNode]
    assert w.doing(plan(growing(), "cluster"), SetKernelDefaults) == []


@pytest.mark.parametrize("in_inventory", [{}, {"hostnameOverride": "cp1"}])
def test_kubesprays_name_for_kube_proxy_neither_warns_nor_blocks_a_join(in_inventory):
    world = growing(kube_proxy_configuration=in_inventory)
    result = plan(w.with_view(world, stored=replace(world.view.stored, kube_proxy={"hostnameOverride": "cp1"})), "join")
    assert w.doing(result, JoinNode) and "hostnameOverride" not in str(result.warnings)


def test_the_import_installs_pyyaml_once_and_says_that_it_installs_haproxy():
    result = plan(w.with_facts(from_kubespray(**stated(LOCAL)), "w1", has_yaml=False), "cluster")
    assert [step.host for step in result.steps if "PyYAML" in step.title] == ["w1"]
    assert {step.host for step in result.steps if "installs haproxy" in step.reason} == {"cp1", "cp2", "cp3", "w1"}


def test_kubesprays_variables_are_not_taken_for_typos():
    variables = Variables(dict.fromkeys(("kubeadm_certificate_key", "kubeadm_patches_dir", "kubeadm_init_timeout"), 1))
    variables.report_unknown_names()
    assert variables.problems == []
    assert [each.partition(" ")[2] for each in variables.warnings] == [
        "is a variable of Kubespray, so it has no effect here."
    ] * 3
