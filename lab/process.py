"""Background processes, recorded so that a reused process id is never mistaken for ours."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lab.shell import LabError, wait, write
from lab.state import CHECKOUT

PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
GO = b"go"


def _status(pid: int) -> list[str]:
    """The fields of /proc/PID/stat from the state onwards."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def _identity(pid: int) -> str | None:
    try:
        status = _status(pid)
    except OSError:
        return None
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return None if status[0] in "ZX" else f"{pid} {status[19]} {boot}"


def record(file: Path, pid: int) -> None:
    write(file, _identity(pid) or f"{pid} ended")


def find(file: Path) -> int | None:
    """The recorded process, if it still runs."""
    try:
        recorded = file.read_text()
    except FileNotFoundError:
        return None
    pid = int(recorded.split()[0])
    return pid if _identity(pid) == recorded else None


def kill(pid: int | None) -> None:
    if pid and (identity := _identity(pid)):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        wait(lambda: _identity(pid) != identity, f"process {pid} to end")


def lineage() -> set[int]:
    """This process and its ancestors."""
    pids = [os.getpid()]
    while pids[-1] > 1:
        pids.append(int(_status(pids[-1])[1]))
    return set(pids)


def command(namespaces: Sequence[str], module: str, *arguments: str) -> list[str]:
    return ["unshare", "--fork", "--kill-child", *namespaces, sys.executable, "-m", module, *arguments]


def spawn(folder: Path, namespaces: Sequence[str], module: str, *arguments: str, launcher: Sequence[str] = ()) -> None:
    """Start one of our modules in new namespaces, with `pid` and `log` files in the folder."""
    with (folder / "log").open("w") as log:
        child = subprocess.Popen(
            [*launcher, *command(namespaces, module, *arguments)],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd="/",
            env={**os.environ, "PYTHONPATH": str(CHECKOUT)},
            start_new_session=True,
        )
    record(folder / "pid", child.pid)
    assert child.stdin
    with suppress(BrokenPipeError), child.stdin:
        child.stdin.write(GO)


def await_record() -> None:
    """In a spawned module: end at once if the parent died before it could record us."""
    if sys.stdin.buffer.read() != GO:
        sys.exit(1)


def check(folder: Path, what: str) -> None:
    if not find(folder / "pid"):
        raise LabError(f"{what} ended unexpectedly:\n{(folder / 'log').read_text()[-2000:]}")
