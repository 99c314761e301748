"""How checks and a soak judge a node's change. What a check finds is stood in for."""

from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import maintenance
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import api
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import checks as users
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.proof import Proof, Proving
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.checks import (
    KEEPS_CORDON,
    MAY_UNCORDON,
    Check,
    Checks,
)

from tests.unit.module_utils._change.test_change import FLAG, apply, refused, undone
from tests.unit.module_utils.simulation import API, NODE, PEERS, Killed, quiet, recipe

APP = [Check("app", 10, command=["probe"])]
NEW = recipe(apiServer=FLAG)


@pytest.fixture
def holds(monkeypatch):
    def set_to(condition):
        def run(_check):
            if not condition():
                raise BallastError("The webhook denied the request.")  # which excuses only a proof that stores

        monkeypatch.setattr(users, "_run", run)

    return set_to


def is_changed(node):
    return "--a=1" in node.read(layout.manifest_path(API))


def cordon(node, mark=layout.RUN_CORDON):
    node.state.objects[NODE]["spec"]["unschedulable"] = True
    node.state.objects[NODE]["metadata"]["annotations"] = {layout.CORDON_ANNOTATION: mark} if mark else {}


def is_cordoned(node):
    return bool(node.state.objects[NODE]["spec"].get("unschedulable"))


def test_one_that_fails_beforehand_stops_the_step(control_plane, holds):
    holds(lambda: False)
    refused(control_plane, NEW, "(?s)Check app fails already.*add app to kubeadm_waive", checks=Checks(APP))


def test_one_that_fails_afterwards_undoes_the_node_which_leaves_the_balancers_again(control_plane, holds):
    holds(lambda: not is_changed(control_plane))
    undone(control_plane, NEW, "Check app held before the change, and fails after it", checks=Checks(APP))
    assert control_plane.happened("balancer", "stop") == ["balancer off", f"stop {API}", "balancer on"] * 2


def test_one_that_is_excused_judges_only_if_it_held(control_plane, holds):
    holds(lambda: not is_changed(control_plane))
    undone(control_plane, NEW, "Check app held before", checks=Checks(APP, excused=["app"]))
    holds(lambda: False)
    assert "Check app fails already" in apply(NEW, checks=Checks(APP, excused=["app"]))["unproved"][0]


def test_a_soak_lasts_its_time_and_catches_a_late_check(control_plane, holds):
    began = control_plane.monotonic()
    holds(lambda: not is_changed(control_plane) or control_plane.monotonic() < began + 70)
    undone(control_plane, NEW, r"After \d+ s of its soak: Check app", checks=Checks(APP, soak=100))
    holds(lambda: True)
    control_plane.sleep(180)  # or the restart would wait for its turn
    began = control_plane.monotonic()
    apply(NEW, checks=Checks(APP, soak=100))
    assert 100 <= control_plane.monotonic() - began < 130


def test_a_soak_alone_catches_a_late_proof(control_plane):
    began = control_plane.monotonic()

    class Late(Proof):
        name = "dns"

        def attempt(self):
            if is_changed(control_plane) and control_plane.monotonic() > began + 50:
                raise BallastError("No.")

    control_plane.proofs = [Late()]
    undone(control_plane, NEW, "of its soak: Proof dns", checks=Checks(soak=100))


def test_a_token_that_expires_during_a_soak_is_not_held_against_the_change(node, monkeypatch):
    def create(_path, body):
        if "token" in body["spec"]:
            return {"status": {"authenticated": node.monotonic() < float(body["spec"]["token"])}}
        return {"status": {"token": node.monotonic() + body["spec"]["expirationSeconds"]}}

    monkeypatch.setattr(api, "own_server", lambda: SimpleNamespace(create=create))
    proving = Proving([api.Tokens()], (), quiet)
    assert proving.record() == ["tokens"]
    node.sleep(4000)
    proving.require_still()


def test_no_undo_takes_the_quorum_away(control_plane, holds):
    def condition():
        if "balancer on" in control_plane.events:
            control_plane.state.etcd.down.add("3")
        return not control_plane.state.etcd.down

    holds(condition)
    with pytest.raises(BallastError, match=r"NOT undone.*cp3 is unhealthy"):
        apply(recipe(etcd=FLAG), checks=Checks(APP))
    assert len(control_plane.happened("stop etcd")) == 1
    assert transaction.pending_restarts()


def test_a_file_whose_check_was_cut_short_is_judged_by_the_next_run(control_plane, holds):
    def dies():
        if control_plane.read("/etc/app"):
            raise Killed
        return True

    terms = {"files": control_plane.entries({"/etc/app": "bad"}), "checks": Checks(APP)}
    holds(dies)
    with pytest.raises(Killed):
        apply(recipe(), **terms)
    holds(lambda: not control_plane.read("/etc/app"))
    with pytest.raises(BallastError, match=r"(?s)Check app held before.*was undone"):
        apply(recipe(), **terms)
    assert control_plane.read("/etc/app") is None


def test_an_application_that_needs_the_drained_node_gets_it_back(control_plane, holds):
    cordon(control_plane)
    holds(lambda: not is_cordoned(control_plane))
    assert "unproved" not in apply(NEW, checks=Checks(APP, cordon=MAY_UNCORDON))
    assert is_changed(control_plane) and not is_cordoned(control_plane)


@pytest.mark.parametrize("needs_the_node", [True, False])
def test_a_drained_node_that_fails_is_undone_under_its_cordon(control_plane, holds, needs_the_node):
    cordon(control_plane)
    holds(lambda: not is_changed(control_plane) and not (needs_the_node and is_cordoned(control_plane)))
    with pytest.raises(BallastError, match="was undone, and the node is healthy"):
        apply(NEW, checks=Checks(APP, cordon=MAY_UNCORDON))
    assert is_cordoned(control_plane) and not is_changed(control_plane)
    assert len(control_plane.happened(f"PUT {NODE}")) == 2 * needs_the_node


@pytest.mark.parametrize(("mark", "terms"), [("", MAY_UNCORDON), (layout.RUN_CORDON, KEEPS_CORDON)])
def test_a_cordon_that_must_stay_fails_no_check(control_plane, holds, mark, terms):
    cordon(control_plane, mark)
    holds(lambda: not is_cordoned(control_plane))
    apply(NEW, checks=Checks(APP, cordon=terms))
    assert is_changed(control_plane) and is_cordoned(control_plane)


def test_after_maintenance_a_node_stays_cordoned_until_its_checks_hold(control_plane, holds):
    checks = Checks(APP, soak=40, cordon=MAY_UNCORDON)
    control_plane.put("/proc/sys/kernel/random/boot_id", "first")
    cordon(control_plane, layout.MAINTENANCE_CORDON)
    holds(lambda: False)
    maintenance.EnterRound("a").run(quiet)
    maintenance.BeginMaintenance(recipe(), PEERS, checks=checks).run(quiet)
    prove = maintenance.ProveReturn(recipe(), PEERS, checks=checks)
    with pytest.raises(BallastError, match=r"(?s)Check app.*stays cordoned"):
        prove.run(quiet)
    marks = control_plane.state.objects[NODE]["metadata"]["annotations"]
    assert is_cordoned(control_plane) and marks[layout.CORDON_ANNOTATION] == layout.MAINTENANCE_CORDON
    holds(lambda: not is_cordoned(control_plane))
    prove.run(quiet)


def test_another_try_waits_until_the_controller_manager_is_over_the_undo(control_plane, holds):
    holds(lambda: not is_changed(control_plane))
    control_plane.sleep(600)
    began = control_plane.monotonic()
    undone(control_plane, NEW, "Check app", checks=Checks(APP))
    first = control_plane.monotonic() - began
    apply(NEW)
    assert first < 100 and control_plane.monotonic() - began > 180
