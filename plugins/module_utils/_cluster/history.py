"""The history of runs in its ConfigMap, and each node's change as an Event."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from .._api.client import Client, Conflict, api_path, config_map_path, namespaced_path
from .._base.errors import BallastError
from .._base.layout import ADMIN_CONF
from .._base.trees import Tree, dig
from .._host import access
from .._schema.history import DONE, RUNNING, News, NodeEvent, PastRun
from .._schema.parsing import parse

NAME = "ballast-history"
PATH = config_map_path(NAME)
# Where Kubernetes keeps the Events of objects that have no namespace.
EVENTS = namespaced_path("default", "events")
FORMAT = 1
MOST_RUNS, MOST_BYTES = 100, 256 * 1024
# It rides on the lock's calls, which must not fall behind.
_SECONDS = 5
_SOURCE = "ballast.kubeadm"


def _runs_in(config_map: Tree | None) -> list[Any]:
    if config_map is None:
        return []
    data, where = config_map.get("data") or {}, f"ConfigMap kube-system/{NAME}"
    version = data.get("format", "").strip()
    if version.isdecimal() and len(version) < 10 and int(version) > FORMAT:
        raise BallastError(f"{where} has format {int(version)}, from a newer release. Upgrade the collection.")
    with suppress(ValueError, RecursionError):
        runs = json.loads(data.get("runs", "").lstrip("\ufeff"))
        if version == str(FORMAT) and isinstance(runs, list):
            return runs
    raise BallastError(
        f"{where} is damaged: it needs `format: {FORMAT}` and a JSON list in `runs`. Correct it with `kubectl -n "
        f"kube-system edit configmap {NAME}`, or delete it to begin a new history."
    )


def read(client: Client) -> list[Any]:
    return _runs_in(client.find(PATH))


def with_run(runs: list[Any], run: PastRun) -> str:
    """Return the text of the history with this run in it, less the oldest runs for which there is no room."""
    runs = list(runs)
    place = next((index for index, each in enumerate(runs) if dig(each, "id") == run.id), None)
    if place is None:
        runs.insert(0, asdict(run))
    elif run.outcome != RUNNING or runs[place].get("outcome") == RUNNING:  # a late call does not undo the last one
        runs[place] = asdict(run)
    kept, size = [], len("[]")
    for each in runs[:MOST_RUNS]:
        line = json.dumps(each, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
        size += len(line) + len(",\n")
        if size > MOST_BYTES:
            break
        kept.append(line.decode())
    return "[" + ",\n".join(kept) + "]"


def _store(client: Client, run: PastRun, deadline: float) -> None:
    def change(found: Tree | None) -> Tree | None:
        text = with_run(_runs_in(found), run)
        if text == dig(found, "data", "runs"):
            return None
        if time.monotonic() > deadline:
            raise BallastError(f"ConfigMap kube-system/{NAME} could not be written in time.")
        base = found or {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": NAME}, "data": {}}
        return {**base, "data": {**base["data"], "format": str(FORMAT), "runs": text}}

    client.update(PATH, change)


def _tell(client: Client, event: NodeEvent) -> None:
    node = client.find(api_path("api", "v1", "nodes", event.node))
    if node is None:  # an etcd host, or one that has not joined or has left
        return
    body = {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": event.name},
        "involvedObject": {"apiVersion": "v1", "kind": "Node", "name": event.node, "uid": node["metadata"]["uid"]},
        "type": "Normal" if event.outcome == DONE else "Warning",
        "reason": f"Change{event.outcome.capitalize()}",
        "message": event.message,
        "source": {"component": _SOURCE},
        "reportingComponent": _SOURCE,
        "firstTimestamp": event.at,
        "lastTimestamp": event.at,
        "count": 1,
    }
    with suppress(Conflict):
        client.create(EVENTS, body)


def record(client: Client, news: News, seconds: float = _SECONDS) -> dict[str, Any]:
    """Store the run and tell its Events, each whatever becomes of the other. Returns the `problem` and those `told`."""
    deadline = time.monotonic() + seconds
    problems: list[str] = []
    told: list[str] = []
    try:
        _store(client, news.run, deadline)
    except BallastError as error:
        problems.append(f"This run is not in the history, or not to its end: {error}")
    try:
        for event in news.events:
            if time.monotonic() > deadline:
                raise BallastError(f"{seconds:g} s were not enough.")
            _tell(client, event)
            told.append(event.name)
    except BallastError as error:
        problems.append(f"{len(news.events) - len(told)} of this run's Events on Nodes are missing: {error}")
    return {"problem": " ".join(problems), "told": told}


def record_from_here(news: str) -> dict[str, Any] | None:
    """Record `news`, given as JSON, and never fail. Returns None on a host without a cluster."""
    try:
        if not os.path.exists(ADMIN_CONF):
            return None
        return record(access.admin(patience=1, timeout=3), parse(News, json.loads(news)))
    except Exception as error:  # or the run would not hear that its lock was renewed
        return {"problem": f"This run is not in the history, or not to its end: {error}", "told": []}
