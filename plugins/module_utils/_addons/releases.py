"""Helm's releases, read from its own Secrets, against the charts that the inventory lists."""

from __future__ import annotations

import base64
import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .._api.client import Client, api_path
from .._base.errors import BallastError
from .._base.trees import Path, Tree, dig, flatten
from .._files import secrecy
from .ledger import Ledger
from .object_changes import HIDDEN

# On a release from a local archive, whose version need not change with its content.
DIGEST_LABEL = "ballast-archive"


@dataclass(frozen=True)
class Chart:
    name: str
    namespace: str
    # A name in `repo`, an oci:// reference, or the name in a local archive.
    chart: str
    version: str
    repo: str = ""
    values: Tree = field(default_factory=dict)
    # A local archive's digest, and itself in base64 once it is sent to be installed.
    digest: str = ""
    archive: str = field(default="", repr=False)

    @property
    def key(self) -> str:
        return f"{self.namespace}/{self.name}"

    def is_hidden(self, path: Path, value: Any) -> bool:
        """A list is one value, and may hold variables with passwords."""
        words = [*path, *(re.findall(r"[\w-]+", str(value)) if isinstance(value, list) else [])]
        is_secret = any(map(secrecy.names_a_secret, words)) or secrecy.holds_keys(str(value))
        return is_secret and value is not None and not isinstance(value, bool)


def revisions(client: Client, key: str) -> list[Tree]:
    """The Secrets of one release, oldest first."""
    namespace, _slash, name = key.partition("/")
    found = client.items(
        api_path("api", "v1", "namespaces", namespace, "secrets"), labelSelector=f"owner=helm,name={name}"
    )
    return sorted(found, key=lambda secret: int(secret["metadata"]["labels"]["version"]))


def status_of(revision: Tree) -> str:
    return str(revision["metadata"]["labels"]["status"])


def _release_in(revision: Tree) -> Tree:
    try:
        return dict(json.loads(gzip.decompress(base64.b64decode(base64.b64decode(revision["data"]["release"])))))
    except (KeyError, OSError, ValueError):
        name = "{namespace}/{name}".format(**revision["metadata"])
        raise BallastError(f"Secret {name} holds no release that Helm could read. Delete it.") from None


def change_of(chart: Chart, history: Sequence[Tree]) -> dict[str, Any] | None:
    """In the form of an object's change. None if its latest revision is this very chart, and is deployed."""
    wanted = {
        "chart": chart.chart.rpartition("/")[2],
        "version": chart.version.removeprefix("v"),
        "values": chart.values,
    }
    found, status = {}, status_of(history[-1]) if history else "deployed"
    if history:
        release = _release_in(history[-1])
        about = dig(release, "chart", "metadata")
        found = {
            "chart": about["name"],
            "version": about["version"].removeprefix("v"),
            "values": release.get("config") or {},
        }
        if chart.digest and (digest := history[-1]["metadata"]["labels"].get(DIGEST_LABEL)):
            found["archive"], wanted["archive"] = digest, chart.digest
    # A null is a value too: it deletes the chart's default.
    before, after = (
        {path: "null" if value is None else value for path, value in flatten(tree).items()} for tree in (found, wanted)
    )

    def shown(path: Path, value: Any) -> Any:
        return HIDDEN if path[0] == "values" and chart.is_hidden(path, value) else value

    fields = [
        [list(path), shown(path, before.get(path)), shown(path, after.get(path))]
        for path in sorted({*before, *after})
        if before.get(path) != after.get(path)
    ]
    remark = {} if status == "deployed" else {"remark": f"its last revision is {status}"}
    change = {"key": chart.key, "object": f"release {chart.key}", "new": not history, "fields": fields, **remark}
    return change if fields or remark else None


def report(client: Client, charts: Sequence[Chart], ledger: Ledger) -> dict[str, Any]:
    """For the planner."""
    unlisted = {key: made for key, made in ledger.releases.items() if key not in {chart.key for chart in charts}}
    return {
        "changes": list(filter(None, (change_of(chart, revisions(client, chart.key)) for chart in charts))),
        "layers": ledger.chart_layers,
        "dropped": [
            {
                "key": key,
                "object": f"release {key}",
                "holds_data": True,
                "created": made,
                "kept": "" if made else "it was there before",
            }
            for key, made in unlisted.items()
            if revisions(client, key)
        ],
    }
