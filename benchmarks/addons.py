"""Planning add-ons against a real API server: half the objects in a manifest, half in a chart, a tenth edited."""

import json
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.figures import Figures


def _measure(figures: Figures, runs: int, addons: Any, size: int) -> None:
    made, worlds = import_module("tests.integration.addons"), import_module("tests.unit.plugin_utils._plan.worlds")
    objects = [made.config_map(f"of-{size}-{number}", a="1") for number in range(size - 1)]  # the chart adds one
    entries = "\n---\n".join(map(json.dumps, objects[::2])), made.release(f"of-{size}", *objects[1::2])
    addons.run(*entries, progress=lambda _line: None)
    for item in objects[::10]:
        addons.write(f"{made.DEFAULT}/configmaps/{item['metadata']['name']}", {"data": {"a": "2"}}, "kubectl-edit")
    planner = import_module("ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner")
    world = worlds.cluster(manifests="a", charts="b")
    for _run in range(runs):
        with figures.timing("planning 500 objects, s", baseline=size == 50):
            manifests, charts = addons.plan(*entries)
            plan = planner.plan(worlds.with_view(world, manifests=manifests, charts=charts), "cluster")
        if len(manifests.changes) != size // 10 or not plan.steps:
            raise RuntimeError(f"The plan leaves edits out: {plan.refusals}")


def measure(figures: Figures, runs: int) -> None:
    import_module("tests.conftest")  # it makes the checkout importable as a collection
    planes, made = (import_module(f"tests.integration.{name}") for name in ("control_plane", "addons"))
    with tempfile.TemporaryDirectory() as folder, made.serving(Path(folder)) as site:
        plane = planes.ControlPlane(planes.NEWEST, Path(folder))
        plane.start()
        try:
            for size in (50, 500):
                _measure(figures, runs, made.Addons(plane, site), size)
        finally:
            plane.stop()
