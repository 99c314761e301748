"""Server-side apply of one object. A dry run tells whether it would change."""

from __future__ import annotations

import base64
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from .._api.client import ApiError, Client, Conflict, NotFound, Unreachable, api_path
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._base.waiting import wait_until
from .._config.merge import merge_patch
from .._schema.addons import ObjectChange
from . import builtin_objects, fields, object_changes
from .manifests import Object, creation_of, label

_DELETION_SECONDS = 30
_MERGE = "application/merge-patch+json"


def is_by_dead_webhook(error: BallastError) -> bool:
    return "failed calling webhook" in str(error)


class Refused(BallastError):
    def __init__(self, item: Object, error: ApiError) -> None:
        by_webhook = is_by_dead_webhook(error)
        # The server may quote a value.
        reason = f"HTTP {error.status}" if item["kind"] == "Secret" and not by_webhook else str(error)
        super().__init__(f"The API refuses {label(item)}: {reason}")
        # No verdict on the object, but a failure to give one.
        self.is_unanswered = not by_webhook and (isinstance(error, (Unreachable, Conflict)) or error.status == 429)
        self.may_pass = by_webhook or self.is_unanswered
        self.is_frozen = "field is immutable" in error.explanation
        self.is_invalid = error.status == 422


@dataclass(frozen=True)
class Claim:
    """An object as one entry of the inventory lists it."""

    item: Object
    # The release that has it. Empty for a manifest's.
    release: str = ""
    # The entry, whose objects stay or are undone together.
    unit: str = ""
    # It is from a chart's `crds/`, which Helm neither marks nor upgrades.
    is_definition: bool = False
    # It lists only some fields of an object that is someone else's.
    is_overlay: bool = False
    # Helm is about to write it, and yields nothing to an autoscaler.
    is_for_helm: bool = False

    @property
    def manager(self) -> str:
        return fields.HELM if self.release else fields.MANAGER

    @property
    def marks(self) -> Tree:
        """Return the metadata by which Helm knows it as the release's."""
        if not self.release or self.is_definition:
            return {}
        namespace, _slash, name = self.release.partition("/")
        annotations = {"meta.helm.sh/release-name": name, "meta.helm.sh/release-namespace": namespace}
        return {"labels": {"app.kubernetes.io/managed-by": "Helm"}, "annotations": annotations}


def marked_release(live: Object) -> str:
    annotations = live["metadata"].get("annotations") or {}
    parts = [annotations.get(f"meta.helm.sh/release-{part}", "") for part in ("namespace", "name")]
    return "/".join(parts) if all(parts) else ""


def is_kubeadms(item: Object) -> bool:
    metadata = item["metadata"]
    is_named = metadata["name"] in builtin_objects.NAMES and metadata.get("namespace") in (None, "kube-system")
    return is_named or any(each["manager"] == "kubeadm" for each in fields.entries(item))


def as_stored(item: Object) -> Object:
    """Turn a Secret's `stringData` into `data`, of which the server tracks each key."""
    texts = item.get("stringData") if (item["apiVersion"], item["kind"]) == ("v1", "Secret") else None
    if not isinstance(texts, dict) or not all(each is None or isinstance(each, str) for each in texts.values()):
        return item
    data = {key: base64.b64encode((text or "").encode()).decode() for key, text in texts.items()}
    rest = {key: value for key, value in item.items() if key != "stringData"}
    return {**rest, "data": {**(item.get("data") or {}), **data}}


class Applier:
    def __init__(self, client: Client) -> None:
        self.client = client
        # Trying again is the caller's business, who has other objects to get on with.
        self.hasty = copy(client)
        self.hasty.patience = 0
        self._resources: dict[str, list[Object]] = {}

    def _resource_of(self, item: Object) -> Object | None:
        version = str(item["apiVersion"])
        if version not in self._resources:
            self._resources[version] = (self.client.find(_prefix(item)) or {}).get("resources", [])
        for resource in self._resources[version]:
            if resource["kind"] == item["kind"] and "/" not in resource["name"]:
                return resource
        del self._resources[version]
        return None

    def path_of(self, item: Object) -> str | None:
        """Return the object's API path, or None while its kind is not served."""
        resource = self._resource_of(item)
        if not resource:
            return None
        scope = ("namespaces", item["metadata"].get("namespace") or "default") if resource["namespaced"] else ()
        return _prefix(item) + api_path(*scope, resource["name"], str(item["metadata"]["name"]))

    def placed(self, item: Object) -> Object:
        """Drop the namespace of an object whose kind has none, so that it has one key whoever lists it."""
        try:
            resource = self._resource_of(item) if item["metadata"].get("namespace") else None
        except ApiError:  # reading the object fails too, and says why
            return item
        if not resource or resource["namespaced"]:
            return item
        return {**item, "metadata": {key: each for key, each in item["metadata"].items() if key != "namespace"}}

    def find(self, item: Object) -> Object | None:
        try:
            path = self.path_of(item)
            return self.client.find(path) if path else None
        except ApiError as error:
            raise Refused(item, error) from None

    def _request(self, method: str, item: Object, body: Any, content_type: str, **query: str) -> Object:
        try:
            path = self.path_of(item)
            if not path:
                raise NotFound(
                    f"it serves no {item['kind']} in {item['apiVersion']}. List its CustomResourceDefinition too.", 404
                )
            self.hasty.server = self.client.server
            path = path.rpartition("/")[0] if method == "POST" else path
            return self.hasty.request(method, path, body, query=query, content_type=content_type)
        except ApiError as error:
            raise Refused(item, error) from None

    def patch(self, item: Object, patch: Tree, manager: str = fields.ASIDE) -> Object:
        return self._request("PATCH", item, patch, _MERGE, fieldManager=manager)

    def write(self, item: Object, **query: str) -> Object:
        """Replace the object, or create it if it has no resourceVersion."""
        method = "PUT" if item["metadata"].get("resourceVersion") else "POST"
        return self._request(method, item, item, "application/json", fieldManager=fields.ASIDE, **query)

    def _is_autoscaled(self, live: Object) -> bool:
        scalers = {each["manager"] for each in fields.entries(live) if each.get("subresource") == "scale"}
        if "kube-controller-manager" not in scalers or "namespace" not in live["metadata"]:
            return False
        path = api_path("apis", "autoscaling", "v1", "namespaces", live["metadata"]["namespace"])
        targets = (each["spec"]["scaleTargetRef"] for each in self.client.items(f"{path}/horizontalpodautoscalers"))
        return any((each["kind"], each["name"]) == (live["kind"], live["metadata"]["name"]) for each in targets)

    def _send(self, claim: Claim, live: Object | None, **query: str) -> Object:
        item = as_stored(claim.item)
        item = {**item, "metadata": merge_patch(item["metadata"], claim.marks)}
        if live and not claim.is_for_helm and self._is_autoscaled(live):
            item = {**item, "spec": merge_patch(item.get("spec"), {"replicas": None})}
        if live and item["kind"] in ("Secret", "ConfigMap"):  # a key may be filled in between the read and this write
            item["metadata"] = {**item["metadata"], "resourceVersion": live["metadata"]["resourceVersion"]}
        item = fields.without_filled(item, live) if live else item
        query = {"fieldManager": claim.manager, "force": "true", **query}
        return self._request("PATCH", item, item, "application/apply-patch+yaml", **query)

    def _outcome(self, claim: Claim, live: Object) -> tuple[Object, bool]:
        """Return the object as it would be, and whether it then loses what earlier manifests gave it."""
        after = self._send(claim, live, dryRun="All")
        if claim.is_overlay or is_kubeadms(live):
            return after, False
        kept = fields.owned(after, lambda each: fields.is_applied(each, claim.manager) or not fields.is_listed(each))
        rest = fields.without(after, fields.owned(live, fields.is_listed), kept)
        if rest == after:
            return after, True
        try:  # the server puts the defaults back
            return self.write(rest, dryRun="All"), True
        except Refused as error:
            if not error.is_invalid:
                raise
        return after, False  # what is listed is no whole object

    def change_of(self, claim: Claim, live: Object | None) -> ObjectChange | None:
        """Return what applying it would change, or None if nothing."""
        if live is None:
            return creation_of(claim.item)
        try:
            after = self._outcome(claim, live)[0]
        except Refused as error:
            if _is_replaceable(claim.item, live, error):
                return replace(creation_of(claim.item), remark="in place of the old Job, which cannot change")
            raise
        if object_changes.essence(after) == object_changes.essence(live):
            return None
        return ObjectChange(object=label(claim.item), new=False, fields=object_changes.between(live, after))

    def take(self, claim: Claim, live: Object) -> Object:
        """Make the claim's manager the owner of what we, Helm or `kubectl apply` have set. No such field changes."""
        if claim.marks and merge_patch(live["metadata"], claim.marks) != live["metadata"]:
            live = self.patch(live, {"metadata": claim.marks}, fields.HELM)
        listed = [each for each in fields.entries(live) if fields.is_listed(each)]
        is_taken = all(fields.is_applied(each, claim.manager) for each in listed)
        if claim.is_overlay or is_kubeadms(live) or (is_taken and not _has_string_data(listed)):
            return live
        owners = fields.passed_to(claim.manager, live, claim.item["apiVersion"])
        version = live["metadata"]["resourceVersion"]
        return self.patch(live, {"metadata": {"managedFields": owners, "resourceVersion": version}})

    def apply(self, claim: Claim) -> Object:
        live = self.find(claim.item)
        try:
            return self._send(claim, self.take(claim, live) if live and self._is_whole(claim, live) else live)
        except Refused as error:
            if not (live and _is_replaceable(claim.item, live, error)):
                raise
        self.delete(live)
        wait_until(lambda: not self.find(claim.item), _DELETION_SECONDS)
        return self._send(claim, None)

    def _is_whole(self, claim: Claim, live: Object) -> bool:
        try:
            return self._outcome(claim, live)[1]
        except Refused as error:
            if not error.is_invalid or error.is_frozen:
                raise
        return True  # it may be invalid only beside the fields that are to go

    def delete(self, live: Object) -> None:
        options = {"preconditions": {"uid": live["metadata"]["uid"]}, "propagationPolicy": "Background"}
        try:
            self.client.request("DELETE", self.path_of(live) or "", options)
        except NotFound:
            pass
        except ApiError as error:
            raise Refused(live, error) from None


def _prefix(item: Object) -> str:
    version = str(item["apiVersion"])
    return api_path("apis" if "/" in version else "api", *version.split("/"))


def _has_string_data(entries: list[Tree]) -> bool:
    return any(dig(each, "fieldsV1", "f:stringData") for each in entries)


def _is_replaceable(item: Object, live: Object, error: Refused) -> bool:
    is_job = (item["apiVersion"], item["kind"]) == ("batch/v1", "Job") and dig(item, "spec", "template")
    return (
        bool(is_job)
        and error.is_frozen
        and any(fields.is_applied(each, fields.MANAGER) for each in fields.entries(live))
    )
