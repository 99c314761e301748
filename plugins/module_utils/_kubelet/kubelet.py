"""Restarting the kubelet, and telling a healthy one from one that keeps dying."""

from __future__ import annotations

import re
import time

from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import attempts, wait_until
from .._host import installed, probes, system
from .._host.jobs import Progress

# Some bad settings kill the kubelet only after its health port has opened.
_STEADY_SECONDS = 3
# Until it has registered, a kubelet tries at least this often.
_REGISTRATION_SECONDS = 60
_ANSWER_SECONDS = 10
_GO_STACK = re.compile(r"^goroutine \d+ ", re.MULTILINE)


def main_pid() -> int:
    return int(system.unit_state("kubelet").get("MainPID") or 0)


def known_pid() -> int:
    """Return the kubelet's pid, or fail. To a safeguard, no answer from systemd must not look like no kubelet."""
    if pid := wait_until(lambda: system.unit_state("kubelet").get("MainPID"), _ANSWER_SECONDS, every=1):
        return int(pid)
    raise BallastError("`systemctl show kubelet` gives no answer, so the kubelet cannot be judged. Look at systemd.")


def argv(pid: int) -> list[str]:
    return system.argv(pid) if pid else []


def _is_alive(pid: int) -> bool:
    """Check the process's state. Its command line is empty for a moment while systemd starts the kubelet."""
    state = (system.read_text(f"/proc/{pid}/stat") or "").rpartition(")")[2].split()[:1]
    return state not in ([], ["Z"])


def _is_healthy() -> bool:
    config = system.read_text(layout.KUBELET_CONFIG) or ""
    settings = dict(re.findall(r"^healthz(Port|BindAddress): *\"?([^\s\"]+)", config, re.MULTILINE))
    port = int(installed.kubelet_flags_on_trial().get("healthz-port") or settings.get("Port", 10248))
    address = layout.host_port(settings.get("BindAddress", "127.0.0.1"), port)
    return not port or probes.http_status(f"http://{address}/healthz") == 200


def log_of(pid: int, since: float) -> str:
    """Return the log of this one kubelet process. A journal that cannot be read is not an empty one."""
    command = ("journalctl", f"_PID={pid}", f"--since=@{int(since)}", "--output=cat", "--no-pager")
    found = wait_until(lambda: system.attempt(*command), _ANSWER_SECONDS, every=1, done=lambda ran: not ran.returncode)
    if not found.returncode:
        return found.stdout
    raise BallastError(f"The kubelet's log cannot be read, because journalctl fails:\n{system.tail(found.stderr, 2)}")


def cannot_let_pods_go() -> bool:
    """Say whether it never reached an API server. It then unmounts nothing, so a stopped pod blocks its successor."""
    try:
        log = log_of(known_pid(), time.time() - _REGISTRATION_SECONDS)
    except BallastError:
        return True  # the pods are stopped already, and a restart of the kubelet serves in either case
    return log.rfind("Unable to register node") > log.rfind("Successfully registered node")


def restart(timeout: float, progress: Progress, steady: float = _STEADY_SECONDS, *, may_panic: bool = True) -> None:
    """Restart the kubelet, and wait for it to stay healthy. A panic may be a race, and so gets a second try."""
    progress("restarting the kubelet")
    since = time.time()
    system.run("systemctl", "daemon-reload")
    system.ensure_running("kubelet", refresh="restart")
    pid = known_pid()
    healthy_since = None
    for elapsed in attempts(timeout):
        if not _is_alive(pid):
            time.sleep(0.3)  # the journal lags
            if may_panic and _GO_STACK.search(log_of(pid, since)):
                restart(timeout, progress, steady, may_panic=False)
                return
            raise BallastError(f"The kubelet exits at start. It says:\n{system.journal('kubelet', 4, since)}")
        if healthy_since is None and _is_healthy():
            healthy_since = elapsed
        if healthy_since is not None and elapsed - healthy_since >= steady:
            return
    raise BallastError(
        f"The kubelet was not healthy after {timeout:.0f} s. It says:\n{system.journal('kubelet', 6, since)}"
    )
