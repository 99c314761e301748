"""Planning an upgrade with a configuration change for made-up nodes. Each size gets a process of its own."""

import multiprocessing
import resource
import time
from importlib import import_module

from benchmarks.figures import Figures


def _plan(nodes: int) -> tuple[float, int]:
    import_module("tests.conftest")  # it makes the checkout importable as a collection
    worlds = import_module("tests.unit.plan.worlds")
    planner = import_module("ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner")
    report = import_module("ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.report")
    world = worlds.cluster(3, nodes - 3, version=worlds.Version(1, 33, 5), kubelet_configuration={"maxPods": 99})
    started = time.process_time()
    plan = planner.plan(world, "cluster")
    report.describe(plan, "", with_diff=True)
    seconds = time.process_time() - started
    if len(plan.steps) < nodes:
        raise RuntimeError(f"The plan leaves nodes out: {plan.refusals}")
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def measure(figures: Figures, runs: int) -> None:
    for _run in range(runs):
        for nodes in (500, 5000):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                seconds, megabytes = pool.apply(_plan, [nodes])
                pool.close()
                pool.join()
            figures.add("planning 5,000 nodes, s", seconds, baseline=nodes == 500)
        figures.count("planning 5,000 nodes, MB", megabytes)
