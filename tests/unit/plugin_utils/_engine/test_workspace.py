"""The folder that the tasks of a run share, which a killed run leaves behind."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.workspace import Run, Workspace


@pytest.fixture
def run(tmp_path):
    return Workspace(Run(str(tmp_path), "cluster", "holder", 1, "seed", 0))


def test_nothing_in_it_can_be_read_without_the_run(run, tmp_path):
    run.silence["w1"].put("https://user:hunter2@mirror.example.org")
    (stored,) = tmp_path.iterdir()
    assert b"hunter2" not in stored.read_bytes()
    assert run.silence["w1"].read() == "https://user:hunter2@mirror.example.org"


def test_a_slot_is_true_while_it_holds_a_value_even_an_empty_one(run):
    assert not run.expected and run.expected.get() is None
    run.expected.put([])
    assert run.expected and run.expected.get() == []
    run.expected.drop()
    assert not run.expected


def test_slots_list_only_their_own_values_whatever_their_keys(run):
    run.trouble["a/../b"].put("one")
    run.trouble_told["a"].put("other")
    assert [slot.read() for slot in run.trouble.filled()] == ["one"]


def test_a_keeper_of_one_cluster_knows_that_anothers_still_needs_the_playbooks_folder(tmp_path):
    one, other = (Workspace(Run(str(tmp_path / f"ballast-{name}"), "backup", name, 1, name, 0)) for name in "ab")
    (tmp_path / "ballast-b").mkdir()
    other.keeper_alive_at["cp1"].put(1)
    assert one.playbook_has_keepers
    other.keeper_alive_at["cp1"].drop()
    assert not one.playbook_has_keepers
