"""Prints each sample as it is taken, and the ratios at the end."""

import argparse

from benchmarks import lifecycle, planning, scale
from benchmarks.figures import Figures
from tests.e2e.harness import Lab

CASES = ("planning", *scale.CASES, *lifecycle.CASES)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES, help="default: all")
    parser.add_argument("--runs", type=int, default=3, help="samples for each median (default: 3)")
    options = parser.parse_args()
    cases, figures, lab = set(options.only), Figures(), Lab("bench")
    try:
        if "planning" in cases:
            planning.measure(figures, options.runs)
        if cases & set(scale.CASES):
            lab.up(versions=(lifecycle.OLD,)).converge()
            lab.kubectl("wait", "--for=condition=Ready", "pods", "--all", "--namespace=kube-system", "--timeout=180s")
        if "idle" in cases:
            scale.against_ping(lab, figures, options.runs)
        if "scale" in cases:
            scale.at_both_sizes(lab, figures, options.runs)
        for _run in range(options.runs if cases & set(lifecycle.CASES) else 0):
            for baseline in (True, False):
                lifecycle.measure(lab, figures, cases, baseline=baseline)
    finally:
        lab.attempt("down")
        print(figures.table())


if __name__ == "__main__":
    main()
