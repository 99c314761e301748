"""Keep restarts of an API server apart, for the sake of the controller manager and the scheduler that watch it."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping

from .._base import layout
from .._base.text import listing
from .._host import system
from .._host.jobs import Progress
from .._kubelet import static_pods

# Each restart makes a client's watches back off for longer, and they forget that two minutes after their last retry.
# By the third, a controller manager takes every Node for dead, and a scheduler leaves new pods waiting.
_APART_SECONDS = 180
# Static pods that start together.
_TOGETHER_SECONDS = 15
_WATCHERS = (layout.CONTROLLER_MANAGER, layout.SCHEDULER)


def at_risk(now: float, started: Mapping[str, float], restart: Collection[str]) -> list[str]:
    """List the watchers that have just lived through a restart of the API server, and would live through this one."""
    server = started.get(layout.API_SERVER)
    if layout.API_SERVER not in restart or server is None or now - server >= _APART_SECONDS:
        return []
    staying = (pod for pod in _WATCHERS if pod in started and pod not in restart)
    return [pod for pod in staying if server - started[pod] >= _TOGETHER_SECONDS]


def await_turn(restart: Collection[str], progress: Progress) -> None:
    now, started = time.time(), {pod: system.started_at(each.pid) for pod, each in static_pods.running().items()}
    if watchers := at_risk(now, started, restart):
        seconds = started[layout.API_SERVER] + _APART_SECONDS - now
        progress(f"waiting {seconds:.0f} s, for {listing(watchers)} to get over the API server's last restart")
        time.sleep(seconds)
