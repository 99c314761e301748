"""Putting back what a failed change of add-ons replaced. It deletes no data, and nothing that was there before."""

from __future__ import annotations

from collections.abc import Collection

from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.waiting import attempts, wait_until
from . import fields, installing, object_changes, readiness, releases, revisions, webhooks
from .applier import Applier, Refused, marked_release
from .comparison import Comparison
from .helm import Helm
from .ledger import Entry
from .manifests import Object, holds_data, is_webhook, key_of, label, rank
from .way_back import WayBack

# The API server takes a moment to stop calling a webhook.
_PATIENCE = 20
_GIVEN_BY_THE_SERVER = ("uid", "resourceVersion", "creationTimestamp", "generation", "managedFields")


def _anew(old: Object) -> Object:
    metadata = {key: value for key, value in old["metadata"].items() if key not in _GIVEN_BY_THE_SERVER}
    return {**old, "metadata": metadata}


def _restore(applier: Applier, old: Object) -> Object:
    live = applier.find(old)
    if not live:
        live = applier.write(_anew(old))
    else:
        wanted = fields.put_back(old, live)
        wanted["metadata"] = {
            **_anew(wanted)["metadata"],
            **{key: live["metadata"][key] for key in _GIVEN_BY_THE_SERVER if key in live["metadata"]},
        }
        if object_changes.essence(wanted) != object_changes.essence(live):
            live = applier.write(wanted)
    # A write makes us the owner of what it changes, so the owners go back in a write of their own.
    others = [each for each in fields.entries(live) if not fields.is_listed(each) and each["manager"] != fields.ASIDE]
    owners = {
        (each["manager"], each["operation"], each.get("subresource")): each for each in (*others, *fields.entries(old))
    }
    if sorted(map(str, owners.values())) != sorted(map(str, fields.entries(live))):
        live = applier.patch(live, {"metadata": {"managedFields": list(owners.values()) or [{}]}})
    return live


class Undo:
    def __init__(self, found: Comparison, way_back: WayBack, helm: Helm) -> None:
        self._found, self._way_back, self._helm = found, way_back, helm
        self._applier, self._client = found.applier, found.applier.client
        # What it leaves as it is, and why.
        self.remarks: list[str] = []
        self.restored: list[Object] = []
        self.stayed: set[str] = set()

    def run(self, units: Collection[str]) -> None:
        """Webhooks go first, since one without a server may refuse all other writes, and ours too."""
        self.stayed = set(filter(self._is_a_first_network, units))
        units = set(units) - self.stayed
        notes = {key: note for key, note in self._way_back.objects.items() if note["unit"] in units}
        order = sorted(notes, key=lambda key: rank(notes[key]["stub"]))
        hooks = [key for key in order if is_webhook(notes[key]["stub"])]
        for key in hooks:
            self._put_back(key, notes[key])
        if hooks:
            wait_until(lambda: not webhooks.refuse_our_records(self._applier.hasty), _PATIENCE)
        for key in self._way_back.releases:
            if f"release {key}" in units:
                self._put_release_back(key)
        kept, made = ([key for key in order if bool(notes[key]["old"]) == was] for was in (True, False))
        for key in (*kept, *reversed(made)):
            self._put_back(key, notes[key])

    def _is_a_first_network(self, unit: str) -> bool:
        """Say whether it installs the pod network for the first time, and replaces none that ran."""
        key = unit.removeprefix("release ")
        if not self._way_back.releases.get(key, {}).get("is_network"):
            return False
        found = (note["old"] for note in self._way_back.objects.values() if note["unit"] == unit and note["old"])
        if any(map(readiness.has_available_pods, found)) or releases.last_working(revisions.history(self._client, key)):
            return False
        self.remarks.append(f"Release {key} stays, since it is the first install of the pod network.")
        return True

    def _put_back(self, key: str, note: Tree) -> None:
        for elapsed in attempts(_PATIENCE):
            try:
                return self._try(key, note)
            except Refused as error:
                if not error.may_pass:
                    self.remarks.append(f"{label(note['stub'])} could not be put back. {error}")
                    return None
                if elapsed >= _PATIENCE:
                    raise
        return self._try(key, note)

    def _try(self, key: str, note: Tree) -> None:
        entries, old = self._found.ledger.objects, note["old"]
        live = self._applier.find(note["stub"])
        if old and old["kind"] == "Job" and (not live or live["metadata"]["uid"] != old["metadata"]["uid"]):
            old = None  # putting it back would run it again
        if old:
            live = _restore(self._applier, old)
            self.restored.append(live)
        elif live and holds_data(live):
            self.remarks += [f"{label(live)} stays, since it may hold data."] if key in entries else []
            return
        elif live and self._is_of_this_change(live, note["unit"]):
            self._applier.delete(live)
            wait_until(lambda: not self._applier.find(note["stub"]), 2)
        entries.pop(key, None)
        if note["entry"]:
            entries[key] = Entry(**{**note["entry"], "uid": live["metadata"]["uid"] if old and live else ""})
            entries[key].created &= not old or Entry(**note["entry"]).is_of(old)

    def _is_of_this_change(self, live: Object, unit: str) -> bool:
        return Entry("", created=True).is_of(live) or unit == f"release {marked_release(live)}"

    def _is_not_for_helm(self, item: Object) -> bool:
        """Helm deletes only what no rendering foresaw, such as an object that is named after its revision."""
        key = key_of(self._applier.placed(item))
        return holds_data(item) or key in self._way_back.objects or key in self._found.claims

    def _put_release_back(self, key: str) -> None:
        client, note = self._client, self._way_back.releases[key]
        history = revisions.history(client, key)
        for each in history:
            manifest = note["manifests"].get(str(each.number))
            if manifest is not None and manifest != each.release.get("manifest", ""):
                each.take_back(client, manifest)
        history = revisions.history(client, key)
        if not history or (history[-1].number <= note["last"] and not releases.is_unproved(history[-1])):
            return
        last, target = history[-1], releases.last_working(history)
        if target and target is not last:
            # Helm would delete whatever is new in it, be that data or taken over.
            last.let_go(client, self._is_not_for_helm)
            try:
                self._helm.roll_back(key, target.number)
            except BallastError as error:
                release = self._found.releases.get(key)
                self.remarks.append(releases.without_secrets(str(error), release.chart) if release else str(error))
        elif not note["last"] and not installing.lost_by_install(self._applier, last):
            for each in history:
                each.delete(client)
            self._found.ledger.forget_release(key)
        elif last.number > note["last"] and last.status != "failed":
            last.set_status(client, "failed")
