"""A host's claim and the cluster's Lease keep two runs apart."""

import os
import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access, jobs
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import claim, lease, run_lock
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Claim


def acquire(holder, timeout=0, **terms):
    return run_lock.acquire(holder, **{"duration": 60, "timeout": timeout, "with_lease": True, **terms})


def holders():
    return claim.read().holder, lease.read(access.admin()).holder


def test_a_claim_passes_on_only_once_it_has_lapsed(node):
    claim.take("a", 60)
    node.sleep(59)
    assert claim.take("b", 60).holder == "a"
    node.sleep(2)
    assert claim.read() == Claim("", "a", 1, [])
    assert [claim.take("b", 60).generation for _renewal in range(2)] == [2, 2]


def test_only_its_holder_releases_a_claim(node):
    claim.take("a", 60)
    claim.release("b")
    assert claim.read().holder == "a"
    claim.release("a")
    assert claim.read() == Claim("", "", 1, ["a"])


def test_a_request_to_pause_reaches_its_run_and_no_later_one(node):
    assert run_lock.pause("ann", 0)["claim"] == ""
    claim.take("a", 60)
    assert "pause" not in run_lock.renew("a", duration=60)
    assert run_lock.pause("ann", 1) == {"claim": "a", "heard": False}
    assert "pause" not in run_lock.renew("b", duration=60)
    assert run_lock.renew("a", duration=60)["pause"] == "ann"
    assert run_lock.pause("ann", 1)["heard"]
    claim.release("a")
    claim.take("b", 60)
    assert claim.pause_asked_by() == ""


def test_without_an_api_the_claim_alone_keeps_a_rival_out(node):
    assert acquire("a") == {"lease": None, "generation": 1}
    assert acquire("b", timeout=5) == {"held_by": "a"}


def test_a_second_run_gets_neither_lock_until_the_first_lets_go(control_plane):
    assert acquire("a") == {"lease": 0, "generation": 1}
    assert acquire("b", timeout=5) == {"held_by": "a"}
    run_lock.release("b")
    assert holders() == ("a", "a")
    assert run_lock.release("a") == {"lease_released": True}
    assert acquire("b") == {"lease": 1, "generation": 2}


def test_a_free_lease_is_left_alone_while_a_rival_has_the_claim(control_plane):
    claim.take("a", 60)
    assert acquire("b", timeout=5) == {"held_by": "a"}
    assert holders() == ("a", "")


def test_the_locks_of_a_killed_run_are_taken_over_after_one_duration(control_plane):
    acquire("killed", duration=10)
    start = time.monotonic()
    acquire("b", timeout=100)
    assert holders() == ("b", "b")
    assert 10 <= time.monotonic() - start < 15


def test_a_run_that_ended_while_the_api_was_down_is_not_waited_for(control_plane):
    acquire("a")
    control_plane.state.api_status = 0
    assert run_lock.release("a")["lease_released"] is False
    control_plane.state.api_status = None
    acquire("b")
    assert holders() == ("b", "b")


def test_a_dead_api_is_reported_and_does_not_stop_a_repair(control_plane):
    control_plane.state.api_status = 0
    assert "unreachable" in acquire("a")["lease_problem"]
    renewed = run_lock.renew("a", duration=60)
    assert (renewed["claim"], renewed["lease"]) == ("a", None)


def test_a_renewal_takes_nothing_back_from_a_successor(control_plane):
    acquire("a", duration=5)
    assert run_lock.renew("a", duration=5) == {"claim": "a", "lease": "a"}
    acquire("b", timeout=20)
    assert run_lock.renew("a", duration=5) == {"claim": "b", "lease": "b"}
    assert holders() == ("b", "b")


def require(holder, *, has_lease=True):
    return run_lock.require(holder, duration=10, has_lease=has_lease, abandoned=[])


def test_no_action_runs_once_a_rival_has_the_claim_or_the_lease(control_plane):
    acquire("a")
    assert require("a")
    with pytest.raises(BallastError, match="has lost the lock to a"):
        require("b")
    lease.seize(access.admin(), "b")
    with pytest.raises(BallastError, match="has lost the lock to b") as failure:
        require("a")
    assert failure.value.details == {"lock_lost": True}


def test_a_run_that_began_without_an_api_takes_the_lease_once_there_is_one(control_plane):
    control_plane.state.api_status = 0
    assert not require("a", has_lease=False)
    control_plane.state.api_status = None
    assert require("a", has_lease=False)
    assert holders() == ("a", "a")


def test_a_short_write_lets_go_of_the_lease_even_if_it_fails(control_plane):
    with pytest.raises(KeyError), lease.held(access.admin(), None, timeout=0, operation="edit") as holder:
        assert holders()[1] == holder
        raise KeyError
    assert holders()[1] == ""


def test_a_run_does_not_begin_beside_an_earlier_runs_step(node):
    with jobs.exclusive(os.path.join(layout.RUN_DIR, "step.lock")), pytest.raises(BallastError, match="still going"):
        run_lock.await_idle(5)
    assert run_lock.await_idle(5) == {}
