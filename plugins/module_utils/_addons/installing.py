"""Making way for Helm's install or upgrade of one release, so that it takes over and deletes only what it should."""

from __future__ import annotations

from .._base.errors import BallastError
from .._base.trees import condition
from .._base.waiting import wait_until
from . import fields, pruning, releases, revisions
from .applier import Applier, Refused, as_stored
from .claims import Release
from .comparison import Comparison
from .helm import Helm
from .manifests import Object, holds_data, key_of, label
from .revisions import Revision
from .writing import DEFINITION_SECONDS

_TRIES_SECONDS = 10


def prepare_namespace(found: Comparison, release: Release) -> None:
    wanted = releases.namespace_of(release.chart)
    claim, live = found.claims.get(key_of(wanted)), found.applier.find(wanted)
    if not live:
        live = found.applier.apply(claim) if claim else found.applier.write(wanted)
    if not wanted["metadata"]["labels"].items() <= live["metadata"].get("labels", {}).items():
        found.applier.patch(live, {"metadata": {"labels": wanted["metadata"]["labels"]}})


def await_definitions(applier: Applier, objects: list[Object]) -> None:
    definitions = [item for item in objects if item["kind"] == "CustomResourceDefinition"]
    for item in definitions:
        wait_until(lambda item=item: condition(applier.find(item) or {}, "Established"), DEFINITION_SECONDS)  # type: ignore[misc]


def lost_by_install(applier: Applier, last: Revision) -> list[Object]:
    """List the hooks that may hold data, and that Helm would delete to run them again."""
    found = map(applier.find, filter(holds_data, last.install_hooks(revisions.is_made_anew)))
    return [live for live in found if live and "deletionTimestamp" not in live["metadata"]]


def _unblock(found: Comparison, key: str) -> None:
    """Let Helm go on from a revision that did not finish."""
    client = found.applier.client
    history = revisions.since_install(revisions.history(client, key))
    if not history:
        return
    last, has_worked = history[-1], any(each.status in ("deployed", "superseded") for each in history)
    needs_install = found.ledger.releases[key] and not has_worked and last.install_hooks()
    at_risk = lost_by_install(found.applier, last) if needs_install else []
    if needs_install and not at_risk:
        # An upgrade would skip those hooks. Helm now installs it again, over the objects that are there.
        found.ledger.first_deployed.pop(key, None)
        found.ledger.write(client)
        last.set_status(client, "uninstalled")
    elif last.status.startswith("pending") or last.status == "uninstalling":
        last.set_status(client, "failed")
    if at_risk and (skipped := history[0].install_hooks(revisions.is_unfinished)):
        raise BallastError(
            f"The first install of release {key} did not finish these hooks: {', '.join(map(label, skipped))}. "
            "An upgrade would skip them, and a new install would delete what may hold data: "
            f"{', '.join(map(label, at_risk))}. Save that data and delete what holds it, so that the next run "
            "installs the release again. Or do the hooks' work yourself, and upgrade the release once with Helm."
        )


def _take(found: Comparison, key: str) -> Object | None:
    """Hand an existing object to its release. Its controller may write in between."""

    def attempt() -> Object | Refused | None:
        try:
            live = found.applier.find(found.claims[key].item)
            return live and found.applier.take(found.claims[key], live)
        except Refused as error:
            return error

    result = wait_until(attempt, _TRIES_SECONDS, done=lambda each: not getattr(each, "may_pass", False))
    if isinstance(result, Refused):
        raise result
    return result


def _filled_keys(item: Object, live: Object) -> Object:
    """Return the keys that the chart leaves empty and a controller has filled in, which Helm would blank."""
    stored = as_stored(item) if item["kind"] in ("Secret", "ConfigMap") else {}
    rest = fields.without_filled(stored, live).get("data") or {} if stored else {}
    return {
        key: value
        for key, value in (live.get("data") or {}).items()
        if key in (stored.get("data") or {}) and key not in rest
    }


def install(found: Comparison, release: Release, helm: Helm) -> None:
    key, applier = release.chart.key, found.applier
    _unblock(found, key)
    own = [each for each, claim in found.claims.items() if claim.release == key and not claim.is_definition]
    for each in own:
        _take(found, each)
    for revision in revisions.in_force(revisions.history(applier.client, key)):
        revision.let_go(applier.client, lambda item: not pruning.is_for_helm_to_delete(found, key, item))
    helm.install(release.chart)


def refill(applier: Applier, item: Object, old: Object | None) -> None:
    """Put back the keys that Helm has blanked, also in a run that was killed."""
    filled = _filled_keys(item, old) if old else {}
    if filled and (live := applier.find(item)):
        now, listed = live.get("data") or {}, as_stored(item)["data"]
        if lost := {key: value for key, value in filled.items() if (now.get(key) or "") == (listed[key] or "")}:
            applier.patch(live, {"data": lost}, f"{fields.MANAGER}-kept")
