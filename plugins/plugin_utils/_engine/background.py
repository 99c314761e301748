"""Run work on the controller that outlives the task which began it."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable

from ansible.utils.display import Display


def detach(work: Callable[[], object]) -> None:
    """Run `work` in a process of its own, with no output. A thread would die with the task."""
    child = os.fork()
    if child:
        os.waitpid(child, 0)
        return
    try:
        os.setsid()
        if os.fork() == 0:
            _let_go()
            work()
    finally:
        os._exit(0)


def _let_go() -> None:
    """Close the playbook's pipes and reset its signals. Its reader waits until every copy of a pipe is closed."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    Display().verbosity = 0
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir("/dev/fd")):
        if descriptor != nothing:
            os.dup2(nothing, descriptor)
