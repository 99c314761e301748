"""Helm's releases, read from its own Secrets, against the charts that the inventory lists."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from .._base.trees import Path, dig, flatten
from .._schema.addons import ObjectChange
from . import revisions
from .chart import Chart
from .ledger import Ledger
from .manifests import Object, needs
from .object_changes import HIDDEN, flattened
from .revisions import Revision

# On a release from a local archive, whose version need not change with its content.
DIGEST_LABEL = "ballast-archive"
# A digest of the repository that it came from.
SOURCE_LABEL = "ballast-source"
_ORIGINS = {"archive": DIGEST_LABEL, "repo": SOURCE_LABEL}
# On a revision until its workloads are ready and the proofs have held.
UNREADY_LABEL = "ballast-unready"
# A shorter value would blot out parts of other words.
_SHORTEST_SECRET = 4


def is_ours(key: str, history: Sequence[Revision], ledger: Ledger) -> bool:
    """Say whether we first installed this very release, or are about to."""
    if not history:
        return True
    return ledger.releases.get(key, False) and ledger.first_deployed.get(key) in (None, history[-1].first_deployed)


def holders(live: Object, installed: Sequence[Revision], listed: Collection[str]) -> list[str]:
    """List the releases that hold an object or live in it. A listed one counts before it is installed."""
    namespace = live["metadata"]["name"] if live["kind"] == "Namespace" else None
    found = {key for key in (*listed, *(each.key for each in installed)) if key.partition("/")[0] == namespace}
    return sorted(found | {each.key for each in installed if any(needs(item, live) for item in each.held)})


def namespace_of(chart: Chart) -> Object:
    metadata = {"name": chart.namespace, "labels": dict(chart.namespace_labels)}
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}


def labels_for(chart: Chart) -> dict[str, str]:
    """Return the labels of a new revision. An empty one is removed."""
    place = chart.repo.rstrip("/") or chart.chart.rpartition("/")[0]
    source = "" if chart.digest else hashlib.sha256(place.encode()).hexdigest()[:16]
    return {DIGEST_LABEL: chart.digest, SOURCE_LABEL: source, UNREADY_LABEL: "true", revisions.LET_GO_LABEL: ""}


def is_unproved(revision: Revision) -> bool:
    return revision.labels.get(UNREADY_LABEL) == "true"


def is_installed(chart: Chart, history: Sequence[Revision]) -> bool:
    """Say whether its latest revision is this very chart, is deployed, and has all its objects on record."""
    is_whole = bool(history) and history[-1].status == "deployed" and not history[-1].has_let_go
    return is_whole and not _fields(chart, history)


def last_working(history: Sequence[Revision]) -> Revision | None:
    """Find the newest revision that Helm finished, and whose wait has passed."""
    finished = [each for each in revisions.since_install(history) if each.status in ("deployed", "superseded")]
    return next((each for each in reversed(finished) if not is_unproved(each)), None)


def change_of(chart: Chart, history: Sequence[Revision], namespace: Object | None = None) -> ObjectChange | None:
    """Describe the release's change as an object's. None if it is installed, and has been waited for."""
    fields, remark = _fields(chart, history), ""
    if history and history[-1].status != "deployed":
        remark = f"its last revision is {history[-1].status}"
    elif history and is_unproved(history[-1]):
        remark = "it has not become ready"
    elif history and history[-1].has_let_go:
        remark = "it has given objects away"
    for name, value in chart.namespace_labels.items():
        if (old := dig(namespace, "metadata", "labels", name)) != value:
            fields.append([["namespace", "labels", name], old, value])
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
        # A release that someone else installed says nothing of where it came from.
        before, after = (
            {name: each for name, label in _ORIGINS.items() if (each := labels.get(label)) not in (None, "", "null")}
            for labels in (history[-1].labels, labels_for(chart))
        )
        if before:
            found.update(before)
            wanted.update(after)
    # A null is a value too: it deletes the chart's default.
    old, new = (
        {path: "null" if value is None else value for path, value in tree.items() if path != ("values",)}
        for tree in flattened(found, wanted)
    )

    def shown(path: Path, value: Any) -> Any:
        return HIDDEN if path[0] == "values" and chart.is_hidden(path, value) else value

    return [
        [list(path), shown(path, old.get(path)), shown(path, new.get(path))]
        for path in sorted({*old, *new})
        if old.get(path) != new.get(path)
    ]


def _secret_values(chart: Chart) -> list[str]:
    values = flatten(chart.values).items()
    return [
        each
        for path, each in values
        if isinstance(each, str) and len(each) >= _SHORTEST_SECRET and chart.is_hidden(path, each)
    ]


def without_secrets(message: str, chart: Chart) -> str:
    """Hide the chart's secret values, which a template's or the server's complaint may quote."""
    for value in _secret_values(chart):
        message = message.replace(value, HIDDEN)
    return message


def with_secrets_hidden(change: ObjectChange, chart: Chart) -> ObjectChange:
    """Hide an object's values if its chart has a secret, which a template may put anywhere."""
    if not any(chart.is_hidden(path, each) for path, each in flatten(chart.values).items()):
        return change
    return replace(without_values(change), error=without_secrets(change.error, chart))


def without_values(change: ObjectChange) -> ObjectChange:
    hidden = [[path, *(None if each is None else HIDDEN for each in pair)] for path, *pair in change.fields]
    return replace(change, fields=hidden)
