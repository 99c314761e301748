"""The order of a change, what refuses it, and what undoes it."""

import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.change import Change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import probes, record, system, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import kubelet, static_pods
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages.software import Source

from tests.unit.module_utils.simulation import (
    API,
    ETCD,
    MANAGER,
    NODE,
    PEERS,
    PODS,
    SCHEDULER,
    Killed,
    failed,
    pem,
    quiet,
    recipe,
)

FLAG = {"a": "1"}
EVERYTHING = recipe(etcd=FLAG, apiServer=FLAG, controllerManager=FLAG, scheduler=FLAG)
MIRROR = Source("binaries", "", "")


def apply(goal, **terms):
    return Change(Request(goal, **{"replace": PODS, "peers": PEERS, "timeout": 10, **terms}), quiet).apply()


def refused(node, goal, message, **terms):
    before = node.outcome()
    with pytest.raises(BallastError, match=message):
        apply(goal, **terms)
    assert node.outcome() == before
    assert node.happened("stop", "restart") == []


def undone(node, goal, message, **terms):
    before = node.outcome()
    with pytest.raises(BallastError, match=f"(?s){message}.*The change was undone") as failure:
        apply(goal, **terms)
    assert failure.value.details == {"rolled_back": True}
    assert node.outcome() == before


def test_traffic_and_leadership_leave_first_and_each_tier_waits_for_the_one_below(control_plane):
    assert apply(EVERYTHING) == {"changed": True, "restarted": sorted(PODS)}
    assert control_plane.happened("balancer", "lead", "stop", "start") == [
        "balancer off",
        "lead cp2",
        *(f"stop {pod}" for pod in (API, ETCD, MANAGER, SCHEDULER)),
        *(f"start {pod}" for pod in PODS),
        "balancer on",
    ]


def test_the_api_server_does_not_start_before_etcd_is_ready(control_plane):
    undone(control_plane, recipe(etcd={"unready": "1"}), "etcd was not ready after 10 s")
    assert control_plane.happened("start") == [f"start {ETCD}", f"start {ETCD}", f"start {API}"]


def test_a_second_run_restarts_and_writes_nothing(control_plane):
    apply(EVERYTHING)
    control_plane.events.clear()
    assert apply(EVERYTHING) == {"changed": False, "restarted": []}
    assert control_plane.events == []


def test_another_spelling_of_a_manifest_restarts_nothing(control_plane):
    control_plane.put(layout.manifest_path(API), "# edited\n" + control_plane.manifest(API))
    assert apply(recipe())["restarted"] == []


def test_a_scheduler_restarts_without_turning_traffic_away(control_plane):
    apply(recipe(scheduler=FLAG))
    assert control_plane.events == [f"stop {SCHEDULER}", f"start {SCHEDULER}"]


def test_the_only_api_server_does_not_step_aside(control_plane):
    apply(recipe(apiServer=FLAG), peers=[])
    assert control_plane.happened("balancer off", "lead", "stop") == [f"stop {API}"]


def test_a_process_that_ignores_the_kubelet_is_killed(control_plane):
    control_plane.run_with(API, deaf="1")
    apply(recipe())
    assert control_plane.happened("signal", "start") == [f"signal 9 to {API}", f"start {API}"]


def test_nothing_stops_while_another_member_is_down(control_plane):
    control_plane.state.etcd.down.add("3")
    refused(control_plane, EVERYTHING, "not stopped, because etcd member cp3 is unhealthy")
    assert control_plane.happened("balancer") == []


def test_nothing_stops_while_no_other_api_server_is_ready(control_plane):
    control_plane.statuses.update(dict.fromkeys(PEERS, 500))
    refused(control_plane, recipe(), "no other API server is known to be ready", restart=["kubelet"])


def test_nothing_stops_while_the_members_cannot_be_listed(control_plane):
    control_plane.state.etcd.down.add("1")
    refused(control_plane, EVERYTHING, "etcd at .* does not answer")


def test_a_member_that_fails_while_this_one_steps_aside_stops_the_change(control_plane):
    control_plane.after["balancer off"] = lambda: control_plane.state.etcd.down.add("3")
    refused(control_plane, EVERYTHING, "cp3 is unhealthy")
    assert control_plane.happened("balancer") == ["balancer off", "balancer on"]


def test_what_is_down_already_may_be_repaired_whatever_the_others_do(control_plane):
    control_plane.run_with(SCHEDULER, crash="1")
    control_plane.state.etcd.down.add("3")
    assert apply(recipe())["restarted"] == [SCHEDULER]
    assert SCHEDULER in control_plane.state.pods


def test_a_full_etcd_allows_only_a_restart_of_etcd(control_plane):
    control_plane.state.etcd.alarms.append("NOSPACE")
    refused(control_plane, recipe(apiServer=FLAG), "etcd has raised alarm:NOSPACE")
    control_plane.sleep(60)
    control_plane.ready = lambda: None  # no heartbeat can be written
    assert apply(recipe(etcd=FLAG))["restarted"] == [ETCD, API]


def test_nothing_stops_without_room_to_start_again(control_plane, monkeypatch):
    monkeypatch.setattr(system, "free_bytes", lambda _folder: 3 << 20)
    refused(control_plane, EVERYTHING, "has 3 MiB free")


def test_nothing_stops_for_an_image_that_cannot_be_pulled(control_plane):
    control_plane.answers.update({"images list --config": f"registry.example/{API}:v1.34.4", "images pull": failed()})
    refused(control_plane, recipe("1.34.4"), f"Cannot pull registry.example/{API}:v1.34.4", replace=[API])


def test_a_component_that_keeps_exiting_is_undone_long_before_the_timeout(control_plane):
    start = time.monotonic()
    undone(control_plane, recipe(apiServer={"crash": "1"}), "keeps exiting.*unknown flag: --crash", timeout=600)
    assert time.monotonic() - start < 60
    assert control_plane.events[-1] == "balancer on"


def test_a_controller_that_exits_just_after_its_probe_passed_is_undone(control_plane):
    undone(control_plane, recipe(scheduler={"brief": "1"}), f"{SCHEDULER} exited just after it started")


def test_an_etcd_that_takes_no_more_writes_is_undone_and_its_alarm_cleared(control_plane):
    control_plane.after["start etcd"] = lambda: control_plane.state.etcd.alarms.append("NOSPACE")
    undone(control_plane, recipe(etcd={"quota-backend-bytes": "1"}), "etcd takes no writes")
    assert control_plane.happened("start", "disarm") == ["start etcd", "start etcd", "disarm NOSPACE", f"start {API}"]


def test_an_undo_leaves_an_alarm_that_was_there_before(control_plane):
    control_plane.state.etcd.alarms.append("NOSPACE")
    undone(control_plane, recipe(etcd={"crash": "1"}), "etcd keeps exiting")
    assert control_plane.state.etcd.alarms == ["NOSPACE"]


def test_an_undo_that_does_not_heal_says_so_and_leaves_the_work_to_the_next_run(control_plane):
    control_plane.after[f"stop {API}"] = lambda: control_plane.statuses.update({"127.0.0.1:6443": 500})
    with pytest.raises(BallastError, match="The old files are back, but the node is not healthy") as failure:
        apply(recipe(apiServer=FLAG))
    assert failure.value.details == {"rolled_back": False}
    control_plane.statuses.clear()
    assert apply(recipe())["restarted"] == [API]
    assert transaction.pending_restarts() is None


def test_even_a_bug_of_ours_is_undone(control_plane):
    control_plane.after[f"start {API}"] = lambda: {}["oops"]
    undone(control_plane, recipe(apiServer=FLAG), "Unexpected KeyError")


def test_the_runtime_and_the_kubelet_restart_while_the_api_server_still_serves(control_plane):
    apply(recipe(apiServer=FLAG), restart=["kubelet", "containerd"], kubelet_flags={"v": "2"})
    assert control_plane.happened("restart", "stop") == ["restart containerd", "restart kubelet", f"stop {API}"]
    assert "--node-ip=192.0.2.11 --v=2" in control_plane.read(layout.KUBELET_FLAGS)


def test_a_kubelet_that_exits_is_undone(worker):
    worker.answers["journalctl --unit kubelet"] = "E0101 bad setting\n  usage\n  more usage"
    message = "The kubelet exits at start. It says:\nE0101 bad setting\n"
    undone(worker, recipe(kubelet={"crash": True}), message, replace=["kubelet"], peers=None)


def test_a_kubelet_that_never_gets_healthy_is_undone(worker):
    worker.statuses[":10248"] = lambda: 500 if "maxPods" in worker.read(layout.KUBELET_CONFIG) else 200
    undone(worker, recipe(kubelet={"maxPods": 9}), "not healthy after 10 s", replace=["kubelet"], peers=None)


def test_a_kubelet_without_room_for_the_static_pods_is_undone_and_its_report_taken_back(control_plane):
    def report():
        control_plane.state.objects[NODE]["status"].update(allocatable={"pods": "2"}, capacity={"pods": "110"})

    control_plane.after["restart kubelet"] = report
    undone(control_plane, recipe(kubelet={"maxPods": 2}), "2 of pods where they need 4", replace=["kubelet"])
    assert control_plane.events == ["restart kubelet", "stop kubelet", f"PATCH {NODE}/status", "restart kubelet"]


def test_a_kubelet_that_logs_the_rejection_of_a_static_pod_is_undone(control_plane):
    def log(_argv, **_options):
        is_new = "maxPods" in control_plane.read(layout.KUBELET_CONFIG)
        return f'"Pod admission denied" pod="{"kube-system/etcd-cp1" if is_new else "default/someone-elses"}"'

    control_plane.answers["journalctl _PID"] = log
    undone(control_plane, recipe(kubelet={"maxPods": 2}), "rejects a static pod", replace=["kubelet"])


def test_an_undo_waits_for_a_rejected_pod_that_is_slow_to_come_back(control_plane):
    rejected_at = []

    def log(_argv, **_options):
        if "maxPods" not in control_plane.read(layout.KUBELET_CONFIG):
            return ""
        rejected_at.append(time.monotonic())
        return '"Pod admission denied" pod="kube-system/kube-scheduler-cp1"'

    control_plane.answers["journalctl _PID"] = log
    control_plane.statuses[":10259"] = lambda: 500 if rejected_at and time.monotonic() < rejected_at[0] + 65 else 200
    undone(control_plane, recipe(kubelet={"maxPods": 2}), "rejects a static pod", replace=["kubelet"], timeout=240)


def test_a_kubelet_that_never_reached_the_api_restarts_between_a_pod_and_its_successor(control_plane):
    control_plane.answers["journalctl _PID"] = '"Unable to register node with API server"'
    apply(recipe(), replace=[], restart=[SCHEDULER])
    assert control_plane.events == [f"stop {SCHEDULER}", "restart kubelet", f"start {SCHEDULER}"]


def test_one_that_has_reached_it_since_runs_on(control_plane):
    control_plane.answers["journalctl _PID"] = '"Unable to register node"\n"Successfully registered node"'
    apply(recipe(), replace=[], restart=[SCHEDULER])
    assert control_plane.events == [f"stop {SCHEDULER}", f"start {SCHEDULER}"]


def test_a_static_pod_that_goes_a_while_after_the_kubelets_restart_undoes_the_change(control_plane):
    late = time.monotonic() + 12
    control_plane.statuses[":10259"] = lambda: (
        500 if time.monotonic() > late and "maxPods" in control_plane.read(layout.KUBELET_CONFIG) else 200
    )
    undone(control_plane, recipe(kubelet={"maxPods": 9}), f"no longer keeps {SCHEDULER} ready", replace=["kubelet"])


@pytest.mark.parametrize(("said", "message"), [("False", "it says no network"), (None, "has not reported since")])
def test_a_kubelet_that_is_healthy_but_leaves_its_node_unready_or_silent_is_undone(worker, said, message):
    worker.sleep(60)
    worker.ready = lambda: said if "maxPods" in worker.read(layout.KUBELET_CONFIG) else "True"
    worker.answers["reset-failed"] = lambda _argv, **_options: worker.sleep(2)
    undone(worker, recipe(kubelet={"maxPods": 9}), message, replace=["kubelet"], peers=None)


def test_a_node_that_was_not_ready_before_need_not_be_afterwards(worker):
    worker.ready = lambda: "False"
    worker.sleep(1)
    assert apply(recipe(), replace=[], restart=["kubelet"], peers=None)["restarted"] == ["kubelet"]


def test_a_repair_without_an_api_waits_for_no_heartbeat(worker):
    worker.state.api_status = 0
    result = apply(recipe(), replace=[], restart=["kubelet"], peers=None, repair=True)
    assert result["restarted"] == ["kubelet"] and "were not made" in result["unproved"][0]


@pytest.mark.parametrize("status", [0, 429, 500, 503])
def test_nothing_else_begins_while_the_node_cannot_be_read_unless_that_is_waived(worker, status):
    worker.state.api_status, terms = status, {"replace": [], "restart": ["kubelet"], "peers": None}
    refused(worker, recipe(), "(?s)Proof node cannot be made.*add node to kubeadm_waive_proofs", **terms)
    assert apply(recipe(), **terms, waived=["node"])["changed"]


def test_a_node_that_is_not_ready_for_a_while_is_awaited_and_must_be_ready_afterwards(worker):
    soon = time.monotonic() + 40
    worker.why_not_ready = "PLEG is not healthy"
    worker.ready = lambda: str(time.monotonic() > soon and "maxPods" not in worker.state.kubelet_settings)
    worker.sleep(1)
    undone(worker, recipe(kubelet={"maxPods": 9}), "was not Ready with a fresh", replace=["kubelet"], peers=None)


def test_a_node_that_stays_not_ready_takes_only_the_change_that_mends_it(control_plane):
    node = control_plane
    node.why_not_ready = "PLEG is not healthy"
    node.ready = lambda: str("maxPods" in node.state.kubelet_settings)
    node.sleep(1)
    refused(node, recipe(scheduler=FLAG), "Proof node fails already.*PLEG")
    undone(node, recipe(kubelet={"podsPerCore": 9}), "does not fix it.*PLEG", replace=["kubelet"])
    assert apply(recipe(kubelet={"maxPods": 9}), replace=["kubelet"])["changed"]


def test_a_resumed_change_remembers_that_the_node_was_ready(worker):
    def kill():
        worker.sleep(1)
        raise Killed

    worker.ready = lambda: str("maxPods" not in worker.state.kubelet_settings)
    worker.after["restart kubelet"], terms = kill, {"replace": ["kubelet"], "peers": None}
    with pytest.raises(Killed):
        apply(recipe(kubelet={"maxPods": 9}), **terms)
    with pytest.raises(BallastError, match=r"(?s)was not Ready.*The change was undone"):
        apply(recipe(kubelet={"maxPods": 9}), **terms)


def test_an_etcd_that_may_or_may_not_take_writes_is_not_restarted(control_plane):
    control_plane.etcd_refusal = lambda body: "success" in body and "request timed out"
    refused(control_plane, recipe(etcd=FLAG), "Proof etcd cannot be made.*timed out")


def test_certificates_are_renewed_though_the_kubelets_own_has_expired(control_plane, monkeypatch):
    monkeypatch.setattr(probes, "served_certificate", lambda _address, port, _client: port == 6443 and b"new")
    control_plane.state.api_status = 401
    assert apply(recipe(), **renews_certificates(control_plane))["restarted"] == [API]


def renews_certificates(node):
    def renew(_argv, before_exec, **_options):
        node.put(f"{before_exec.args[0][layout.DEFAULT_PKI_DIR]}/apiserver.crt", pem(b"new"))

    node.answers["certs renew apiserver"] = renew
    return {"replace": [], "restart": [API], "renew_certificates": ["apiserver"], "keep_record": True}


def test_a_renewal_replaces_the_certificate_and_nothing_else(control_plane, monkeypatch):
    monkeypatch.setattr(probes, "served_certificate", lambda _address, port, _client: port == 6443 and b"new")
    before = control_plane.files()
    apply(recipe(), **renews_certificates(control_plane))
    assert control_plane.files() == {**before, "/etc/kubernetes/pki/apiserver.crt": pem(b"new")}


def test_a_renewal_that_the_component_does_not_pick_up_is_undone(control_plane, monkeypatch):
    monkeypatch.setattr(probes, "served_certificate", lambda *_where: b"old")
    undone(control_plane, recipe(), "does not serve its new certificate", **renews_certificates(control_plane))


def stage(node, *versions):
    for version in versions:
        for name in layout.BINARIES:
            node.put(f"/var/lib/ballast/staged/{version}/{name}", f"{name} v{version}")
    node.answers["show --property"] = lambda argv, **_options: "LoadState=loaded\n" + node.answer(argv)


def test_a_kubelet_of_another_minor_starts_only_once_the_old_pods_are_gone(control_plane):
    stage(control_plane, "1.35.0", "1.36.0")
    apply(recipe("1.35.0"), replace=[API, "kubelet"], source=MIRROR)
    assert control_plane.happened("stop", "restart", "start") == [f"stop {API}", "restart kubelet", f"start {API}"]
    assert control_plane.read("/usr/bin/kubelet") == "kubelet v1.35.0"
    assert system.list_dir(control_plane.path("/var/lib/ballast/staged")) == ["1.36.0"]
    assert record.read().versions == {API: "1.35.0", "kubelet": "1.35.0"}


def test_an_upgrade_that_fails_brings_the_old_programs_back(control_plane):
    stage(control_plane, "1.35.0")
    goal = recipe("1.35.0", apiServer={"crash": "1"})
    with pytest.raises(BallastError, match="undone"):
        apply(goal, replace=[API, "kubelet"], source=MIRROR)
    assert "containerd.sock" in control_plane.read(layout.KUBELET_INSTANCE_CONFIG), "the next kubeadm needs it"
    undone(control_plane, goal, "keeps exiting", replace=[API, "kubelet"], source=MIRROR)


def test_an_upgrade_that_was_killed_starts_the_api_server_before_kubeadm_asks_for_it(control_plane):
    stage(control_plane, "1.35.0")
    transaction.begin([layout.manifest_path(API)], [API])
    system.remove(layout.manifest_path(API))
    control_plane.sleep(1)
    seen = []
    control_plane.answers["upgrade node"] = lambda _argv, **_options: seen.extend(control_plane.state.pods)
    apply(recipe("1.35.0"), replace=[API, "kubelet"], source=MIRROR)
    assert API in seen


def test_a_worker_that_skips_a_minor_loses_the_flags_that_it_removed(worker):
    stage(worker, "1.36.0")
    worker.put(layout.KUBELET_FLAGS, 'KUBELET_KUBEADM_ARGS="--pod-infra-container-image=a --v=1"\n')
    apply(recipe("1.36.0"), replace=["kubelet"], source=MIRROR, peers=None)
    assert worker.read(layout.KUBELET_FLAGS) == 'KUBELET_KUBEADM_ARGS="--v=1"\n'


def test_a_kubelets_upgrade_outwaits_a_blackout_that_begins_while_kubeadm_runs(worker):
    stage(worker, "1.35.0")
    ends = []
    worker.statuses[":7443"] = lambda: 0 if ends and time.monotonic() < ends[0] else 200
    worker.answers["upgrade node"] = lambda *_args, **_options: (
        "" if ends else ends.append(time.monotonic() + 60) or failed()
    )
    apply(recipe("1.35.0"), replace=["kubelet"], source=MIRROR, peers=None, timeout=240)
    assert (len(worker.ran("upgrade node")), worker.read("/usr/bin/kubelet")) == (2, "kubelet v1.35.0")


def test_an_api_server_gets_the_time_that_it_asks_for_to_stop(control_plane):
    control_plane.run_with(API, deaf="1")
    pid = control_plane.state.pods[API][0]
    control_plane.put(f"/proc/{pid}/cmdline", f"{API}\0--shutdown-delay-duration=15s\0")
    began = time.monotonic()
    static_pods.stop_in_order([API])
    assert 16 <= time.monotonic() - began < 17


@pytest.mark.parametrize(
    ("others", "opens_data", "goes_back"),
    [("3.5.32", True, True), ("3.6.5", False, True), ("3.6.5", True, False)],
    ids=["another member is old", "the last never started", "the last has migrated"],
)
def test_etcd_goes_back_a_minor_only_while_its_data_allows(control_plane, others, opens_data, goes_back):
    node, path = control_plane, layout.manifest_path(ETCD)
    node.put(path, node.manifest(ETCD, "3.5.32-0"))
    node.sleep(1)
    node.state.etcd.version = others
    node.answers["init phase etcd"] = lambda _argv, before_exec, **_options: node.put(
        f"{before_exec.args[0][layout.MANIFEST_DIR]}/etcd.yaml", node.manifest(ETCD, "3.6.5-0", unready="1")
    )
    node.sleep(1)
    if opens_data:
        node.after[f"start {ETCD}"] = lambda: node.put(f"{layout.DEFAULT_ETCD_DIR}/member/wal/1.wal", "new")
    with pytest.raises(BallastError, match="etcd was not ready"):
        apply(recipe(), replace=[ETCD])
    assert ("etcd:3.5.32-0" in node.read(path)) == goes_back


def test_a_node_with_an_external_ca_is_rendered_without_a_key_to_sign_with(control_plane):
    assert apply(recipe(), replace=[MANAGER])["restarted"] == []
    system.remove(f"{layout.DEFAULT_PKI_DIR}/ca.key")
    apply(recipe(), replace=[MANAGER])
    assert "--cluster-signing-key-file=\n" in control_plane.read(layout.manifest_path(MANAGER))


def test_a_kubelet_that_is_caught_in_the_middle_of_its_exec_has_not_exited(worker):
    worker.after["restart kubelet"] = lambda: worker.put(f"/proc/{worker.state.units['kubelet']}/cmdline", "")
    kubelet.restart(10, quiet)
    worker.after["restart kubelet"] = lambda: worker.put(f"/proc/{worker.state.units['kubelet']}/stat", "1 (a) Z 0")
    with pytest.raises(BallastError, match="exits at start"):
        kubelet.restart(10, quiet)


def test_a_kubelet_that_panics_gets_one_more_start(worker):
    worker.answers["_PID="] = "panic: no\n\ngoroutine 352 [running]:\n"
    worker.after["restart kubelet"] = lambda: worker.end(worker.state.units["kubelet"])
    kubelet.restart(10, quiet)
    worker.put(layout.KUBELET_CONFIG, "crash")
    with pytest.raises(BallastError, match="exits at start"):
        kubelet.restart(10, quiet)
    assert len(worker.happened("restart kubelet")) == 4
