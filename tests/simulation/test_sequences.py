import os

import pytest

from tests.simulation import advice
from tests.simulation.sequence import Sequence

PACK = 500
SEQUENCES = int(os.environ.get("SEQUENCES") or 10_000)


@pytest.mark.parametrize("first", range(0, SEQUENCES, PACK))
def test_edits_kills_and_outages_break_no_rule_and_end_as_the_inventory_says(first):
    for seed in range(first, first + PACK):
        sequence = Sequence(seed)
        try:
            sequence.play()
        except AssertionError as error:
            error.add_note("\n".join(sequence.story))
            raise


def test_advice_that_says_nothing_to_do_is_not_understood():
    with pytest.raises(AssertionError, match="No advice is understood"):
        advice.ways_out("cp1 cannot be restarted. Bring cp2 back first. Then see to the rest.")
