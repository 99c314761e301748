"""When a run waits for another."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.other_runs import at_work, must_outwait
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._plan import worlds as w


def locked(world, **claims):
    """`claims` gives the fields of each host's claim."""
    for alias, claim in claims.items():
        world = w.with_facts(world, alias, claim={"holder": "", "lapsed": "", "generation": 1, **claim})
    return w.with_view(world, lease={"holder": "other", "transitions": 1})


@pytest.mark.parametrize(
    ("world", "waits"),
    [
        (locked(w.cluster(), cp1={"holder": "other"}), False),
        (locked(w.cluster()), False),  # the lock module claims no host
        (locked(w.cluster(), cp1={"lapsed": "earlier"}), False),
        (locked(w.cluster(), cp1={"lapsed": "other"}, cp2={"holder": "other"}), False),
        (locked(w.cluster(), cp1={"lapsed": "other"}), True),
        (locked(w.with_facts(w.cluster(), "w1", busy=True)), True),
        (locked(w.cluster(kubelet_configuration={"maxPods": 9})), True),
    ],
)
def test_a_run_with_nothing_to_do_waits_only_for_a_step_or_to_free_an_abandoned_lock(world, waits):
    assert at_work(world, "this") == "other"
    assert must_outwait(world, plan(world, "cluster")) is waits
