"""Planning upgrades of made-up nodes, and laying them out as tasks. Each size gets a process of its own."""

import multiprocessing
import resource
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml

from benchmarks.figures import Figures

_ROLE = Path(__file__).resolve().parents[1] / "roles/converge/tasks"


def _collection(name: str) -> Any:
    import_module("tests.conftest")  # it makes the checkout importable as a collection
    return import_module(f"ansible_collections.ballast.kubeadm.plugins.plugin_utils.{name}")


def _plan(nodes: int) -> tuple[float, int]:
    planner, report = _collection("_plan.planner"), _collection("_plan.report")
    worlds = import_module("tests.unit.plugin_utils._plan.worlds")
    world = worlds.cluster(3, nodes - 3, version=worlds.Version(1, 33, 5), kubelet_configuration={"maxPods": 99})
    started = time.process_time()
    plan = planner.plan(world, "cluster")
    report.describe(plan, "", with_diff=True)
    seconds = time.process_time() - started
    if len(plan.steps) < nodes:
        raise RuntimeError(f"The plan leaves nodes out: {plan.refusals}")
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def _tasks_in(tasks: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for task in tasks:
        if "ansible.builtin.import_tasks" in task:
            yield from _tasks_of(task["ansible.builtin.import_tasks"])
        elif "block" in task:
            yield from _tasks_in([*task["block"], *task.get("always", [])])
        elif "tags" not in task:  # that one runs only when tags are chosen
            yield task


def _tasks_of(file: str) -> list[dict[str, Any]]:
    return list(_tasks_in(yaml.safe_load((_ROLE / file).read_text())))


def cost(kinds: list[str], hosts: int) -> tuple[int, int]:
    """The tasks and forks of a run that follows these kinds of task, counted in the role's own files."""
    files = ["run", "act", *kinds, "conclude"]
    tasks = [task for file in files for task in _tasks_of(f"{file}.yml")]
    return len(tasks), sum(1 if task.get("run_once") is True else hosts for task in tasks)


def lay_out_upgrade(workers: int, max_unavailable: str) -> tuple[float, int, int]:
    """Seconds, tasks and forks for one minor. The inventory is in no order that would suit the plan."""
    planner, layout = _collection("_plan.planner"), _collection("_engine.layout")
    worlds = import_module("tests.unit.plugin_utils._plan.worlds")
    pinned = {"etcd": {"local": {"imageTag": "3.5.21-0"}}}
    world = worlds.cluster(3, workers, version=worlds.Version(1, 34, 3), stored=pinned, max_unavailable=max_unavailable)
    playing = [host.alias for host in reversed(world.hosts)]
    started = time.process_time()
    plan = planner.plan(world, "cluster")
    tasks = layout.Layout(playing, len(plan.steps)).add(plan.stages).tasks
    seconds = time.process_time() - started
    if len(plan.steps) < 3 * workers:
        raise RuntimeError(f"The plan leaves nodes out: {plan.refusals}")
    return (seconds, *cost([task["kind"] for task in tasks], len(playing)))


def _apart(function: Callable[..., Any], *arguments: object) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        result = pool.apply(function, arguments)
        pool.close()
        pool.join()
    return result


def measure(figures: Figures, runs: int) -> None:
    for _run in range(runs):
        for nodes in (500, 5000):
            seconds, megabytes = _apart(_plan, nodes)
            figures.add("planning 5,000 nodes, s", seconds, baseline=nodes == 500)
        figures.count("planning 5,000 nodes, MB", megabytes)
        for workers in (50, 500):
            seconds, _tasks, forks = _apart(lay_out_upgrade, workers, "1")
            figures.add("laying out an upgrade of 500 workers, s", seconds, baseline=workers == 50)
            figures.add("upgrading 500 workers, forks", forks, baseline=workers == 50)
    for limit in ("1", "10%", "100%"):
        figures.count(f"upgrading 500 workers, {limit} at a time, tasks", _apart(lay_out_upgrade, 500, limit)[1])
