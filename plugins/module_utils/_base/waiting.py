"""Polling and retrying against a deadline."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

Found = TypeVar("Found")


def attempts(timeout: float, *, first: float = 0.2, longest: float | None = None) -> Iterator[float]:
    """Yield the elapsed seconds at once, then after each pause, with a last turn at the deadline.

    With `longest`, pauses double up to it, with jitter so that many nodes do not retry in step.
    """
    start = time.monotonic()
    pause = first
    while True:
        yield time.monotonic() - start
        remaining = start + timeout - time.monotonic()
        if remaining <= 0:
            return
        if longest is None:
            time.sleep(min(pause, remaining))
        else:
            time.sleep(min(random.uniform(pause / 2, pause), remaining))
            pause = min(pause * 2, longest)


def is_empty(found: object) -> bool:
    return not found


def wait_until(
    look: Callable[[], Found],
    timeout: float,
    *,
    every: float = 0.2,
    longest: float | None = None,
    done: Callable[[Found], object] = bool,
) -> Found:
    """Call `look` until `done` accepts its result or the time is up, and return the last result either way."""
    for _elapsed in attempts(timeout, first=every, longest=longest):
        found = look()
        if done(found):
            break
    return found
