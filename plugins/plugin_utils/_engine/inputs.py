"""The files that manifests and charts name: folders, and templates. They may be secret, so they are never stored."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ...module_utils._addons.chart import Chart
from ...module_utils._base.errors import BallastError
from .._intent import presets
from .._intent.charts import read_charts
from .._intent.cluster import ClusterIntent, read_cluster_intent, read_pod_network
from .._intent.manifests import Source, read_sources
from .._intent.variables import Variables
from .task import Task

TEMPLATE = ".j2"
# Editors' own files begin with one of these signs, or have another ending.
_MANIFEST = re.compile(r"[^.#~].*\.(ya?ml|json|j2)", re.IGNORECASE | re.DOTALL)
_MOST_ENTRIES = 10_000


class Inputs:
    """Reads for the task's own host. `variables` are that host's."""

    def __init__(self, task: Task, variables: Variables | None = None) -> None:
        self._task = task
        self.variables = variables or task.variables_of(task.own_host)

    def read(self, name: str, where: str) -> bytes:
        if name.lower().endswith(TEMPLATE):
            return self._task.render_file(name, where, self.variables).encode(errors="surrogateescape")
        return self._task.read_file(name, where)

    def list_files(self, name: str, where: str) -> list[str]:
        """List a folder's manifests at any depth, sorted by path, or else the one file."""
        folder = self._task.find_file(name, where, or_folder=True)
        if not os.path.isdir(folder):
            return [name]

        def fail(error: OSError) -> None:
            raise BallastError(f"{where} names {name}, which cannot be read: {error}")

        found, entries, walked = [], 0, set()
        for place, folders, files in os.walk(folder, onerror=fail, followlinks=True):
            is_new = os.path.realpath(place) not in walked  # a link may lead back
            walked.add(os.path.realpath(place))
            folders[:] = sorted(each for each in folders if is_new and not each.startswith("."))
            found += [Path(place, each) for each in files if is_new and _MANIFEST.fullmatch(each)]
            entries += len(files) + len(folders)
            if entries > _MOST_ENTRIES:
                raise BallastError(f"{where} names {name}, which holds over {_MOST_ENTRIES} files. Name a smaller one.")
        return [str(path.absolute()) for path in sorted(found)]

    def cluster_intent(self) -> ClusterIntent:
        return read_cluster_intent(self.variables, self.read, self.list_files)

    def manifests(self) -> list[Source]:
        return read_sources(self.variables, self.read, self.list_files)

    def chart_entries(self) -> list[Chart]:
        """List kubeadm_charts, which `charts.py` completes with the preset."""
        return read_charts(self.variables, self.read, presets.charts_of(read_pod_network(self.variables)))
