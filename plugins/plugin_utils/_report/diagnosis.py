"""The archive of `diagnose`. Every text in it has been through the censor."""

from __future__ import annotations

import io
import json
import tarfile
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from ...module_utils._schema.parsing import known, problem_with
from .._model.world import Host, World
from . import causes, history, status
from .causes import Cause
from .censoring import Censor

# Before compression.
MOST_BYTES = 32 << 20
_MOST_CAUSES = 500
# None of these holds a setting's value.
_OF_FACTS = ("identity", "addresses", "programs", "kernel", "firewalls", "servers", "claim", "pending_restarts", "busy")
_OF_EVIDENCE = ("units", "disks", "memory", "clock_lead", "endpoints", "etcd")


class Diagnosis:
    def __init__(self, world: World) -> None:
        self._world, self._censor = world, Censor(world)
        self.causes = [
            cause._replace(host=self._censor.text(cause.host), finding=self._censor.text(cause.finding))
            for cause in causes.find(world, self._censor.text)
        ]
        try:
            found = status.assess(world)
            self._status, self._problems = status.describe(found), found["problems"]
            self._problems += status.differences(found) if found["drifted"] else []
        except BallastError as error:
            self._status, self._problems = str(error), [str(error)]
        name, order = world.intent.cluster or status.name_of(world), world.intent.cluster_order
        shown = self._censor.text(name)
        shown += f"-{order.index(name) + 1}" if shown != name and name in order else ""  # two names may be hidden
        self.name = _file_name(f"diagnose-{shown}-{world.now:%Y%m%dT%H%M%SZ}")

    def summary(self, most: int) -> str:
        lines = [f"  - {self._censor.text(problem)}" for problem in self._problems[:most]]
        lines += [f"  - And {len(self._problems) - most} more."] if self._problems[most:] else []
        return "\n".join([causes.describe(self.causes, most), *(["", "status reports:", *lines] if lines else [])])

    def files(self, room: int = MOST_BYTES) -> dict[str, str]:
        """Return the texts by name, the causes first. If room is short, workers without a cause are left out."""
        runs, complaints, hide = status.past_runs(self._world), causes.complaints_of(self._world), self._censor.text
        files = {
            "causes.txt": f"{self.summary(_MOST_CAUSES)}\n",
            "status.txt": f"{hide(self._status)}\n",
            "settings.txt": self._censor.settings(),
            "history.txt": "" if runs is None else f"{hide(history.describe(runs, self._world.confirmation))}\n",
            "complaints.json": self._json(complaints) if complaints else "",
        }
        room -= _size(files)
        hosts = _by_interest(self._world, self.causes)
        for index, host in enumerate(hosts):
            folder = f"hosts/{_file_name(hide(host.alias))}"
            folder += f"-{index}" if f"{folder}/host.json" in files else ""  # two names may be hidden
            own = {f"{folder}/{name}": text for name, text in self._of_host(host)}
            room -= _size(own)
            if room < 0:
                left = hide(listing(each.alias for each in hosts[index:]))
                files["causes.txt"] += f"\nThere was no room for the files of {left}. Choose hosts with --limit.\n"
                break
            files.update(own)
        return {name: text for name, text in files.items() if text}

    def _json(self, data: Any) -> str:
        plain = json.loads(json.dumps(data, default=asdict))
        return json.dumps(self._censor.data(plain), indent=1) + "\n"

    def _of_host(self, host: Host) -> Iterator[tuple[str, str]]:
        evidence, facts = known(host.evidence), host.observed
        about = {
            "problem": host.problem or problem_with(host.evidence),
            **{name: getattr(facts, name) for name in _OF_FACTS if facts},
            "containerd": facts.containerd.version if facts and facts.containerd else None,
            **{name: getattr(evidence, name) for name in _OF_EVIDENCE if evidence},
        }
        yield "host.json", self._json(about)
        yield "settings.txt", self._censor.settings(host.alias)
        for name, log in evidence.logs.items() if evidence else ():
            text = log if isinstance(log, str) else f"It cannot be read: {log.problem}\n"
            yield f"{_file_name(name)}.log", self._censor.text(text)

    def archive(self) -> bytes:
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as archive:
            for name, text in self.files().items():
                data, member = text.encode(), tarfile.TarInfo(f"{self.name}/{name}")
                member.size, member.mode, member.mtime = len(data), 0o600, int(self._world.now.timestamp())
                archive.addfile(member, io.BytesIO(data))
        return packed.getvalue()


def _size(files: dict[str, str]) -> int:
    return sum(len(text.encode()) for text in files.values())


def _file_name(name: str) -> str:
    return quote(name, safe="") if name.strip(".") else name.replace(".", "%2E")


def _by_interest(world: World, found: list[Cause]) -> list[Host]:
    ranks = {cause.host: rank for rank, cause in reversed(list(enumerate(found)))}
    asked = [host for host in world.hosts if host.observed or host.problem]
    return sorted(
        asked, key=lambda host: (not (host.control_plane or host.etcd_only), ranks.get(host.alias, len(found)))
    )
