"""Commands, files and systemd units on this host."""

from __future__ import annotations

import ctypes
import errno
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

from .._base.errors import BallastError, redact

# sudo's secure_path leaves out /usr/local/bin on some distributions.
SEARCH_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


_CLONE_NEWNS, _MS_BIND, _MS_PRIVATE_TREE = 0x20000, 0x1000, 0x44000


def which(program: str) -> str | None:
    return shutil.which(program, path=f"{SEARCH_PATH}:{os.environ.get('PATH', '')}")


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    return {**os.environ, "PATH": f"{SEARCH_PATH}:{os.environ.get('PATH', '')}", "LC_ALL": "C", **(extra or {})}


def tail(text: str, lines: int = 12) -> str:
    return redact("\n".join(line[:400] for line in text.strip().splitlines()[-lines:]))


def attempt(
    *argv: str,
    timeout: float = 600,
    env: Mapping[str, str] | None = None,
    before_exec: Callable[[], None] | None = None,
    stdin: str = "",
) -> subprocess.CompletedProcess[str]:
    """Run a command. A missing program or a timeout is a failed result like any other."""
    try:
        return subprocess.run(
            argv,
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
            env=env or environment(),
            preexec_fn=before_exec,
            check=False,
        )
    except (OSError, subprocess.SubprocessError) as error:
        return subprocess.CompletedProcess(argv, 127, "", str(error))


def overlay(view: Mapping[str, str]) -> None:
    """Mount stand-ins over those paths, for this one process. It is meant for `before_exec`."""
    libc = ctypes.CDLL(None, use_errno=True)
    failed = libc.unshare(_CLONE_NEWNS) or libc.mount(b"none", b"/", None, _MS_PRIVATE_TREE, None)
    for target, source in view.items():
        failed = failed or libc.mount(source.encode(), target.encode(), None, _MS_BIND, None)
    if failed:
        raise OSError(ctypes.get_errno(), "cannot make a private mount namespace")


def run(*argv: str, **options: Any) -> str:
    result = attempt(*argv, **options)
    if result.returncode:
        raise BallastError(f"`{' '.join(argv)}` failed:\n{tail(result.stdout + result.stderr)}")
    return result.stdout


def read_bytes(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ProcessLookupError):
        return None


def read_text(path: str) -> str | None:
    data = read_bytes(path)
    return None if data is None else data.decode(errors="replace")


def list_dir(path: str) -> list[str]:
    try:
        return sorted(os.listdir(path))
    except (FileNotFoundError, NotADirectoryError):
        return []


def files_under(top: str) -> Iterator[str]:
    return (f"{folder}/{name}" for folder, _folders, names in os.walk(top) for name in names)


def free_bytes(folder: str) -> int:
    """Count the free bytes, with the blocks that are reserved for root."""
    found = os.statvfs(folder)
    return found.f_bfree * found.f_frsize


def mode_of(path: str) -> int:
    return os.stat(path).st_mode & 0o7777


def write(path: str, content: bytes | str, mode: int = 0o644, *, like: str | None = None) -> bool:
    """Replace a file atomically and durably, if it differs. A link stays, and its target is written.

    The file keeps its owner, or takes that of the file `like`. The kubelet ignores the dotted temporary name.
    """
    data = content.encode() if isinstance(content, str) else content
    path = os.path.realpath(path)
    require_file_or_nothing(path)
    if read_bytes(path) == data and mode_of(path) == mode:
        return False
    make_folder(os.path.dirname(path))
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(path), prefix=".ballast-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            with suppress(FileNotFoundError, PermissionError):
                model = os.stat(like or path)
                os.fchown(descriptor, model.st_uid, model.st_gid)
            os.fchmod(descriptor, mode)
            os.fsync(descriptor)
        rename(temporary, path)
    finally:
        remove(temporary)
    return True


def require_file_or_nothing(path: str) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        kind = "a folder" if os.path.isdir(path) else "a device, pipe or socket"
        raise BallastError(f"{path} is {kind}, so no file can take its place. Name a file, or move that away.")


def make_folder(path: str) -> None:
    if not os.path.isdir(path):
        make_folder(os.path.dirname(path))
        os.makedirs(path, exist_ok=True)
        sync(os.path.dirname(path))


def rename(source: str, path: str) -> None:
    os.replace(source, path)
    sync(os.path.dirname(path))


def sync(path: str) -> None:
    """Flush a file or a folder, or a power cut could keep a change under /etc and lose its rollback copy."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def copy_tree(source: str, path: str) -> None:
    """Copy a folder, and return once the copy is on disk."""
    run("cp", "--archive", "--no-target-directory", source, path, timeout=3600)
    run("sync", "--file-system", path, timeout=3600)


def move_tree(source: str, path: str) -> None:
    try:
        rename(source, path)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy_tree(source, path)
        remove_tree(source)


def create_private(path: str) -> IO[bytes]:
    """Open an empty file that only root can read, for more than fits in memory."""
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb")


def read_json(path: str) -> Any:
    text = read_text(path)
    try:
        return None if text is None else json.loads(text)
    except ValueError as error:
        raise BallastError(f"{path} is damaged ({error}). Move it away and run again.") from None


def write_json(path: str, value: Any) -> bool:
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    return write(path, json.dumps(value, indent=1, sort_keys=True), 0o600)


def remove(*paths: str) -> None:
    """Delete files and links. A folder of that name is someone else's, and stays."""
    for path in paths:
        if os.path.islink(path) or (os.path.exists(path) and not os.path.isdir(path)):
            with suppress(FileNotFoundError):
                os.unlink(path)


def remove_tree(*folders: str) -> None:
    """Delete folders that the collection or kubeadm made. Never pass a path from the inventory."""
    for folder in folders:
        if os.path.isdir(folder) and not os.path.islink(folder):
            shutil.rmtree(folder)


def argv(pid: int) -> list[str]:
    return (read_text(f"/proc/{pid}/cmdline") or "").rstrip("\0").split("\0")


def processes(programs: Collection[str]) -> Iterator[tuple[int, list[str], str]]:
    """Yield the pid, arguments and cgroups of each process that runs one of these programs."""
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        words = argv(pid)
        if os.path.basename(words[0]) in programs:
            yield pid, words, read_text(f"/proc/{pid}/cgroup") or ""


def started_at(pid: int) -> float:
    ticks = (read_text(f"/proc/{pid}/stat") or "").rpartition(")")[2].split()[19:20]
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - int(ticks[0]) / os.sysconf("SC_CLK_TCK") if ticks else 0
    return time.time() - age


def unit_states(units: Sequence[str]) -> dict[str, dict[str, str]]:
    properties = "LoadState,ActiveState,SubState,UnitFileState,MainPID,NRestarts"
    blocks = attempt("systemctl", "show", f"--property={properties}", *units).stdout.strip().split("\n\n")
    states = [dict(line.split("=", 1) for line in block.splitlines() if "=" in line) for block in blocks]
    return {unit: states[index] if index < len(states) else {} for index, unit in enumerate(units)}


def unit_state(unit: str) -> dict[str, str]:
    return unit_states([unit])[unit]


def is_running(state: Mapping[str, str]) -> bool:
    return state.get("ActiveState") == "active"


def is_enabled(state: Mapping[str, str]) -> bool:
    return state.get("UnitFileState") == "enabled"


def enable(unit: str) -> None:
    """Enable a unit, without Debian's SysV links, which systemd ignores and which cost two more reloads."""
    run("systemctl", "enable", unit, env=environment({"SYSTEMCTL_SKIP_SYSV": "1"}))


def ensure_running(unit: str, *, refresh: str | None = None) -> bool:
    """Enable and start a unit. `refresh` is the systemctl verb for one that runs with old settings."""
    state = unit_state(unit)
    if not is_enabled(state):
        enable(unit)
    verb = refresh if is_running(state) else "restart"
    if verb:
        attempt("systemctl", "reset-failed", unit)
        if attempt("systemctl", verb, unit).returncode:
            raise BallastError(f"{unit} did not {verb}. It says:\n{journal(unit)}")
    return bool(verb) or not is_enabled(state)


def journal(unit: str, lines: int = 12, since: float | None = None) -> str:
    """Return the end of a unit's log, its complaints first in line for the space."""
    window = [f"--since=@{int(since)}"] if since else []
    log = attempt("journalctl", "--unit", unit, "--output=cat", "--no-pager", "--lines=600", *window).stdout
    return complaints(log, lines)


def complaints(log: str, lines: int = 12) -> str:
    """Pick the errors out of a log. Pages of usage text often follow them, so its last lines would not do."""
    marks = ("Error", "error:", "Failed to", "failed to", "flag provided but", "invalid value", '"fatal"', "panic:")
    found = [
        line
        for line in log.splitlines()
        if not line.startswith((" ", "\t"))
        and (any(mark in line for mark in marks) or (line[:1] in ("E", "F") and line[1:5].isdigit()))
    ]
    return tail("\n".join(dict.fromkeys(found)) or log, lines)


def swap_is_on() -> bool:
    return len((read_text("/proc/swaps") or "").splitlines()) > 1
