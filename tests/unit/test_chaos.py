from hypothesis import given
from hypothesis import strategies as st

from tests.chaos import faults, operations
from tests.chaos.history import Write, fewest_writes, watch_faults
from tests.chaos.points import POINTS
from tests.chaos.schedule import FAULTS, LIFE, rounds

WRITES = [Write(number, 10 + number, sent=number, acknowledged=number + 0.1) for number in range(40)]
EVENTS = [(write.number, write.revision) for write in WRITES]
ALWAYS = [step / 2 for step in range(80)]


@given(st.integers())
def test_a_seed_replays_its_choices_and_covers_every_operation_and_fault(seed):
    life = rounds(seed, LIFE)
    assert life == rounds(seed, 50)[:LIFE]
    assert {getattr(operations, each.operation).__name__ for each in life} == set(POINTS)
    assert {getattr(faults, each.fault).__name__ for each in life} == set(FAULTS)


@given(st.integers(0, 38))
def test_a_lost_repeated_or_misplaced_event_is_noticed(at):
    assert watch_faults(WRITES, EVENTS) == []
    assert watch_faults(WRITES[1:], EVENTS) == []  # one that was never acknowledged may have landed
    assert watch_faults(WRITES, EVENTS[:at] + EVENTS[at + 1 :])
    assert watch_faults(WRITES, [*EVENTS, (at, 99)])
    assert watch_faults(WRITES, [*EVENTS[:at], EVENTS[at + 1], EVENTS[at], *EVENTS[at + 2 :]])
    assert watch_faults([*WRITES[:at], WRITES[at]._replace(sent=99, acknowledged=100), *WRITES[at + 1 :]], EVENTS)


def test_a_stall_counts_only_while_there_is_a_quorum():
    stalled = [write for write in WRITES if not 12 <= write.sent < 20]
    assert fewest_writes(WRITES, ALWAYS) == 10
    assert fewest_writes(stalled, ALWAYS) == 2
    assert fewest_writes(stalled, [time for time in ALWAYS if not 12 < time < 20]) == 10
