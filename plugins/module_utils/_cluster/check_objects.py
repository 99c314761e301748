"""The objects that checks are about: finding them, and letting a host without admin.conf read just those."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from .._api.client import ApiError, Client, NotFound, api_path, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree
from .._schema.checks import Objects

_NAME, _LABEL = "ballast-checks", "ballast.kubeadm/checks"
_RBAC = "rbac.authorization.k8s.io"
_ACCOUNTS = namespaced_path("kube-system", "serviceaccounts")


class Unserved(BallastError):
    """The API has no such kind."""


class Resource(NamedTuple):
    # Such as `v1` or `apps/v1`.
    version: str
    kind: str
    plural: str
    # Empty for a kind of the whole cluster.
    namespace: str

    @property
    def path(self) -> str:
        return _prefix(self.version) + api_path(*_scope(self.namespace), self.plural)


def _prefix(version: str) -> str:
    return api_path("apis" if "/" in version else "api", *version.split("/"))


def _scope(namespace: str) -> tuple[str, ...]:
    return ("namespaces", namespace) if namespace else ()


def _versions(client: Client) -> Iterator[str]:
    yield "v1"
    for group in client.get("/apis")["groups"]:
        yield from dict.fromkeys(each["groupVersion"] for each in (group["preferredVersion"], *group["versions"]))


def resource_of(client: Client, wanted: Objects) -> Resource:
    """Find the kind. Without a version, the first group that has it counts, and Kubernetes lists its own first."""
    for version in [wanted.api_version] if wanted.api_version else _versions(client):
        try:
            served = (client.find(_prefix(version)) or {}).get("resources") or []
        except ApiError:
            if version in (wanted.api_version, "v1"):
                raise
            continue  # an aggregated API that is down
        for each in served:
            if each["kind"].lower() == wanted.kind.lower() and "/" not in each["name"]:
                return Resource(version, each["kind"], each["name"], wanted.namespace if each["namespaced"] else "")
    raise Unserved(f"The API serves no kind {wanted.kind}.")


def read(client: Client, resource: Resource, wanted: Objects) -> list[Tree]:
    """Read the objects, less those that a selector finds on their way out."""
    if wanted.name:
        found = list(filter(None, [client.find(resource.path + api_path(wanted.name))]))
    else:
        listed = client.items(resource.path, labelSelector=wanted.selector)
        found = [each for each in listed if "deletionTimestamp" not in each["metadata"]]
    return [{**each, "kind": resource.kind} for each in found]


def _put(client: Client, collection: str, **fields: object) -> None:
    def change(found: Tree | None) -> Tree | None:
        new = {**(found or {"metadata": {"name": _NAME, "labels": {_LABEL: "true"}}}), **fields}
        if _LABEL not in new["metadata"].get("labels", {}):
            raise BallastError(f"{collection}/{_NAME} is someone else's. Give that another name.")
        return None if new == found else new

    client.update(collection + api_path(_NAME), change)


def grant(client: Client, wanted: Sequence[Objects], seconds: int) -> str:
    """Return a token that may read these objects, until it expires or `revoke` is called."""
    rules: dict[str, list[Tree]] = {}
    for each in wanted:
        with suppress(Unserved):  # its check says so
            resource = resource_of(client, each)
            reach = {"verbs": ["get"], "resourceNames": [each.name]} if each.name else {"verbs": ["list"]}
            rule = {"apiGroups": [resource.version.rpartition("/")[0]], "resources": [resource.plural], **reach}
            rules.setdefault(resource.namespace, []).append(rule)
    _put(client, _ACCOUNTS, automountServiceAccountToken=False)
    subjects = [{"kind": "ServiceAccount", "name": _NAME, "namespace": "kube-system"}]
    for namespace, own in rules.items():
        kind = "Role" if namespace else "ClusterRole"
        roles = api_path("apis", _RBAC, "v1", *_scope(namespace), kind.lower())
        with suppress(NotFound):  # there is no such namespace
            _put(client, f"{roles}s", rules=own)
            _put(
                client, f"{roles}bindings", subjects=subjects, roleRef={"apiGroup": _RBAC, "kind": kind, "name": _NAME}
            )
    made = client.create(_ACCOUNTS + api_path(_NAME, "token"), {"spec": {"expirationSeconds": seconds}})
    return str(made["status"]["token"])


def revoke(client: Client) -> bool:
    """Delete the account, which ends its tokens, and its roles. Those of a run that was killed go too."""
    plurals = ("rolebindings", "clusterrolebindings", "roles", "clusterroles")
    kinds = [("v1", "serviceaccounts"), *((f"{_RBAC}/v1", plural) for plural in plurals)]
    deleted = False
    for version, plural in kinds:
        for item in list(client.items(Resource(version, "", plural, "").path, labelSelector=_LABEL)):
            place = Resource(version, "", plural, item["metadata"].get("namespace", ""))
            deleted |= item["metadata"]["name"] == _NAME and client.delete(place.path + api_path(_NAME))
    return deleted
