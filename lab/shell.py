"""Running programs and telling the user what is going on."""

import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

Word = str | Path
# A prefix after which no helper process or mount outlives the command, or us.
CONTAINED = ("setpriv", "--pdeathsig", "KILL", "unshare", "--pid", "--fork", "--kill-child", "--mount-proc")


class LabError(Exception):
    """A failure that is shown as a message, without a traceback."""


def say(message: str) -> None:
    print(f"lab: {message}", file=sys.stderr, flush=True)


def run(*command: Word, stdin: str = "", env: Mapping[str, str] | None = None, cwd: Path | None = None) -> str:
    """Return the command's output, or fail with the end of it."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(words, input=stdin, env=env, cwd=cwd, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise LabError(f"{words[0]} is not installed") from None
    if result.returncode:
        tail = "\n".join((result.stdout + result.stderr).splitlines()[-25:])
        raise LabError(f"`{shlex.join(words)}` exited with {result.returncode}:\n{tail}")
    return result.stdout


def write(path: Path, content: str, mode: int = 0o644) -> None:
    """Replace a file in one step, creating its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(content)
    draft.chmod(mode)
    draft.replace(path)


def wait(done: Callable[[], bool], what: str, timeout: float = 90) -> None:
    deadline = time.monotonic() + timeout
    while not done():
        if time.monotonic() > deadline:
            raise LabError(f"gave up after {timeout:g} s waiting for {what}")
        time.sleep(0.05)
