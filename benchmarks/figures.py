"""Samples, and the table of their ratios."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

# Per figure, the highest ratio to its baseline that meets the target.
TARGETS = {
    "build, s": 1.3,
    "upgrade, s": 0.5,
    "flag, s": 0.6,
    "nothing to do, s": 4,
    "adding a worker to 20, s": 1.2,
    "nothing to do on 20 workers, s per host": 1,
    "nothing to do on 20 workers, MB per host": 1,
    "planning 5,000 nodes, s": 12,
    "laying out an upgrade of 500 workers, s": 12,
    "upgrading 500 workers, forks": 10,
}


class Figures:
    def __init__(self) -> None:
        self._samples: dict[tuple[str, bool], list[float]] = defaultdict(list)
        self._counts: dict[str, list[int]] = defaultdict(list)

    def add(self, name: str, value: float, *, baseline: bool) -> None:
        self._samples[name, baseline].append(value)
        print(f"{name}{' (baseline)' if baseline else ''}: {value:.2f}", flush=True)

    def count(self, name: str, value: int) -> None:
        self._counts[name].append(value)
        print(f"{name}: {value}", flush=True)

    @contextmanager
    def timing(self, name: str, *, baseline: bool) -> Iterator[None]:
        started = time.monotonic()
        yield
        self.add(name, time.monotonic() - started, baseline=baseline)

    def table(self) -> str:
        rows = ["| Figure | Runs | Median | Baseline | Ratio | Target |", "|---|---|---|---|---|---|"]
        for name, target in TARGETS.items():
            if self._samples[name, False] and self._samples[name, True]:
                ours, baseline = (statistics.median(self._samples[name, side]) for side in (False, True))
                verdict = f"{target}, {'met' if ours / baseline <= target else 'missed'}"
                cells = (
                    name,
                    len(self._samples[name, False]),
                    f"{ours:.5g}",
                    f"{baseline:.5g}",
                    f"{ours / baseline:.2f}",
                )
                rows.append(f"| {' | '.join(map(str, cells))} | {verdict} |")
        return "\n".join([*rows, "", *(f"{name}: {values}" for name, values in self._counts.items())])
