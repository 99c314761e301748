"""Work on the controller that outlives the task which began it."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable

from ansible.utils.display import Display


def detach(work: Callable[[], object]) -> None:
    """In a process of its own, with no output. A thread would die with the task."""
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
    """Whoever reads the playbook's output waits until every copy of its pipes is closed."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    Display().verbosity = 0
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir("/dev/fd")):
        if descriptor != nothing:
            os.dup2(nothing, descriptor)
