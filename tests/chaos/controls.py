"""Rounds that pass with the collection as it is, and must fail on a copy that lacks one safeguard."""

import shutil
from typing import NamedTuple

from tests.chaos.schedule import Round
from tests.e2e.harness import CHECKOUT


class Control(NamedTuple):
    round: Round
    # What is appended to which files under plugins/.
    sabotage: dict[str, str]
    complaint: str


CONTROLS = {
    "quorum-gate": Control(
        Round(1, "etcd_flag", "stepping aside", "partition", elsewhere=True),
        {"module_utils/_etcd/quorum.py": "def restart_blockers(members, name): return []"},
        "was stopped while",
    ),
    "lock": Control(
        Round(1, "api_flag", "stopped", "second_run"),
        {
            "plugin_utils/_engine/other_runs.py": "def at_work(world, holder): return ''",
            "plugin_utils/_engine/locking.py": "def lock(task, run): return {'moved': False}\ndef require(run): pass",
            "module_utils/_lock/lease.py": "def require(client, holder): pass",
        },
        "a second run took a step",
    ),
    "undo": Control(
        Round(1, "bad_flag", "undoing", "kill"),
        {"module_utils/_change/change.py": "Change._undo = lambda self, _: self._progress('undoing the change')"},
        "has no API server",
    ),
}


def copy_without(name, folder):
    """The collection has no such switches."""
    copy = shutil.copytree(CHECKOUT, folder / name, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for path, text in CONTROLS[name].sabotage.items():
        with (copy / "plugins" / path).open("a") as source:
            source.write(f"\n{text}\n")
    return copy
