"""A run with nothing to do, and adding a worker, on 2 workers and on 20."""

import os
import time

from benchmarks.figures import Figures
from benchmarks.profile import profiled
from tests.e2e.harness import Lab

CASES = ("idle", "scale")
_MANY = 20


def _module_executions(lab: Lab, host: str) -> int:
    """Each goes through sudo."""
    return int(lab.ssh(host, "journalctl --sync; journalctl --identifier=sudo | grep -c COMMAND="))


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
        with profiled(lab):
            figures.add("nothing to do, s", _idle_run(lab)[0], baseline=False)
        figures.count("nothing to do, module executions on a worker", _module_executions(lab, "w1") - before)


def at_both_sizes(lab: Lab, figures: Figures, runs: int) -> None:
    for baseline in (True, False):
        if not baseline:
            lab.run("add", *(f"w{number}" for number in range(3, _MANY + 1)))
            lab.converge()
        lab.kubectl("wait", "--for=condition=Ready", "pods", "--all", "--namespace=kube-system", "--timeout=300s")
        for _run in range(runs):
            for unit, value in zip(("s", "MB"), _idle_run(lab), strict=True):
                figures.add(f"nothing to do on 20 workers, {unit} per host", value / len(lab.hosts), baseline=baseline)
        for run in range(runs):
            host = f"w{_MANY + 1 + run + runs * baseline}"
            lab.run("add", host)
            with figures.timing("adding a worker to 20, s", baseline=baseline), profiled(lab):
                lab.converge(f"--limit={host}")
            lab.run("stop", host)
            lab.kubectl("delete", "node", host)
            lab.forget(host)
