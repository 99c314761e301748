"""Who still uses an API that an upgrade removes. `minors` are those that the cluster has yet to reach."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from .._addons import revisions
from .._addons.applier import Claim
from .._addons.manifests import Object, label
from .._api.client import Client, namespaced_path
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import dig
from .._base.versions import REMOVED_APIS
from .._schema.parsing import Unreadable, attempt
from .._schema.upgrade import RemovedApi

_ENDPOINT = "kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint"
_METRIC = re.compile(r"^apiserver_requested_deprecated_apis\{(.*)\} 1", re.MULTILINE)


def requested(
    client: Client, connect: Callable[[str], Client], minors: range
) -> dict[str, list[RemovedApi] | Unreadable]:
    """Ask every API server, since each knows only what it has been asked for itself."""
    pods = client.items(namespaced_path("kube-system", "pods"), labelSelector=f"component={layout.API_SERVER}")
    places = {
        pod["spec"]["nodeName"]: place
        for pod in pods
        if (place := dig(pod, "metadata", "annotations", _ENDPOINT)) and pod["spec"].get("nodeName")
    }

    def ask(place: str) -> list[RemovedApi] | Unreadable:
        return attempt(lambda: in_metrics(connect(f"https://{place}").text("/metrics"), minors))

    with ThreadPoolExecutor() as pool:
        return dict(zip(places, pool.map(ask, places.values())))


def in_metrics(text: str, minors: range) -> list[RemovedApi]:
    rows = (dict(re.findall(r'(\w+)="([^"]*)"', row)) for row in _METRIC.findall(text))
    found = (
        RemovedApi("/".join(filter(None, map(row.get, ("group", "version", "resource")))), row["removed_release"])
        for row in rows
        if row.get("removed_release") in {f"1.{minor}" for minor in minors}
    )
    return list(dict.fromkeys(found))


def _among(objects: Iterable[Object], minors: range, name: Callable[[Object], str]) -> Iterator[RemovedApi]:
    for item in objects:
        for minor in minors:
            if item["kind"] in REMOVED_APIS.get(minor, {}).get(str(item["apiVersion"]), ()):
                yield RemovedApi(f"{name(item)} ({item['apiVersion']})", f"1.{minor}")


def _kind(item: Object) -> str:
    """Name a chart's object by its kind alone, since its name may come from the values."""
    return str(item["kind"])


def listed(claims: Iterable[Claim], minors: range) -> dict[str, list[RemovedApi]]:
    """Search the manifests, and the charts that Helm has yet to install. The others are as Helm has recorded them."""
    found: dict[str, dict[RemovedApi, None]] = {}
    for claim in claims:
        if claim.is_for_helm or not claim.release:
            place = f"{claim.unit} of kubeadm_charts" if claim.release else "kubeadm_manifests"
            for each in _among([claim.item], minors, _kind if claim.release else label):
                found.setdefault(place, {})[each] = None
    return {place: list(apis) for place, apis in found.items()}


def recorded(client: Client, minors: range) -> dict[str, list[RemovedApi] | Unreadable]:
    """Search the record of each release, whoever installed it. One that is damaged hides no other."""
    versions = [version for minor in minors for version in REMOVED_APIS.get(minor, {})]
    waiting = revisions.of_all_releases(client) if versions else []
    found: dict[str, dict[RemovedApi, None]] = {}
    damaged: dict[str, Unreadable] = {}
    while waiting:
        revision = waiting.pop()  # so that only one at a time is unpacked
        try:
            for each in _among(_suspects(revision, versions), minors, _kind):
                found.setdefault(revision.key, {})[each] = None
        except (BallastError, AttributeError, KeyError, TypeError):
            # A parser's complaint may quote a value.
            damaged[revision.key] = Unreadable(f"revision {revision.number} is damaged, or the node lacks PyYAML")
    return {**damaged, **{key: list(apis) for key, apis in found.items()}}


def _suspects(revision: revisions.Revision, versions: list[str]) -> list[Object]:
    """Parse only a record that has such a version somewhere in its text, which few do."""
    texts = [each.get("manifest") or "" for each in (revision.release, *(revision.release.get("hooks") or []))]
    return [*revision.objects, *revision.hooks] if any(each in text for text in texts for each in versions) else []
