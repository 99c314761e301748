"""The objects in kubeadm_manifests: reading them, naming them, and their order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .._base.errors import BallastError
from .._base.trees import dig
from .._base.urls import without_password
from .._config.documents import HAS_YAML, load_yaml_documents
from .._config.limits import require_few_aliases
from .._packages import downloads
from .._schema.addons import ObjectChange
from . import object_changes, readiness

Object = dict[str, Any]
# The annotation by which an object replaces an earlier entry's.
OVERRIDES = "ballast.kubeadm/overrides"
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
_HOLD_DATA = (
    "Namespace",
    "CustomResourceDefinition",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "StatefulSet",
    "Secret",
)


class Listed(list[Object]):
    """The objects of all sources. `empty` names the sources without any, which may have lost theirs by accident."""

    def __init__(self, objects: Iterable[Object] = ()) -> None:
        super().__init__(objects)
        self.empty: list[str] = []
        # For each object, the entry that lists it.
        self.entries = ["kubeadm_manifests"] * len(self)

    def require_whole(self) -> None:
        """Stop a deletion that relies on knowing all that is listed."""
        if self.empty:
            raise BallastError(why_held_back(self.empty))


def why_held_back(empty: Sequence[str]) -> str:
    return f"{empty[0]} holds no object, so nothing is deleted. Restore its content, or take it out of the list."


def why_twice(name: str) -> str:
    return (
        f"{name} is in kubeadm_manifests twice, and the two differ. Take one out, or give the later one the "
        f'annotation {OVERRIDES}: "true".'
    )


def is_url(source: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", source))


def decode(data: bytes, where: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BallastError(f"{where} is not UTF-8, at byte {error.start}. Save it as UTF-8.") from None


def load(sources: Sequence[str]) -> Listed:
    """Read the objects from URLs and YAML texts."""
    objects = Listed()
    for number, source in enumerate(sources, 1):
        entry = f"Entry {number} of kubeadm_manifests"
        where = without_password(source) if is_url(source) else entry
        found = parse(_fetch(source, where) if is_url(source) else source, where)
        objects.extend(found)
        objects.entries += [f"entry {number} of kubeadm_manifests"] * len(found)
        if not found:
            objects.empty.append(entry)
    return objects


def _fetch(url: str, where: str) -> str:
    """Download a manifest, and check it as the controller has checked the others."""
    text = decode(downloads.fetch(url), where)
    if HAS_YAML:
        require_few_aliases(text, where)
    return text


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
            yield _with_text_names(document, where)
        else:
            raise BallastError(f"{where} holds something without apiVersion, kind and metadata.name. Correct it.")


def _with_text_names(item: Object, where: str) -> Object:
    for field in ("name", "namespace"):
        if not isinstance(item["metadata"].get(field), (str, type(None))):
            raise BallastError(
                f"{where} holds a {item['kind']} whose metadata.{field} is not text. YAML reads 2027 as a number and "
                "no as false, so put it in quotes."
            )
    return item


def _name(item: Object) -> str:
    return str(dig(item, "metadata", "name") or "")


def label(item: Object) -> str:
    return f"{item['kind']} " + "/".join(filter(None, (item["metadata"].get("namespace"), _name(item))))


def creation_of(item: Object) -> ObjectChange:
    return ObjectChange(object=label(item), new=True, fields=object_changes.between(None, item))


def group_of(item: Object) -> str:
    return str(item["apiVersion"]).rpartition("/")[0]


def key_of(item: Object) -> str:
    """Return a key that is the same for every version of the object's API."""
    return "/".join((group_of(item), item["kind"], item["metadata"].get("namespace") or "default", _name(item)))


def describes(item: Object, live: Object) -> bool:
    """Say whether it is a manifest of that live object, in any version of its API."""
    is_in_place = live["metadata"].get("namespace") in (None, item["metadata"].get("namespace") or "default")
    return is_in_place and (group_of(item), item["kind"], _name(item)) == (group_of(live), live["kind"], _name(live))


def lives_in(item: Object, live: Object) -> bool:
    """Say whether it would be deleted with that Namespace or CustomResourceDefinition."""
    if live["kind"] == "CustomResourceDefinition":
        return (group_of(item), item["kind"]) == (live["spec"]["group"], live["spec"]["names"]["kind"])
    return live["kind"] == "Namespace" and item["metadata"].get("namespace") == _name(live)


def needs(item: Object, live: Object) -> bool:
    return describes(item, live) or lives_in(item, live)


def holds_data(item: Object) -> bool:
    return item["kind"] in _HOLD_DATA or is_custom(item)


def is_custom(item: Object) -> bool:
    return "." in group_of(item) and group_of(item).removesuffix(".k8s.io") not in _BUILT_IN_GROUPS


def is_workload(item: Object) -> bool:
    return item["kind"] in readiness.WORKLOADS and not is_custom(item)


def is_webhook(item: Object) -> bool:
    """Say whether the API server consults it, as it does a webhook or an APIService."""
    return group_of(item) in ("admissionregistration.k8s.io", "apiregistration.k8s.io")


def rank(item: Object) -> int:
    """Rank an object after those that it may need. A webhook comes after the pods that answer it."""
    if is_custom(item):
        return 4
    if is_webhook(item):
        return 3
    if item["kind"] in (*readiness.WORKLOADS, "Pod", "ReplicaSet", "CronJob"):
        return 2
    return 0 if item["kind"] in ("Namespace", "CustomResourceDefinition") else 1
