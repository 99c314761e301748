"""The bound on failed writes that the scenarios apply."""

import shutil

import pytest

from tests.e2e import handovers

NOON = 1798718400
TIMED_OUT = "TimeoutError('The read operation timed out')"


def line(second, message):
    return f'2026-12-31T12:00:{second:012.9f}Z stderr F {{"level":"info","logger":"raft","msg":"{message}"}}\n'


def test_only_an_election_that_the_leader_had_just_asked_for_is_a_handover():
    first = (
        line(1, "a1 [term 2] starts to transfer leadership to b2")
        + line(20, "a1 became leader at term 4")
        + line(30, "a1 [term 4] starts to transfer leadership to b2")
    )
    second = line(1.25, "b2 became leader at term 3") + line(50, "b2 became leader at term 5")
    assert handovers.find([second, first]) == [(NOON + 1, NOON + 1.25)]


@pytest.mark.parametrize(
    ("sent", "problem", "handover"),
    [
        (10.1, TIMED_OUT, [-0.1, 0.1]),
        (9.5, "500 etcdserver: raft proposal dropped", [0.5, 0.7]),
        (8.5, TIMED_OUT, None),
        (10.3, TIMED_OUT, None),
        (10.1, "ConnectionRefusedError(111)", None),
    ],
)
def test_a_handover_explains_only_a_dropped_write_that_met_it(sent, problem, handover):
    assert handovers.explain([{"sent": sent, "problem": problem}], [(10, 10.2)])[0]["handover"] == handover


def test_a_handover_answers_for_one_write():
    failures = [{"sent": sent, "problem": TIMED_OUT} for sent in (10, 10.1)]
    assert [each["handover"] for each in handovers.explain(failures, [(10, 10.2), (60, 60.2)])] == [[0, 0.2], None]


def test_the_log_of_a_replaced_pod_is_kept(tmp_path):
    def start_pod(uid):
        folder = tmp_path / f"cp1/disk/upper/var/log/pods/kube-system_etcd-cp1_{uid}/etcd"
        folder.mkdir(parents=True)
        (folder / "0.log").write_text(uid)
        return folder

    old = start_pod("old")
    with handovers.etcd_logs(tmp_path) as logs:
        (old / "0.log").write_text("old, and its last words")
        shutil.rmtree(old)
        start_pod("new")
    assert logs == ["old, and its last words", "new"]
