"""Where a playbook's time goes, from the time stamps in Ansible's own log."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from tests.e2e.harness import Lab

_MARK = re.compile(r"^(\S+ \S+) .*?\| +(?:TASK \[(?:.*? : )?(.*)\]|PLAY RECAP) \**$", re.MULTILINE)
_WORTH_A_LINE = 0.3


def tasks(log: str) -> list[tuple[str, float]]:
    """Each task with its seconds. The short ones come last, as one."""
    marks = [(datetime.fromisoformat(stamp), title) for stamp, title in _MARK.findall(log)]
    timed = [(title, (end - start).total_seconds()) for (start, title), (end, _next) in pairwise(marks)]
    short = [seconds for _title, seconds in timed if seconds < _WORTH_A_LINE]
    return [*(task for task in timed if task[1] >= _WORTH_A_LINE), (f"{len(short)} shorter tasks", sum(short))]


@contextmanager
def profiled(lab: Lab) -> Iterator[None]:
    with tempfile.NamedTemporaryFile(prefix="ballast-profile-") as log:
        lab.environment["ANSIBLE_LOG_PATH"] = log.name
        try:
            yield
        finally:
            del lab.environment["ANSIBLE_LOG_PATH"]
        for title, seconds in tasks(Path(log.name).read_text()):
            print(f"  {seconds:6.1f} s  {title}", flush=True)
