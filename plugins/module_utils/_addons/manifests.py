"""The objects in kubeadm_manifests: reading them, naming them, and their order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from .._base.errors import BallastError
from .._base.trees import dig
from .._base.urls import without_password
from .._config.documents import load_yaml_documents
from .._packages import downloads
from . import object_changes, readiness

Object = dict[str, Any]
# Other groups under k8s.io, such as the Gateway API's, come from definitions.
_BUILT_IN_GROUPS = (
    *("admissionregistration", "apiextensions", "apiregistration", "certificates", "coordination", "discovery"),
    *(
        "events",
        "flowcontrol.apiserver",
        "networking",
        "node",
        "rbac.authorization",
        "resource",
        "scheduling",
        "storage",
    ),
)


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


def creation_of(item: Object) -> dict[str, Any]:
    return {"object": label(item), "new": True, "fields": object_changes.between(None, item)}


def group_of(item: Object) -> str:
    return str(item["apiVersion"]).rpartition("/")[0]


def key_of(item: Object) -> str:
    """The same for every version of its API."""
    return "/".join((group_of(item), item["kind"], item["metadata"].get("namespace") or "default", _name(item)))


def is_custom(item: Object) -> bool:
    return "." in group_of(item) and group_of(item).removesuffix(".k8s.io") not in _BUILT_IN_GROUPS


def is_workload(item: Object) -> bool:
    return item["kind"] in readiness.WORKLOADS and not is_custom(item)


def is_webhook(item: Object) -> bool:
    """Or anything else that the API server consults."""
    return group_of(item) in ("admissionregistration.k8s.io", "apiregistration.k8s.io")


def rank(item: Object) -> int:
    """An object may need those of a lower rank. A webhook comes after the pods that answer it."""
    if is_custom(item):
        return 4
    if is_webhook(item):
        return 3
    if item["kind"] in (*readiness.WORKLOADS, "Pod", "ReplicaSet", "CronJob"):
        return 2
    return 0 if item["kind"] in ("Namespace", "CustomResourceDefinition") else 1


def in_order(objects: Sequence[Object]) -> list[Object]:
    """Otherwise as they are listed. Of an object that is listed twice, the later one counts."""
    return sorted({key_of(item): item for item in objects}.values(), key=rank)
