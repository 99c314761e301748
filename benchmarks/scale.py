"""A run with nothing to do, and adding a worker, on 2 workers and on 20."""

import os
import time
from itertools import count, islice

from benchmarks.figures import Figures
from benchmarks.profile import profiled
from tests.e2e.harness import Lab

CASES = ("idle", "scale")
_MANY = 20
_NEWCOMERS = (f"w{number}" for number in count(_MANY + 1))


def _module_executions(lab: Lab, *hosts: str) -> int:
    """Each goes through sudo."""
    return sum(lab.ssh(host, "journalctl --sync; journalctl --identifier=sudo").count("COMMAND=") for host in hosts)


def _idle_run(lab: Lab) -> tuple[float, float]:
    """Seconds, and the megabytes of the controller's largest process."""
    started, run = time.monotonic(), lab.start()
    _pid, _status, usage = os.wait4(run.process.pid, 0)
    seconds = time.monotonic() - started
    run.wait().says("Nothing to do")
    return seconds, usage.ru_maxrss / 1024


def against_ping(lab: Lab, figures: Figures, runs: int) -> None:
    for _run in range(runs):
        with figures.timing("nothing to do, s", baseline=True):
            lab.run("exec", "ansible", "all", "-m", "ping")
        before = _module_executions(lab, "w1")
        with figures.timing("nothing to do, s", baseline=False):
            _idle_run(lab)
        figures.count("nothing to do, module executions on a worker", _module_executions(lab, "w1") - before)


def grow(lab: Lab, *, is_few: bool) -> None:
    if not is_few:
        lab.run("add", *(f"w{number}" for number in range(3, _MANY + 1)))
        lab.converge()
    lab.kubectl("wait", "--for=condition=Ready", "pods", "--all", "--namespace=kube-system", "--timeout=300s")


def at_this_size(lab: Lab, figures: Figures, runs: int, *, baseline: bool) -> None:
    for _run in range(runs):
        for unit, value in zip(("s", "MB"), _idle_run(lab), strict=True):
            figures.add(f"nothing to do on 20 workers, {unit} per host", value / len(lab.hosts), baseline=baseline)
    for host in islice(_NEWCOMERS, runs):
        lab.run("add", host)
        before = _module_executions(lab, *lab.hosts)
        with figures.timing("adding a worker to 20, s", baseline=baseline), profiled(lab):
            outcome = lab.converge(f"--limit={host}")
        figures.count("adding a worker, tasks", outcome.output.count("TASK ["), baseline=baseline)
        figures.count("adding a worker, module runs", _module_executions(lab, *lab.hosts) - before, baseline=baseline)
        lab.run("stop", host)
        lab.kubectl("delete", "node", host)
        lab.forget(host)
    lab.converge()  # which takes back the last one's route
