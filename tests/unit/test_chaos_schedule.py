from hypothesis import given
from hypothesis import strategies as st

from tests.chaos.schedule import FAULTS, OPERATIONS, rounds


@given(st.integers())
def test_a_seed_replays_its_choices_and_covers_every_operation_and_fault(seed):
    short = rounds(seed, 7)
    assert short == rounds(seed, 30)[:7]
    assert {each.operation for each in short} == set(OPERATIONS)
    assert {each.fault for each in short} == set(FAULTS)
