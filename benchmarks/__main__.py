"""Prints each sample as it is taken, and the ratios at the end."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from benchmarks import addons, lifecycle, planning, plays, scale
from benchmarks.figures import SETTINGS, Figures
from tests.e2e.harness import Lab

_WITHOUT_A_LAB = ("planning", "plays", "addons")
CASES = (*_WITHOUT_A_LAB, *scale.CASES, *lifecycle.CASES)


def each_of(chosen: Sequence[str], lab: Lab, figures: Figures) -> Iterator[str]:
    """Puts each choice of Ansible's settings in force in turn."""
    for settings in chosen:
        figures.settings = settings
        with lab.stock_settings() if settings == "stock" else nullcontext():
            yield settings
    figures.settings = ""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES, help="default: all")
    parser.add_argument("--runs", type=int, default=3, help="samples for each median (default: 3)")
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=SETTINGS, help="Ansible's (default: both)")
    parser.add_argument("--sizes", nargs="+", type=int, default=plays.SIZES, help="of `plays` (default: 50 500 2000)")
    parser.add_argument("--forks", type=int, default=5, help="of `plays` (default: 5)")
    options = parser.parse_args()
    if min(options.sizes) < 5:
        parser.error("--sizes counts the control plane too, so each must be at least 5")
    cases, figures, lab = set(options.only), Figures(), Lab("bench")
    try:
        if "planning" in cases:
            planning.measure(figures, options.runs)
        if "plays" in cases:
            print(plays.measure(options.sizes, options.settings, options.forks, options.runs), flush=True)
        if "addons" in cases:
            addons.measure(figures, options.runs)
        if cases & set(scale.CASES):
            lab.up(versions=(lifecycle.OLD,)).converge()
            lab.kubectl("wait", "--for=condition=Ready", "pods", "--all", "--namespace=kube-system", "--timeout=180s")
        if "idle" in cases:
            for _settings in each_of(options.settings, lab, figures):
                scale.against_ping(lab, figures, options.runs)
        if "scale" in cases:
            for is_few in (True, False):
                scale.grow(lab, is_few=is_few)
                for _settings in each_of(options.settings, lab, figures):
                    scale.at_this_size(lab, figures, options.runs, baseline=is_few)
        for _run in range(options.runs if cases & set(lifecycle.CASES) else 0):
            lifecycle.measure(lab, figures, cases, baseline=True)
            for _settings in each_of(options.settings, lab, figures):
                lifecycle.measure(lab, figures, cases, baseline=False)
    finally:
        if cases.difference(_WITHOUT_A_LAB):
            lab.attempt("down")
        if cases != {"plays"}:
            print(figures.table())


if __name__ == "__main__":
    main()
