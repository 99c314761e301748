"""Run the lab's scenarios in turn, and keep each result.

With no option, it runs those that have no result yet. So the same command resumes a run that was killed.
"""

import argparse
import fcntl
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from fnmatch import fnmatch
from pathlib import Path

from lab import process
from lab.shell import LabError, write
from lab.state import CHECKOUT, LABS

LAB_NAME = "full"
# The labs that scenarios bring up. Any other is someone else's, and is never taken down.
OWN_LABS = (LAB_NAME, "selftest-*", "infrastructure")
# With these, a scenario could pass on an old cluster, or on a part of its tests.
NOT_PASSED_ON = ("E2E_KEEP", "PYTEST_ADDOPTS")
PASSED, FAILED, TIMED_OUT = "passed", "failed", "timed out"


@dataclass(frozen=True)
class Result:
    outcome: str
    # With a plus if the checkout had uncommitted changes.
    commit: str
    plugins_digest: str
    seconds: float
    # The last line of the log, where pytest counts its tests.
    summary: str


@dataclass(frozen=True)
class Runner:
    checkout: Path = CHECKOUT
    labs: Path = LABS
    # How long an interrupted pytest gets to say where it was, and to take its lab down.
    grace_seconds: float = 60

    @property
    def folder(self) -> Path:
        return self.checkout / ".build/scenarios"

    @property
    def _running(self) -> Path:
        """The file that names a scenario's process, until its lab is down."""
        return self.folder / "running"

    def scenarios(self) -> dict[str, Path]:
        return {path.stem.removeprefix("test_"): path for path in sorted(self.checkout.glob("tests/e2e/**/test_*.py"))}

    def result(self, name: str) -> Result | None:
        path = self.folder / f"{name}.json"
        return Result(**json.loads(path.read_text())) if path.exists() else None

    def has_passed(self, name: str) -> bool:
        result = self.result(name)
        return result is not None and result.outcome == PASSED

    def run(self, names: Sequence[str], minutes: float) -> None:
        with self._alone():
            self._clean_up()
            self._require_no_lab()
            # All at once, so that a run which resumes this one knows what is left.
            for name in names:
                (self.folder / f"{name}.json").unlink(missing_ok=True)
            for number, name in enumerate(names, 1):
                self._require_no_lab()
                print(f"[{number}/{len(names)}] {name}: ", end="", flush=True)
                try:
                    result = self._run_one(name, minutes)
                    write(self.folder / f"{name}.json", json.dumps(asdict(result)))
                    print(f"{result.outcome} in {_duration(result.seconds)}", flush=True)
                finally:
                    self._clean_up()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keep out any other runner on this machine, whatever its checkout."""
        self.labs.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(self.labs, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise LabError("Another runner is at work on this machine. Wait for it, or end it.") from None
            yield
        finally:
            os.close(descriptor)

    def _labs_up(self) -> list[str]:
        return sorted(path.name for path in self.labs.iterdir() if path.is_dir())

    def _require_no_lab(self) -> None:
        for name in self._labs_up():
            raise LabError(
                f"Lab {name} is up, and a scenario needs the machine to itself. When you are done with that lab, run "
                f"`LAB_NAME={name} bin/lab down`."
            )

    def _clean_up(self) -> None:
        """End the last scenario if it still runs, as it does when its runner was killed, and take down its labs."""
        if not self._running.exists():
            return
        if pid := process.find(self._running):
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            process.kill(pid)
        for name in self._labs_up():
            if any(fnmatch(name, pattern) for pattern in OWN_LABS):
                down = subprocess.run([self.checkout / "bin/lab", "down"], env={**os.environ, "LAB_NAME": name})
                if down.returncode:
                    raise LabError(f"Lab {name} could not be taken down. Fix that, and run again.")
        self._running.unlink()

    def _run_one(self, name: str, minutes: float) -> Result:
        plays, log = self.folder / name, self.folder / f"{name}.log"
        shutil.rmtree(plays, ignore_errors=True)
        plays.mkdir(parents=True)
        environment = {key: value for key, value in os.environ.items() if key not in NOT_PASSED_ON}
        environment.update(E2E_LAB=LAB_NAME, E2E_LOGS=str(plays), PYTHONUNBUFFERED="1")
        commit, digest, started = self._commit(), self._plugins_digest(), time.monotonic()
        with log.open("w") as output:
            child = subprocess.Popen(
                [sys.executable, "-m", "pytest", "--verbose", "--durations=0", "-rA", self.scenarios()[name]],
                cwd=self.checkout,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                # A shell's background job ignores interrupts, and pytest would inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        process.record(self._running, child.pid)
        try:
            outcome = FAILED if child.wait(minutes * 60) else PASSED
        except subprocess.TimeoutExpired:
            outcome = TIMED_OUT
            os.killpg(child.pid, signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                child.wait(self.grace_seconds)
        summary = log.read_text(errors="replace").strip().rpartition("\n")[2].strip("= ").partition(" in ")[0]
        return Result(outcome, commit, digest, time.monotonic() - started, summary)

    def _commit(self) -> str:
        command = ["git", "describe", "--always", "--exclude=*", "--dirty=+"]
        return subprocess.run(command, cwd=self.checkout, capture_output=True, text=True).stdout.strip() or "unknown"

    def _plugins_digest(self) -> str:
        """By content, so that an uncommitted edit counts, and a rebase does not."""
        digest = hashlib.sha256()
        for path in sorted(self.checkout.glob("plugins/**/*.py")):
            digest.update(bytes(path.relative_to(self.checkout)) + hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()

    def table(self) -> str:
        digest, rows = self._plugins_digest(), [["Scenario", "Result", "Took", "Commit", "plugins/ since", "Tests"]]
        names = list(self.scenarios())
        for name in names:
            if result := self.result(name):
                since = "same" if result.plugins_digest == digest else "changed"
                rows.append([name, result.outcome, _duration(result.seconds), result.commit, since, result.summary])
            else:
                rows.append([name, "no result", "", "", "", ""])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        total = f"{sum(map(self.has_passed, names))} of {len(names)} passed. The logs are in {self.folder}."
        return "\n".join([*lines, total])


def _duration(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _parse(arguments: Sequence[str], known: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.scenarios", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="run these, whatever results they have")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--failed", action="store_true", help="run what failed, timed out or has no result")
    choice.add_argument("--all", action="store_true", help="forget every result, and run everything")
    choice.add_argument("--list", action="store_true", help="run nothing, and print the results")
    parser.add_argument("--minutes", type=float, default=90, help="the time limit of each scenario (default: 90)")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no scenario {unknown[0]}, only {', '.join(known)}")
    if options.names and (options.all or options.list):
        parser.error("--all and --list take no names")
    if not options.minutes > 0:
        parser.error("--minutes must be more than 0")
    return options


def main(arguments: Sequence[str], runner: Runner) -> int:
    """Return 0 if the named scenarios have passed, or with no names, if all have."""
    known = list(runner.scenarios())
    options = _parse(arguments, known)
    judged = list(dict.fromkeys(options.names)) or known
    if options.failed:
        due = [name for name in judged if not runner.has_passed(name)]
    else:
        due = [name for name in judged if options.all or options.names or runner.result(name) is None]
    try:
        if not options.list:
            runner.run(due, options.minutes)
    except (LabError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted. Run with no option to resume.")
        return 130
    print(runner.table())
    return 0 if all(map(runner.has_passed, judged)) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], Runner()))
