"""Server-side apply of one object. A dry run tells whether it would change."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from .._api.client import ApiError, Client, Conflict, NotFound, Unreachable, api_path
from .._base.errors import BallastError
from .._base.trees import dig
from .._base.waiting import wait_until
from .._config.merge import merge_patch
from .._schema.addons import ObjectChange
from . import object_changes
from .manifests import Object, creation_of, label

_MANAGER = "ballast.kubeadm"
US = (_MANAGER, "Apply")
_DELETION_SECONDS = 30
# By kind, the fields that hold its keys.
_KEYED_FIELDS = {"Secret": ("data", "stringData"), "ConfigMap": ("data", "binaryData")}
_PLACEHOLDERS = (None, "", "Cg==")  # the last is a line break in base64


class Refused(BallastError):
    def __init__(self, item: Object, error: ApiError) -> None:
        by_webhook = "failed calling webhook" in error.explanation
        # The server may quote a value.
        reason = f"HTTP {error.status}" if item["kind"] == "Secret" and not by_webhook else str(error)
        super().__init__(f"The API refuses {label(item)}: {reason}")
        # No verdict on the object, but a failure to give one.
        self.is_unanswered = not by_webhook and (isinstance(error, (Unreachable, Conflict)) or error.status == 429)
        self.may_pass = by_webhook or self.is_unanswered
        self.is_frozen = "field is immutable" in error.explanation


def writers_of(live: Object) -> set[tuple[str, str]]:
    entries = live["metadata"].get("managedFields", [])
    return {(each["manager"], each["operation"]) for each in entries if not each.get("subresource")}


def _is_autoscaled(live: Object) -> bool:
    entries = live["metadata"].get("managedFields", [])
    return any((each["manager"], each.get("subresource")) == ("kube-controller-manager", "scale") for each in entries)


def _without_filled_keys(item: Object, live: Object) -> Object:
    """Leave out the keys that the manifest leaves empty and someone else has filled in, so that they stay."""
    fields = _KEYED_FIELDS.get(item["kind"], ()) if item["apiVersion"] == "v1" else ()
    given = {name: item[name] for name in fields if isinstance(item.get(name), dict)}
    empty = {(name, key) for name, keys in given.items() for key, value in keys.items() if value in _PLACEHOLDERS}
    if not empty:
        return item

    def is_filled(key: str) -> bool:
        writers = {
            (each["manager"], each["operation"])
            for each in live["metadata"].get("managedFields", [])
            if any(dig(each, "fieldsV1", f"f:{name}", f"f:{key}") is not None for name in fields)
        }
        return writers != {US} and any(dig(live, name, key) for name in fields)

    rest = {
        name: {key: value for key, value in keys.items() if not ((name, key) in empty and is_filled(str(key)))}
        for name, keys in given.items()
    }
    # A key may be filled in between the read and this write.
    return {**item, **rest, "metadata": {**item["metadata"], "resourceVersion": live["metadata"]["resourceVersion"]}}


class Applier:
    def __init__(self, client: Client) -> None:
        self._client = client
        # Trying again is the caller's business, who has other objects to get on with.
        self._hasty = copy(client)
        self._hasty.patience = 0
        self._resources: dict[str, list[Object]] = {}

    def path_of(self, item: Object) -> str | None:
        """Return the object's API path, or None while its kind is not served."""
        version = str(item["apiVersion"])
        prefix = api_path("apis" if "/" in version else "api", *version.split("/"))
        if version not in self._resources:
            self._resources[version] = (self._client.find(prefix) or {}).get("resources", [])
        for resource in self._resources[version]:
            if resource["kind"] == item["kind"] and "/" not in resource["name"]:
                scope = ("namespaces", item["metadata"].get("namespace") or "default") if resource["namespaced"] else ()
                return prefix + api_path(*scope, resource["name"], str(item["metadata"]["name"]))
        del self._resources[version]
        return None

    def find(self, item: Object) -> Object | None:
        try:
            path = self.path_of(item)
            return self._client.find(path) if path else None
        except ApiError as error:
            raise Refused(item, error) from None

    def _send(self, item: Object, live: Object | None, **query: str) -> Object:
        if live and _is_autoscaled(live):
            item = {**item, "spec": merge_patch(item.get("spec"), {"replicas": None})}
        item = _without_filled_keys(item, live) if live else item
        query = {"fieldManager": _MANAGER, "force": "true", **query}
        try:
            path = self.path_of(item)
            if not path:
                raise NotFound(
                    f"it serves no {item['kind']} in {item['apiVersion']}. List its CustomResourceDefinition too.", 404
                )
            self._hasty.server = self._client.server
            return self._hasty.request("PATCH", path, item, query=query, content_type="application/apply-patch+yaml")
        except ApiError as error:
            raise Refused(item, error) from None

    def change_of(self, item: Object, live: Object | None) -> ObjectChange | None:
        """Return what applying it would change, or None if nothing."""
        if live is None:
            return creation_of(item)
        try:
            after = self._send(item, live, dryRun="All")
        except Refused as error:
            if _is_replaceable(item, live, error):
                return replace(creation_of(item), remark="in place of the old Job, which cannot change")
            raise
        if object_changes.essence(after) == object_changes.essence(live):
            return None
        return ObjectChange(object=label(item), new=False, fields=object_changes.between(live, after))

    def apply(self, item: Object) -> None:
        live = self.find(item)
        try:
            self._send(item, live)
        except Refused as error:
            if not (live and _is_replaceable(item, live, error)):
                raise
            self.delete(live)
            wait_until(lambda: not self.find(item), _DELETION_SECONDS)
            self._send(item, None)

    def delete(self, live: Object) -> None:
        options = {"preconditions": {"uid": live["metadata"]["uid"]}, "propagationPolicy": "Background"}
        try:
            self._client.request("DELETE", self.path_of(live) or "", options)
        except NotFound:
            pass
        except ApiError as error:
            raise Refused(live, error) from None


def _is_replaceable(item: Object, live: Object, error: Refused) -> bool:
    is_job = (item["apiVersion"], item["kind"]) == ("batch/v1", "Job") and dig(item, "spec", "template")
    return bool(is_job) and error.is_frozen and US in writers_of(live)
