"""`make chaos`: a seeded campaign of operations and faults on the lab."""

import argparse
import os
import shutil
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.chaos import operations, schedule
from tests.chaos.campaign import play_round
from tests.chaos.ledger import Ledger
from tests.e2e.harness import CHECKOUT, Lab

# cp3 is cut off while cp1 restarts etcd, so only the gate keeps cp2 from following.
CONTROL = schedule.Round(1, "reconfigure", "partition", variant=0, moment=0, delay=8, hold=59, victim=2)


def without_quorum_gate(folder):
    """In a copy: the collection has no such switch."""
    copy = shutil.copytree(CHECKOUT, folder / "collection", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    with (copy / "plugins/module_utils/_etcd/quorum.py").open("a") as source:
        source.write("\n\ndef restart_blockers(members, name):\n    return []\n")
    os.environ["LAB_VENV"] = sys.prefix
    return copy


def campaign(lab, folder, rounds):
    ledger = None
    try:
        for round_ in rounds:
            is_spent = (
                ledger and round_.operation == "upgrade" and operations.running_version(lab) == operations.VERSIONS[-1]
            )
            if ledger is None or is_spent:
                if ledger:
                    ledger.close()
                lab.up(workers=1, versions=operations.VERSIONS).converge()
                ledger = Ledger(lab, folder)
            print(round_, flush=True)
            started = time.monotonic()
            play_round(lab, ledger, round_)
            writes = len(ledger.logged("acknowledged"))
            print(f"  passed in {time.monotonic() - started:.0f} s, with {writes} writes so far", flush=True)
    finally:
        if ledger:
            ledger.close()
        if not os.environ.get("E2E_KEEP"):
            lab.run("down")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="play just these rounds, in this order")
    parser.add_argument("--without-quorum-gate", action="store_true", help="play one round that must then fail")
    options = parser.parse_args()
    if min(numbers := options.only or range(1, options.rounds + 1), default=0) < 1:
        parser.error("rounds count from 1")
    drawn = schedule.rounds(options.seed, max(numbers))
    rounds = [drawn[number - 1] for number in numbers]
    with tempfile.TemporaryDirectory(prefix="ballast-chaos-") as name:
        folder, checkout = Path(name), CHECKOUT
        if options.without_quorum_gate:
            checkout, rounds = without_quorum_gate(folder), [CONTROL]
        try:
            campaign(Lab(checkout=checkout), folder, rounds)
        except AssertionError:
            traceback.print_exc()
            return f"The campaign with seed {options.seed} failed in the last round above."
    print(f"{len(rounds)} rounds passed with seed {options.seed}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
