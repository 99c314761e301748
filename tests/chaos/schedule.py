"""Every choice of a campaign, from its seed alone."""

import random
from dataclasses import dataclass
from itertools import cycle

OPERATIONS = ("join", "reconfigure", "upgrade", "replace", "renew", "restore")
FAULTS = ("kill", "ssh_cut", "plug", "partition", "blackout", "full_disk", "second_run")


@dataclass(frozen=True)
class Round:
    number: int
    operation: str
    fault: str
    # Which form the operation or the fault takes, where it has several.
    variant: int
    # The fault comes `delay` seconds into the step at this fraction of the plan, and lasts up to `hold` seconds.
    moment: float
    delay: float
    hold: float
    # None aims at the host of that step.
    victim: int | None

    @property
    def kills_lock_keeper(self):
        """As the loss of the whole controller would. Otherwise the keeper outlives the playbook, and frees the lock."""
        return self.fault == "kill" and self.variant % 4 == 0


def rounds(seed, count):
    """Operations and faults come in shuffled packs, so that any 7 rounds from the start cover them all."""
    chance = random.Random(seed)

    def packs(*kinds):
        for cards in cycle(kinds):
            yield from chance.sample(cards, len(cards))

    # An upgrade takes as long as three other rounds, so only every second pack has one.
    operations = packs(OPERATIONS, [name for name in OPERATIONS if name != "upgrade"])
    return [
        Round(
            number,
            operation,
            fault,
            variant=chance.randrange(60),
            moment=round(chance.random() * 0.99, 2),
            delay=round(chance.uniform(0, 8), 1),
            hold=chance.randrange(10, 60),
            victim=chance.choice([None, chance.randrange(60)]),
        )
        for number, operation, fault in zip(range(1, count + 1), operations, packs(FAULTS), strict=False)
    ]
