"""Proofs against harm that an add-on does to others, and that shows only when they next start or ask."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from .._api.client import Client, api_path, namespaced_path
from .._base.errors import BallastError
from .._base.trees import Tree, condition, dig
from .._cluster import applications
from .._proofs.api import API_SERVICES
from .._proofs.proof import Proof
from . import readiness
from .manifests import Object, key_of, label

_RBAC = "rbac.authorization.k8s.io"
_REVIEWS = api_path("apis", "authorization.k8s.io", "v1", "subjectaccessreviews")
_ROLES, _BINDINGS = ("Role", "ClusterRole"), ("RoleBinding", "ClusterRoleBinding")


def _place(kind: str, item: Tree) -> tuple[str, str]:
    return kind, "" if kind.startswith("Cluster") else item["metadata"]["namespace"]


class RightsStay(Proof):
    """Someone else's workload keeps the rights that someone else gave it. Its open watches would hide a loss."""

    name = "applications"
    patience = 3
    stores = False

    def __init__(self, client: Client, overwritten: Sequence[Object], listed: Collection[str]) -> None:
        """`overwritten` are objects that we did not create, as they were. `listed` are the keys of all our own."""
        self._client, self._listed = client, listed
        self._roles = {
            (*_place(each["kind"], each), each["metadata"]["name"]): each
            for each in overwritten
            if each["kind"] in _ROLES
        }
        self._bindings = [each for each in overwritten if each["kind"] in _BINDINGS]

    def record(self) -> None:
        """The way back has all that it compares with."""

    def attempt(self) -> None:
        if not (self._roles or self._bindings):
            return
        theirs = (
            each
            for each in applications.workloads(self._client)
            if key_of({**each, "apiVersion": "apps/v1"}) not in self._listed
        )
        users = {
            (each["metadata"]["namespace"], each["spec"]["template"]["spec"].get("serviceAccountName", "default")): each
            for each in theirs
        }
        for binding, rules in self._grants():
            scope = binding["metadata"].get("namespace", "")
            accounts = (each for each in binding.get("subjects") or [] if each["kind"] == "ServiceAccount")
            for account in users.keys() & {(each.get("namespace") or scope, each["name"]) for each in accounts}:
                if lost := next((right for right in _rights(rules, scope) if not self._may(*account, right)), None):
                    what = ".".join(filter(None, (lost["resource"], lost["group"])))
                    raise BallastError(f"{label(users[account])} may no longer {lost['verb']} {what}.")

    def _grants(self) -> Iterator[tuple[Tree, list[Tree]]]:
        """List the bindings that the change touches, with the rules that they gave."""
        paths = [api_path("apis", _RBAC, "v1", f"{kind.lower()}s") for kind in _BINDINGS] if self._roles else []
        for binding in (*self._bindings, *(each for path in paths for each in self._client.items(path))):
            kind, name = binding["roleRef"]["kind"], binding["roleRef"]["name"]
            role = self._roles.get((*_place(kind, binding), name))
            if role is None and binding in self._bindings:
                scope = ("namespaces", binding["metadata"]["namespace"]) if kind == "Role" else ()
                role = self._client.find(api_path("apis", _RBAC, "v1", *scope, f"{kind.lower()}s", name))
            yield binding, dig(role, "rules") or []

    def _may(self, namespace: str, name: str, right: Tree) -> bool:
        groups = ["system:authenticated", "system:serviceaccounts", f"system:serviceaccounts:{namespace}"]
        spec = {"user": f"system:serviceaccount:{namespace}:{name}", "groups": groups, "resourceAttributes": right}
        return bool(self._client.create(_REVIEWS, {"spec": spec})["status"].get("allowed"))


def _rights(rules: Sequence[Tree], namespace: str) -> Iterator[Tree]:
    for rule in rules:
        parts = (rule.get(field) or [] for field in ("apiGroups", "resources", "verbs"))
        for group, path, verb, name in product(*parts, rule.get("resourceNames") or [""]):
            resource, _slash, part = path.partition("/")
            yield {
                "group": group,
                "resource": resource,
                "subresource": part,
                "verb": verb,
                "name": name,
                "namespace": namespace,
            }


class NewApis(Proof):
    """An APIService has its server. Without one, discovery fails and no namespace can be deleted."""

    name = "aggregation"
    patience = 60
    recovers = False
    stores = False

    def __init__(self, client: Client, written: Sequence[Object]) -> None:
        self._client = client
        self._names = [each["metadata"]["name"] for each in written if each["kind"] == "APIService"]

    def record(self) -> None:
        """They are not there yet."""

    def attempt(self) -> None:
        for live in filter(None, (self._client.find(API_SERVICES + api_path(name)) for name in self._names)):
            if not condition(live, "Available") and not self._awaits_a_node(live["spec"].get("service") or {}):
                why = (condition(live, "Available", "False") or {}).get("message", "it is not available")
                raise BallastError(f"{label(live)} has no server, so no namespace could be deleted: {why}.")

    def _awaits_a_node(self, service: Tree) -> bool:
        found = service and self._client.find(namespaced_path(service["namespace"], "services", service["name"]))
        if not (found and found["spec"].get("selector")):
            return False
        pods = readiness.unready_pods(
            self._client, {**found, "spec": {"selector": {"matchLabels": found["spec"]["selector"]}}}
        )
        return bool(pods) and all(map(readiness.is_homeless, pods))
