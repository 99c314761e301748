"""What is saved before an upgrade or a repair stays through every resumed run."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import SaveBackup
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import SteerPods
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import UpdateRecord
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan

from tests.unit.plugin_utils._operations.test_repair_etcd import reporting
from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.versions.test_upgrade import upgrade


def saves(world, operation="cluster"):
    result = plan(world, operation)
    assert not result.refusals
    return w.doing(result, SaveBackup)


def after_saving(world, step, hours_ago=0):
    note = {**step.action.note, "at": world.now.timestamp() - 3600 * hours_ago}
    record = w.patched(w.host(world, step.host).facts.record, {step.action.field_name: note})
    return w.with_facts(world, step.host, record=record)


@pytest.mark.parametrize("target", ["1.32.9", "1.34.3"])
def test_an_upgrade_that_is_cut_after_any_step_saves_once_and_the_next_one_saves_again(target):
    world, saved = upgrade("1.32.4", target, control_planes=2, workers=1), 0
    while steps := plan(world, "cluster").steps:
        # A fetch leaves no trace in the model, and a taint is lifted, so each run gets as far as one step that lasts.
        lasting = (each for each in steps if not isinstance(each.action, SteerPods))
        step = next(each for each in lasting if not each.title.startswith("fetch") and "drain" not in each.title)
        saved += isinstance(step.action, SaveBackup)
        assert saved == 1
        after = after_saving if isinstance(step.action, SaveBackup) else simulation.after
        before, world = world, simulation.observed_again(after(world, step))
        assert world != before
    later = replace(world.intent, version=world.intent.version._replace(patch=12))
    assert len(saves(replace(world, intent=later))) == saved == 1


def test_an_upgrade_that_an_earlier_release_began_keeps_its_snapshot():
    world = upgrade(to="1.33.9")
    found = w.host(world, "cp1").facts.components
    done = {
        name: each if name == "kubelet" else replace(each, version=world.intent.version) for name, each in found.items()
    }
    assert saves(w.with_facts(world, "cp1", components=done)) == []


def test_an_old_attempt_that_left_no_trace_does_not_stand_in_for_todays_data():
    world = upgrade()
    world = after_saving(world, *saves(world), hours_ago=48)
    assert len(saves(world)) == 1
    assert saves(w.with_facts(world, "cp2", pending_restarts=["kube-scheduler"])) == []


def test_with_dedicated_etcd_it_is_saved_on_a_host_that_holds_the_clusters_keys():
    assert [step.host for step in saves(w.with_etcd_hosts(upgrade()))] == ["cp1"]


def test_a_resumed_repair_saves_nothing_and_its_end_lets_the_next_one_save():
    full = reporting(everyone={"alarms": ["alarm:NOSPACE"]})
    (step,) = saves(full, "repair_etcd")
    assert not step.action.snapshot_only
    for world in (full, reporting()):
        result = plan(after_saving(world, step, hours_ago=48), "repair_etcd")
        assert w.doing(result, SaveBackup) == []
        assert (result.steps[-1].host, result.steps[-1].action) == (
            step.host,
            UpdateRecord({step.action.field_name: None}),
        )
    assert saves(w.without_api(w.remembering(full)), "repair_etcd")[0].action.snapshot_only


def test_a_repair_that_a_higher_quota_ends_lets_the_next_one_save_too():
    (step,) = saves(simulation.filled(w.cluster(), with_garbage=False), "repair_etcd")
    raised = w.cluster(cluster_configuration=w.flags("etcd", quota_backend_bytes=str(8 << 30)))
    result = plan(after_saving(simulation.filled(raised, with_garbage=False), step), "cluster")
    assert result.steps[-1].action == UpdateRecord({step.action.field_name: None})


def test_a_repair_does_not_wait_for_pyyaml():
    world = reporting(names=("cp1",), everyone={"alarms": ["alarm:NOSPACE"]})
    assert saves(w.with_facts(world, "cp1", has_yaml=False), "repair_etcd")[0].action.snapshot_only
