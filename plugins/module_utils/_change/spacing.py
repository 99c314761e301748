"""Keep restarts of an API server apart, for the sake of the controller manager that watches it."""

from __future__ import annotations

import time

from .._base import layout
from .._host import system
from .._host.jobs import Progress
from .._kubelet import static_pods

# Each restart makes a client's watches back off for longer, and they forget that two minutes after their last retry.
# By the third, a controller manager misses so many heartbeats that it takes every Node, and so every pod, for dead.
_APART_SECONDS = 180
# Static pods that start together.
_TOGETHER_SECONDS = 15


def seconds_to_wait(now: float, server_started: float, manager_started: float) -> float:
    """Return how long the API server must stay, if the controller manager has lived through its last restart."""
    if server_started - manager_started < _TOGETHER_SECONDS:
        return 0
    return max(0, server_started + _APART_SECONDS - now)


def await_turn(progress: Progress) -> None:
    running = static_pods.running()
    server, manager = running.get(layout.API_SERVER), running.get(layout.CONTROLLER_MANAGER)
    if not (server and manager):
        return
    if seconds := seconds_to_wait(time.time(), system.started_at(server.pid), system.started_at(manager.pid)):
        progress(f"waiting {seconds:.0f} s, until the controller manager is over the API server's last restart")
        time.sleep(seconds)
