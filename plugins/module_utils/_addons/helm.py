"""Installing, upgrading and removing releases with the real helm."""

from __future__ import annotations

import base64
import os
import tarfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from .._api.client import Client
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import flatten
from .._config.documents import dump_json
from .._host import system
from .._kubeadm.kubeadm import private_dir
from .._packages import downloads
from . import releases
from .ledger import Ledger
from .object_changes import HIDDEN
from .releases import Chart

VERSION = "4.2.0"
PROGRAM = f"{layout.STATE_DIR}/helm-{VERSION}"
# A shorter value would blot out parts of other words.
_SHORTEST_SECRET = 4


def fetch(mirror: str, path: str = PROGRAM) -> str:
    """Off the PATH, so that a helm of the user's own stays as it is."""
    if not os.path.exists(path):
        platform = f"linux-{downloads.architecture()}"
        downloads.fetch_program(f"{mirror}/helm-v{VERSION}-{platform}.tar.gz", f"{path}.tar.gz")
        with tarfile.open(f"{path}.tar.gz") as archive:
            program = archive.extractfile(f"{platform}/helm")
            system.write(path, program.read() if program else b"", 0o755)
        system.remove(f"{path}.tar.gz")
    return path


@dataclass(frozen=True)
class Helm:
    program: str
    client: Client
    kubeconfig: str
    timeout: float
    progress: Callable[[str], None]

    def _run(self, verb: str, key: str, *arguments: str) -> None:
        namespace, _slash, name = key.partition("/")
        where = (
            f"--namespace={namespace}",
            f"--kubeconfig={self.kubeconfig}",
            f"--kube-apiserver={self.client.server}",
        )
        with private_dir() as home:
            result = system.attempt(
                *(self.program, verb, name, *arguments, *where, "--wait", f"--timeout={self.timeout:.0f}s"),
                env=system.environment({f"HELM_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA")}),
                timeout=4 * self.timeout + 120,  # hooks, the wait, and both again to roll back
            )
        if result.returncode:
            raise BallastError(f"Helm could not {verb} release {key}: {system.tail(result.stderr, 6)}")

    def _clear_interruption(self, key: str) -> None:
        """Helm does nothing more to a release that a killed helm has left pending."""
        statuses = {
            each["metadata"]["labels"]["version"]: releases.status_of(each)
            for each in releases.revisions(self.client, key)
        }
        last = [*statuses.values()][-1] if statuses else ""
        if not (last.startswith("pending") or last == "uninstalling"):
            return
        self.progress(f"clearing release {key}, which was left {last}")
        good = [number for number, status in statuses.items() if status in ("deployed", "superseded")]
        if good and last != "uninstalling":
            self._run("rollback", key, good[-1], "--force-conflicts")
        else:
            self._run("uninstall", key)

    def install(self, chart: Chart) -> None:
        self._clear_interruption(chart.key)
        self.progress(f"installing {chart.chart} {chart.version} as release {chart.key}")
        options = ["--install", "--create-namespace", "--reset-values", "--rollback-on-failure", "--force-conflicts"]
        with private_dir() as folder:
            system.write(f"{folder}/values.json", dump_json(chart.values), 0o600)
            source = [chart.chart, f"--version={chart.version}", *([f"--repo={chart.repo}"] if chart.repo else [])]
            if chart.digest:
                system.write(f"{folder}/chart.tgz", base64.b64decode(chart.archive), 0o600)
                source = [f"{folder}/chart.tgz"]
            label = f"--labels={releases.DIGEST_LABEL}={chart.digest or 'null'}"
            try:
                self._run("upgrade", chart.key, *source, *options, label, f"--values={folder}/values.json")
            except BallastError as error:
                raise BallastError(_without_secrets(str(error), chart)) from None

    def converge(self, charts: Sequence[Chart], layers: Sequence[Sequence[str]], prune: Collection[str]) -> list[str]:
        """Returns the releases that changed. One that fails holds back no other, but nothing is removed then."""
        ledger, changed, failures = Ledger.read(self.client), [], []
        histories = {chart.key: releases.revisions(self.client, chart.key) for chart in charts}
        for key, history in histories.items():
            ledger.releases[key] = ledger.releases.get(key, False) or not history
        ledger.write(self.client)
        for chart in (chart for chart in charts if releases.change_of(chart, histories[chart.key])):
            try:
                self.install(chart)
                changed.append(chart.key)
            except BallastError as error:
                failures.append(f"{error}\n")
        if failures:
            raise BallastError(f"{''.join(failures)}The other charts are installed. Correct these, and run again.")
        for key in (key for key in list(ledger.releases) if key in prune and key not in histories):
            if ledger.releases.pop(key):
                self.progress(f"uninstalling release {key}")
                self._run("uninstall", key, "--ignore-not-found")
                changed.append(key)
        ledger.chart_layers = [list(layer) for layer in layers]
        ledger.write(self.client)
        return changed


def _without_secrets(message: str, chart: Chart) -> str:
    """A template's or the server's complaint may quote a value."""
    for path, value in flatten(chart.values).items():
        if isinstance(value, str) and len(value) >= _SHORTEST_SECRET and chart.is_hidden(path, value):
            message = message.replace(value, HIDDEN)
    return message
