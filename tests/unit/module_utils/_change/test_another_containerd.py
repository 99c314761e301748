"""The order in which containerd is replaced, and the way back. tests/integration has the real one."""

import os
import time
import tomllib

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import PrepareHost
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import nest
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.change import Change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.toml import dump_toml
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import runtime
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.node import DaemonsReturn
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime import containerd, names, programs
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime.registries import Pull

from tests.unit.module_utils.simulation import API, ETCD, PEERS, PODS, VERSION, failed, quiet, recipe

NEW = programs.Programs("2.1.9", "", "")
EMPTYING = ["containerd", layout.SHIMS]
HOSTS_FILE = "/etc/containerd/certs.d/a.example/hosts.toml"


def stage(node, remark=""):
    for name in ("runc", "ctr", "containerd-shim-runc-v2", "containerd"):
        node.put(f"{os.path.dirname(NEW.staged)}/{name}", f"{name} v{NEW.version} {remark}").chmod(0o755)


def apply(restart=EMPTYING, peers=PEERS, **terms):
    return Change(Request(recipe(), restart=restart, peers=peers, timeout=5, **terms), quiet).apply()


def seen():
    found, about = runtime.observe()
    return found.version, about.is_pinned


def test_a_control_plane_node_steps_aside_and_is_empty_while_the_programs_are_swapped(control_plane):
    node, in_place = control_plane, []
    stage(node)
    node.after["stop containerd"] = lambda: in_place.append(os.path.exists(programs.DAEMON))
    assert seen() == (VERSION, False)

    apply(runtime=NEW)

    order = node.happened("balancer", "lead", "stop", "start", "restart")
    assert order[:4] == ["balancer off", "lead cp2", "stop kubelet", f"stop {API}"]
    assert set(order[4:7]) == {f"stop {pod}" for pod in PODS if pod != API}
    assert order[7:] == [
        *("stop containerd", "restart containerd", "restart kubelet"),
        *(f"start {pod}" for pod in PODS),
        "balancer on",
    ]
    assert (in_place, seen()) == ([False], (NEW.version, True))
    assert {"ctr", "runc", "containerd-shim-runc-v2"} < set(os.listdir(node.path("/usr/local/bin")))
    assert node.read(programs.DROP_IN).endswith("/usr/local/bin/containerd --own-flag\n")
    assert not os.path.exists(NEW.staged)


def test_a_patch_release_only_restarts_the_daemon(control_plane):
    stage(control_plane)
    apply(["containerd"], runtime=NEW)
    assert control_plane.happened("balancer", "stop", "restart") == ["restart containerd"]
    assert seen() == (NEW.version, True)


@pytest.mark.parametrize(("kind", "peers"), [("control_plane", PEERS), ("worker", None)])
def test_a_version_that_does_not_serve_is_put_back(request, kind, peers):
    node = request.getfixturevalue(kind)
    stage(node, "bad")
    before = node.outcome()
    with pytest.raises(BallastError, match=r"(?s)does not serve the kubelet's interface.*The change was undone"):
        apply(peers=peers, runtime=NEW)
    assert (node.outcome(), seen()) == (before, (VERSION, False))


def test_nothing_stops_if_another_member_fails_after_the_first_look(control_plane):
    node = control_plane
    stage(node)
    node.after["balancer off"] = lambda: node.state.etcd.down.add("3")
    node.shortest_pause = 1
    with pytest.raises(BallastError, match="Its control plane was not stopped"):
        apply(runtime=NEW)
    assert node.happened("stop", "restart") == [] and ETCD in node.state.pods


def test_a_killed_swap_shows_the_old_version_and_resumes(worker):
    def act():
        stage_again = seen()[0] != NEW.version
        with worker._as_the_host():
            stage(worker)
        if stage_again:
            apply(peers=None, runtime=NEW)
        else:  # the journal is gone, so the planner has nothing left to do
            NEW.discard()

    for files, pods, units in worker.kills(act):
        act()
        assert {path: each for path, each in worker.outcome()[0].items() if "/pending/" not in path} == files
        assert (worker.outcome()[1:], seen()) == ((pods, units), (NEW.version, True))


def test_a_killed_swap_goes_back_if_the_inventory_has_changed_its_mind(control_plane):
    node = control_plane
    before = node.outcome()[1:]
    stage(node)

    def die():
        raise KeyboardInterrupt

    node.after["restart containerd"] = die
    with pytest.raises(KeyboardInterrupt):
        apply(runtime=NEW)
    assert seen() == (VERSION, False)
    node.events.clear()

    apply([], repair=True)

    assert "stop containerd" in node.events and not os.path.exists(programs.DAEMON)
    assert node.outcome()[1:] == before


def test_a_step_before_an_upgrade_records_nothing_of_the_coming_version(worker):
    stage(worker)
    apply(peers=None, runtime=NEW, renders=False, record={"logins": ["a"]})
    assert (record.read().logins, record.read().cluster, record.read().kubelet) == (["a"], None, None)


@pytest.mark.parametrize(
    ("pull", "before", "after", "outcome"),
    [
        (Pull("a.example/b:1", is_stated=True), "", "not found", "undone"),
        (Pull("a.example/b:1"), "", "not found", "undone"),
        (Pull("a.example/b:1"), "x509", "x509", "undone"),
        (Pull("a.example/b:1", logins=["a.example"]), "401", "401", "undone"),
        (Pull("a.example/b:1"), "401", "401", "unproved"),
        (Pull("a.example/b:1"), "not found", "not found", "unproved"),
        (Pull("a.example/b:1"), "x509", "", "proved"),
        (Pull("a.example/b:1", is_only_kept=True), "no route", "no route", "proved"),
        (Pull("a.example/b:1", is_only_kept=True), "", "no unpack platforms", "undone"),
    ],
)
def test_a_registrys_file_stays_only_if_the_pull_allows_it(worker, pull, before, after, outcome):
    worker.pull_refusal = lambda _image: after if worker.read(HOSTS_FILE) else before
    try:
        result = apply([], None, files=worker.entries({HOSTS_FILE: "new"}), pulls=[pull])
        found = "unproved" if "unproved" in result else "proved"
    except BallastError as error:
        found = "undone" if "The change was undone" in str(error) else str(error)
    assert (found, worker.read(HOSTS_FILE)) == (outcome, None if outcome == "undone" else "new")
    assert worker.happened("restart", "stop") == []


def test_a_daemonsets_pod_counts_as_back_only_with_new_containers(worker):
    def report(age):
        started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - age))
        status = {"conditions": [{"type": "Ready", "status": "True"}]}
        status["containerStatuses"] = [{"state": {"running": {"startedAt": started}}}]
        metadata = {"namespace": "a", "ownerReferences": [{"kind": "DaemonSet"}]}
        worker.store("/api/v1/pods/cni", metadata=metadata, status=status)

    proof = DaemonsReturn()
    report(100)
    proof.record()
    with pytest.raises(BallastError, match="a/cni is not ready again"):
        proof.attempt()
    report(0)
    proof.attempt()


@pytest.mark.parametrize("plugin", [names.OLD, names.IMAGES])
def test_only_our_own_logins_are_forgotten(worker, plugin):
    def config(*hosts):
        login = {"username": "me", "password": 'a"\n[b]'}
        return {"version": 2, **nest(((*plugin, "registry", "configs", host, "auth"), login) for host in hosts)}

    paths = (layout.CONTAINERD_CONFIG, layout.ORIGINALS_DIR + layout.CONTAINERD_CONFIG)
    files = [worker.put(path, dump_toml(config("a.example:5", "theirs", "b"))) for path in paths]
    containerd.forget_logins(["a.example:5", "b"])
    assert [tomllib.loads(file.read_text()) for file in files] == [config("theirs")] * 2


def test_a_blank_host_gets_a_unit_and_no_package_but_nothing_if_its_configuration_is_refused(node):
    node.install("ip", "iptables", "conntrack", "modprobe")
    node.put(layout.CONTAINERD_CONFIG, "# theirs")
    assert runtime.observe()[1].early_config == "# theirs"
    stage(node)
    node.answers["config dump"] = failed("wrong type")
    with pytest.raises(BallastError, match="wrong type"):
        PrepareHost(containerd={"version": 2}, runtime=NEW).run(quiet)
    assert not os.path.exists(programs.DAEMON)

    node.answers = {"FragmentPath containerd": lambda *_words, **_options: unit()}

    def unit():
        return f"ExecStart={{ argv[]={programs.DAEMON} ; }}" if node.read(programs.UNIT) else ""

    PrepareHost(containerd={"version": 2}, runtime=NEW).run(quiet)
    assert "KillMode=process" in node.read(programs.UNIT) and seen() == (NEW.version, True)
