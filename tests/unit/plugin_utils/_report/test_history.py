"""The history's bounds, and what it makes of stored text."""

import json
from dataclasses import asdict, replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster.history import MOST_BYTES, MOST_RUNS, with_run
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.history import OUTCOMES, NodeGroup, PastRun
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import history
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report.history import Deed
from hypothesis import example, given, settings
from hypothesis import strategies as st

RUN = PastRun("0a1b2c3d", "ann@desk", "cluster", "2027-01-01T00:00:00Z", "done")
TEXTS = st.builds(str.__mul__, st.text('a"\\\x1b\n\ud800é😀', max_size=3), st.sampled_from([1, 40, 3000]))


@settings(max_examples=15)
@example(text='"' * 3000, nodes=1100, kinds=10, keys=40, earlier=150)
@given(
    text=TEXTS,
    nodes=st.integers(0, 300),
    kinds=st.integers(1, 14),
    keys=st.integers(0, 40),
    earlier=st.integers(0, 150),
)
def test_the_newest_run_always_fits_and_the_whole_is_bounded(text, nodes, kinds, keys, earlier):
    deeds = [
        Deed(f"{node}{text[:150]}", f"{node % kinds} {step}{text[:250]}", OUTCOMES[node % kinds % 3])
        for node in range(nodes)
        for step in range(9)
    ]
    change = {f"{key}{text}": text for key in range(keys)} or text
    run = replace(history.cut_to_size(replace(RUN, who=text, job=text, change=change)), changes=history.groups(deeds))
    before = [{**asdict(RUN), "id": str(number), "change": text[:3000]} for number in range(earlier)]

    stored = with_run(before, run)

    newest, *rest = json.loads(stored)
    assert len(stored.encode()) <= MOST_BYTES and len(rest) < MOST_RUNS
    assert newest == asdict(run)
    assert [each["id"] for each in rest] == [str(number) for number in range(len(rest))]
    assert sum(len(group.nodes) + group.more_nodes for group in run.changes) == nodes
    assert len(history.event_message(run, deeds[:50]).encode()) <= 1024


def test_a_failure_is_named_however_many_nodes_were_done():
    deeds = [*(Deed(f"w{number}", f"step {number}", "done") for number in range(500)), Deed("last", "x", "failed")]
    failed, done = history.groups(deeds)
    assert failed == NodeGroup("failed", ["last"], ["x"])
    assert (done.more_nodes, done.more_steps) == (400, 492)


def test_a_run_keeps_its_place_and_a_late_call_does_not_reopen_it():
    before = [{"id": "newer", "unknown": 1}, asdict(replace(RUN, outcome="running")), "damaged"]
    ended = json.loads(with_run(before, RUN))
    assert ended == [before[0], asdict(RUN), "damaged"]
    assert json.loads(with_run(ended, replace(RUN, outcome="running"))) == ended


def test_a_run_without_an_end_is_interrupted_unless_it_is_at_work():
    groups = [NodeGroup("running", ["b"], ["x"]), NodeGroup("done", ["a"], ["x"])]
    stored = [asdict(replace(RUN, id=name, outcome="running", changes=groups)) for name in ("live", "dead")]
    found = [[run.outcome, *(each.outcome for each in run.changes)] for run in history.readable(stored, {"live"})]
    assert found == [["running", "running", "done"], ["interrupted", "interrupted", "done"]]


def test_no_stored_control_character_is_shown_and_damaged_entries_are_passed_over():
    bad = "a\x1b[2J\r\n\x9b\u202e\ud800b"
    edited = PastRun(*[bad] * 8, change={bad: bad}, changes=[NodeGroup(bad, [bad], [bad])])
    runs = history.readable([None, {"id": 1}, {**asdict(edited), "later": []}], ())
    lines = history.describe(runs, "prod").split("\n")
    assert len(lines) == 4 and all(map(str.isprintable, lines))
    assert runs[0].change == {"a [2J b": "a [2J b"}
