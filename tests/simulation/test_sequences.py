import pytest

from tests.simulation.sequence import Sequence

PACK = 500


@pytest.mark.parametrize("first", range(0, 10_000, PACK))
def test_edits_kills_and_outages_break_no_rule_and_end_as_the_inventory_says(first):
    for seed in range(first, first + PACK):
        sequence = Sequence(seed)
        try:
            sequence.play()
        except AssertionError as error:
            error.add_note("\n".join(sequence.story))
            raise
