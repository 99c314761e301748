"""Samples, and the table of their ratios."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

# Per figure, the highest ratio to its baseline that meets the target.
TARGETS = {
    "build, s": 1.2,
    "upgrade, s": 0.5,
    "flag, s": 0.55,
    "nothing to do, s": 2,
    "adding a worker to 20, s": 1.2,
    "nothing to do on 20 workers, s per host": 1,
    "nothing to do on 20 workers, MB per host": 1,
    "planning 5,000 nodes, s": 12,
    "planning 500 objects, s": 10,
    "laying out an upgrade of 500 workers, s": 12,
    "upgrading 500 workers, forks": 10,
}
SETTINGS = ("stock", "pipelining")


def _busy_seconds() -> float:
    """Of the whole machine, per core."""
    user, nice, system, _idle, _waiting, *interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + sum(interrupts)) / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)


class Figures:
    def __init__(self) -> None:
        # Ansible's, for what is measured from now on. Empty where they play no part.
        self.settings = ""
        self._samples: dict[tuple[str, str, bool], list[float]] = defaultdict(list)
        self._busy: dict[tuple[str, str, bool], list[float]] = defaultdict(list)
        self._counts: dict[str, list[int]] = defaultdict(list)

    def _label(self, name: str, *, baseline: bool) -> str:
        return ", ".join(filter(None, (name, self.settings, "baseline" * baseline)))

    def add(self, name: str, value: float, *, baseline: bool) -> None:
        self._samples[name, self.settings, baseline].append(value)
        print(f"{self._label(name, baseline=baseline)}: {value:.2f}", flush=True)

    def count(self, name: str, value: int, *, baseline: bool = False) -> None:
        self._counts[self._label(name, baseline=baseline)].append(value)
        print(f"{self._label(name, baseline=baseline)}: {value}", flush=True)

    @contextmanager
    def timing(self, name: str, *, baseline: bool) -> Iterator[None]:
        started, busy = time.monotonic(), _busy_seconds()
        yield
        self._busy[name, self.settings, baseline].append(_busy_seconds() - busy)
        self.add(name, time.monotonic() - started, baseline=baseline)

    def _row(self, name: str, settings: str) -> str:
        """The floor is the ratio that the same work would have if no core were ever idle."""
        ours, busy = self._samples[name, settings, False], self._busy[name, settings, False]
        theirs = self._samples[name, settings, True] or self._samples[name, "", True]
        if not (ours and theirs):
            return ""
        ratio = median(ours) / median(theirs)
        times = f"{len(ours)} | {median(ours):.4g} | {median(theirs):.4g} | {ratio:.2f}"
        floor = f"{median(busy) / median(theirs):.2f}" if busy else ""
        verdict = "met" if ratio <= TARGETS[name] else "missed"
        return f"| {name} | {settings} | {times} | {floor} | {TARGETS[name]}, {verdict} |"

    def table(self) -> str:
        head = ["| Figure | Settings | Runs | Median | Baseline | Ratio | Floor | Target |", "|---" * 8 + "|"]
        rows = filter(None, (self._row(name, settings) for name in TARGETS for settings in ("", *SETTINGS)))
        return "\n".join([*head, *rows, "", *(f"{name}: {values}" for name, values in self._counts.items())])
