"""Server-side apply of the user's own objects. A dry run tells whether one would change."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from .._api.client import ApiError, Client, NotFound, api_path
from .._base.errors import BallastError
from .._base.urls import without_password
from .._base.waiting import attempts
from .._config.documents import load_yaml_documents
from .._packages import downloads

Object = dict[str, Any]
# A definition takes a moment to be served after it is created.
_NEW_KIND_PATIENCE = 30


def load(sources: Sequence[str]) -> list[Object]:
    """Each source is a URL or YAML text."""
    objects: list[Object] = []
    for number, source in enumerate(sources, 1):
        is_url = re.fullmatch(r"https?://\S+", source)
        text = downloads.fetch(source).decode("utf-8-sig", errors="replace") if is_url else source
        where = without_password(source) if is_url else f"Entry {number} of kubeadm_manifests"
        try:
            documents = load_yaml_documents(text)
        except BallastError:
            # The parser would quote the line, which may be a Secret's.
            raise BallastError(
                f"{where} is not valid YAML, or this node lacks PyYAML. Correct it and run again."
            ) from None
        objects += _objects(documents, where)
    return objects


def _objects(documents: list[Any], where: str) -> Iterator[Object]:
    for document in filter(None, documents):
        if isinstance(document, dict) and str(document.get("kind")).endswith("List") and "items" in document:
            yield from _objects(document["items"] or [], where)
        elif isinstance(document, dict) and document.get("apiVersion") and document.get("kind") and _name(document):
            yield document
        else:
            raise BallastError(f"{where} holds something without apiVersion, kind and metadata.name. Correct it.")


def _name(item: Object) -> str:
    return str((item.get("metadata") or {}).get("name") or "")


def label(item: Object) -> str:
    return f"{item['kind']} " + "/".join(filter(None, (item["metadata"].get("namespace"), _name(item))))


def _essence(item: Object) -> Object:
    volatile = ("managedFields", "resourceVersion", "generation")
    metadata = {key: value for key, value in item["metadata"].items() if key not in volatile}
    return {**item, "metadata": metadata, "status": None}


class Applier:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._resources: dict[str, list[Object]] = {}

    def _path(self, item: Object) -> str | None:
        version = str(item["apiVersion"])
        prefix = api_path("apis" if "/" in version else "api", *version.split("/"))
        if version not in self._resources:
            self._resources[version] = (self._client.find(prefix) or {}).get("resources", [])
        for resource in self._resources[version]:
            if resource["kind"] == item["kind"] and "/" not in resource["name"]:
                scope = ("namespaces", item["metadata"].get("namespace") or "default") if resource["namespaced"] else ()
                return prefix + api_path(*scope, resource["name"], _name(item))
        del self._resources[version]
        return None

    def _send(self, path: str, item: Object, **query: str) -> Object:
        query = {"fieldManager": "ballast.kubeadm", "force": "true", **query}
        try:
            return self._client.request("PATCH", path, item, query=query, content_type="application/apply-patch+yaml")
        except ApiError as error:
            reason = f"HTTP {error.status}" if item["kind"] == "Secret" else str(error)
            raise BallastError(f"The API refuses {label(item)}: {reason}") from None

    def would_change(self, item: Object) -> bool:
        path = self._path(item)
        live = self._client.find(path) if path else None
        return not path or live is None or _essence(self._send(path, item, dryRun="All")) != _essence(live)

    def apply(self, item: Object) -> None:
        path = next(filter(None, (self._path(item) for _elapsed in attempts(_NEW_KIND_PATIENCE, first=0.5))), None)
        if not path:
            raise NotFound(
                f"The cluster serves no {item['kind']} in {item['apiVersion']}. List its definition before "
                f"{label(item)}.",
                404,
            )
        self._send(path, item)


def converge(client: Client, sources: Sequence[str], *, check: bool) -> list[str]:
    """The objects that differ, or differed."""
    applier = Applier(client)
    differing = []
    for item in load(sources):
        if applier.would_change(item):
            differing.append(label(item))
            if not check:
                applier.apply(item)
    return differing
