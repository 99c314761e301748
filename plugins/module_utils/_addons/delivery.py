"""One change of manifests and charts: note the way back, apply, wait, prove, and then keep it or undo it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from .._api.client import Client, Unreachable
from .._base.errors import BallastError, Refusal
from .._base.text import listing
from .._host.jobs import Progress
from .._proofs.proof import Proof, Proving, Stance
from . import awaited, builtin_objects, bystanders, installing, pruning, reach, releases, revisions, webhooks
from .chart import Chart
from .claims import Claim, Release
from .comparison import Comparison
from .helm import Helm
from .ledger import Ledger, digest_of
from .manifests import Listed, Object, holds_data, is_webhook, is_workload, key_of, label
from .undo import Undo
from .watching import Watch
from .way_back import WayBack
from .writing import Writer

_PRUNING, _ABANDONED = "the pruning", "what an interrupted run left"
# How long a webhook is held back for its pods, which it may refuse, and how long its server then has to answer.
_HEAD_START_SECONDS, _WEBHOOK_SECONDS = 30, 60


@dataclass(frozen=True)
class Terms:
    timeout: float
    # The keys of the objects and releases that may go.
    prune: Collection[str] = ()
    layers: Sequence[Sequence[str]] = ()
    chart_layers: Sequence[Sequence[str]] = ()
    waived: Collection[str] = ()


class Delivery:
    """An entry that fails is undone alone. If a proof fails, they all are."""

    def __init__(
        self, client: Client, objects: Listed, charts: Sequence[Chart], helm: Helm, terms: Terms, progress: Progress
    ) -> None:
        self._client, self._helm, self._terms, self._progress = client, helm, terms, progress
        self._ledger, self._way_back = Ledger.read(client), WayBack(client)
        self._compare = lambda: Comparison(client, objects, self._ledger, charts, helm)
        self._found = self._compare()
        self._hasty = self._found.applier.hasty
        self._watch = Watch(self._found.applier, self._way_back, terms.timeout, progress)
        self._writer = Writer(terms.timeout, progress)
        self._failures: dict[str, list[str]] = {}
        self._undone: set[str] = set()
        # Those among them that had to stay all the same.
        self._stayed: set[str] = set()
        self._remarks: list[str] = []

    def run(self, choose: Callable[[bool], Sequence[Proof]]) -> dict[str, Any]:
        """`choose` gives the proofs, and is told whether the change may be one of the pod network."""
        if self._found.conflicts:
            raise Refusal(list(self._found.conflicts.values()))
        if self._terms.prune:
            self._found.listed.require_whole()
        if abandoned := self._abandoned():
            self._undo(abandoned)
            self._found = self._compare()
        found, way_back, harmless = self._found, self._way_back, self._note()
        objects = [note["old"] or note["stub"] for note in way_back.objects.values()]
        has_work = bool(way_back.objects or way_back.releases)
        proofs = [*choose(reach.touches_network(found, self._units(), objects)), *self._own_proofs()]
        proving = Proving(proofs if has_work else [], self._terms.waived, self._progress, Stance.REPAIR)
        way_back.note("proofs", dict.fromkeys(proving.record(way_back.proofs), True))
        self._save()
        self._apply()
        self._undo(self._failures)
        pruner = pruning.Pruner(self._found, self._terms.timeout, self._progress)
        try:
            if not self._failures:
                pruner.delete(harmless)
            if self._units() - self._undone:
                proving.require(proofs)
        except BallastError as error:
            self._failures[""] = [str(error)]
            proving.tidy()
            self._undo(self._units())
            self._remarks.append(proving.after_undo())
        proving.conclude()
        self._keep()
        self._raise_failures()
        self._prune(pruner, [key for key in self._terms.prune if key not in harmless])
        warnings = [*self._watch.warnings, *pruner.warnings, *proving.warnings]
        return {"changed": has_work or bool(self._terms.prune), **({"unproved": warnings} if warnings else {})}

    def _own_proofs(self) -> list[Proof]:
        claims, notes, entries = self._found.claims, self._way_back.objects, self._ledger.objects
        overwritten = [
            note["old"] for key, note in notes.items() if note["old"] and key in claims and not entries[key].created
        ]
        awaited_now = [claims[key].item for key in notes if key in claims and self._is_awaited(claims[key])]
        return [
            webhooks.Answering(lambda: self._hasty),
            bystanders.RightsStay(self._client, overwritten, claims.keys()),
            bystanders.NewApis(self._client, awaited_now),
        ]

    def _is_awaited(self, claim: Claim) -> bool:
        return not claim.release or self._found.releases[claim.release].chart.wait

    def _units(self) -> set[str]:
        noted = {note["unit"] for note in self._way_back.objects.values()}
        return noted | {f"release {key}" for key in self._way_back.releases}

    def _abandoned(self) -> set[str]:
        """Find what an interrupted change did to objects and releases that are no longer listed."""
        found, way_back = self._found, self._way_back
        for key, note in way_back.objects.items():
            if key not in found.claims and note["unit"].startswith("entry"):
                note["unit"] = _ABANDONED
        listed = {each.unit for each in found.releases.values()}
        return {unit for unit in self._units() - listed if unit == _ABANDONED or unit.startswith("release")}

    def _note_object(self, item: Object, live: Object | None, unit: str) -> None:
        key = key_of(item)
        entry, names = self._ledger.objects.get(key), ("name", "namespace")
        metadata = {name: item["metadata"][name] for name in names if name in item["metadata"]}
        stub = {"apiVersion": item["apiVersion"], "kind": item["kind"], "metadata": metadata}
        note = {"unit": unit, "stub": stub, "old": live, "entry": entry and asdict(entry)}
        self._way_back.note("objects", {key: note})
        # After a kill, the entries of the inventory may have other numbers.
        self._way_back.objects[key]["unit"] = unit

    def _note(self) -> list[str]:
        """Note what is about to change. Returns the objects to prune that an undo could bring back."""
        found, unready = self._found, set(self._found.unready())
        for key, claim in found.claims.items():
            release = found.releases.get(claim.release)
            is_helms = release and release.is_due and not release.error and not claim.is_definition
            if key not in found.live:  # with no way back, it must not be written
                found.live[key] = found.applier.find(claim.item)
            if key in found.changes or key in unready or is_helms or key in self._way_back.objects:
                self._note_object(claim.item, found.live[key], claim.unit)
            self._ledger.objects[key] = entry = found.entry_for(key)
            if claim.item["kind"] == "Job" and key in found.changes:  # it is made anew
                entry.uid = ""
        for key, release in found.releases.items():
            if release.change:
                self._note_release(key, release)
        dropped = pruning.dropped(found, self._terms.prune).items()
        harmless = {key: each.live for key, each in dropped if each.live and not (each.kept or holds_data(each.live))}
        for live in harmless.values():
            self._note_object(live, live, _PRUNING)
        return list(harmless)

    def _note_release(self, key: str, release: Release) -> None:
        found, history = self._found, release.history
        manifests = {str(each.number): each.release.get("manifest", "") for each in revisions.in_force(history)}
        last, is_network = history[-1].number if history else 0, release.chart.is_network
        self._way_back.note("releases", {key: {"last": last, "manifests": manifests, "is_network": is_network}})
        if not history:
            self._ledger.first_deployed.pop(key, None)
        for live in pruning.unrendered(found, key) if release.is_due else []:
            self._note_object(live, live, release.unit)
        namespace = releases.namespace_of(release.chart)
        if release.chart.namespace_labels and key_of(namespace) not in self._way_back.objects:
            self._note_object(namespace, found.applier.find(namespace), release.unit)

    def _save(self) -> None:
        """Write the way back and the ledger. If a dead webhook forbids that, this change may be its cure."""
        if webhooks.refuse_our_records(self._hasty):
            self._progress("a webhook without a server keeps the change from being recorded for now")
            return
        self._way_back.save()
        self._ledger.write(self._client)

    def _fail(self, unit: str, why: str) -> None:
        self._failures.setdefault(unit, []).append(why)

    def _apply(self) -> None:
        """Manifests and charts may need each other, so objects are tried before the charts and finished after them."""
        found = self._found
        own = [key for key, claim in found.claims.items() if not claim.release]
        hooks = [key for key in own if key in found.changes and is_webhook(found.claims[key].item)]
        self._writer.apply(found, [key for key in own if key not in hooks], is_patient=False)
        # One that is there already may be what refuses the charts.
        self._writer.apply(found, [key for key in hooks if found.live[key]], is_patient=False)
        for key in list(found.releases):
            self._apply_release(key)
        found = self._found
        if any(key not in self._writer.applied for key in hooks):
            self._watch.wait(list(self._writer.applied.values()), min(self._terms.timeout, _HEAD_START_SECONDS))
        for key, error in self._writer.apply(found, own).items():
            self._fail(found.claims[key].unit, str(error))
        self._judge([key for key in own if key in self._way_back.objects], waits=True)
        if self._watch.has_new_corefile():
            unit = self._way_back.objects[builtin_objects.COREFILE]["unit"]
            for why in self._watch.restart_dns() if unit not in self._failures else []:
                self._fail(unit, why)

    def _apply_release(self, key: str) -> None:
        unit = self._found.releases[key].unit
        if unit not in self._units():
            return
        try:
            self._install(self._up_to_date(key))
        except Unreachable:  # which is no verdict on the chart, so the next run goes on from here
            raise
        except BallastError as error:
            self._fail(unit, str(error))
        # At once, since its webhook may refuse all that follows.
        self._undo([unit] if unit in self._failures else [])

    def _up_to_date(self, key: str) -> Release:
        """Render again if what has been installed meanwhile may have changed the outcome."""
        release = self._found.releases[key]
        if (
            release.is_due
            and self._writer.kinds
            and (release.error or "CustomResourceDefinition" in self._writer.kinds)
        ):
            self._found = self._compare()
            if self._found.conflicts:
                raise BallastError(" ".join(self._found.conflicts.values()))
            self._note()
            self._save()
            release = self._found.releases[key]
        if release.error:
            raise BallastError(release.error)
        return release

    def _install(self, release: Release) -> None:
        found, chart = self._found, release.chart
        keys = [key for key, claim in found.claims.items() if claim.release == chart.key]
        installing.prepare_namespace(found, release)
        direct = [key for key in keys if found.claims[key].is_definition or not release.is_due]
        for error in self._writer.apply(found, direct).values():
            raise error
        installing.await_definitions(found.applier, list(self._writer.applied.values()))
        if release.is_due:
            self._progress(f"installing {chart.chart} {chart.version} as release {chart.key}")
            installing.install(found, release, self._helm)
            self._writer.kinds.update(found.claims[key].item["kind"] for key in keys)
            installing.await_definitions(found.applier, release.rendering.objects)
        for key in keys:
            installing.refill(found.applier, found.claims[key].item, self._way_back.old(key))
        awaits_all = chart.key in self._way_back.releases
        self._judge([key for key in keys if awaits_all or key in self._way_back.objects], waits=chart.wait)
        if release.unit not in self._failures and chart.wait and awaits_all:
            self._judge_unforeseen(release)
        if release.unit not in self._failures:
            for why in awaited.failures(self._hasty, chart, self._terms.timeout, self._progress):
                self._fail(release.unit, why)
            self._writer.kinds.update(each["kind"] for each in chart.awaits)

    def _judge_unforeseen(self, release: Release) -> None:
        """Wait for the workloads that no rendering could name, such as a Job that is named after its revision."""
        found, installed = self._found, revisions.history(self._client, release.chart.key)[-1].objects
        unforeseen = [item for item in installed if key_of(found.applier.placed(item)) not in found.claims]
        wait = self._watch.wait(unforeseen, self._terms.timeout)
        self._watch.warnings += wait.warnings()
        for why in wait.failures().values():
            self._fail(release.unit, why)

    def _judge(self, keys: Sequence[str], *, waits: bool) -> None:
        """Wait for these objects' workloads and for their webhooks' servers, and note whose entries have failed."""
        found = self._found
        claims = {key: found.claims[key] for key in keys if found.claims[key].unit not in self._failures}
        # A Job that an earlier run started says nothing of this change.
        judged = [
            each.item for key, each in claims.items() if each.item["kind"] != "Job" or not self._is_as_it_was(key)
        ]
        wait = self._watch.wait(judged if waits else [], self._terms.timeout)
        self._watch.warnings += wait.warnings()
        failures = wait.failures()
        for claim in (each for each in claims.values() if label(each.item) in failures):
            self._fail(claim.unit, failures[label(claim.item)])
            for key in reach.settings_of(claim.item) & self._way_back.objects.keys():
                self._failures.setdefault(self._way_back.objects[key]["unit"], [])
        for claim in claims.values() if "admission" not in self._terms.waived else ():
            if is_webhook(claim.item) and claim.unit not in self._failures:
                patience = min(self._terms.timeout, _WEBHOOK_SECONDS) if waits else self._terms.timeout
                for why in self._watch.silent(claim.item, patience):
                    self._fail(claim.unit, f"{why} If you mean that, add admission to kubeadm_waive_proofs.")

    def _is_as_it_was(self, key: str) -> bool:
        old, now = self._way_back.old(key), self._found.live.get(key)
        is_same = old and now and old["metadata"]["uid"] == now["metadata"]["uid"]
        return bool(is_same) and key not in self._found.changes and self._ledger.objects[key].ready

    def _undo(self, units: Collection[str]) -> None:
        units = set(units) - self._undone
        if not units:
            return
        self._progress(f"undoing {listing(sorted(units))}")
        undo = Undo(self._found, self._way_back, self._helm)
        try:
            had_new_corefile = self._watch.has_new_corefile()
            undo.run(units)
            changed = [live for live in undo.restored if is_workload(live) and self._watch.served_before(key_of(live))]
            late = list(self._watch.wait(changed, self._terms.timeout).failures().values())
            if had_new_corefile and not self._watch.has_new_corefile():
                late += self._watch.restart_dns()
        except BallastError as error:
            raise BallastError(f"{self._reasons()}The undo failed too: {error}\nThe next run tries again.") from None
        self._undone |= units
        self._stayed |= undo.stayed
        self._remarks += [*undo.remarks, *(f"After the undo, {why}." for why in late)]

    def _keep(self) -> None:
        """Record what stays, and give up the way back."""
        found, client = self._found, self._client
        for key, claim in found.claims.items():
            entry = self._ledger.objects.get(key)
            is_undone = claim.unit in self._undone
            if entry and not entry.uid and (live := found.applier.find(claim.item)) and entry.is_of(live):
                entry.uid = live["metadata"]["uid"]
            if entry and not is_undone:
                entry.uid = self._writer.applied[key]["metadata"]["uid"] if key in self._writer.applied else entry.uid
                entry.digest, entry.ready = "" if claim.release else digest_of(claim.item), True
        found.history.cache_clear()
        for key in list(self._ledger.releases):
            self._keep_release(key)
        pruning.forget_what_is_gone(found)
        if not self._failures:
            self._ledger.layers = [list(layer) for layer in self._terms.layers]
            self._ledger.chart_layers = [list(layer) for layer in self._terms.chart_layers]
        try:
            self._ledger.write(client)
            self._way_back.close()
        except BallastError as error:
            raise BallastError(f"{self._reasons()}The change could not be recorded: {error}") from None

    def _keep_release(self, key: str) -> None:
        found, client = self._found, self._client
        history = revisions.history(client, key)
        if key not in found.releases:

            def has_moved(item: Object) -> bool:
                entry = self._ledger.objects.get(key_of(found.applier.placed(item)))
                return bool(entry and entry.release != key and key_of(found.applier.placed(item)) in found.claims)

            for revision in revisions.in_force(history) if self._ledger.releases[key] else []:
                revision.let_go(client, has_moved)
            return
        found.releases[key].history = history
        if history and self._ledger.releases[key]:
            self._ledger.first_deployed[key] = history[-1].first_deployed
        if history and releases.is_unproved(history[-1]) and f"release {key}" not in self._undone:
            history[-1].settle(client, releases.UNREADY_LABEL)

    def _prune(self, pruner: pruning.Pruner, keys: Sequence[str]) -> None:
        """Delete what no undo could bring back, now that all that is listed works."""
        if not keys:
            return
        try:
            for key in reversed(pruning.unlisted_releases(self._found)):
                if key in keys:
                    pruner.uninstall(key, self._helm)
            pruner.delete(keys)
            pruning.forget_what_is_gone(self._found)
        finally:
            self._ledger.write(self._client)

    def _reasons(self) -> str:
        return "".join(f"{why.rstrip('.')}.\n" for whys in self._failures.values() for why in whys)

    def _raise_failures(self) -> None:
        if self._failures:
            undone = sorted(self._undone - self._stayed)
            rest = "The other add-ons are applied." if self._units() - self._undone else ""
            said = [
                f"The change was undone for {listing(undone, 10)}." if undone else "",
                *dict.fromkeys(self._remarks),
                rest,
            ]
            advice = "Correct the inventory and run again."
            raise BallastError(self._reasons() + " ".join(filter(None, [*said, advice])), rolled_back=bool(undone))
