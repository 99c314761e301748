"""Helm's releases, read from its own Secrets, against the charts that the inventory lists."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from .._api.client import Client
from .._base.trees import Path, dig, flatten
from .._schema.addons import ComparedCharts, ObjectChange, Unlisted
from . import revisions
from .chart import Chart
from .ledger import Ledger
from .manifests import Object, needs
from .object_changes import HIDDEN
from .revisions import Revision

# On a release from a local archive, whose version need not change with its content.
DIGEST_LABEL = "ballast-archive"
# On a revision until the wait for its workloads has passed.
UNREADY_LABEL = "ballast-unready"


def is_ours(key: str, history: Sequence[Revision], ledger: Ledger) -> bool:
    """Say whether we first installed this very release, or are about to."""
    if not history:
        return True
    return ledger.releases.get(key, False) and ledger.first_deployed.get(key) in (None, history[-1].first_deployed)


def holders(live: Object, installed: Sequence[Revision], listed: Collection[str]) -> list[str]:
    """List the releases that hold an object or live in it. A listed one counts before it is installed."""
    annotations = live["metadata"].get("annotations") or {}
    marked = "/".join(annotations.get(f"meta.helm.sh/release-{part}", "") for part in ("namespace", "name"))
    namespace = live["metadata"]["name"] if live["kind"] == "Namespace" else None
    keys = {*listed, *(each.key for each in installed)}
    found = {key for key in keys if key == marked or key.partition("/")[0] == namespace}
    return sorted(found | {each.key for each in installed if any(needs(item, live) for item in each.held)})


def is_installed(chart: Chart, history: Sequence[Revision]) -> bool:
    """Say whether its latest revision is this very chart, and is deployed."""
    return bool(history) and history[-1].status == "deployed" and not _fields(chart, history)


def last_working(history: Sequence[Revision]) -> Revision | None:
    """Find the newest revision that Helm finished, and whose wait has passed."""
    finished = [each for each in revisions.since_install(history) if each.status in ("deployed", "superseded")]
    return next((each for each in reversed(finished) if UNREADY_LABEL not in each.labels), None)


def change_of(chart: Chart, history: Sequence[Revision]) -> ObjectChange | None:
    """Describe the release's change as an object's. None if it is installed, and has been waited for."""
    fields, remark = _fields(chart, history), ""
    if history and history[-1].status != "deployed":
        remark = f"its last revision is {history[-1].status}"
    elif history and UNREADY_LABEL in history[-1].labels:
        remark = "it has not become ready"
    return ObjectChange(f"release {chart.key}", not history, fields, remark) if fields or remark else None


def _fields(chart: Chart, history: Sequence[Revision]) -> list[list[Any]]:
    wanted = {
        "chart": chart.chart.rpartition("/")[2],
        "version": chart.version.removeprefix("v"),
        "values": chart.values,
    }
    found = {}
    if history:
        release = history[-1].release
        about = dig(release, "chart", "metadata")
        found = {
            "chart": about["name"],
            "version": about["version"].removeprefix("v"),
            "values": release.get("config") or {},
        }
        if chart.digest and (digest := history[-1].labels.get(DIGEST_LABEL)):
            found["archive"], wanted["archive"] = digest, chart.digest
    # A null is a value too: it deletes the chart's default.
    before, after = (
        {path: "null" if value is None else value for path, value in flatten(tree).items()} for tree in (found, wanted)
    )

    def shown(path: Path, value: Any) -> Any:
        return HIDDEN if path[0] == "values" and chart.is_hidden(path, value) else value

    return [
        [list(path), shown(path, before.get(path)), shown(path, after.get(path))]
        for path in sorted({*before, *after})
        if before.get(path) != after.get(path)
    ]


def report(client: Client, charts: Sequence[Chart], ledger: Ledger) -> ComparedCharts:
    listed = [chart.key for chart in charts]
    histories = {key: revisions.history(client, key) for key in {*listed, *ledger.releases}}
    unlisted = {
        key: is_ours(key, histories[key], ledger) for key in ledger.releases if key not in listed and histories[key]
    }
    return ComparedCharts(
        listed=listed,
        changes=list(filter(None, (change_of(chart, histories[chart.key]) for chart in charts))),
        layers=ledger.chart_layers,
        dropped=[
            Unlisted(
                key=key,
                object=f"release {key}",
                holds_data=True,
                created=made,
                kept="" if made else "someone else installed it",
            )
            for key, made in unlisted.items()
        ],
    )
