"""What a change makes of its proofs' answers. The proofs that need a cluster run on the lab."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.leadership import Election
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.proof import Proof, Unproved
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.settings import Settings

from tests.unit.node.simulation import API, SCHEDULER, recipe
from tests.unit.node.test_change import apply, undone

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


def test_what_was_broken_before_is_a_warning(control_plane):
    Scripted(control_plane, lambda _harmed: False)
    assert "Proof workload did not hold before" in apply(HARMFUL)["unproved"][0]


def test_a_proof_that_cannot_be_made_is_a_warning(control_plane):
    Scripted(control_plane, lambda harmed: not harmed, Unproved)
    assert "Proof workload could not be made" in apply(HARMFUL)["unproved"][0]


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
