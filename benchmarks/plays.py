"""The real playbook over replayed hosts. That measures the controller, and proves nothing about hosts."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import replayed

SIZES = (50, 500, 2000)
_ROUND_TRIP_SECONDS = 0.05
_SAMPLE_SECONDS = 0.5
_SETTINGS = {"stock": {}, "pipelining": {"ANSIBLE_PIPELINING": "1", "ANSIBLE_PYTHON_INTERPRETER": "/usr/bin/python3"}}
_PING, _IDLE, _PLAN = "ping", "nothing to do", "plan of an upgrade"
_CLUSTER = ("ansible-playbook", "ballast.kubeadm.cluster")


class Cost(NamedTuple):
    seconds: float
    # Of Ansible's main process and its forks.
    cpu_seconds: float
    megabytes: float


def _megabytes(pid: int) -> float:
    """Add up the proportional set sizes of a process and its descendants, so that a page they share counts once."""
    with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
        own = Path(f"/proc/{pid}/smaps_rollup").read_text().partition("\nPss:")[2].split()
        children = [each for task in Path(f"/proc/{pid}/task").glob("*/children") for each in task.read_text().split()]
        return (int(own[0]) * 1024 / 1e6 if own else 0) + sum(_megabytes(int(child)) for child in children)
    return 0


def _peak(pid: int, ended: threading.Event) -> float:
    peak = 0.0
    while not ended.wait(_SAMPLE_SECONDS):
        peak = max(peak, _megabytes(pid))
    return peak


def _run(folder: Path, settings: dict[str, str], program: str, *arguments: str) -> tuple[Cost, str]:
    (folder / "ansible.cfg").touch()  # in place of the user's
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith("ANSIBLE_")},
        "ANSIBLE_COLLECTIONS_PATH": os.environ["ANSIBLE_COLLECTIONS_PATH"],
        "ANSIBLE_CONNECTION_PLUGINS": str(Path(__file__).with_name("connection_plugins")),
        "REPLAY_FROM": str(folder / "answers"),
        "REPLAY_SECONDS": str(_ROUND_TRIP_SECONDS),
        **settings,
    }
    command = [str(Path(sys.executable).with_name(program)), "--inventory=inventory.yml", *arguments]
    log, ended, started = folder / "output", threading.Event(), time.monotonic()
    with log.open("w") as output, ThreadPoolExecutor(1) as sampler:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        peak = sampler.submit(_peak, process.pid, ended)
        try:
            _pid, status, usage = os.wait4(process.pid, 0)
        finally:
            ended.set()
        seconds, process.returncode = time.monotonic() - started, os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{program} failed:\n{log.read_text()[-4000:]}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak.result()), log.read_text()


def _ping(folder: Path, settings: dict[str, str]) -> Cost:
    return _run(folder, settings, "ansible", "all", "--module-name=ping")[0]


def _idle(folder: Path, settings: dict[str, str]) -> Cost:
    cost, output = _run(folder, settings, *_CLUSTER)
    if "Nothing to do" not in output:
        raise RuntimeError(f"The run had something to do, so the recordings may be out of date:\n{output[-4000:]}")
    return cost


def _plan(folder: Path, settings: dict[str, str], workers: list[str]) -> Cost:
    dest = folder / "plan.json"
    cost, output = _run(folder, settings, *_CLUSTER, "--check", f"--extra-vars=kubeadm_plan_dest={dest}")
    (plan,) = json.loads(dest.read_text())["clusters"]
    if not {step["host"] for step in plan["steps"]}.issuperset(workers):
        raise RuntimeError(f"The plan leaves workers out:\n{output[-4000:]}")
    return cost


def _table(samples: dict[tuple[str, int, str], list[Cost]]) -> str:
    costs = {key: Cost(*map(median, zip(*each, strict=True))) for key, each in samples.items()}
    lines = ["| Settings | Hosts | Run | s | CPU s | MB | ms per host | Ratio to ping |", "|---" * 8 + "|"]
    for (settings, size, run), cost in costs.items():
        figures = f"{cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.megabytes:.0f}"
        ratios = f"{1000 * cost.seconds / size:.0f} | {cost.seconds / costs[settings, size, _PING].seconds:.2f}"
        lines.append(f"| {settings} | {size} | {run} | {figures} | {ratios} |")
    return "\n".join(lines)


def measure(sizes: Sequence[int], chosen: Sequence[str], forks: int, runs: int) -> str:
    """Print each sample as it is taken, and return the table of their medians."""
    samples: dict[tuple[str, int, str], list[Cost]] = defaultdict(list)

    def add(key: tuple[str, int, str], cost: Cost) -> None:
        samples[key].append(cost)
        print("{}, {} hosts, {}: {:.1f} s, {:.1f} CPU s, {:.0f} MB".format(*key, *cost), flush=True)

    for size in sizes:
        with tempfile.TemporaryDirectory(prefix="ballast-plays-") as folder:
            built, behind = Path(folder, "built"), Path(folder, "behind")
            replayed.write("built", size, built)
            workers = replayed.write("upgrade", size, behind)
            for name in [*chosen] * runs:
                settings = {**_SETTINGS[name], "ANSIBLE_FORKS": str(forks)}
                add((name, size, _PING), _ping(built, settings))
                add((name, size, _IDLE), _idle(built, settings))
                add((name, size, _PLAN), _plan(behind, settings, workers))
    return _table(samples)
