"""Every choice of a campaign, from its seed alone."""

import random
from dataclasses import dataclass

from tests.chaos.points import POINTS

# The rounds of one cluster's life, from its build to its reset.
LIFE = 20
# These can also strike a control-plane host on which no step runs.
OF_ANY_HOST = ("plug", "partition", "delay", "freeze", "full_root")
FAULTS = ("kill", "lose_controller", "crash", "ssh_cut", "blackout", "second_run", *OF_ANY_HOST)
_MIDLIFE = [name for name in POINTS if name not in ("build", "reset")]
_REPEATED = ("api_flag", "etcd_flag", "replace", "join")


@dataclass(frozen=True)
class Round:
    number: int
    operation: str
    point: str
    fault: str
    # How many hosts pass the point before one is held.
    passing: int = 0
    # The fault strikes another control-plane host than the held one.
    elsewhere: bool = False
    # Which form the operation takes, where it has several.
    variant: int = 0

    def __str__(self):
        where = " on another host" if self.elsewhere else ""
        return f"Round {self.number}: {self.operation} at `{self.point}`, {self.fault}{where}"


def rounds(seed, count):
    """Each life has every operation and every fault."""
    chance, drawn, faults = random.Random(seed), [], []
    while len(drawn) < count:
        midlife = [*_MIDLIFE, *chance.sample(_REPEATED, LIFE - len(POINTS))]
        for operation in ("build", *chance.sample(midlife, len(midlife)), "reset"):
            faults = faults or chance.sample(FAULTS, len(FAULTS))
            # A reset needs nothing but SSH.
            fault = chance.choice(("kill", "crash", "plug")) if operation == "reset" else faults.pop()
            name, point = chance.choice(list(POINTS[operation].items()))
            may_stray = fault in OF_ANY_HOST and not point.past_gate and operation not in ("build", "reset")
            elsewhere, passing = may_stray and chance.random() < 0.4, chance.randrange(point.hosts)
            drawn.append(Round(len(drawn) + 1, operation, name, fault, passing, elsewhere, chance.randrange(60)))
        faults = []
    return drawn[:count]
