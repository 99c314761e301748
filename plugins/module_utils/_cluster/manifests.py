"""Server-side apply of the user's own objects. A dry run tells whether one would change."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from .._api.client import ApiError, Client, NotFound, api_path
from .._base.errors import BallastError
from .._base.trees import dig
from .._base.urls import without_password
from .._base.waiting import attempts
from .._config.documents import load_yaml_documents
from .._packages import downloads
from . import object_changes

Object = dict[str, Any]
# A definition takes a moment to be served after it is created.
_NEW_KIND_PATIENCE = 30


def is_url(source: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", source))


def decode(data: bytes, where: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BallastError(f"{where} is not UTF-8, at byte {error.start}. Save it as UTF-8.") from None


def load(sources: Sequence[str]) -> list[Object]:
    """Each source is a URL or YAML text."""
    objects: list[Object] = []
    for number, source in enumerate(sources, 1):
        where = without_password(source) if is_url(source) else f"Entry {number} of kubeadm_manifests"
        objects += parse(decode(downloads.fetch(source), where) if is_url(source) else source, where)
    return objects


def parse(text: str, where: str) -> list[Object]:
    try:
        documents = load_yaml_documents(text)
    except BallastError as error:
        raise BallastError(f"{where} cannot be read. {error}") from None
    return list(_objects(documents, where))


def _objects(documents: list[Any], where: str) -> Iterator[Object]:
    for document in filter(None, documents):
        if isinstance(document, dict) and str(document.get("kind")).endswith("List") and "items" in document:
            yield from _objects(document["items"] or [], where)
        elif isinstance(document, dict) and document.get("apiVersion") and document.get("kind") and _name(document):
            yield document
        else:
            raise BallastError(f"{where} holds something without apiVersion, kind and metadata.name. Correct it.")


def _name(item: Object) -> str:
    return str(dig(item, "metadata", "name") or "")


def label(item: Object) -> str:
    return f"{item['kind']} " + "/".join(filter(None, (item["metadata"].get("namespace"), _name(item))))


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

    def change_of(self, item: Object) -> dict[str, Any] | None:
        """None if applying it would change nothing."""
        path = self._path(item)
        live = self._client.find(path) if path else None
        if not path or live is None:
            return creation_of(item)
        after = self._send(path, item, dryRun="All")
        if object_changes.essence(after) == object_changes.essence(live):
            return None
        return {"object": label(item), "new": False, "fields": object_changes.between(live, after)}

    def apply(self, item: Object) -> None:
        path = next(filter(None, (self._path(item) for _elapsed in attempts(_NEW_KIND_PATIENCE, first=0.5))), None)
        if not path:
            raise NotFound(
                f"The cluster serves no {item['kind']} in {item['apiVersion']}. List its definition before "
                f"{label(item)}.",
                404,
            )
        self._send(path, item)


def creation_of(item: Object) -> dict[str, Any]:
    return {"object": label(item), "new": True, "fields": object_changes.between(None, item)}


def changes(client: Client, sources: Sequence[str]) -> list[dict[str, Any]]:
    return list(filter(None, map(Applier(client).change_of, load(sources))))


def converge(client: Client, sources: Sequence[str], *, check: bool) -> list[str]:
    """The objects that differ, or differed."""
    applier = Applier(client)
    differing = []
    for item in load(sources):
        if applier.change_of(item):
            differing.append(label(item))
            if not check:
                applier.apply(item)
    return differing
