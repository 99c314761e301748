"""Record a run in the cluster. The record rides on the keepers' calls, so no step waits for it or fails by it."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any

from ...module_utils._base.errors import redact
from ...module_utils._schema.history import (
    DONE,
    FAILED,
    INTERRUPTED,
    OUTCOMES,
    PAUSED,
    RUNNING,
    UNDONE,
    HistoryReport,
    News,
    NodeEvent,
    PastRun,
)
from ...module_utils._schema.parsing import Unreadable, parse
from .._intent.change import Change, read_change
from .._model.secrets import Secrets
from .._model.world import World
from .._plan import operation as operations
from .._report import history
from .._report.history import Deed
from .progress import Outcome
from .task import Task
from .workspace import Workspace

# A step that found nothing to do, or was skipped, changed no node.
_OF_STEPS = {Outcome.CHANGED: DONE, Outcome.FAILED: FAILED, Outcome.UNDONE: UNDONE}
# By kubeadm_outcome.
_OF_RUNS = {"changed": DONE, "paused": PAUSED}
_LOOK_EVERY = 0.5
# With thousands of steps, looking takes at most this share of a keeper's time.
_SHARE_OF_TIME = 0.02


@dataclass(frozen=True)
class Heading:
    """What is known of a run before its first step."""

    run: PastRun
    # Each host's Node.
    node_names: dict[str, str]


def id_of(holder: str) -> str:
    return holder.rpartition(" ")[2]


def _time(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _hidden(secrets: Secrets, text: str) -> str:
    return secrets.scrub(redact(text))


def _change(task: Task, run: Workspace) -> Change:
    """Read kubeadm_change. Its secrets join those that output hides only here, where they cannot sway the plan."""
    variables = task.variables_of(task.own_host)
    change, texts = read_change(variables, task.origins_of(task.own_host, variables).mark)
    task.secrets = Secrets(task.secrets.texts | texts)
    run.secrets.put(task.secrets)
    if isinstance(change, str):
        return _hidden(task.secrets, change)
    return {_hidden(task.secrets, key): _hidden(task.secrets, value) for key, value in change.items()}


def prepare(task: Task, run: Workspace, world: World, digest: str) -> None:
    """Note who runs which plan, and why. Nothing is recorded until a step begins."""
    if run.round_ended or not operations.named(run.operation).is_recorded:
        return
    who = _hidden(task.secrets, run.holder.rpartition(f" {run.operation} ")[0])
    change = _change(task, run) if task.has_variable(task.own_host, "change") else ""
    job = f"AWX job {task.awx_job}" if task.awx_job else ""
    begun = PastRun(id_of(run.holder), who, run.operation, _time(run.started), RUNNING, "", job, digest, change)
    run.heading.put(Heading(history.cut_to_size(begun), {host.alias: host.name for host in world.hosts}))


def conclude(run: Workspace, outcome: str) -> None:
    """Leave the run's kubeadm_outcome for the keepers, which record it as they release the lock."""
    run.concluded.put((outcome, time.time()))


def warn_if_unrecorded(task: Task, run: Workspace) -> None:
    """Warn unless some keeper has recorded the end. Hosts that hold no cluster have nowhere to."""
    if not run.heading or not run.began_at.filled():
        return
    hosts = [host for host in run.lock_terms.read().hosts if run.claimed[host]]
    answers = {host: run.released[host].get() or {"failure": "no answer"} for host in hosts}
    problems = [answer["history"]["problem"] for answer in answers.values() if answer.get("history")]
    problems += [
        f"This run may not be in the history to its end, since {host} could not record it."
        for host, answer in answers.items()
        if "failure" in answer
    ]
    if problems and all(problems):
        task.warn(history.printable(problems[0]))


def fetch(task: Task) -> HistoryReport | Unreadable:
    found = task.call("cluster_info", history=True)["cluster"]
    return Unreadable(found["problem"]) if "problem" in found else parse(HistoryReport, found)


@dataclass
class _Begun:
    node: str
    text: str
    seen_at: float
    outcome: Outcome | None = None


class Recorder:
    """One keeper's knowledge of the run. It is held in memory, since an interrupted playbook deletes its folder.

    Every keeper records, because any host may be the one that is down or removed. Whatever goes wrong here, the keeper
    must go on to renew and release the lock.
    """

    def __init__(self, run: Workspace, host: str) -> None:
        self._run, self._host = run, host
        self._heading: Heading | None = None
        self._expected: list[tuple[str, str]] = []
        # By number.
        self._steps: dict[int, _Begun] = {}
        self._told: set[str] = set()
        self._next_look = 0.0

    def is_urgent(self) -> bool:
        """Follow the run. True once, for one keeper, as the first step begins: a run killed at once is known too."""
        began, had_begun = time.monotonic(), bool(self._steps)
        if began < self._next_look:
            return False
        self._look()
        self._next_look = began + max(_LOOK_EVERY, (time.monotonic() - began) / _SHARE_OF_TIME)
        if had_begun or not self._steps or not self._run.holds_lease:
            return False
        terms = self._run.lock_terms.get()
        return bool(terms and self._host == next((host for host in terms.hosts if self._run.claimed[host]), None))

    def ride(self, call: Callable[..., dict[str, Any]], *, is_last: bool = False) -> dict[str, Any]:
        """Make one of the lock's calls, with what there is to record."""
        news = None
        self._look()
        with suppress(Exception):
            news = json.dumps(asdict(self._news(self._heading, is_last))) if self._heading and self._steps else None
        found = call(history=news)
        self._told.update((found.get("history") or {}).get("told", []))
        with suppress(OSError):
            self._run.events_told[self._host].put(self._told)
        return found

    def _look(self) -> None:
        run = self._run
        with suppress(Exception):
            if not run.heading:
                return
            if not self._steps:  # until then, the run may plan again
                self._heading = run.heading.read()
            self._expected = run.expected.get() or self._expected
            for number, (node, title) in enumerate(self._expected, 1):
                key = str(number)
                if number not in self._steps and run.began_at[key]:
                    reason = run.step[key].read().step.reason
                    text = _hidden(run.secrets.read(), f"{title} ({reason})" if reason else title)
                    self._steps[number] = _Begun(node, text, time.time())
                step = self._steps.get(number)
                if step and not step.outcome and (outcome := run.outcome[key].get()):
                    step.outcome, step.seen_at = outcome, time.time()

    def _news(self, heading: Heading, is_last: bool) -> News:
        concluded = self._run.concluded.get() if is_last else None
        # In a run that came to its end, a step without one is a hook that failed.
        unended = FAILED if concluded else INTERRUPTED if is_last else RUNNING
        deeds = {
            number: Deed(step.node, step.text, _OF_STEPS[step.outcome] if step.outcome else unended)
            for number, step in sorted(self._steps.items())
            if not step.outcome or step.outcome in _OF_STEPS
        }
        run = replace(heading.run, outcome=unended, ended=_time(time.time()) if is_last else "")
        if concluded:
            is_undone = {deed.outcome for deed in deeds.values()} - {DONE} == {UNDONE}
            outcome = _OF_RUNS.get(concluded[0], UNDONE if is_undone else FAILED)
            run = replace(run, outcome=outcome, ended=_time(concluded[1]))
        self._told.update(name for slot in self._run.events_told.filled() for name in slot.get() or ())
        events = [event for event in self._events(heading, deeds, is_last) if event.name not in self._told]
        events.sort(key=lambda event: OUTCOMES.index(event.outcome))
        return News(replace(run, changes=history.groups(list(deeds.values()))), events)

    def _events(self, heading: Heading, deeds: dict[int, Deed], is_last: bool) -> Iterator[NodeEvent]:
        """Yield an Event for each node's turn that is over. A turn is its steps that follow each other in the plan."""
        for node, steps in groupby(enumerate(self._expected, 1), key=lambda step: step[1][0]):
            numbers = [number for number, _step in steps]
            own = {number: deeds[number] for number in numbers if number in deeds}
            is_over = is_last or all(number in self._steps and self._steps[number].outcome for number in numbers)
            if own and is_over:
                yield NodeEvent(
                    name=f"ballast.{heading.run.id}.{max(own)}",
                    node=heading.node_names.get(node, node),
                    outcome=min((deed.outcome for deed in own.values()), key=OUTCOMES.index),
                    message=history.event_message(heading.run, list(own.values())),
                    at=_time(self._steps[max(own)].seen_at),
                )
