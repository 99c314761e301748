"""What a change makes of its proofs' answers. The proofs that need a cluster run on the lab."""

import re

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import Unreachable
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import new_pod
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.leadership import Election
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.proof import Proof, Unproved
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.settings import Settings

from tests.unit.module_utils._change.test_change import apply, refused, undone
from tests.unit.module_utils.simulation import API, NODE, PEERS, SCHEDULER, recipe
from tests.unit.module_utils.working_cluster import DNS_ENDPOINTS, DNS_SERVICE, KUBE_PROXY, WorkingCluster

HARMFUL = recipe(scheduler={"harm": "1"})


class Scripted(Proof):
    name = "workload"

    def __init__(self, node, holds, error=BallastError):
        self._node, self._holds, self._error = node, holds, error
        node.proofs = [self]

    def attempt(self):
        self._node.put("/etc/scratch", "")
        if not self._holds("--harm" in self._node.state.pods.get(SCHEDULER, (0, ""))[1]):
            raise self._error("It does not work.")

    def tidy(self):
        self._node.put("/etc/scratch", "").unlink()


def test_what_held_before_and_fails_after_undoes_the_change(control_plane):
    Scripted(control_plane, lambda harmed: not harmed)
    undone(control_plane, HARMFUL, "Proof workload held before.*It does not work.*kubeadm_waive_proofs")


@pytest.mark.parametrize("seconds", [1.5, 80])
@pytest.mark.parametrize("error", [BallastError, Unproved])
def test_a_proof_that_is_recovering_is_awaited_and_judges_the_change(control_plane, seconds, error):
    soon = control_plane.monotonic() + seconds
    Scripted(control_plane, lambda harmed: not harmed and control_plane.monotonic() > soon, error)
    undone(control_plane, HARMFUL, "Proof workload held before")


def test_one_that_stays_broken_undoes_a_change_that_does_not_mend_it_unless_it_is_waived(control_plane):
    Scripted(control_plane, lambda _harmed: False)
    undone(control_plane, HARMFUL, "does not fix it. It does not work.*add workload to kubeadm_waive_proofs")
    assert apply(HARMFUL, waived=["workload"])["changed"]


def test_a_harmful_flag_that_has_landed_can_be_taken_back(control_plane):
    control_plane.run_with(SCHEDULER, harm="1")
    Scripted(control_plane, lambda harmed: not harmed)
    assert apply(recipe())["unproved"] == ["Proof workload did not hold before the change, and holds after it."]


def test_an_upgrade_does_not_begin_while_a_proof_is_broken(control_plane):
    Scripted(control_plane, lambda _harmed: False)
    refused(control_plane, recipe("1.34.4"), "(?s)Proof workload fails already.*kubeadm_waive_proofs")


@pytest.mark.parametrize("error", [Unproved, Unreachable])
def test_one_that_cannot_be_made_stops_the_change_before_it_begins(control_plane, error):
    Scripted(control_plane, lambda _harmed: False, error)
    refused(control_plane, HARMFUL, "(?s)Proof workload cannot be made.*It does not work.*kubeadm_waive_proofs")


def test_one_that_can_no_longer_be_made_undoes_the_change(control_plane):
    Scripted(control_plane, lambda harmed: not harmed, Unproved)
    undone(control_plane, HARMFUL, "could not be made after it")


def test_the_repair_of_a_node_that_is_down_neither_waits_nor_is_undone_for_what_stays_broken(control_plane):
    control_plane.run_with(API, crash="1")
    Scripted(control_plane, lambda _harmed: False)
    began = control_plane.monotonic()
    assert "did not hold before the repair" in apply(recipe(), repair=True)["unproved"][-1]
    assert control_plane.monotonic() - began < 30


def test_a_controller_that_happens_to_be_down_lets_no_harm_pass_as_a_repair(control_plane):
    control_plane.stop_pod(SCHEDULER)
    Scripted(control_plane, lambda harmed: not harmed and bool(control_plane.happened(f"start {API}")))
    with pytest.raises(BallastError, match=r"(?s)does not fix it.*The change was undone"):
        apply(HARMFUL, repair=True)


def test_a_full_etcd_gets_its_room_though_no_write_can_be_proved(control_plane):
    control_plane.state.etcd.alarms.append("NOSPACE")
    Scripted(control_plane, lambda _harmed: False)
    assert apply(recipe(etcd={"quota-backend-bytes": "9"}))["changed"]


def without(path):
    return lambda node, _cluster: node.state.objects.pop(path)


def without_a_cni(node, _cluster):
    node.ready = lambda: "False"
    node.sleep(1)


def without_a_service_proxy(node, cluster):
    del node.state.objects[KUBE_PROXY]
    cluster.services_answer = False


def restarting_the_kubelet(node):
    began = node.monotonic()
    result = apply(recipe(), replace=[], restart=["kubelet"], peers=PEERS if node.state.pods else None)
    assert node.monotonic() - began < 45
    return " ".join(result.get("unproved", []))


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        (without_a_cni, "dns does not apply here. The node has no pod network"),
        (without(DNS_SERVICE), "dns does not apply here. The cluster has no DNS Service"),
        (lambda node, _cluster: node.store(DNS_ENDPOINTS), "dns does not apply here. No DNS pod"),
        (without_a_service_proxy, "dns does not apply here. The node has no kube-proxy"),
        (lambda node, _cluster: node.state.objects[NODE]["status"].update(allocatable={"pods": "2"}), "has no room"),
    ],
    ids=["no CNI", "no CoreDNS", "CoreDNS is Pending", "no kube-proxy", "a full node"],
)
def test_a_proof_that_does_not_apply_stops_nothing_and_is_not_awaited(worker, monkeypatch, lack, words):
    cluster = WorkingCluster(worker, monkeypatch)
    cluster.dns_answers = False
    lack(worker, cluster)
    assert re.search(words, restarting_the_kubelet(worker))


def test_a_pod_network_that_is_restarting_is_awaited_and_dns_judges_the_change(worker, monkeypatch):
    WorkingCluster(worker, monkeypatch)
    status = {"phase": "Running", "podIP": "10.244.0.7"}
    worker.store("/api/v1/pods/app", metadata={"namespace": "a"}, spec={"containers": [{"name": "a"}]}, status=status)
    until = worker.state.now + 2
    worker.why_not_ready = "container runtime network not ready: cni plugin not initialized"
    worker.ready = lambda: "True" if worker.state.now >= until else "False"
    worker._report()
    harmful = recipe(kubelet={"clusterDomain": "harm"})
    undone(worker, harmful, "Proof dns held before", replace=["kubelet"], peers=None)


def test_under_a_cilium_that_cuts_static_pods_off_their_resolver_is_tried_from_the_host(worker, monkeypatch):
    WorkingCluster(worker, monkeypatch)
    worker.put(f"{layout.CNI_CONFIG_DIR}/05-cilium.conflist", "{}")
    resolves = new_pod.resolves
    monkeypatch.setattr(new_pod, "resolves", lambda resolver, pid=0: not pid and resolves(resolver))

    assert "unproved" not in apply(recipe(), replace=[], restart=["kubelet"], peers=None)
    undone(worker, recipe(kubelet={"clusterDomain": "harm"}), "Proof dns held before", replace=["kubelet"], peers=None)


def test_a_dns_that_is_there_and_does_not_answer_is_broken(worker, monkeypatch):
    WorkingCluster(worker, monkeypatch).dns_answers = False
    undone(worker, recipe(), "Proof dns did not hold before", replace=[], restart=["kubelet"], peers=None)


@pytest.mark.parametrize("setting", ['"serverTLSBootstrap": true', '"enableDebuggingHandlers": false'])
@pytest.mark.parametrize("role", ["worker", "control_plane"])
def test_logs_are_not_asked_of_a_kubelet_that_cannot_serve_them(request, monkeypatch, role, setting):
    node = request.getfixturevalue(role)
    WorkingCluster(node, monkeypatch)
    node.put(layout.KUBELET_CONFIG, node.read(layout.KUBELET_CONFIG).replace("{", f"{{{setting}, "))
    assert "Proof logs does not apply here" in restarting_the_kubelet(node)


def test_a_policy_excuses_a_proof_before_a_change_but_not_after_it(control_plane):
    def denial(_message):
        return BallastError('admission webhook "a" denied the request')

    Scripted(control_plane, lambda harmed: not harmed, denial)
    undone(control_plane, HARMFUL, "Proof workload held before")
    Scripted(control_plane, lambda _harmed: False, denial)
    assert "A policy forbids it" in apply(HARMFUL)["unproved"][0]


def test_a_waived_proof_does_not_judge(control_plane):
    Scripted(control_plane, lambda harmed: not harmed)
    assert apply(HARMFUL, waived=["workload"]) == {"changed": True, "restarted": [SCHEDULER]}


def test_a_proof_gets_time_to_come_true(control_plane):
    soon = control_plane.monotonic() + 14
    Scripted(control_plane, lambda harmed: not harmed or control_plane.monotonic() > soon)
    assert apply(HARMFUL) == {"changed": True, "restarted": [SCHEDULER]}


def test_a_failure_that_outlasts_the_undo_is_not_blamed_on_the_change(control_plane):
    Scripted(control_plane, lambda _harmed: not control_plane.happened("stop"))
    with pytest.raises(BallastError, match="still fails with the old settings"):
        apply(HARMFUL)


def test_no_kill_lets_a_harmful_change_through_or_leaves_a_proofs_objects(control_plane):
    Scripted(control_plane, lambda harmed: not harmed).patience = 1

    def act():
        with pytest.raises(BallastError, match="Proof workload held before"):
            apply(HARMFUL, replace=[SCHEDULER])

    for expected in control_plane.kills(act):
        act()
        assert control_plane.outcome() == expected


def giving_the_kubelet(node, flags, fields=None):
    node.proofs = [Settings(fields or {}, flags, may_ask=False)]
    return {"replace": [], "restart": ["kubelet"], "peers": None, "kubelet_flags": flags}


@pytest.mark.parametrize("value", ["2", ["1", "2"], None])
def test_a_kubelet_flag_may_change_its_value(worker, value):
    for each in ("1", value):
        assert apply(recipe(), **giving_the_kubelet(worker, {"v": each})) == {"changed": True, "restarted": ["kubelet"]}


def test_a_new_kubelet_flag_that_the_host_overrides_is_undone(worker):
    worker.extra_kubelet_flags = ["--v=9"]
    undone(worker, recipe(), "does not run with the new --v", **giving_the_kubelet(worker, {"v": "1"}))


def test_a_flag_may_come_together_with_the_field_that_it_overrules(worker):
    assert apply(recipe(), **giving_the_kubelet(worker, {"max-pods": "9"}, {("maxPods",): 50}))["changed"]


def test_a_kubelet_is_asked_for_its_health_on_the_port_of_its_new_flag(worker):
    worker.statuses.update({":10248/": 0, ":10299/": 200})
    assert apply(recipe(), **giving_the_kubelet(worker, {"healthz-port": "10299"}))["changed"]


def test_a_probe_that_is_refused_is_quoted(control_plane):
    control_plane.statuses[":6443/"] = lambda: (
        401 if "anonymous" in control_plane.read(layout.manifest_path(API)) else 200
    )
    undone(control_plane, recipe(apiServer={"anonymous-auth": "false"}), "answers its probe .* with HTTP 401", peers=[])


def test_the_head_start_in_an_election_follows_the_period_that_is_on_trial(control_plane):
    election, waits = Election(SCHEDULER), []
    Scripted(control_plane, lambda _harmed: waits.append(election.longest_wait) or True)
    apply(recipe(scheduler={"leader-elect-retry-period": "5s"}))
    assert waits == pytest.approx([4.4, 11])
