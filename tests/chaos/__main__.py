"""`make chaos`: a seeded campaign of operations and faults on the lab."""

import argparse
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.chaos import controls, disks, operations, schedule
from tests.chaos.campaign import play_round
from tests.chaos.ledger import Ledger
from tests.chaos.points import POINTS
from tests.e2e.harness import PASSPHRASE, Lab


def play(lab, rounds, played):
    """Adds each round that passes to `played`, with whether its fault stopped the run."""
    ledger = None
    for round_ in rounds:
        print(round_, flush=True)
        started = time.monotonic()
        if round_.operation == "build":
            operations.new_lab(lab)
            played[round_] = play_round(lab, None, round_)
            ledger = _take_over(lab)
        else:
            if ledger is None:
                operations.new_lab(lab)
                lab.converge()
                ledger = _take_over(lab)
            ledger = None if round_.operation == "reset" else ledger
            played[round_] = play_round(lab, ledger, round_)
        print(f"  passed in {time.monotonic() - started:.0f} s", flush=True)


def _take_over(lab):
    lab.set(confirm=lab.confirmation(), backup_passphrase=PASSPHRASE)
    return Ledger(lab)


def coverage(played):
    lines = [f"{len(played)} rounds passed. The fault stopped the run in {sum(played.values())} of them, marked `!`."]
    for operation, points in POINTS.items():
        hits = {name: [] for name in points}
        for round_ in (each for each in played if each.operation == operation):
            hits[round_.point].append(round_.fault + "!" * played[round_])
        lines.append(f"  {operation}: " + "; ".join(f"{name} ({', '.join(hit) or '-'})" for name, hit in hits.items()))
    pairs = {(round_.operation, round_.point) for round_ in played}
    return "\n".join(
        [*lines, f"{len(pairs)} of {sum(map(len, POINTS.values()))} pairs of operation and point were hit."]
    )


def control(name):
    """Returns what went wrong."""
    os.environ["LAB_VENV"] = sys.prefix
    with tempfile.TemporaryDirectory(prefix="ballast-chaos-") as folder:
        try:
            play(Lab(checkout=controls.copy_without(name, Path(folder))), [controls.CONTROLS[name].round], {})
        except AssertionError as error:
            if controls.CONTROLS[name].complaint not in str(error):
                raise
            print(f"Without the {name}, the round fails as it must: {error}")
            return None
    return f"The round passed without the {name}, so the campaign would not notice its loss."


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, nargs="+", default=[1])
    parser.add_argument("--rounds", type=int, default=schedule.LIFE, help="for each seed (default: %(default)s)")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="play just these rounds, in this order")
    for name in controls.CONTROLS:
        parser.add_argument(
            f"--without-{name}", dest="controls", action="append_const", const=name, help="a round that must then fail"
        )
    options = parser.parse_args()
    if min(numbers := options.only or range(1, options.rounds + 1), default=0) < 1:
        parser.error("rounds count from 1")
    disks.keep_mounts_private()
    lab, played = Lab(), {}
    try:
        if options.controls:
            return "\n".join(filter(None, map(control, options.controls))) or 0
        for seed in options.seed:
            print(f"Seed {seed}", flush=True)
            drawn = schedule.rounds(seed, max(numbers))
            play(lab, [drawn[number - 1] for number in numbers], played)
    except AssertionError:
        traceback.print_exc()
        return "The campaign failed in the last round above."
    finally:
        if played:
            print(coverage(played))
        if not os.environ.get("E2E_KEEP"):
            disks.take_away(lab)
            lab.run("down")
    return 0


if __name__ == "__main__":
    sys.exit(main())
