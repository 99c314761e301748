"""An action for the engine's tests. It notes when it starts and ends, in a file that all hosts share."""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path

from .._base.errors import BallastError
from .._base.waiting import wait_until
from .action import Action


@dataclass(frozen=True)
class Note(Action):
    name: str
    log: str
    # A line of the log, without which it does not end.
    awaits: str = ""
    seconds: float = 0
    fails: bool = False
    text: str = ""

    disrupts = True

    @property
    def title(self):
        return f"note {self.name}"

    def run(self, progress):
        self._write(f"start {self.name}")
        time.sleep(self.seconds)
        if not wait_until(lambda: self.awaits in Path(self.log).read_text(), 30) or self.fails:
            raise BallastError("It went wrong.", rolled_back=True)
        self._write(f"end {self.name} {self.text}".strip())
        return {"changed": True}

    def _write(self, line):
        with open(self.log, "a") as log:
            log.write(f"{line}\n")


@dataclass(frozen=True)
class Bare(Action):
    title = "do nothing"

    def run(self, progress):
        return {"changed": False}
