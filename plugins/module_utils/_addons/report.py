"""A comparison as the planner gets it."""

from __future__ import annotations

from dataclasses import replace

from .._schema.addons import ComparedCharts, ComparedManifests, ObjectChange, Unlisted
from . import builtin_objects, pruning, releases, revisions, way_back
from .applier import is_kubeadms, marked_release
from .chart import Chart
from .claims import Release
from .comparison import Comparison
from .manifests import holds_data, label


def of(found: Comparison) -> tuple[ComparedManifests, ComparedCharts]:
    ledger, own = found.ledger, {key: claim for key, claim in found.claims.items() if not claim.release}
    dropped = {key: _unlisted(found, key, each) for key, each in pruning.dropped(found).items()}
    whole = [
        Unlisted(key, f"release {key}", holds_data=True, created=made, kept="" if made else "someone else installed it")
        for key, made in pruning.unlisted_releases(found).items()
    ]
    manifests = ComparedManifests(
        changes=[_change(found, key) for key in found.changes if key in own],
        dropped=[each for key, each in dropped.items() if not ledger.objects[key].release],
        layers=ledger.layers,
        doubts=found.doubts,
        unready=[label(found.claims[key].item) for key in found.unready()],
        kubeadms=[label(claim.item) for claim in own.values() if is_kubeadms(claim.item)],
        empty=found.listed.empty,
        conflicts=list(found.conflicts.values()),
        interrupted=way_back.is_open(found.applier.client),
    )
    charts = ComparedCharts(
        changes=[change for each in found.releases.values() for change in _changes_of(found, each)],
        dropped=[*whole, *(each for key, each in dropped.items() if ledger.objects[key].release)],
        layers=ledger.chart_layers,
        listed=list(found.releases),
    )
    return manifests, charts


def _unlisted(found: Comparison, key: str, each: pruning.Dropped) -> Unlisted:
    item, created = each.live or found.ledger.stub(key), found.ledger.objects[key].created
    return Unlisted(key, label(item), holds_data(item), created, each.kept, each.holders, each.error)


def _change(found: Comparison, key: str) -> ObjectChange:
    claim, change, live = found.claims[key], found.changes[key], found.live.get(key)
    entry, giver = found.ledger.objects.get(key), marked_release(live) if live else ""
    remarks = [change.remark, "CoreDNS restarts" if key == builtin_objects.COREFILE and live else ""]
    if live and giver != claim.release and not claim.is_definition and not claim.is_overlay:
        earlier = f"release {giver}" if giver else "kubeadm_manifests" if entry else ""
        remarks.append(f"taken over from {earlier}" if earlier else "taken over")
    change = replace(change, remark="; ".join(filter(None, remarks)), releases=sorted({claim.release, giver} - {""}))
    if claim.release and (change.new or claim.item["kind"] == "CustomResourceDefinition"):
        change = replace(change, fields=[], remark=change.remark or ("" if change.new else "brought up to date"))
    for chart in (found.releases[each].chart for each in change.releases if each in found.releases):
        change = releases.with_secrets_hidden(change, chart)
    # What the cluster has now was rendered from the old values.
    for revision in (one for each in change.releases for one in revisions.in_force(found.history_of(each))):
        former = Chart("", "", "", "", values=revision.release.get("config") or {})
        change = releases.with_secrets_hidden(change, former)
    return change


def _changes_of(found: Comparison, release: Release) -> list[ObjectChange]:
    """List a release's own change, and then those of its objects."""
    key = release.chart.key
    if release.error and release.change:
        return [replace(release.change, error=release.error)]
    changes = [_change(found, each) for each in found.changes if found.claims[each].release == key]
    gone = pruning.unrendered(found, key) if release.is_due else []
    changes += [ObjectChange(label(live), new=False, fields=[], releases=[key], goes=True) for live in gone]
    drifted = ObjectChange(release.unit, new=False, fields=[], remark="its objects have drifted")
    return [release.change or drifted, *changes] if release.change or changes else []
