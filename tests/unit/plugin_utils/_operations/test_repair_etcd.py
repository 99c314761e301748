"""repair_etcd: who is taken for corrupt, and where defragmenting pays."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.etcd_care import ReplaceMember
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import worlds as w

MIB = 1 << 20
NAMES = ("cp1", "cp2", "cp3")


def reporting(world=None, names=NAMES, everyone=None, **by_name):
    """The first leads."""
    usual = {"size": 10 * MIB, "in_use": 9 * MIB, "hash": "same", "history": 10, "alarms": [], **(everyone or {})}
    members = [
        w.etcd_member(name, **{**usual, "client_url": name, "leader": name == names[0], **by_name.get(name, {})})
        for name in names
    ]
    world = world or w.cluster(control_planes=len(names))
    for name in names:
        world = w.with_facts(world, name, etcd_members=members)
    return world


def outline(world):
    return [" ".join(line.split()[:2]) for line in w.outline(plan(world, "repair_etcd"))]


def test_a_sound_etcd_is_left_alone():
    assert outline(reporting()) == []
    assert outline(reporting(everyone={"size": 50 * MIB, "in_use": MIB})) == []


def test_only_members_with_much_to_gain_are_defragmented_and_the_leader_last():
    loose = {"size": 400 * MIB, "in_use": 100 * MIB}
    assert outline(reporting(cp1=loose, cp3=loose)) == ["cp3: defragment", "cp1: defragment"]


def test_so_it_is_on_dedicated_hosts():
    world = reporting(
        w.with_etcd_hosts(w.cluster()), ("etcd1", "etcd2", "etcd3"), {"size": 400 * MIB}, etcd2={"hash": "x"}
    )
    assert outline(world) == ["etcd2: set", "etcd2: defragment", "etcd3: defragment", "etcd1: defragment"]


def test_a_full_etcd_is_cured_without_the_api_and_without_hooks():
    world = w.with_intent(reporting(everyone={"alarms": ["alarm:NOSPACE"]}), "cp1", hooks={"before_change": ["a"]})
    expected = ["cp2: save", "cp2: compact", "cp2: defragment", "cp3: defragment", "cp1: defragment", "cp2: clear"]
    expected.append("cp2: record")
    assert outline(world) == expected
    assert outline(w.without_api(w.remembering(world))) == expected


def test_near_the_quota_status_warns_and_only_a_long_history_is_compacted():
    near = {"size": 1800 * MIB, "in_use": 1790 * MIB}
    assert "etcd member cp1 is near its quota" in str(status.assess(reporting(everyone=near))["problems"])
    assert "1790/1800/2048 MiB" in status.describe(status.assess(reporting(everyone=near)))
    assert "cp2: compact" in outline(reporting(everyone={**near, "history": 5000}))
    result = plan(reporting(everyone=near), "repair_etcd")
    assert result.steps == [] and "data that is in use" in str(result.warnings)


def test_the_hashes_decide_and_not_the_alarm_which_blames_whoever_differs_from_the_leader():
    world = reporting(everyone={"alarms": ["memberID:cp2 alarm:CORRUPT"]}, cp1={"hash": "other"})
    (step,) = w.doing(plan(world, "repair_etcd"), ReplaceMember)
    assert (step.host, step.action.endpoints) == ("cp1", ["cp2", "cp3"])
    assert outline(reporting(everyone={"alarms": ["alarm:CORRUPT"]})) == ["cp1: clear"]


def test_a_member_that_is_down_is_replaced_only_if_it_blames_its_data():
    world = w.with_facts(reporting(cp3={"healthy": False, "hash": ""}), "cp3", processes={}, api_ready=False)
    assert outline(world) == []
    assert outline(w.with_facts(world, "cp3", etcd_says_damaged=True)) == ["cp3: set", "cp3: defragment"]


@pytest.mark.parametrize("left", [(), ({"name": "", "learner": True, "healthy": False},)])
def test_an_interrupted_replacement_is_taken_up_and_holds_other_playbooks_back(left):
    world = w.with_facts(reporting(w.cluster(), NAMES[:2]), "cp3", record={"unfinished": "repair_etcd"}, processes={})
    members = [*world.etcd, *(w.etcd_member("cp3", **each) for each in left)]
    world = w.with_facts(w.with_facts(world, "cp1", etcd_members=members), "cp2", etcd_members=members)
    assert outline(world) == ["cp3: set", "cp3: defragment"]
    assert "repair_etcd playbook was interrupted" in w.refusal(plan(world, "cluster"))


def test_a_corrupt_member_outside_the_limit_is_refused():
    assert "not in this run" in w.refusal(plan(w.limited(reporting(cp3={"hash": "x"}), "cp1"), "repair_etcd"))


@given(st.lists(st.sampled_from(["a", "a", "b", "c", None]), min_size=1, max_size=5))
def test_no_data_is_set_aside_unless_a_majority_holds_the_same(hashes):
    by_name = {f"cp{number}": {"hash": each or "", "healthy": bool(each)} for number, each in enumerate(hashes, 1)}
    result = plan(reporting(names=tuple(by_name), **by_name), "repair_etcd")

    winner = next((each for each in "abc" if 2 * hashes.count(each) > len(hashes)), None)
    losers = [name for name, each in by_name.items() if winner and each["hash"] not in (winner, "")]
    replaced = [step.host for step in w.doing(result, ReplaceMember)]
    assert replaced == ([] if None in hashes else losers)
    assert winner or len(set(hashes) - {None}) < 2 or "No majority" in w.refusal(result)
