"""Getting a chart's archive onto the host, from wherever the inventory says."""

from __future__ import annotations

import base64

from .._base.errors import BallastError
from .._host import system
from .chart import Chart

_SECONDS = 120


def fetch(chart: Chart, helm: str, folder: str) -> str:
    """Put the chart's archive into a private folder, and return its path."""
    place = f"{folder}/chart"
    if chart.digest:
        system.write(f"{place}/chart.tgz", base64.b64decode(chart.archive), 0o600)
        return f"{place}/chart.tgz"
    source = [chart.chart, f"--version={chart.version}", *([f"--repo={chart.repo}"] if chart.repo else [])]
    home = system.environment({f"HELM_{kind}_HOME": f"{folder}/helm" for kind in ("CACHE", "CONFIG", "DATA")})
    system.write(f"{place}/.keep", "", 0o600)
    result = system.attempt(helm, "pull", *source, f"--destination={place}", env=home, timeout=_SECONDS)
    if result.returncode:
        raise BallastError(f"Helm could not fetch the chart of release {chart.key}: {system.tail(result.stderr, 6)}")
    return next(f"{place}/{name}" for name in system.list_dir(place) if name.endswith(".tgz"))
