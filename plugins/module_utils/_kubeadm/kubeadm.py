"""Running kubeadm: for real, or in a view of the host in which it writes to one side."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from .._base.errors import BallastError
from .._base.layout import STATE_DIR
from .._base.trees import Tree
from .._base.versions import Version
from .._config.documents import dump_json
from .._host import installed, proxy, system, transaction


def staged_dir(version: Version) -> str:
    return f"{STATE_DIR}/staged/{version}"


@contextmanager
def private_dir() -> Iterator[str]:
    """Make a temporary folder that is root-only and in memory, because configurations hold tokens."""
    with tempfile.TemporaryDirectory(prefix="ballast-", dir="/run") as folder:
        yield folder


def environment() -> dict[str, str]:
    """Leave out the proxy, which kubeadm would copy into the static pods and call the API through."""
    return proxy.without(system.environment())


def _failure(arguments: Sequence[str], output: str) -> BallastError:
    lines = [line for line in output.splitlines() if line.strip() and "stack trace of this error" not in line]
    command = " ".join(word for word in arguments if not word.startswith(("-", "/")))
    return BallastError(f"`kubeadm {command}` failed:\n" + system.tail("\n".join(lines)))


@dataclass(frozen=True)
class Kubeadm:
    path: str
    version: Version

    @classmethod
    def find(cls, version: Version | None = None) -> Kubeadm:
        """Use that version's binary if it is staged or an unfinished upgrade replaced it, else the installed one."""
        if version and os.path.exists(f"{staged_dir(version)}/kubeadm"):
            return cls(f"{staged_dir(version)}/kubeadm", version)
        path = system.which("kubeadm")
        if version and path and installed.binary_version(transaction.settled(path), "kubeadm") == version:
            return cls(transaction.settled(path), version)
        found = installed.binary_version(path, "kubeadm")
        if not path or not found:
            raise BallastError("kubeadm is not installed. Install it, or let the `node` role do so.")
        return cls(path, found)

    @contextmanager
    def _command(self, arguments: Sequence[str], documents: Sequence[Tree]) -> Iterator[list[str]]:
        with private_dir() as folder:
            config = f"{folder}/kubeadm.yaml"
            # Without its newline, kubeadm drops a last line of a multiple of 4096 bytes.
            system.write(config, "---\n".join(f"{dump_json(document)}\n" for document in documents), 0o600)
            yield [self.path, *arguments, *([f"--config={config}"] if documents else [])]

    def run(
        self,
        *arguments: str,
        documents: Sequence[Tree] = (),
        view: Mapping[str, str] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> subprocess.CompletedProcess[str]:
        """Run kubeadm. `view` maps folders to stand-ins that only this one process sees in their place."""
        with self._command(arguments, documents) as argv:
            before_exec = partial(system.overlay, view) if view else None
            result = system.attempt(*argv, env=env or environment(), before_exec=before_exec)
        if result.returncode:
            raise _failure(arguments, result.stdout + result.stderr)
        return result

    def run_watched(self, *arguments: str, documents: Sequence[Tree], watch: Callable[[str], None]) -> None:
        """Run kubeadm. It waits for minutes on what is lost, so `watch` sees its output and may raise to end it."""
        with self._command(arguments, documents) as argv, private_dir() as folder:
            log_path = f"{folder}/output"
            with open(log_path, "wb") as log:
                process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment())
            try:
                next_look = 0.0
                while process.poll() is None:
                    if time.monotonic() > next_look:
                        watch(system.read_text(log_path) or "")
                        next_look = time.monotonic() + 0.5
                    time.sleep(0.05)
            finally:
                process.kill()
                process.wait()
            if process.returncode:
                raise _failure(arguments, system.read_text(log_path) or "")
