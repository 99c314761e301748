"""Installing, upgrading and removing releases with the real helm."""

from __future__ import annotations

import base64
import os
import tarfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from .._api.client import Client
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import flatten
from .._config.documents import dump_json
from .._host import system
from .._host.jobs import Progress
from .._kubeadm.kubeadm import private_dir
from .._packages import downloads
from . import readiness, releases, revisions
from .applier import US, Applier, writers_of
from .chart import Chart
from .ledger import Ledger
from .manifests import Listed, Object, describes, holds_data, is_workload, key_of, label, needs
from .object_changes import HIDDEN
from .revisions import Revision

VERSION = "4.2.0"
PROGRAM = f"{layout.STATE_DIR}/helm-{VERSION}"
# A shorter value would blot out parts of other words.
_SHORTEST_SECRET = 4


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


@dataclass(frozen=True)
class Helm:
    program: str
    client: Client
    kubeconfig: str
    timeout: float
    progress: Progress
    # What kubeadm_manifests lists. Helm is kept from deleting any of it.
    manifests: Listed = field(default_factory=Listed)
    warnings: list[str] = field(default_factory=list)

    def _call(self, what: str, *arguments: str) -> str:
        with private_dir() as home:
            result = system.attempt(
                self.program,
                *arguments,
                f"--kubeconfig={self.kubeconfig}",
                f"--kube-apiserver={self.client.server}",
                env=system.environment({f"HELM_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA")}),
                timeout=4 * self.timeout + 120,  # each hook has the whole timeout
            )
        if result.returncode:
            raise BallastError(f"Helm could not {what}: {system.tail(result.stderr, 6)}")
        return result.stdout

    def _run(self, verb: str, key: str, *arguments: str) -> None:
        namespace, _slash, name = key.partition("/")
        options = (f"--namespace={namespace}", f"--timeout={self.timeout:.0f}s")
        self._call(f"{verb} release {key}", verb, name, *arguments, *options)

    def _of_manifests(self, ledger: Ledger) -> list[Object]:
        """List the manifests' objects, also those only on record: their source may be missing by accident."""
        return [*self.manifests, *map(ledger.stub, ledger.objects)]

    def _needed_elsewhere(self, key: str, ledger: Ledger, listed: Collection[str]) -> Callable[[Object], bool]:
        """Return a test of whether the manifests or another release need an object of this one."""
        applier, of_manifests = Applier(self.client), self._of_manifests(ledger)
        others = [each for each in revisions.of_all_releases(self.client) if each.key != key]

        def stays(item: Object) -> bool:
            live = applier.find(item)
            return live is not None and (
                any(needs(other, live) for other in of_manifests)
                or bool(releases.holders(live, others, set(listed) - {key}))
            )

        return stays

    def _unblock(self, key: str, ledger: Ledger) -> None:
        """Let Helm go on from a revision that did not finish. Undoing that one's work could lose data."""
        history = revisions.since_install(revisions.history(self.client, key))
        if not history:
            return
        last, has_worked = history[-1], any(each.status in ("deployed", "superseded") for each in history)
        needs_install = ledger.releases[key] and not has_worked and last.install_hooks()
        at_risk = self._lost_by_install(last) if needs_install else []
        if needs_install and not at_risk:
            # An upgrade would skip those hooks. Helm now installs it again, over the objects that are there.
            ledger.first_deployed.pop(key, None)
            ledger.write(self.client)
            last.set_status(self.client, "uninstalled")
        elif last.status.startswith("pending") or last.status == "uninstalling":
            self.progress(f"release {key} was left {last.status}, and is marked as failed")
            last.set_status(self.client, "failed")
        if at_risk and (skipped := history[0].install_hooks(revisions.is_unfinished)):
            raise BallastError(
                f"The first install of release {key} did not finish these hooks: {', '.join(map(label, skipped))}. "
                "An upgrade would skip them, and a new install would delete what may hold data: "
                f"{', '.join(map(label, at_risk))}. Save that data and delete what holds it, so that the next run "
                "installs the release again. Or do the hooks' work yourself, and upgrade the release once with Helm."
            )

    def _lost_by_install(self, last: Revision) -> list[Object]:
        """List the hooks that may hold data, and that Helm would delete to run them again."""
        found = map(Applier(self.client).find, filter(holds_data, last.install_hooks(revisions.is_made_anew)))
        return [live for live in found if live and "deletionTimestamp" not in live["metadata"]]

    def _install(self, chart: Chart, ledger: Ledger, listed: Collection[str]) -> None:
        """Install or upgrade. Only a failed upgrade is rolled back: an install may have taken over what was there."""
        before = revisions.history(self.client, chart.key)
        with private_dir() as folder:
            source = [chart.chart, f"--version={chart.version}", *([f"--repo={chart.repo}"] if chart.repo else [])]
            if chart.digest:
                system.write(f"{folder}/chart.tgz", base64.b64decode(chart.archive), 0o600)
                source = [f"{folder}/chart.tgz"]
            crds = self._crds(chart, source, ledger)
            if not releases.is_installed(chart, before):
                self._prepare(chart.key, ledger, listed)
                system.write(f"{folder}/values.json", dump_json(chart.values), 0o600)
                try:
                    self._upgrade(chart, *source, f"--values={folder}/values.json")
                except BallastError as error:
                    now = revisions.history(self.client, chart.key)
                    has_begun = now and not (before and now[-1].number == before[-1].number)
                    undone = self._undo(chart.key, ledger) if has_begun else ""
                    raise BallastError(f"{error}\n{undone}".strip()) from None
        history = revisions.history(self.client, chart.key)
        if failures := self._await_workloads(history, ledger.serving.get(chart.key, ())):
            raise BallastError(f"In release {chart.key}, {'; '.join(failures)}. {self._undo(chart.key, ledger)}")
        last = history[-1]
        ledger.serving.pop(chart.key, None)
        self._take_from_manifests([*last.held, *crds], ledger)
        last.remove_label(self.client, releases.UNREADY_LABEL)

    def _crds(self, chart: Chart, source: Sequence[str], ledger: Ledger) -> list[Object]:
        """Read the `crds/` of the chart and its subcharts, if one of them could be pruned as a manifest's."""
        if not any(ledger.stub(key)["kind"] == "CustomResourceDefinition" for key in ledger.objects):
            return []
        text = self._call(f"read the chart of release {chart.key}", "show", "crds", *source)
        return revisions.objects_in(text, chart.namespace)

    def _prepare(self, key: str, ledger: Ledger, listed: Collection[str]) -> None:
        self._unblock(key, ledger)
        history = revisions.history(self.client, key)
        self._note_serving(key, history, ledger)
        if not history:
            return
        # An upgrade deletes what the chart no longer renders, and a rollback would claim it again.
        stays = self._needed_elsewhere(key, ledger, listed)
        for revision in filter(None, {*revisions.in_force(history), releases.last_working(history)}):
            revision.let_go(self.client, stays)

    def _note_serving(self, key: str, history: Sequence[Revision], ledger: Ledger) -> None:
        """Record which workloads have pods. Those that a failed upgrade took down count too, back or not."""
        noted = ledger.serving.pop(key, [])
        if history and history[-1].status != "uninstalled":
            workloads = [item for each in revisions.in_force(history) for item in each.objects if is_workload(item)]
            found = filter(None, map(Applier(self.client).find, workloads))
            ledger.serving[key] = sorted(
                {label(live) for live in found if readiness.has_available_pods(live) or label(live) in noted}
            )
        ledger.write(self.client)

    def _upgrade(self, chart: Chart, *arguments: str) -> None:
        self.progress(f"installing {chart.chart} {chart.version} as release {chart.key}")
        labels = (
            f"{releases.DIGEST_LABEL}={chart.digest or 'null'}",
            f"{releases.UNREADY_LABEL}=true",
            f"{revisions.LET_GO_LABEL}=null",
        )
        options = (
            "--install",
            "--create-namespace",
            "--reset-values",
            "--force-conflicts",
            f"--labels={','.join(labels)}",
        )
        self._run("upgrade", chart.key, *arguments, *options)

    def _await_workloads(self, history: Sequence[Revision], serving: Collection[str]) -> list[str]:
        """Wait as for manifests, and return why any has failed. A Job that an earlier revision ran is left out."""
        applier, last, working = Applier(self.client), history[-1], releases.last_working(history)
        earlier = working.objects if working else []
        awaited = [
            item for item in last.objects if is_workload(item) and not (item["kind"] == "Job" and item in earlier)
        ]
        paths = {label(item): path for item in awaited if (path := applier.path_of(item))}
        wait = readiness.Wait(self.client, paths, serving).run(self.timeout, self.progress)
        self.warnings.extend(wait.warnings())
        return list(wait.failures().values())

    def _undo(self, key: str, ledger: Ledger) -> str:
        """Roll back to the newest revision that worked, if there is one. Returns what became of the release."""
        now = revisions.history(self.client, key)
        target = releases.last_working(now)
        if not target:
            return "It stays as it is, with no working revision to go back to."
        applier, of_manifests = Applier(self.client), self._of_manifests(ledger)
        restored = set(map(key_of, target.objects))

        def stays(item: Object) -> bool:
            live = None if key_of(item) in restored else applier.find(item)
            if not live:
                return False
            was_there = US in writers_of(live) or live["metadata"]["creationTimestamp"] < now[-1].created
            return was_there or holds_data(live) or any(needs(other, live) for other in of_manifests)

        try:
            now[-1].let_go(self.client, stays)
            self._run("rollback", key, str(target.number), "--force-conflicts")
        except BallastError as error:
            return f"It could not be rolled back. {error}"
        return "It was rolled back."

    def _take_from_manifests(self, held: Sequence[Object], ledger: Ledger) -> None:
        """Record that these objects are a release's now, so that pruning manifests never deletes them."""
        applier, names = Applier(self.client), {(item["kind"], item["metadata"]["name"]) for item in held}
        for key in list(ledger.objects):
            stub = ledger.stub(key)
            live = applier.find(stub) if (stub["kind"], stub["metadata"]["name"]) in names else None
            if live and any(describes(item, live) for item in held):
                ledger.objects[key].created = False
                if not any(describes(item, live) for item in self.manifests):
                    del ledger.objects[key]
        ledger.write(self.client)

    def _uninstall(self, key: str, ledger: Ledger) -> None:
        """Leave what the manifests or another release need. Hooks could delete that, so then none runs."""
        self.manifests.require_whole()
        self.progress(f"uninstalling release {key}")
        stays = self._needed_elsewhere(key, ledger, ())
        last = revisions.history(self.client, key)[-1]
        is_shared = last.let_go(self.client, stays) or last.has_let_go or any(map(stays, last.hooks))
        self._run("uninstall", key, "--ignore-not-found", "--wait", *(["--no-hooks"] if is_shared else []))

    def _record(self, key: str, ledger: Ledger) -> list[Revision]:
        """Note whose release it is at this moment, and return its history."""
        history = revisions.history(self.client, key)
        ledger.releases[key] = releases.is_ours(key, history, ledger)
        ledger.first_deployed.pop(key, None)
        if history and ledger.releases[key]:
            ledger.first_deployed[key] = history[-1].first_deployed
        ledger.write(self.client)
        return history

    def _forget(self, key: str, ledger: Ledger) -> None:
        del ledger.releases[key]
        ledger.serving.pop(key, None)
        ledger.first_deployed.pop(key, None)
        ledger.write(self.client)

    def converge(self, charts: Sequence[Chart], layers: Sequence[Sequence[str]], prune: Collection[str]) -> list[str]:
        """Install and prune, and return the changed releases. A failure stops the pruning, but no other install."""
        ledger, changed, failures = Ledger.read(self.client), [], []
        listed = {chart.key for chart in charts}
        for chart in charts:
            if not releases.change_of(chart, self._record(chart.key, ledger)):
                continue
            try:
                self._install(chart, ledger, listed)
                changed.append(chart.key)
            except BallastError as error:
                failures.append(f"{_without_secrets(str(error), chart)}\n")
            if not self._record(chart.key, ledger):
                self._forget(chart.key, ledger)
        if failures:
            raise BallastError(f"{''.join(failures)}The other charts are installed. Correct these, and run again.")
        for key in [key for key in ledger.releases if key not in listed]:
            history = revisions.history(self.client, key)
            if history and key in prune and releases.is_ours(key, history, ledger):
                self._uninstall(key, ledger)
                changed.append(key)
            if key in prune or not history:
                self._forget(key, ledger)
        ledger.chart_layers = [list(layer) for layer in layers]
        ledger.write(self.client)
        return changed


def _without_secrets(message: str, chart: Chart) -> str:
    """Hide the chart's secret values, which a template's or the server's complaint may quote."""
    for path, value in flatten(chart.values).items():
        if isinstance(value, str) and len(value) >= _SHORTEST_SECRET and chart.is_hidden(path, value):
            message = message.replace(value, HIDDEN)
    return message
