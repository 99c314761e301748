"""What a new pod is allowed, against what the node's running pods use. The probe pod itself needs next to nothing."""

from __future__ import annotations

import os
import re
from glob import glob

from .._host import system

_POD = re.compile(r"pod[0-9a-f_-]{32,36}(\.slice)?$")


def _pod_cgroup(pid: int) -> str:
    paths = dict(line.split(":", 2)[1:] for line in (system.read_text(f"/proc/{pid}/cgroup") or "").splitlines())
    return os.path.dirname(
        f"/sys/fs/cgroup/pids{paths['pids']}" if "pids" in paths else f"/sys/fs/cgroup{paths.get('')}"
    )


def _number(path: str) -> float:
    text = (system.read_text(path) or "").strip()
    return int(text) if text.isdigit() else float("inf")


def threads_allowed(pid: int) -> float:
    return _number(f"{_pod_cgroup(pid)}/pids.max")


def most_threads_in_use(pid: int) -> int:
    """Return the most threads that any pod uses. `pid` is in a pod without requests, and shows where to look."""
    every_pod = os.path.dirname(os.path.dirname(_pod_cgroup(pid)))
    pods = filter(_POD.search, [*glob(f"{every_pod}/*"), *glob(f"{every_pod}/*/*")])
    return max((int(system.read_text(f"{pod}/pids.current") or 0) for pod in pods), default=0)
