"""Read the inventory's charts. They are never stored, since their values may be secret."""

from __future__ import annotations

from ...module_utils._addons.chart import Chart
from .._intent.charts import read_charts
from .task import Task


def of_inventory(task: Task) -> list[Chart]:
    return read_charts(task.variables_of(task.own_host), task.read_file)
