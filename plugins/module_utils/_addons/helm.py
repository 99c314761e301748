"""Running the real helm: to render a chart, and to install, roll back or uninstall a release."""

from __future__ import annotations

import os
import re
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from typing import NamedTuple

from .._api.client import Client
from .._base import layout
from .._base.errors import BallastError
from .._config.documents import dump_json
from .._host import proxy, system
from .._kubeadm.kubeadm import private_dir
from .._packages import downloads
from . import chart_sources, releases, revisions
from .chart import Chart
from .manifests import Object

VERSION = "4.2.0"
PROGRAM = f"{layout.STATE_DIR}/helm-{VERSION}"
# Also for a release that Helm 3 made, which Helm would go on applying on the client side.
_SERVER_SIDE = ("--server-side=true", "--force-conflicts")
_FOLDERS = ("HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "KUBECACHEDIR")
# By itself Helm sends five requests a second, and needs several for each object.
_PACE = {"HELM_QPS": "100", "HELM_BURST_LIMIT": "300"}
_SOURCE = re.compile(r"^---\n# Source: (.*)\n", re.MULTILINE)


def fetch(mirror: str, path: str = PROGRAM) -> str:
    """Download helm to a place off the PATH, so that the user's own stays as it is."""
    if not os.path.exists(path):
        platform = f"linux-{downloads.architecture()}"
        downloads.fetch_program(f"{mirror}/helm-v{VERSION}-{platform}.tar.gz", f"{path}.tar.gz")
        with tarfile.open(f"{path}.tar.gz") as archive:
            program = archive.extractfile(f"{platform}/helm")
            system.write(path, program.read() if program else b"", 0o755)
        system.remove(f"{path}.tar.gz")
    return path


@contextmanager
def at_hand(client: Client, mirror: str, timeout: float, *, leaves_nothing: bool = False) -> Iterator[Helm]:
    """Yield this host's Helm. Nothing is downloaded or written until it is used."""
    with ExitStack() as stack:

        def program() -> str:
            if not leaves_nothing or os.path.exists(PROGRAM):
                return fetch(mirror)
            # Not under /run or /tmp, which may be small or forbid programs.
            folder = tempfile.TemporaryDirectory(prefix="ballast-", dir=os.path.dirname(layout.STATE_DIR))
            return fetch(mirror, f"{stack.enter_context(folder)}/helm")

        yield Helm(
            cache(program), cache(lambda: stack.enter_context(private_dir())), client, layout.ADMIN_CONF, timeout
        )


class Rendering(NamedTuple):
    objects: list[Object]
    # From `crds/`.
    definitions: list[Object]


class Helm:
    def __init__(
        self, program: Callable[[], str], folder: Callable[[], str], client: Client, kubeconfig: str, timeout: float
    ) -> None:
        """`folder` gives a private folder, for archives and values."""
        self._program, self._folder, self._client = program, folder, client
        self._kubeconfig, self._timeout = kubeconfig, timeout
        self._sources: dict[str, tuple[str, str]] = {}

    def _run(self, verb: str, key: str, *arguments: str, what: str = "") -> str:
        namespace, _slash, name = key.partition("/")
        with tempfile.TemporaryDirectory(dir=self._folder()) as home:
            result = system.attempt(
                *(self._program(), verb, name, *arguments),
                f"--namespace={namespace}",
                f"--timeout={max(self._timeout, 1):.0f}s",
                f"--kubeconfig={self._kubeconfig}",
                f"--kube-apiserver={self._client.server}",
                env=proxy.without(system.environment({**dict.fromkeys(_FOLDERS, home), **_PACE})),
                timeout=4 * self._timeout + 120,  # each hook has the whole timeout
            )
        if result.returncode:
            raise BallastError(f"Helm could not {what or verb} release {key}: {system.tail(result.stderr, 6)}")
        return result.stdout

    def _with_chart(self, verb: str, chart: Chart, *arguments: str, what: str = "") -> str:
        try:
            if chart.key not in self._sources:
                folder = tempfile.mkdtemp(dir=self._folder())
                system.write(f"{folder}/values.json", dump_json(chart.values), 0o600)
                archive = chart_sources.fetch(chart, self._program(), folder)
                self._sources[chart.key] = archive, f"--values={folder}/values.json"
            return self._run(verb, chart.key, *self._sources[chart.key], *arguments, what=what)
        except BallastError as error:
            raise BallastError(releases.without_secrets(str(error), chart)) from None

    @cached_property
    def _capabilities(self) -> list[str]:
        groups = [each["groupVersion"] for group in self._client.get("/apis")["groups"] for each in group["versions"]]
        return [f"--kube-version={self._client.get('/version')['gitVersion']}", f"--api-versions={','.join(groups)}"]

    def render(self, chart: Chart, *, is_upgrade: bool) -> Rendering:
        options = ["--include-crds", "--no-hooks", *(["--is-upgrade"] if is_upgrade else [])]
        try:
            server = ("--dry-run=server", "--take-ownership", "--disable-openapi-validation")
            text = self._with_chart("template", chart, *options, *server, what="render")
        except BallastError as error:
            if "no matches for kind" not in str(error) and "ensure CRDs are installed" not in str(error):
                raise
            # Its definitions come later. Without the server, a template's `lookup` finds nothing.
            text = self._with_chart("template", chart, *options, *self._capabilities, what="render")
        found, parts = Rendering([], []), _SOURCE.split(text)
        for source, part in zip(parts[1::2], parts[2::2]):
            is_definition = re.match(r"[^/]+(/charts/[^/]+)*/crds/", source)
            (found.definitions if is_definition else found.objects).extend(revisions.objects_in(part, chart.namespace))
        return found

    def install(self, chart: Chart) -> None:
        """Install or upgrade. The caller has made the namespace and the `crds/`, and waits for the workloads."""
        labels = ",".join(f"{name}={value or 'null'}" for name, value in releases.labels_for(chart).items())
        options = ("--install", "--reset-values", "--skip-crds", f"--labels={labels}")
        self._with_chart("upgrade", chart, *options, *_SERVER_SIDE, what="install")

    def roll_back(self, key: str, number: int) -> None:
        self._run("rollback", key, str(number), *_SERVER_SIDE, what="roll back")

    def uninstall(self, key: str, *, hooks: bool) -> None:
        self._run("uninstall", key, "--ignore-not-found", "--wait", *([] if hooks else ["--no-hooks"]))
